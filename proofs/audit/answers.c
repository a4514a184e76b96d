/* SPDX-License-Identifier: MIT OR Apache-2.0 */
/*
 * Prints what the core answers to seeded random questions. scripts/proofs builds this twice, with
 * Lean's own runtime and with the small one, and compares the output.
 */
#include <stdio.h>
#include <stdlib.h>

#include "runtimes.h"

typedef lean_object *object;

/* As in Exports.lean. */
object limen_digit(uint32_t, uint32_t, uint32_t, uint32_t), limen_const(uint8_t), limen_between(object);
object limen_not(object), limen_all(object), limen_any(object), limen_rule(object, uint32_t);
object limen_policy(object, uint32_t), limen_compile_plainly(object), limen_run_filter(object, object);
object limen_check_filter(object, object, uint32_t, uint32_t), limen_table_rule(object, object, uint8_t);
object limen_plan_rule(uint32_t), limen_plan_merge(object, object), limen_classify(uint32_t, object);
object limen_root_plan(object, uint32_t);
object limen_enforce(uint32_t, uint8_t, object, object), limen_new_checker(uint32_t);
object limen_check_tables(object, object, object, uint32_t, uint32_t);
object limen_term_const(uint64_t), limen_term_load(uint32_t, uint8_t, uint8_t), limen_term_binary(uint8_t, object, object);
object limen_record_policy(object, uint32_t, object), limen_tree(uint32_t, object), limen_decode_program(object);
object limen_run_program(object, object), limen_check_program(object, object, object, uint32_t, uint32_t, uint32_t);
object limen_vet(uint8_t, object), limen_vet_diag(object), limen_flaw(object), limen_jit(object, uint8_t, object);
object limen_jit_labels(object, uint8_t), limen_encode_diag(object), limen_decode_diag(object), limen_check_kernel_code(object, object);
uint32_t limen_interpret(object, object, uint32_t);
uint32_t limen_decide(object, object), limen_nodes(object), limen_decide_record(object, object);
uint8_t limen_accepted(object);

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define DEPTH 2000
#define FUEL 20000
#define LEAF 0x80000000u

/* No call draws in two of its arguments, since compilers differ in which comes first. */
static uint32_t draw(void)
{
	static uint64_t state;

	state = state * 6364136223846793005u + 1442695040888963407u;
	return state >> 32;
}

static uint32_t below(uint32_t limit) { return (uint64_t)draw() * limit >> 32; }
static uint32_t number(void) { return below(4) ? below(40) - 4 : draw(); }
static object shared(object o) { return lean_inc(o), o; }
static object empty_array(void) { return lean_mk_empty_array_with_capacity(lean_box(0)); }
static size_t size(object array) { return lean_unbox(lean_array_get_size(array)); }

static object cons(object head, object tail)
{
	object list = lean_alloc_ctor(1, 2, 0);

	lean_ctor_set(list, 0, head);
	lean_ctor_set(list, 1, tail);
	return list;
}

static object one(object item) { return cons(item, lean_box(0)); }

static object words(const uint32_t *values, size_t count)
{
	object array = empty_array();

	for (size_t i = 0; i < count; i++)
		array = lean_array_push(array, lean_box_uint32(values[i]));
	return array;
}

static void print(const char *question, object answer)
{
	printf("%s", question);
	for (size_t i = 0; i < size(answer); i++)
		printf(" %x", lean_unbox_uint32(lean_array_uget_borrowed(answer, i)));
	printf("\n");
	lean_dec(answer);
}

static object condition(int depth)
{
	uint32_t kind = below(depth ? 10 : 5);
	object parts = lean_box(0);

	if (kind == 0)
		return limen_const(below(2));
	if (kind == 5)
		return limen_not(condition(depth - 1));
	for (uint32_t left = 1 + below(kind < 5 ? 2 : 4); left; left--) {
		uint32_t word = below(6), mask = below(3) ? ~0u : number(), low = number(), high = low + below(2) * below(30);

		parts = cons(kind < 5 ? limen_digit(word, mask, low, high) : condition(depth - 1), parts);
	}
	return kind < 5 ? limen_between(parts) : kind < 8 ? limen_all(parts) : limen_any(parts);
}

static object policy(void)
{
	object rules = lean_box(0);

	for (uint32_t left = below(6); left; left--) {
		uint32_t verdict = number();

		rules = cons(limen_rule(condition(2), verdict), rules);
	}
	return limen_policy(rules, number());
}

static object append(object bytes, uint64_t instruction)
{
	for (int i = 0; i < 8; i++)
		bytes = lean_array_push(bytes, lean_box(instruction >> 8 * i & 0xff));
	return bytes;
}

/* Every kind of instruction, and now and then one that the kernel would refuse. */
static object program(void)
{
	static const uint8_t moves[] = { 0x00, 0x01, 0x02, 0x02, 0x03, 0x07, 0x60, 0x61, 0x80, 0x84, 0x87 };
	static const uint8_t operations[] = { 0x04, 0x14, 0x24, 0x34, 0x44, 0x54, 0x64, 0x74, 0xa4 };
	object bytes = empty_array();

