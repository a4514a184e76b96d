//! Calls into the generated code. Each function is declared with the types that it has in
//! `proofs/Limen/Exports.lean`, and takes ownership of its arguments, so calling it is safe.

use std::alloc::{self, GlobalAlloc, Layout};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use crate::{
    Claim, Condition, Digit, Interpreter, Operator, Plan, Policy, Processor, RecordPolicy, Relation, RootPlan, Rule,
    SafeProgram, TableChecker, TableRule, Term, Tree,
};

/// One counted reference to Lean's form of a `T`.
#[repr(transparent)]
pub struct Lean<T>(*mut c_void, PhantomData<T>);

pub struct List<T>(PhantomData<T>);
pub struct Array<T>(PhantomData<T>);

// SAFETY: the signatures are those of Exports.lean and runtime.c. Only these functions make a
// `Lean<T>`, so each is a live object of its type, and it cannot leave the thread that counts it.
unsafe extern "C" {
    pub safe fn limen_digit(word: u32, mask: u32, low: u32, high: u32) -> Lean<Digit>;
    pub safe fn limen_const(value: bool) -> Lean<Condition>;
    pub safe fn limen_between(digits: Lean<List<Digit>>) -> Lean<Condition>;
    pub safe fn limen_not(inner: Lean<Condition>) -> Lean<Condition>;
    pub safe fn limen_all(parts: Lean<List<Condition>>) -> Lean<Condition>;
    pub safe fn limen_any(parts: Lean<List<Condition>>) -> Lean<Condition>;
    pub safe fn limen_rule(condition: Lean<Condition>, verdict: u32) -> Lean<Rule>;
    pub safe fn limen_policy(rules: Lean<List<Rule>>, default: u32) -> Lean<Policy>;
    pub safe fn limen_decide(policy: Lean<Policy>, words: Lean<Array<u32>>) -> u32;
    pub safe fn limen_compile_plainly(policy: Lean<Policy>) -> Lean<Array<u8>>;
    pub safe fn limen_run_filter(bytes: Lean<Array<u8>>, words: Lean<Array<u32>>) -> Lean<Array<u32>>;
    pub safe fn limen_check_filter(
        policy: Lean<Policy>,
        bytes: Lean<Array<u8>>,
        depth: u32,
        fuel: u32,
    ) -> Lean<Array<u32>>;
    pub safe fn limen_table_rule(holds: Lean<Condition>, may_hold: Lean<Condition>, allows: bool) -> Lean<TableRule>;
    pub safe fn limen_plan_rule(number: u32) -> Lean<Plan>;
    pub safe fn limen_plan_merge(left: Lean<Plan>, right: Lean<Plan>) -> Lean<Plan>;
    pub safe fn limen_root_plan(merges: Lean<Plan>, late: u32) -> Lean<RootPlan>;
    pub safe fn limen_classify(field: u32, policy: Lean<Policy>) -> Lean<Claim>;
    pub safe fn limen_enforce(
        layer: u32,
        to_device: bool,
        rules: Lean<List<TableRule>>,
        plans: Lean<List<RootPlan>>,
    ) -> Lean<Claim>;
    pub safe fn limen_new_checker(fuel: u32) -> Lean<TableChecker>;
    pub safe fn limen_check_tables(
        checker: Lean<TableChecker>,
        cells: Lean<Array<u32>>,
        claims: Lean<List<Claim>>,
        depth: u32,
        fuel: u32,
    ) -> Lean<TableChecker>;
    pub safe fn limen_accepted(checker: Lean<TableChecker>) -> bool;
    pub safe fn limen_nodes(checker: Lean<TableChecker>) -> u32;
    pub safe fn limen_term_const(value: u64) -> Lean<Term>;
    pub safe fn limen_term_load(offset: u32, bytes: u8, big_endian: bool) -> Lean<Term>;
    pub safe fn limen_term_binary(operator: Operator, left: Lean<Term>, right: Lean<Term>) -> Lean<Term>;
    pub safe fn limen_term_compare(relation: Relation, left: Lean<Term>, right: Lean<Term>) -> Lean<Term>;
    pub safe fn limen_record_policy(policy: Lean<Policy>, size: u32, words: Lean<List<Term>>) -> Lean<RecordPolicy>;
    pub safe fn limen_tree(stop: u32, plan: Lean<Plan>) -> Lean<Tree>;
    pub safe fn limen_decide_record(policy: Lean<RecordPolicy>, record: Lean<Array<u8>>) -> u32;
    pub safe fn limen_decode_program(bytes: Lean<Array<u8>>) -> Lean<Interpreter>;
    pub safe fn limen_run_program(decoded: Lean<Interpreter>, record: Lean<Array<u8>>) -> Lean<Array<u32>>;
    pub safe fn limen_check_program(
        policy: Lean<RecordPolicy>,
        bytes: Lean<Array<u8>>,
        trees: Lean<List<Tree>>,
        path: u32,
        depth: u32,
        fuel: u32,
    ) -> Lean<Array<u32>>;
    pub safe fn limen_check_kernel_code(bytes: Lean<Array<u8>>, code: Lean<Array<u8>>) -> Lean<Array<u32>>;
    pub safe fn limen_vet(for_packets: bool, bytes: Lean<Array<u8>>) -> Lean<SafeProgram>;
    pub safe fn limen_vet_diag(bytes: Lean<Array<u8>>) -> Lean<SafeProgram>;
    pub safe fn limen_flaw(vetted: Lean<SafeProgram>) -> Lean<Array<u32>>;
    pub safe fn limen_jit(vetted: Lean<SafeProgram>, processor: Processor, keys: Lean<Array<u32>>) -> Lean<Array<u8>>;
    pub safe fn limen_jit_labels(vetted: Lean<SafeProgram>, processor: Processor) -> Lean<Array<u32>>;
    pub safe fn limen_interpret(vetted: Lean<SafeProgram>, input: Lean<Array<u8>>, wire: u32) -> u32;
    pub safe fn limen_encode_diag(words: Lean<Array<u32>>) -> Lean<Array<u8>>;
    pub safe fn limen_decode_diag(bytes: Lean<Array<u8>>) -> Lean<Array<u32>>;

    safe fn limen_nil() -> *mut c_void;
    fn limen_cons(head: *mut c_void, tail: *mut c_void) -> *mut c_void;
    fn limen_retain(object: *mut c_void);
    fn limen_release(object: *mut c_void);
    fn limen_bytes(bytes: *const u8, count: usize) -> Lean<Array<u8>>;
    fn limen_words(words: *const u32, count: usize) -> Lean<Array<u32>>;
    fn limen_size(array: *mut c_void) -> usize;
    fn limen_byte_at(array: *mut c_void, index: usize) -> u8;
    fn limen_word_at(array: *mut c_void, index: usize) -> u32;
}