	for (uint32_t left = 1 + below(12); left; left--) {
		uint64_t kind = below(4), x = below(2) * 8, k = number(), yes = below(left), no = below(left);

		if (kind == 0)
			bytes = append(bytes, 0x20 | k % 17 * 4 << 32);
		else if (kind == 1)
			bytes = append(bytes, moves[below(COUNT(moves))] | k % 2 << 32);
		else if (kind == 2)
			bytes = append(bytes, operations[below(COUNT(operations))] | x | k << 32);
		else
			bytes = append(bytes, (0x15 + 0x10 * below(4)) | x | yes << 16 | no << 24 | k << 32);
	}
	return append(bytes, below(4) ? 0x16 : 0x06);
}

static void ask_about(object rules, object bytes)
{
	uint32_t input[16];

	for (size_t i = 0; i < COUNT(input); i++)
		input[i] = number();
	printf("decide %x\n", limen_decide(shared(rules), words(input, COUNT(input))));
	print("run", limen_run_filter(shared(bytes), words(input, COUNT(input))));
	print("check", limen_check_filter(shared(rules), bytes, DEPTH, FUEL));
}

static void ask_about_filters(void)
{
	object rules = policy(), bytes = limen_compile_plainly(shared(rules));
	object at = lean_box(below(size(bytes)));
	size_t flipped = lean_unbox(lean_array_fget_borrowed(bytes, at)) ^ 1 << below(8);

	printf("compile ");
	for (size_t i = 0; i < size(bytes); i++)
		printf("%02zx", lean_unbox(lean_array_uget_borrowed(bytes, i)));
	printf("\n");
	ask_about(rules, lean_array_fset(shared(bytes), at, lean_box(flipped)));
	ask_about(rules, bytes);
	ask_about(rules, program());
	lean_dec(rules);
}

/* One node, in cell 4, with a rule for each way out. Half of the tables are then damaged. */
static object ask_about_tables(object checker)
{
	uint32_t cells[13][16] = { { 0 } }, *layer = cells[3], *node = cells[4], word = below(32), by_name = word == 31;
	uint32_t late = below(4) ? 0 : draw();
	object rules = lean_box(0), classes = lean_box(0), plan = NULL, claims;

	cells[0][5] = word << 24 | 4;
	layer[0] = cells[0][5] | by_name << 30;
	layer[1] = ~0u;
	layer[14] = 5;
	node[0] = below(2) ? ~0u : draw();
	for (int way = 1; way < 8; way++)
		node[way] = (way > 1 ? node[way - 1] : 0) + 1 + below(1 << 29);
	for (int way = 7; way >= 0; way--) {
		object holds = limen_between(one(limen_digit(word, node[0], 0, way < 7 ? node[way + 1] : ~0u)));

		node[8 + way] = LEAF + 2 * way;
		cells[5 + way][0] = below(2);
		classes = cons(limen_rule(shared(holds), node[8 + way]), classes);
		rules = cons(limen_table_rule(holds, limen_const(0), cells[5 + way][0]), rules);
		plan = plan ? limen_plan_merge(limen_plan_rule(way), plan) : limen_plan_rule(way);
	}
	if (below(2)) {
		uint32_t at = below(32);

		cells[3 + at / 16][at % 16] ^= 1u << below(32);
	}
	claims = cons(limen_enforce(0, 0, rules, one(limen_root_plan(plan, late))),
		      one(limen_classify(5, limen_policy(classes, ~0u))));
	checker = limen_check_tables(checker, words((uint32_t *)cells, sizeof cells / 4), claims, DEPTH, FUEL);
	printf("tables %d %x\n", limen_accepted(shared(checker)), limen_nodes(shared(checker)));
	return checker;
}

/* eBPF in two trees, each with a rule on a word of its own. Half of the programs are then damaged. */
static void ask_about_programs(void)
{
	static const uint8_t opcodes[] = { 0x57, 0x47, 0xa7, 0x67, 0x77, 0x07, 0x17, 0x27, 0x37, 0x97 };
	uint64_t operator = below(COUNT(opcodes)), k = 1 + below(62), kind = below(4), most = below(256);
	uint64_t slots[] = {
		0x41261, 0x1161, 0x13bf, 0x800000307, 0x223bd, 0xffffffff000000b7, 0x95, 0x2000000b7,
		0x1271, 0x10256 | kind << 32, 0xb7,
		0x21269, 0x10000002dc, 0x200 | opcodes[operator] | k << 32, 0x60226 | most << 32, 0x1000002b7,
		0x21f, 0x23bf, 0x3f00000377, 0x322f, 0x200f, 0x95,
	};
	object first = limen_rule(limen_between(one(limen_digit(0, ~0u, kind, kind))), 0);
	object second = limen_rule(limen_between(one(limen_digit(1, ~0u, 0, most))), 1);
	object term = limen_term_binary(operator, limen_term_load(2, 2, 1), limen_term_const(k));
	object rules = limen_record_policy(limen_policy(cons(first, one(second)), 2), 8, cons(limen_term_load(0, 1, 0), one(term)));
	object trees = cons(limen_tree(11, limen_plan_rule(0)), one(limen_tree(COUNT(slots), limen_plan_rule(1))));
	object record = append(empty_array(), draw() & 0xff010003), bytes = empty_array();

	if (below(2)) {
		uint32_t at = below(COUNT(slots));

		slots[at] ^= (uint64_t)1 << below(40);
	}
	for (size_t i = 0; i < COUNT(slots); i++)
		bytes = append(bytes, slots[i]);
	printf("record %x\n", limen_decide_record(shared(rules), shared(record)));
	print("interpret", limen_run_program(limen_decode_program(shared(bytes)), record));
	print("program", limen_check_program(rules, bytes, trees, DEPTH, DEPTH, FUEL));
}

static void print_digest(const char *question, object bytes)
{
	uint32_t digest = 0;

	for (size_t i = 0; i < size(bytes); i++)
		digest = 16777619 * digest + lean_unbox(lean_array_uget_borrowed(bytes, i));
	printf("%s %zx %x\n", question, size(bytes), digest);
	lean_dec(bytes);
}

static void ask_about_code(const char *question, object vetted)
{
	uint32_t keys[4];
	object input = empty_array();

	for (size_t i = 0; i < 8; i++)
		input = append(input, keys[i % 4] = number());
	print(question, limen_flaw(shared(vetted)));
	for (uint8_t processor = 0; processor < 2; processor++) {
		print_digest("code", limen_jit(shared(vetted), processor, words(keys, below(5))));
		print("labels", limen_jit_labels(shared(vetted), processor));
	}
	printf("value %x\n", limen_interpret(vetted, input, 64));
}

static void ask_about_packet_filters(void)
{
	static const uint8_t opcodes[] = { 0x02, 0x20, 0x28, 0x30, 0x40, 0x48, 0xb1, 0x00, 0x01, 0x80, 0x60, 0x04, 0x1c, 0x24,
					   0x34, 0x3c, 0x9c, 0x64, 0x7c, 0x84, 0x07, 0x87, 0x05, 0x15, 0x2d, 0x45, 0x06 };
	object bytes = empty_array();

	for (uint32_t left = 1 + below(8); left > 0; left--) {
		uint64_t opcode = opcodes[below(COUNT(opcodes))], yes = below(left), no = below(left), k = number();

		bytes = append(bytes, opcode | yes << 16 | no << 24 | k << 32);
	}
	ask_about_code("vet", limen_vet(1, append(bytes, 0x16)));
}

/* Two conditions of twelve bytes, or a longer one that may not fit. */
static void ask_about_sockets(void)
{
	static const uint32_t opcodes[] = { 7, 8, 10, 13 };
	uint32_t fields[20];
	object bytes;

	for (uint32_t *one = fields; one < fields + COUNT(fields); one += 10) {
		for (size_t i = 0; i < 10; i++)
			one[i] = number();
		one[0] = below(4) ? opcodes[below(4)] : below(14);
		one[1] = 12;
		one[2] = 12 + 4 * below(2);
	}
	bytes = limen_encode_diag(words(fields, COUNT(fields)));
	print("decoded", limen_decode_diag(shared(bytes)));
	ask_about_code("diag", limen_vet_diag(bytes));
}

/* A program that returns a constant, and x86-64 for it in which one bit may be wrong. */
static void ask_about_kernel_code(void)
{
	uint64_t code[] = { 0x8948550000441f0f, 0x7f8b4808778b48e5, 0xc3c900000007b800 };
	object program = empty_array(), bytes = empty_array();
	uint32_t bit = below(256);

	program = append(append(append(append(program, 0x41261), 0x1161), 0x7000000b7), 0x95);
	if (bit < 64 * COUNT(code))
		code[bit / 64] ^= (uint64_t)1 << bit % 64;
	for (size_t i = 0; i < COUNT(code); i++)
		bytes = append(bytes, code[i]);
	print("kernel", limen_check_kernel_code(program, bytes));
}

int main(int argc, char **argv)
{
	int rounds = argc > 1 ? atoi(argv[1]) : 0;
	object checker;

	start_runtime();
	checker = limen_new_checker(FUEL);
	for (int left = rounds; left > 0; left--) {
		ask_about_filters();
		checker = ask_about_tables(checker);
	}
	lean_dec(checker);
	for (int left = rounds; left > 0; left--)
		ask_about_programs();
	for (int left = rounds; left > 0; left--) {
		ask_about_packet_filters();
		ask_about_sockets();
		ask_about_kernel_code();
	}
	return stop_runtime();
}