impl<T> Clone for Lean<T> {
    fn clone(&self) -> Self {
        // SAFETY: the object is live, and the new reference is counted.
        unsafe { limen_retain(self.0) };
        Self(self.0, PhantomData)
    }
}

impl<T> Drop for Lean<T> {
    fn drop(&mut self) {
        // SAFETY: this value owns one reference.
        unsafe { limen_release(self.0) }
    }
}

/// An object that threads take turns with.
pub struct Shared<T>(Mutex<Lean<T>>);

// SAFETY: counts change only under the lock, or once nothing else is left. The closures below and what
// they return are `Send`, so they carry no reference in or out, and this crate has no thread-local one.
unsafe impl<T> Send for Shared<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub fn new(make: impl FnOnce() -> Lean<T> + Send) -> Self {
        Self(Mutex::new(make()))
    }

    pub fn with<R: Send>(&self, work: impl FnOnce(Lean<T>) -> R + Send) -> R {
        let object = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        work(object.clone())
    }
}

pub fn list<T>(items: impl DoubleEndedIterator<Item = Lean<T>>) -> Lean<List<T>> {
    let list = items.rfold(limen_nil(), |tail, head| {
        // SAFETY: `tail` is a list of `T`, and the new cell takes over both references.
        unsafe { limen_cons(std::mem::ManuallyDrop::new(head).0, tail) }
    });
    Lean(list, PhantomData)
}

pub fn bytes(bytes: &[u8]) -> Lean<Array<u8>> {
    // SAFETY: the pointer and the count are those of one slice, which is copied.
    unsafe { limen_bytes(bytes.as_ptr(), bytes.len()) }
}

pub fn words(words: &[u32]) -> Lean<Array<u32>> {
    // SAFETY: the pointer and the count are those of one slice, which is copied.
    unsafe { limen_words(words.as_ptr(), words.len()) }
}

impl Lean<Array<u8>> {
    pub fn to_vec(&self) -> Vec<u8> {
        // SAFETY: this is a live array of bytes, and each index is below its size.
        unsafe { (0..limen_size(self.0)).map(|index| limen_byte_at(self.0, index)).collect() }
    }
}

impl Lean<Array<u32>> {
    pub fn to_vec(&self) -> Vec<u32> {
        // SAFETY: this is a live array of words, and each index is below its size.
        unsafe { (0..limen_size(self.0)).map(|index| limen_word_at(self.0, index)).collect() }
    }
}

/// Whether this many bytes of addresses could be had just now.
pub fn can_reserve(bytes: usize) -> bool {
    let Ok(layout) = Layout::from_size_align(bytes.max(1), 1) else { return false };
    // The system's allocator gives a large block straight back, where the program's own may keep it.
    // SAFETY: the size is not zero.
    let memory = std::hint::black_box(unsafe { alloc::System.alloc(layout) });
    if !memory.is_null() {
        // SAFETY: it was allocated just above, with this layout.
        unsafe { alloc::System.dealloc(memory, layout) };
    }
    !memory.is_null()
}

fn layout(bytes: usize) -> Layout {
    Layout::from_size_align(bytes, align_of::<usize>()).unwrap_or_else(|_| limen_abort())
}

// SAFETY: only the runtime's header declares this name, and with this signature.
#[unsafe(no_mangle)]
unsafe extern "C" fn limen_allocate(bytes: usize) -> *mut u8 {
    // SAFETY: every object has a header, so the size is not zero.
    let memory = unsafe { alloc::alloc(layout(bytes)) };
    if memory.is_null() { alloc::handle_alloc_error(layout(bytes)) } else { memory }
}

// SAFETY: as for `limen_allocate`.
#[unsafe(no_mangle)]
unsafe extern "C" fn limen_deallocate(memory: *mut u8, bytes: usize) {
    // SAFETY: the runtime frees an object once, with the size that it was allocated with.
    unsafe { alloc::dealloc(memory, layout(bytes)) }
}

// SAFETY: as for `limen_allocate`.
#[unsafe(no_mangle)]
extern "C" fn limen_abort() -> ! {
    panic!("a number in the proved core does not fit in a machine word; this is a bug in Limen")
}
