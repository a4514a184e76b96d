/* @generated from proofs/ by `scripts/proofs --update`. Do not edit. */
#include <lean.h>
static lean_object* lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0___lam__0(uint32_t v___x_60_, lean_object* v_words_61_, uint8_t v_size_62_, uint32_t v_offset_63_);
static lean_object* lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0(lean_object* v_words_94_, lean_object* v_s_95_, lean_object* v_x_96_);
static lean_object* lp_limen_Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0(lean_object* v_words_269_, lean_object* v_program_270_, lean_object* v_pc_271_, lean_object* v_state_272_);
static lean_object* lp_limen_Limen_Bpf_runCall(lean_object* v_program_297_, lean_object* v_words_298_);
static lean_object* lp_limen_Limen_Bpf_confirm(lean_object* v_policy_309_, lean_object* v_program_310_, lean_object* v_words_311_);
static lean_object* lp_limen_List_foldl___at___00Limen_Bpf_compareWith_spec__0(lean_object* v_x_333_, lean_object* v_x_334_);
static lean_object* lp_limen_Limen_Bpf_compareWith(lean_object* v_policy_347_, lean_object* v_program_348_, lean_object* v_a_349_);
static lean_object* lp_limen_Limen_Bpf_check(lean_object* v_policy_457_, lean_object* v_bytes_458_, lean_object* v_depth_459_, uint32_t v_fuel_460_);
static uint32_t lp_limen_Limen_Bpf_Size_code(uint8_t v_x_1_);
static uint32_t lp_limen_Limen_Bpf_Register_code(uint8_t v_x_9_);
static uint32_t lp_limen_Limen_Bpf_Operation_code(uint8_t v_x_16_);
static uint32_t lp_limen_Limen_Bpf_Comparison_code(uint8_t v_x_31_);
static lean_object* lp_limen_Limen_Bpf_Instruction_fields(lean_object* v_x_40_);
static uint8_t lp_limen_Limen_Bpf_Fields_byte(lean_object* v_fields_139_, lean_object* v_x_140_);
static lean_object* lp_limen_Limen_Bpf_encode(lean_object* v_program_178_, lean_object* v_bytes_179_);
static lean_object* lp_limen_Limen_Bpf_Value_among(lean_object* v_value_3_, lean_object* v_x_4_, lean_object* v_x_5_, lean_object* v_a_6_);
static lean_object* lp_limen_Limen_Bpf_Value_returned(lean_object* v_verdicts_73_, lean_object* v_x_74_, lean_object* v_a_75_);
static lean_object* lp_limen_Limen_Bpf_revisit___redArg(lean_object* v_pc_93_, lean_object* v_s_94_, lean_object* v_x_95_, lean_object* v_a_96_);
static lean_object* lp_limen_Limen_Bpf_Comparison_pile___redArg(uint8_t v_comparison_158_, lean_object* v_a_159_, lean_object* v_b_160_, lean_object* v_yes_161_, lean_object* v_no_162_, lean_object* v_a_163_);
static lean_object* lp_limen_Limen_Bpf_fork___redArg(uint8_t v_comparison_337_, lean_object* v_operand_338_, lean_object* v_s_339_, lean_object* v_taken_340_, lean_object* v_rest_341_, lean_object* v_a_342_);
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(uint32_t v___y_438_, lean_object* v_x_439_);
static lean_object* lp_limen_Limen_Bpf_explore(lean_object* v_program_463_, lean_object* v_verdicts_464_, lean_object* v_live_465_, lean_object* v_depth_466_, lean_object* v_pc_467_, lean_object* v_s_468_, lean_object* v_a_469_, lean_object* v_a_470_);
static lean_object* lp_limen_Limen_Bpf_Program_lower(lean_object* v_program_830_, lean_object* v_verdicts_831_, lean_object* v_a_832_);
static lean_object* lp_limen_Limen_Bpf_Tail_add(lean_object* v_tail_242_, lean_object* v_i_243_);
static lean_object* lp_limen_Limen_Bpf_Tail_near(lean_object* v_tail_650_, lean_object* v_label_651_);
static lean_object* lp_limen_Limen_Bpf_Tail_load(lean_object* v_tail_668_, lean_object* v_digit_669_);
static lean_object* lp_limen_Limen_Bpf_Tail_test(lean_object* v_tail_970_, lean_object* v_digit_971_, uint8_t v_comparison_972_, uint32_t v_k_973_, lean_object* v_yes_974_, lean_object* v_no_975_);
static lean_object* lp_limen_Limen_Bpf_Tail_atLeast(lean_object* v_tail_1091_, lean_object* v_yes_1092_, lean_object* v_no_1093_, lean_object* v_x_1094_);
static lean_object* lp_limen_Limen_Bpf_Tail_atMost(lean_object* v_tail_1152_, lean_object* v_yes_1153_, lean_object* v_no_1154_, lean_object* v_x_1155_);
static lean_object* lp_limen_Limen_Bpf_Tail_between(lean_object* v_tail_1213_, lean_object* v_yes_1214_, lean_object* v_no_1215_, lean_object* v_x_1216_);
static lean_object* lp_limen_Limen_Bpf_Tail_condition(lean_object* v_tail_1274_, lean_object* v_yes_1275_, lean_object* v_no_1276_, lean_object* v_x_1277_);
static lean_object* lp_limen_Limen_Bpf_Tail_someIs(lean_object* v_tail_1362_, uint8_t v_wanted_1363_, lean_object* v_yes_1364_, lean_object* v_no_1365_, lean_object* v_x_1366_);
static lean_object* lp_limen_Limen_Bpf_Tail_rules___redArg(lean_object* v_tail_1429_, lean_object* v_label_1430_, lean_object* v_earlier_1431_, lean_object* v_later_1432_);
static lean_object* lp_limen_List_foldl___at___00Limen_Bpf_compilePlainly_spec__0(lean_object* v_x_1487_, lean_object* v_x_1488_);
static lean_object* lp_limen_Limen_Bpf_compilePlainly(lean_object* v_policy_1493_);
static lean_object* lp_limen_Limen_Bpf_Flaw_ctorIdx(uint8_t v_x_53_);
static lean_object* lp_limen_Limen_Bpf_Instruction_flaw(uint8_t v_use_217_, lean_object* v_following_218_, lean_object* v_x_219_);
static lean_object* lp_limen_Limen_Bpf_writtenBefore_meet(lean_object* v_written_350_, lean_object* v_pc_351_, uint32_t v_slots_352_);
static lean_object* lp_limen_Limen_Bpf_writtenBefore_go(lean_object* v_program_370_, lean_object* v_pc_371_, lean_object* v_written_372_);
static lean_object* lp_limen_Limen_Bpf_writtenBefore(lean_object* v_program_430_);
static lean_object* lp_limen_Limen_Bpf_flawFrom(uint8_t v_use_561_, lean_object* v_program_562_, lean_object* v_written_563_, lean_object* v_pc_564_);
static lean_object* lp_limen_Limen_Bpf_firstFlaw(uint8_t v_use_689_, lean_object* v_program_690_);
static lean_object* lp_limen_Limen_Bpf_admit(uint8_t v_use_715_, lean_object* v_bytes_716_);
static uint8_t lp_limen_Limen_Bpf_sameSlots(lean_object* v_x_1_, lean_object* v_x_2_);
static uint8_t lp_limen_Limen_Bpf_Symbolic_same(lean_object* v_s_23_, lean_object* v_t_24_);
static lean_object* lp_limen_Limen_Bpf_insert(lean_object* v_new_103_, lean_object* v_x_104_);
static uint32_t lp_limen_Limen_Bpf_liveness_go___redArg___lam__0(uint32_t v_after_217_, lean_object* v_00___218_);
static lean_object* lp_limen_Limen_Bpf_liveness_go___redArg(lean_object* v_program_226_, lean_object* v_count_227_, lean_object* v_a_228_);
static lean_object* lp_limen_Limen_Bpf_liveness(lean_object* v_program_334_);
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_fetch_spec__0(uint32_t v_number_592_, lean_object* v_x_593_);
static lean_object* lp_limen_Limen_Bpf_Symbolic_fetch(lean_object* v_s_611_, uint8_t v_to_612_, uint32_t v_number_613_);
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_store_spec__0(uint32_t v_number_649_, lean_object* v_x_650_);
static lean_object* lp_limen_Limen_Bpf_Symbolic_store(lean_object* v_s_668_, uint8_t v_source_669_, uint32_t v_number_670_);
static lean_object* lp_limen_Limen_Bpf_Symbolic_compute___redArg(lean_object* v_s_698_, uint8_t v_operation_699_, lean_object* v_operand_700_, lean_object* v_a_701_);
static lean_object* lp_limen_Limen_Bpf_Symbolic_alu(lean_object* v_s_788_, uint8_t v_operation_789_, lean_object* v_x_790_, lean_object* v_a_791_);
static uint8_t lp_limen_Limen_Bpf_sameBits(lean_object* v_a_64_, lean_object* v_b_65_, lean_object* v_x_66_);
static uint8_t lp_limen_Limen_Bpf_Value_same(lean_object* v_x_133_, lean_object* v_x_134_);
static lean_object* lp_limen_Limen_Bpf_Value_toBits(lean_object* v_x_253_, lean_object* v_a_254_);
static lean_object* lp_limen_Limen_Bpf_Operation_onBits(lean_object* v_a_309_, lean_object* v_b_310_, uint8_t v_x_311_, lean_object* v_a_312_);
static lean_object* lp_limen_Limen_Bpf_Operation_onValues(uint8_t v_operation_583_, lean_object* v_a_584_, lean_object* v_b_585_, lean_object* v_a_586_);
static lean_object* lp_limen_Limen_Bpf_Comparison_onBits(lean_object* v_a_779_, lean_object* v_b_780_, uint8_t v_x_781_, lean_object* v_a_782_);
static lean_object* lp_limen_Limen_Bpf_Comparison_onWord(uint32_t v_word_867_, uint32_t v_mask_868_, uint32_t v_k_869_, lean_object* v_yes_870_, lean_object* v_no_871_, uint8_t v_x_872_, lean_object* v_a_873_);
static lean_object* lp_limen_Limen_Bpf_Comparison_onValues(uint8_t v_comparison_928_, lean_object* v_a_929_, lean_object* v_b_930_, lean_object* v_yes_931_, lean_object* v_a_932_);
static uint8_t lp_limen_Limen_instDecidableEqDiagram_decEq(lean_object* v_x_61_, lean_object* v_x_62_);
static lean_object* lp_limen_Limen_Join_ctorIdx(uint8_t v_x_372_);
static uint8_t lp_limen_Limen_instDecidableEqJoin(uint8_t v_x_483_, uint8_t v_y_484_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(uint32_t v_k_106_, lean_object* v_count_107_, lean_object* v_lower_108_, lean_object* v_a_109_);
static lean_object* lp_limen_Limen_Bits_constant(uint32_t v_k_154_, lean_object* v_a_155_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(uint32_t v_word_204_, uint32_t v_mask_205_, lean_object* v_count_206_, lean_object* v_lower_207_, lean_object* v_a_208_);
static lean_object* lp_limen_Limen_Bits_masked(uint32_t v_word_265_, uint32_t v_mask_266_, lean_object* v_a_267_);
static lean_object* lp_limen_Limen_either(lean_object* v_a_360_, lean_object* v_b_361_, lean_object* v_a_362_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(lean_object* v_b_380_, lean_object* v_a_381_, lean_object* v_count_382_, lean_object* v_lower_383_, lean_object* v_a_384_);
static lean_object* lp_limen_Limen_Bits_and(lean_object* v_a_450_, lean_object* v_b_451_, lean_object* v_a_452_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(lean_object* v_b_486_, lean_object* v_a_487_, lean_object* v_count_488_, lean_object* v_lower_489_, lean_object* v_a_490_);
static lean_object* lp_limen_Limen_Bits_or(lean_object* v_a_556_, lean_object* v_b_557_, lean_object* v_a_558_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(lean_object* v_b_592_, lean_object* v_a_593_, lean_object* v_count_594_, lean_object* v_lower_595_, lean_object* v_a_596_);
static lean_object* lp_limen_Limen_Bits_xor(lean_object* v_a_661_, lean_object* v_b_662_, lean_object* v_a_663_);
static lean_object* lp_limen_Limen_Bits_not(lean_object* v_a_697_, lean_object* v_a_698_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(lean_object* v_b_717_, lean_object* v_a_718_, lean_object* v_count_719_, lean_object* v_lower_720_, lean_object* v_a_721_);
static lean_object* lp_limen_Limen_Bits_carries(lean_object* v_a_804_, lean_object* v_b_805_, lean_object* v_a_806_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(lean_object* v_a_831_, lean_object* v_a_832_, lean_object* v_b_833_, lean_object* v_count_834_, lean_object* v_lower_835_, lean_object* v_a_836_);
static lean_object* lp_limen_Limen_Bits_add(lean_object* v_a_915_, lean_object* v_b_916_, lean_object* v_a_917_);
static lean_object* lp_limen_Limen_Bits_sub(lean_object* v_a_956_, lean_object* v_b_957_, lean_object* v_a_958_);
static lean_object* lp_limen_Limen_Bits_greater(lean_object* v_a_979_, lean_object* v_b_980_, lean_object* v_a_981_);
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(lean_object* v_i_1105_, lean_object* v_a_1106_, lean_object* v_bits_1107_, lean_object* v_start_1108_, lean_object* v_x_1109_, lean_object* v_a_1110_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(lean_object* v_a_1181_, lean_object* v_b_1182_, lean_object* v_count_1183_, lean_object* v_lower_1184_, lean_object* v_a_1185_);
static lean_object* lp_limen_Limen_Bits_shiftLeft(lean_object* v_a_1239_, lean_object* v_b_1240_, lean_object* v_a_1241_);
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(lean_object* v_i_1291_, lean_object* v_a_1292_, lean_object* v_bits_1293_, lean_object* v_start_1294_, lean_object* v_x_1295_, lean_object* v_a_1296_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(lean_object* v_a_1368_, lean_object* v_b_1369_, lean_object* v_count_1370_, lean_object* v_lower_1371_, lean_object* v_a_1372_);
static lean_object* lp_limen_Limen_Bits_shiftRight(lean_object* v_a_1426_, lean_object* v_b_1427_, lean_object* v_a_1428_);
static lean_object* lp_limen_Limen_ifBit___redArg(uint32_t v_word_1_, uint32_t v_mask_2_, lean_object* v_index_3_, lean_object* v_set_4_, lean_object* v_clear_5_, lean_object* v_a_6_);
static lean_object* lp_limen_Limen_belowByBits___redArg(uint32_t v_word_52_, uint32_t v_mask_53_, uint32_t v_bound_54_, lean_object* v_x_55_, lean_object* v_a_56_);
static lean_object* lp_limen_Limen_byBits(lean_object* v_depth_116_, lean_object* v_diagram_117_, lean_object* v_a_118_);
static lean_object* lp_limen_Limen_Diagram_example(lean_object* v_words_217_, lean_object* v_x_218_);
static lean_object* lp_limen_Limen_joinWithin(uint8_t v_join_360_, lean_object* v_depth_361_, lean_object* v_a_362_, lean_object* v_b_363_, lean_object* v_a_364_);
static lean_object* lp_limen_Limen_choose(lean_object* v_condition_746_, lean_object* v_yes_747_, lean_object* v_no_748_, lean_object* v_a_749_);
static lean_object* lp_limen_Limen_onwards(uint32_t v_word_772_, uint32_t v_mask_773_, uint32_t v_bound_774_, lean_object* v_diagram_775_, lean_object* v_a_776_);
static lean_object* lp_limen_Limen_splice(uint64_t v_rank_830_, uint32_t v_word_831_, uint32_t v_mask_832_, uint32_t v_bound_833_, lean_object* v_above_834_, lean_object* v_x_835_, lean_object* v_x_836_, lean_object* v_a_837_);
static lean_object* lp_limen_Limen_ifBelow(uint32_t v_word_914_, uint32_t v_mask_915_, uint32_t v_bound_916_, lean_object* v_below_917_, lean_object* v_above_918_, lean_object* v_a_919_);
static lean_object* lp_limen_Limen_ifAtMost(uint32_t v_word_1023_, uint32_t v_mask_1024_, uint32_t v_most_1025_, lean_object* v_below_1026_, lean_object* v_above_1027_, lean_object* v_a_1028_);
static lean_object* lp_limen_Limen_compare(uint32_t v_word_1053_, uint32_t v_mask_1054_, uint32_t v_value_1055_, lean_object* v_less_1056_, lean_object* v_equal_1057_, lean_object* v_greater_1058_, lean_object* v_a_1059_);
static lean_object* lp_limen_Limen_lowerAtLeast(uint64_t v_value_1_, lean_object* v_x_2_, lean_object* v_a_3_);
static lean_object* lp_limen_Limen_lowerAtMost(uint64_t v_value_31_, lean_object* v_x_32_, lean_object* v_a_33_);
static lean_object* lp_limen_Limen_lowerDigit(uint64_t v_value_61_, lean_object* v_digit_62_, lean_object* v_otherwise_63_, lean_object* v_a_64_);
static lean_object* lp_limen_Limen_lowerBetween(uint64_t v_value_89_, lean_object* v_x_90_, lean_object* v_a_91_);
static lean_object* lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(uint64_t v_value_511_, lean_object* v_n_512_, uint64_t v_value_513_, lean_object* v_parts_514_, lean_object* v_pile_515_, lean_object* v_a_516_);
static lean_object* lp_limen_Limen_lowerWithin(uint64_t v_value_639_, lean_object* v_x_640_, lean_object* v_x_641_, lean_object* v_a_642_);
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(uint64_t v_value_728_, lean_object* v_n_729_, lean_object* v_parts_730_, lean_object* v_pile_731_, lean_object* v_a_732_);
static lean_object* lp_limen_Limen_Policy_lower_go___redArg(lean_object* v_earlier_839_, lean_object* v_later_840_, lean_object* v_pile_841_, lean_object* v_a_842_);
static lean_object* lp_limen_Limen_Policy_lower(lean_object* v_policy_908_, lean_object* v_a_909_);
static lean_object* lp_limen_Limen_Pile_push(uint8_t v_join_84_, uint8_t v_height_85_, lean_object* v_diagram_86_, lean_object* v_pile_87_, lean_object* v_a_88_);
static uint8_t lp_limen_Limen_Diagram_startsBefore(lean_object* v_a_130_, lean_object* v_b_131_);
static lean_object* lp_limen_Limen_Pile_pushRange(lean_object* v_diagram_176_, lean_object* v_pile_177_, lean_object* v_a_178_);
static uint8_t lp_limen_Limen_Diagram_soonPasses(uint64_t v_rank_234_, uint32_t v_bound_235_, lean_object* v_x_236_, lean_object* v_x_237_);
static lean_object* lp_limen_Limen_Pile_collapse(uint8_t v_join_473_, lean_object* v_x_474_, lean_object* v_a_475_);
static lean_object* lp_limen_Limen_Store_new(lean_object* v_order_42_, lean_object* v_depth_43_, uint32_t v_fuel_44_);
static lean_object* lp_limen_Limen_probe_go(lean_object* v_nodes_240_, uint32_t v_word_241_, uint32_t v_mask_242_, uint32_t v_bound_243_, lean_object* v_below_244_, lean_object* v_above_245_, lean_object* v_index_246_, lean_object* v_tries_247_);
static lean_object* lp_limen_Limen_probe(lean_object* v_nodes_308_, uint32_t v_word_309_, uint32_t v_mask_310_, uint32_t v_bound_311_, lean_object* v_below_312_, lean_object* v_above_313_);
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(lean_object* v_as_373_, size_t v_i_374_, size_t v_stop_375_, lean_object* v_b_376_);
static lean_object* lp_limen_Limen_rehashed(lean_object* v_nodes_400_);
static lean_object* lp_limen_Limen_node(uint64_t v_rank_422_, uint32_t v_word_423_, uint32_t v_mask_424_, uint32_t v_bound_425_, lean_object* v_below_426_, lean_object* v_above_427_, lean_object* v_store_428_);
static lean_object* lp_limen_Limen_Store_remember(lean_object* v_store_759_, uint8_t v_join_760_, lean_object* v_a_761_, lean_object* v_b_762_, lean_object* v_result_763_);
static uint8_t lp_limen_Limen_atMost___at___00Limen_Condition_evaluate_spec__1(lean_object* v_words_108_, lean_object* v_x_109_);
static uint8_t lp_limen_Limen_atLeast___at___00Limen_Condition_evaluate_spec__0(lean_object* v_words_135_, lean_object* v_x_136_);
static uint8_t lp_limen_Limen_Condition_evaluate(lean_object* v_words_162_, lean_object* v_x_163_);
static uint8_t lp_limen_Limen_someIs(lean_object* v_words_179_, uint8_t v_wanted_180_, lean_object* v_x_181_);
static uint32_t lp_limen_Limen_Policy_evaluate_first(lean_object* v_policy_266_, lean_object* v_words_267_, lean_object* v_a_268_);
static uint32_t lp_limen_Limen_Policy_evaluate(lean_object* v_policy_281_, lean_object* v_words_282_);
static lean_object* lp_limen_Limen_filled(lean_object* v_count_39_, uint32_t v_word_40_);
static lean_object* lp_limen_Limen_reverse___redArg(lean_object* v_list_47_, lean_object* v_onto_48_);
lean_object* limen_digit(uint32_t v_word_1_, uint32_t v_mask_2_, uint32_t v_low_3_, uint32_t v_high_4_);
lean_object* limen_const(uint8_t v_value_15_);
lean_object* limen_between(lean_object* v_digits_20_);
lean_object* limen_not(lean_object* v_inner_22_);
lean_object* limen_all(lean_object* v_parts_24_);
lean_object* limen_any(lean_object* v_parts_26_);
lean_object* limen_rule(lean_object* v_condition_28_, uint32_t v_verdict_29_);
lean_object* limen_policy(lean_object* v_rules_35_, uint32_t v_default_36_);
static lean_object* lp_limen_Limen_Exports_answer(uint32_t v_kind_42_);
static lean_object* lp_limen_Limen_Exports_flawed(lean_object* v_pc_48_, uint8_t v_flaw_49_);
uint32_t limen_decide(lean_object* v_policy_63_, lean_object* v_words_64_);
lean_object* limen_compile_plainly(lean_object* v_policy_70_);
lean_object* limen_run_filter(lean_object* v_bytes_75_, lean_object* v_words_76_);
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Exports_checkFilter_spec__0(lean_object* v_as_92_, size_t v_i_93_, size_t v_stop_94_, lean_object* v_b_95_);
lean_object* limen_check_filter(lean_object* v_policy_109_, lean_object* v_bytes_110_, uint32_t v_depth_111_, uint32_t v_fuel_112_);
static lean_object* lp_limen_Limen_Bpf_Size_ctorIdx(uint8_t v_x_1_);
static uint8_t lp_limen_Limen_Bpf_instDecidableEqSize(uint8_t v_x_78_, uint8_t v_y_79_);
static uint32_t lp_limen_Limen_Bpf_State_get(lean_object* v_state_873_, uint8_t v_x_874_);
static lean_object* lp_limen_Limen_Bpf_State_set(lean_object* v_state_882_, uint8_t v_x_883_, uint32_t v_x_884_);
static uint32_t lp_limen_Limen_Bpf_State_operand(lean_object* v_state_909_, lean_object* v_x_910_);
static uint32_t lp_limen_Limen_Bpf_Operation_apply(uint8_t v_x_917_, uint32_t v_x_918_, uint32_t v_x_919_);
static uint8_t lp_limen_Limen_Bpf_Operation_divides(uint8_t v_operation_938_);
static uint8_t lp_limen_Limen_Bpf_Operation_shifts(uint8_t v_operation_946_);
static uint8_t lp_limen_Limen_Bpf_Comparison_holds(uint8_t v_x_954_, uint32_t v_x_955_, uint32_t v_x_956_);
static lean_object* lp_limen_Limen_Bpf_Fields_instruction(lean_object* v_x_1_);
static uint32_t lp_limen_Limen_Bpf_fieldsAt_pair(lean_object* v_bytes_256_, lean_object* v_pc_257_, lean_object* v_index_258_);
static lean_object* lp_limen_Limen_Bpf_decode(lean_object* v_bytes_330_, lean_object* v_program_331_);
static lean_object* lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0___lam__0(uint32_t v___x_60_, lean_object* v_words_61_, uint8_t v_size_62_, uint32_t v_offset_63_){
_start:
{
uint8_t v___x_64_; uint8_t v___x_65_;
v___x_64_ = 0;
v___x_65_ = lp_limen_Limen_Bpf_instDecidableEqSize(v_size_62_, v___x_64_);
if (v___x_65_ == 0)
{
lean_object* v___x_66_;
v___x_66_ = lean_box(2);
return v___x_66_;
}
else
{
uint8_t v___x_67_;
v___x_67_ = lean_uint32_dec_lt(v_offset_63_, v___x_60_);
if (v___x_67_ == 0)
{
lean_object* v___x_68_;
v___x_68_ = lean_box(2);
return v___x_68_;
}
else
{
uint32_t v___x_69_; uint32_t v___x_70_; uint32_t v___x_71_; uint8_t v___x_72_;
v___x_69_ = 4;
v___x_70_ = lean_uint32_mod(v_offset_63_, v___x_69_);
v___x_71_ = 0;
v___x_72_ = lean_uint32_dec_eq(v___x_70_, v___x_71_);
if (v___x_72_ == 0)
{
lean_object* v___x_73_;
v___x_73_ = lean_box(2);
return v___x_73_;
}
else
{
uint32_t v___x_74_; uint32_t v___x_75_; uint32_t v___x_76_; uint8_t v___x_77_;
v___x_74_ = 2;
v___x_75_ = lean_uint32_shift_right(v_offset_63_, v___x_74_);
v___x_76_ = 65536;
v___x_77_ = lean_uint32_dec_lt(v___x_75_, v___x_76_);
if (v___x_77_ == 0)
{
lean_object* v___x_78_;
v___x_78_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_78_, 0, v___x_71_);
return v___x_78_;
}
else
{
lean_object* v___x_79_; lean_object* v___x_80_; uint8_t v___x_81_;
v___x_79_ = lean_uint32_to_nat(v___x_75_);
v___x_80_ = lean_array_get_size(v_words_61_);
v___x_81_ = lean_nat_dec_lt(v___x_79_, v___x_80_);
if (v___x_81_ == 0)
{
lean_object* v___x_82_;
lean_dec(v___x_79_);
v___x_82_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_82_, 0, v___x_71_);
return v___x_82_;
}
else
{
lean_object* v___x_83_; lean_object* v___x_84_; uint32_t v___x_85_;
v___x_83_ = lean_array_fget_borrowed(v_words_61_, v___x_79_);
lean_dec(v___x_79_);
v___x_84_ = lean_alloc_ctor(0, 0, 4);
v___x_85_ = lean_unbox_uint32(v___x_83_);
lean_ctor_set_uint32(v___x_84_, 0, v___x_85_);
return v___x_84_;
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0(lean_object* v_words_94_, lean_object* v_s_95_, lean_object* v_x_96_){
_start:
{
uint8_t v___y_101_; uint32_t v___x_104_;
v___x_104_ = 64;
switch(lean_obj_tag(v_x_96_))
{
case 0:
{
uint8_t v_size_105_; uint32_t v_offset_106_; uint32_t v___x_107_; uint8_t v___x_108_;
v_size_105_ = lean_ctor_get_uint8(v_x_96_, 4);
v_offset_106_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v___x_107_ = 4294963200;
v___x_108_ = lean_uint32_dec_lt(v_offset_106_, v___x_107_);
if (v___x_108_ == 0)
{
lean_dec_ref(v_s_95_);
goto v___jp_97_;
}
else
{
lean_object* v___x_109_;
v___x_109_ = lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0___lam__0(v___x_104_, v_words_94_, v_size_105_, v_offset_106_);
if (lean_obj_tag(v___x_109_) == 0)
{
uint32_t v_value_110_; uint8_t v___x_111_; lean_object* v___x_112_; lean_object* v___x_113_; lean_object* v___x_114_;
v_value_110_ = lean_ctor_get_uint32(v___x_109_, 0);
lean_dec_ref_known(v___x_109_, 0);
v___x_111_ = 0;
v___x_112_ = lean_unsigned_to_nat(0u);
v___x_113_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_111_, v_value_110_);
v___x_114_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_114_, 0, v___x_112_);
lean_ctor_set(v___x_114_, 1, v___x_113_);
return v___x_114_;
}
else
{
lean_dec_ref(v_s_95_);
goto v___jp_97_;
}
}
}
case 1:
{
uint8_t v_size_115_; uint32_t v_offset_116_; uint32_t v_x_117_; uint32_t v___x_118_; lean_object* v___x_119_;
v_size_115_ = lean_ctor_get_uint8(v_x_96_, 4);
v_offset_116_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v_x_117_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1 + 4);
v___x_118_ = lean_uint32_add(v_x_117_, v_offset_116_);
v___x_119_ = lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0___lam__0(v___x_104_, v_words_94_, v_size_115_, v___x_118_);
if (lean_obj_tag(v___x_119_) == 0)
{
uint32_t v_value_120_; uint8_t v___x_121_; lean_object* v___x_122_; lean_object* v___x_123_; lean_object* v___x_124_;
v_value_120_ = lean_ctor_get_uint32(v___x_119_, 0);
lean_dec_ref_known(v___x_119_, 0);
v___x_121_ = 0;
v___x_122_ = lean_unsigned_to_nat(0u);
v___x_123_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_121_, v_value_120_);
v___x_124_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_124_, 0, v___x_122_);
lean_ctor_set(v___x_124_, 1, v___x_123_);
return v___x_124_;
}
else
{
uint8_t v___x_125_; lean_object* v___x_126_;
lean_dec_ref(v_s_95_);
v___x_125_ = 1;
v___x_126_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_126_, 0, v___x_125_);
return v___x_126_;
}
}
case 2:
{
uint32_t v_offset_127_; uint8_t v___x_128_; lean_object* v___x_129_;
v_offset_127_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v___x_128_ = 2;
v___x_129_ = lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0___lam__0(v___x_104_, v_words_94_, v___x_128_, v_offset_127_);
if (lean_obj_tag(v___x_129_) == 0)
{
uint32_t v_value_130_; lean_object* v___x_131_; uint8_t v___x_132_; uint32_t v___x_133_; uint32_t v___x_134_; uint32_t v___x_135_; uint32_t v___x_136_; lean_object* v___x_137_; lean_object* v___x_138_;
v_value_130_ = lean_ctor_get_uint32(v___x_129_, 0);
lean_dec_ref_known(v___x_129_, 0);
v___x_131_ = lean_unsigned_to_nat(0u);
v___x_132_ = 1;
v___x_133_ = 15;
v___x_134_ = lean_uint32_land(v_value_130_, v___x_133_);
v___x_135_ = 2;
v___x_136_ = lean_uint32_shift_left(v___x_134_, v___x_135_);
v___x_137_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_132_, v___x_136_);
v___x_138_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_138_, 0, v___x_131_);
lean_ctor_set(v___x_138_, 1, v___x_137_);
return v___x_138_;
}
else
{
uint8_t v___x_139_; lean_object* v___x_140_;
lean_dec_ref(v_s_95_);
v___x_139_ = 1;
v___x_140_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_140_, 0, v___x_139_);
return v___x_140_;
}
}
case 3:
{
uint8_t v_to_141_; uint32_t v_value_142_; lean_object* v___x_143_; lean_object* v___x_144_; lean_object* v___x_145_;
v_to_141_ = lean_ctor_get_uint8(v_x_96_, 4);
v_value_142_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v___x_143_ = lean_unsigned_to_nat(0u);
v___x_144_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v_to_141_, v_value_142_);
v___x_145_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_145_, 0, v___x_143_);
lean_ctor_set(v___x_145_, 1, v___x_144_);
return v___x_145_;
}
case 4:
{
uint8_t v_to_146_; lean_object* v___x_147_; lean_object* v___x_148_; lean_object* v___x_149_;
v_to_146_ = lean_ctor_get_uint8(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v___x_147_ = lean_unsigned_to_nat(0u);
v___x_148_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v_to_146_, v___x_104_);
v___x_149_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_149_, 0, v___x_147_);
lean_ctor_set(v___x_149_, 1, v___x_148_);
return v___x_149_;
}
case 5:
{
uint8_t v_to_150_; uint32_t v_slot_151_; lean_object* v_scratch_152_; lean_object* v___x_153_; lean_object* v___x_154_; uint8_t v___x_155_;
v_to_150_ = lean_ctor_get_uint8(v_x_96_, 4);
v_slot_151_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v_scratch_152_ = lean_ctor_get(v_s_95_, 0);
v___x_153_ = lean_uint32_to_nat(v_slot_151_);
v___x_154_ = lean_array_get_size(v_scratch_152_);
v___x_155_ = lean_nat_dec_lt(v___x_153_, v___x_154_);
if (v___x_155_ == 0)
{
uint8_t v___x_156_; lean_object* v___x_157_;
lean_dec(v___x_153_);
lean_dec_ref(v_s_95_);
v___x_156_ = 2;
v___x_157_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_157_, 0, v___x_156_);
return v___x_157_;
}
else
{
lean_object* v___x_158_;
v___x_158_ = lean_array_fget_borrowed(v_scratch_152_, v___x_153_);
lean_dec(v___x_153_);
if (lean_obj_tag(v___x_158_) == 0)
{
uint8_t v___x_159_; lean_object* v___x_160_;
lean_dec_ref(v_s_95_);
v___x_159_ = 3;
v___x_160_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_160_, 0, v___x_159_);
return v___x_160_;
}
else
{
lean_object* v_val_161_; lean_object* v___x_162_; uint32_t v___x_163_; lean_object* v___x_164_; lean_object* v___x_165_;
v_val_161_ = lean_ctor_get(v___x_158_, 0);
v___x_162_ = lean_unsigned_to_nat(0u);
v___x_163_ = lean_unbox_uint32(v_val_161_);
v___x_164_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v_to_150_, v___x_163_);
v___x_165_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_165_, 0, v___x_162_);
lean_ctor_set(v___x_165_, 1, v___x_164_);
return v___x_165_;
}
}
}
case 6:
{
uint8_t v_source_166_; uint32_t v_slot_167_; uint32_t v_a_168_; uint32_t v_x_169_; lean_object* v_scratch_170_; lean_object* v___x_171_; lean_object* v___x_172_; uint8_t v___x_173_;
v_source_166_ = lean_ctor_get_uint8(v_x_96_, 4);
v_slot_167_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v_a_168_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v_x_169_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1 + 4);
v_scratch_170_ = lean_ctor_get(v_s_95_, 0);
lean_inc_ref(v_scratch_170_);
v___x_171_ = lean_uint32_to_nat(v_slot_167_);
v___x_172_ = lean_array_get_size(v_scratch_170_);
v___x_173_ = lean_nat_dec_lt(v___x_171_, v___x_172_);
if (v___x_173_ == 0)
{
uint8_t v___x_174_; lean_object* v___x_175_;
lean_dec(v___x_171_);
lean_dec_ref(v_scratch_170_);
lean_dec_ref(v_s_95_);
v___x_174_ = 2;
v___x_175_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_175_, 0, v___x_174_);
return v___x_175_;
}
else
{
lean_object* v___x_176_; uint32_t v___x_177_; lean_object* v___x_179_; uint8_t v_isShared_180_; uint8_t v_isSharedCheck_188_;
v___x_176_ = lean_unsigned_to_nat(0u);
v___x_177_ = lp_limen_Limen_Bpf_State_get(v_s_95_, v_source_166_);
v_isSharedCheck_188_ = !lean_is_exclusive(v_s_95_);
if (v_isSharedCheck_188_ == 0)
{
lean_object* v_unused_189_;
v_unused_189_ = lean_ctor_get(v_s_95_, 0);
lean_dec(v_unused_189_);
v___x_179_ = v_s_95_;
v_isShared_180_ = v_isSharedCheck_188_;
goto v_resetjp_178_;
}
else
{
lean_dec(v_s_95_);
v___x_179_ = lean_box(0);
v_isShared_180_ = v_isSharedCheck_188_;
goto v_resetjp_178_;
}
v_resetjp_178_:
{
lean_object* v___x_181_; lean_object* v___x_182_; lean_object* v___x_183_; lean_object* v___x_185_;
v___x_181_ = lean_box_uint32(v___x_177_);
v___x_182_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_182_, 0, v___x_181_);
v___x_183_ = lean_array_fset(v_scratch_170_, v___x_171_, v___x_182_);
lean_dec(v___x_171_);
if (v_isShared_180_ == 0)
{
lean_ctor_set(v___x_179_, 0, v___x_183_);
v___x_185_ = v___x_179_;
goto v_reusejp_184_;
}
else
{
lean_object* v_reuseFailAlloc_187_;
v_reuseFailAlloc_187_ = lean_alloc_ctor(0, 1, 8);
lean_ctor_set(v_reuseFailAlloc_187_, 0, v___x_183_);
lean_ctor_set_uint32(v_reuseFailAlloc_187_, sizeof(void*)*1, v_a_168_);
lean_ctor_set_uint32(v_reuseFailAlloc_187_, sizeof(void*)*1 + 4, v_x_169_);
v___x_185_ = v_reuseFailAlloc_187_;
goto v_reusejp_184_;
}
v_reusejp_184_:
{
lean_object* v___x_186_;
v___x_186_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_186_, 0, v___x_176_);
lean_ctor_set(v___x_186_, 1, v___x_185_);
return v___x_186_;
}
}
}
}
case 7:
{
uint8_t v_operation_190_; lean_object* v_operand_191_; uint8_t v___y_193_;
v_operation_190_ = lean_ctor_get_uint8(v_x_96_, sizeof(void*)*1);
v_operand_191_ = lean_ctor_get(v_x_96_, 0);
lean_inc(v_operand_191_);
lean_dec_ref_known(v_x_96_, 1);
if (lean_obj_tag(v_operand_191_) == 0)
{
uint32_t v_value_203_; uint8_t v___y_205_; uint8_t v___y_215_; uint8_t v___x_221_;
v_value_203_ = lean_ctor_get_uint32(v_operand_191_, 0);
lean_dec_ref_known(v_operand_191_, 0);
v___x_221_ = lp_limen_Limen_Bpf_Operation_divides(v_operation_190_);
if (v___x_221_ == 0)
{
v___y_215_ = v___x_221_;
goto v___jp_214_;
}
else
{
uint32_t v___x_222_; uint8_t v___x_223_;
v___x_222_ = 0;
v___x_223_ = lean_uint32_dec_eq(v_value_203_, v___x_222_);
v___y_215_ = v___x_223_;
goto v___jp_214_;
}
v___jp_204_:
{
if (v___y_205_ == 0)
{
uint32_t v_a_206_; lean_object* v___x_207_; uint8_t v___x_208_; uint32_t v___x_209_; lean_object* v___x_210_; lean_object* v___x_211_;
v_a_206_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v___x_207_ = lean_unsigned_to_nat(0u);
v___x_208_ = 0;
v___x_209_ = lp_limen_Limen_Bpf_Operation_apply(v_operation_190_, v_a_206_, v_value_203_);
v___x_210_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_208_, v___x_209_);
v___x_211_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_211_, 0, v___x_207_);
lean_ctor_set(v___x_211_, 1, v___x_210_);
return v___x_211_;
}
else
{
uint8_t v___x_212_; lean_object* v___x_213_;
lean_dec_ref(v_s_95_);
v___x_212_ = 5;
v___x_213_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_213_, 0, v___x_212_);
return v___x_213_;
}
}
v___jp_214_:
{
if (v___y_215_ == 0)
{
uint8_t v___x_216_;
v___x_216_ = lp_limen_Limen_Bpf_Operation_shifts(v_operation_190_);
if (v___x_216_ == 0)
{
v___y_205_ = v___x_216_;
goto v___jp_204_;
}
else
{
uint32_t v___x_217_; uint8_t v___x_218_;
v___x_217_ = 32;
v___x_218_ = lean_uint32_dec_le(v___x_217_, v_value_203_);
v___y_205_ = v___x_218_;
goto v___jp_204_;
}
}
else
{
uint8_t v___x_219_; lean_object* v___x_220_;
lean_dec_ref(v_s_95_);
v___x_219_ = 4;
v___x_220_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_220_, 0, v___x_219_);
return v___x_220_;
}
}
}
else
{
uint8_t v___x_224_;
v___x_224_ = lp_limen_Limen_Bpf_Operation_divides(v_operation_190_);
if (v___x_224_ == 0)
{
v___y_193_ = v___x_224_;
goto v___jp_192_;
}
else
{
uint32_t v_x_225_; uint32_t v___x_226_; uint8_t v___x_227_;
v_x_225_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1 + 4);
v___x_226_ = 0;
v___x_227_ = lean_uint32_dec_eq(v_x_225_, v___x_226_);
v___y_193_ = v___x_227_;
goto v___jp_192_;
}
}
v___jp_192_:
{
if (v___y_193_ == 0)
{
uint32_t v_a_194_; uint32_t v_x_195_; lean_object* v___x_196_; uint8_t v___x_197_; uint32_t v___x_198_; lean_object* v___x_199_; lean_object* v___x_200_;
v_a_194_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v_x_195_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1 + 4);
v___x_196_ = lean_unsigned_to_nat(0u);
v___x_197_ = 0;
v___x_198_ = lp_limen_Limen_Bpf_Operation_apply(v_operation_190_, v_a_194_, v_x_195_);
v___x_199_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_197_, v___x_198_);
v___x_200_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_200_, 0, v___x_196_);
lean_ctor_set(v___x_200_, 1, v___x_199_);
return v___x_200_;
}
else
{
uint32_t v___x_201_; lean_object* v___x_202_;
lean_dec_ref(v_s_95_);
v___x_201_ = 0;
v___x_202_ = lean_alloc_ctor(1, 0, 4);
lean_ctor_set_uint32(v___x_202_, 0, v___x_201_);
return v___x_202_;
}
}
}
case 8:
{
uint32_t v_a_228_; lean_object* v___x_229_; uint8_t v___x_230_; uint32_t v___x_231_; uint32_t v___x_232_; lean_object* v___x_233_; lean_object* v___x_234_;
v_a_228_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v___x_229_ = lean_unsigned_to_nat(0u);
v___x_230_ = 0;
v___x_231_ = 0;
v___x_232_ = lean_uint32_sub(v___x_231_, v_a_228_);
v___x_233_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_230_, v___x_232_);
v___x_234_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_234_, 0, v___x_229_);
lean_ctor_set(v___x_234_, 1, v___x_233_);
return v___x_234_;
}
case 9:
{
uint32_t v_a_235_; lean_object* v___x_236_; uint8_t v___x_237_; lean_object* v___x_238_; lean_object* v___x_239_;
v_a_235_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v___x_236_ = lean_unsigned_to_nat(0u);
v___x_237_ = 1;
v___x_238_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_237_, v_a_235_);
v___x_239_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_239_, 0, v___x_236_);
lean_ctor_set(v___x_239_, 1, v___x_238_);
return v___x_239_;
}
case 10:
{
uint32_t v_x_240_; lean_object* v___x_241_; uint8_t v___x_242_; lean_object* v___x_243_; lean_object* v___x_244_;
v_x_240_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1 + 4);
v___x_241_ = lean_unsigned_to_nat(0u);
v___x_242_ = 0;
v___x_243_ = lp_limen_Limen_Bpf_State_set(v_s_95_, v___x_242_, v_x_240_);
v___x_244_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_244_, 0, v___x_241_);
lean_ctor_set(v___x_244_, 1, v___x_243_);
return v___x_244_;
}
case 11:
{
uint32_t v_skip_245_; lean_object* v___x_246_; lean_object* v___x_247_;
v_skip_245_ = lean_ctor_get_uint32(v_x_96_, 0);
lean_dec_ref_known(v_x_96_, 0);
v___x_246_ = lean_uint32_to_nat(v_skip_245_);
v___x_247_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_247_, 0, v___x_246_);
lean_ctor_set(v___x_247_, 1, v_s_95_);
return v___x_247_;
}
case 12:
{
uint8_t v_comparison_248_; lean_object* v_operand_249_; uint8_t v_ifTrue_250_; uint8_t v_ifFalse_251_; uint32_t v_a_252_; uint32_t v___x_253_; uint8_t v___x_254_;
v_comparison_248_ = lean_ctor_get_uint8(v_x_96_, sizeof(void*)*1);
v_operand_249_ = lean_ctor_get(v_x_96_, 0);
lean_inc(v_operand_249_);
v_ifTrue_250_ = lean_ctor_get_uint8(v_x_96_, sizeof(void*)*1 + 1);
v_ifFalse_251_ = lean_ctor_get_uint8(v_x_96_, sizeof(void*)*1 + 2);
lean_dec_ref_known(v_x_96_, 1);
v_a_252_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
v___x_253_ = lp_limen_Limen_Bpf_State_operand(v_s_95_, v_operand_249_);
lean_dec(v_operand_249_);
v___x_254_ = lp_limen_Limen_Bpf_Comparison_holds(v_comparison_248_, v_a_252_, v___x_253_);
if (v___x_254_ == 0)
{
v___y_101_ = v_ifFalse_251_;
goto v___jp_100_;
}
else
{
v___y_101_ = v_ifTrue_250_;
goto v___jp_100_;
}
}
case 13:
{
uint32_t v_value_255_; lean_object* v___x_257_; uint8_t v_isShared_258_; uint8_t v_isSharedCheck_262_;
lean_dec_ref(v_s_95_);
v_value_255_ = lean_ctor_get_uint32(v_x_96_, 0);
v_isSharedCheck_262_ = !lean_is_exclusive(v_x_96_);
if (v_isSharedCheck_262_ == 0)
{
v___x_257_ = v_x_96_;
v_isShared_258_ = v_isSharedCheck_262_;
goto v_resetjp_256_;
}
else
{
lean_dec(v_x_96_);
v___x_257_ = lean_box(0);
v_isShared_258_ = v_isSharedCheck_262_;
goto v_resetjp_256_;
}
v_resetjp_256_:
{
lean_object* v___x_260_;
if (v_isShared_258_ == 0)
{
lean_ctor_set_tag(v___x_257_, 1);
v___x_260_ = v___x_257_;
goto v_reusejp_259_;
}
else
{
lean_object* v_reuseFailAlloc_261_;
v_reuseFailAlloc_261_ = lean_alloc_ctor(1, 0, 4);
lean_ctor_set_uint32(v_reuseFailAlloc_261_, 0, v_value_255_);
v___x_260_ = v_reuseFailAlloc_261_;
goto v_reusejp_259_;
}
v_reusejp_259_:
{
return v___x_260_;
}
}
}
default:
{
uint32_t v_a_263_; lean_object* v___x_264_;
v_a_263_ = lean_ctor_get_uint32(v_s_95_, sizeof(void*)*1);
lean_dec_ref(v_s_95_);
v___x_264_ = lean_alloc_ctor(1, 0, 4);
lean_ctor_set_uint32(v___x_264_, 0, v_a_263_);
return v___x_264_;
}
}
v___jp_97_:
{
uint8_t v___x_98_; lean_object* v___x_99_;
v___x_98_ = 1;
v___x_99_ = lean_alloc_ctor(2, 0, 1);
lean_ctor_set_uint8(v___x_99_, 0, v___x_98_);
return v___x_99_;
}
v___jp_100_:
{
lean_object* v___x_102_; lean_object* v___x_103_;
v___x_102_ = lean_uint8_to_nat(v___y_101_);
v___x_103_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_103_, 0, v___x_102_);
lean_ctor_set(v___x_103_, 1, v_s_95_);
return v___x_103_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0(lean_object* v_words_269_, lean_object* v_program_270_, lean_object* v_pc_271_, lean_object* v_state_272_){
_start:
{
lean_object* v___x_273_; uint8_t v___x_274_;
v___x_273_ = lean_array_get_size(v_program_270_);
v___x_274_ = lean_nat_dec_lt(v_pc_271_, v___x_273_);
if (v___x_274_ == 0)
{
uint8_t v___x_275_; lean_object* v___x_276_; lean_object* v___x_277_;
lean_dec_ref(v_state_272_);
lean_dec(v_pc_271_);
v___x_275_ = 0;
v___x_276_ = lean_box(v___x_275_);
v___x_277_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_277_, 0, v___x_276_);
return v___x_277_;
}
else
{
lean_object* v___x_278_; lean_object* v___x_279_;
v___x_278_ = lean_array_fget_borrowed(v_program_270_, v_pc_271_);
lean_inc(v___x_278_);
v___x_279_ = lp_limen_Limen_Bpf_step___at___00Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0_spec__0(v_words_269_, v_state_272_, v___x_278_);
switch(lean_obj_tag(v___x_279_))
{
case 0:
{
lean_object* v_skip_280_; lean_object* v_state_281_; lean_object* v___x_282_; lean_object* v___x_283_; lean_object* v___x_284_;
v_skip_280_ = lean_ctor_get(v___x_279_, 0);
lean_inc(v_skip_280_);
v_state_281_ = lean_ctor_get(v___x_279_, 1);
lean_inc_ref(v_state_281_);
lean_dec_ref_known(v___x_279_, 2);
v___x_282_ = lean_unsigned_to_nat(1u);
v___x_283_ = lean_nat_add(v_pc_271_, v___x_282_);
lean_dec(v_pc_271_);
v___x_284_ = lean_nat_add(v___x_283_, v_skip_280_);
lean_dec(v_skip_280_);
lean_dec(v___x_283_);
v_pc_271_ = v___x_284_;
v_state_272_ = v_state_281_;
goto _start;
}
case 1:
{
uint32_t v_value_286_; lean_object* v___x_287_; lean_object* v___x_288_;
lean_dec(v_pc_271_);
v_value_286_ = lean_ctor_get_uint32(v___x_279_, 0);
lean_dec_ref_known(v___x_279_, 0);
v___x_287_ = lean_box_uint32(v_value_286_);
v___x_288_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_288_, 0, v___x_287_);
return v___x_288_;
}
default:
{
uint8_t v_fault_289_; lean_object* v___x_290_; lean_object* v___x_291_;
lean_dec(v_pc_271_);
v_fault_289_ = lean_ctor_get_uint8(v___x_279_, 0);
lean_dec_ref_known(v___x_279_, 0);
v___x_290_ = lean_box(v_fault_289_);
v___x_291_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_291_, 0, v___x_290_);
return v___x_291_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_runCall(lean_object* v_program_297_, lean_object* v_words_298_){
_start:
{
lean_object* v___x_299_; uint32_t v___x_300_; lean_object* v___x_301_; lean_object* v___x_302_; lean_object* v___x_303_; lean_object* v___x_304_; lean_object* v___x_305_;
v___x_299_ = lean_unsigned_to_nat(0u);
v___x_300_ = 0;
v___x_301_ = lean_unsigned_to_nat(16u);
v___x_302_ = lean_box(0);
v___x_303_ = lean_mk_array(v___x_301_, v___x_302_);
v___x_304_ = lean_alloc_ctor(0, 1, 8);
lean_ctor_set(v___x_304_, 0, v___x_303_);
lean_ctor_set_uint32(v___x_304_, sizeof(void*)*1, v___x_300_);
lean_ctor_set_uint32(v___x_304_, sizeof(void*)*1 + 4, v___x_300_);
v___x_305_ = lp_limen_Limen_Bpf_run___at___00Limen_Bpf_runCall_spec__0(v_words_298_, v_program_297_, v___x_299_, v___x_304_);
return v___x_305_;
}
}
static lean_object* lp_limen_Limen_Bpf_confirm(lean_object* v_policy_309_, lean_object* v_program_310_, lean_object* v_words_311_){
_start:
{
lean_object* v___x_312_;
v___x_312_ = lp_limen_Limen_Bpf_runCall(v_program_310_, v_words_311_);
if (lean_obj_tag(v___x_312_) == 0)
{
lean_object* v___x_313_;
lean_dec_ref_known(v___x_312_, 1);
lean_dec_ref(v_words_311_);
v___x_313_ = lean_box(0);
return v___x_313_;
}
else
{
lean_object* v_a_314_; lean_object* v___x_316_; uint8_t v_isShared_317_; uint8_t v_isSharedCheck_328_;
v_a_314_ = lean_ctor_get(v___x_312_, 0);
v_isSharedCheck_328_ = !lean_is_exclusive(v___x_312_);
if (v_isSharedCheck_328_ == 0)
{
v___x_316_ = v___x_312_;
v_isShared_317_ = v_isSharedCheck_328_;
goto v_resetjp_315_;
}
else
{
lean_inc(v_a_314_);
lean_dec(v___x_312_);
v___x_316_ = lean_box(0);
v_isShared_317_ = v_isSharedCheck_328_;
goto v_resetjp_315_;
}
v_resetjp_315_:
{
uint32_t v_wanted_318_; uint32_t v___x_319_; uint8_t v___x_320_;
v_wanted_318_ = lp_limen_Limen_Policy_evaluate(v_policy_309_, v_words_311_);
v___x_319_ = lean_unbox_uint32(v_a_314_);
v___x_320_ = lean_uint32_dec_eq(v_wanted_318_, v___x_319_);
if (v___x_320_ == 0)
{
lean_object* v___x_321_; uint32_t v___x_322_; lean_object* v___x_324_;
v___x_321_ = lean_alloc_ctor(0, 1, 8);
lean_ctor_set(v___x_321_, 0, v_words_311_);
lean_ctor_set_uint32(v___x_321_, sizeof(void*)*1, v_wanted_318_);
v___x_322_ = lean_unbox_uint32(v_a_314_);
lean_dec(v_a_314_);
lean_ctor_set_uint32(v___x_321_, sizeof(void*)*1 + 4, v___x_322_);
if (v_isShared_317_ == 0)
{
lean_ctor_set_tag(v___x_316_, 2);
lean_ctor_set(v___x_316_, 0, v___x_321_);
v___x_324_ = v___x_316_;
goto v_reusejp_323_;
}
else
{
lean_object* v_reuseFailAlloc_326_;
v_reuseFailAlloc_326_ = lean_alloc_ctor(2, 1, 0);
lean_ctor_set(v_reuseFailAlloc_326_, 0, v___x_321_);
v___x_324_ = v_reuseFailAlloc_326_;
goto v_reusejp_323_;
}
v_reusejp_323_:
{
lean_object* v___x_325_;
v___x_325_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_325_, 0, v___x_324_);
return v___x_325_;
}
}
else
{
lean_object* v___x_327_;
lean_del_object(v___x_316_);
lean_dec(v_a_314_);
lean_dec_ref(v_words_311_);
v___x_327_ = lean_box(0);
return v___x_327_;
}
}
}
}
}
static lean_object* lp_limen_List_foldl___at___00Limen_Bpf_compareWith_spec__0(lean_object* v_x_333_, lean_object* v_x_334_){
_start:
{
if (lean_obj_tag(v_x_334_) == 0)
{
return v_x_333_;
}
else
{
lean_object* v_head_335_; lean_object* v_tail_336_; lean_object* v___x_338_; uint8_t v_isShared_339_; uint8_t v_isSharedCheck_346_;
v_head_335_ = lean_ctor_get(v_x_334_, 0);
v_tail_336_ = lean_ctor_get(v_x_334_, 1);
v_isSharedCheck_346_ = !lean_is_exclusive(v_x_334_);
if (v_isSharedCheck_346_ == 0)
{
v___x_338_ = v_x_334_;
v_isShared_339_ = v_isSharedCheck_346_;
goto v_resetjp_337_;
}
else
{
lean_inc(v_tail_336_);
lean_inc(v_head_335_);
lean_dec(v_x_334_);
v___x_338_ = lean_box(0);
v_isShared_339_ = v_isSharedCheck_346_;
goto v_resetjp_337_;
}
v_resetjp_337_:
{
uint32_t v_verdict_340_; lean_object* v___x_341_; lean_object* v___x_343_;
v_verdict_340_ = lean_ctor_get_uint32(v_head_335_, sizeof(void*)*1);
lean_dec(v_head_335_);
v___x_341_ = lean_box_uint32(v_verdict_340_);
if (v_isShared_339_ == 0)
{
lean_ctor_set(v___x_338_, 1, v_x_333_);
lean_ctor_set(v___x_338_, 0, v___x_341_);
v___x_343_ = v___x_338_;
goto v_reusejp_342_;
}
else
{
lean_object* v_reuseFailAlloc_345_;
v_reuseFailAlloc_345_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_345_, 0, v___x_341_);
lean_ctor_set(v_reuseFailAlloc_345_, 1, v_x_333_);
v___x_343_ = v_reuseFailAlloc_345_;
goto v_reusejp_342_;
}
v_reusejp_342_:
{
v_x_333_ = v___x_343_;
v_x_334_ = v_tail_336_;
goto _start;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_compareWith(lean_object* v_policy_347_, lean_object* v_program_348_, lean_object* v_a_349_){
_start:
{
lean_object* v_a_351_; lean_object* v___x_354_;
lean_inc_ref(v_policy_347_);
v___x_354_ = lp_limen_Limen_Policy_lower(v_policy_347_, v_a_349_);
if (lean_obj_tag(v___x_354_) == 0)
{
lean_object* v_a_355_; lean_object* v_a_356_; lean_object* v_rules_357_; uint32_t v_default_358_; lean_object* v___x_359_; lean_object* v___x_360_; lean_object* v___x_361_; lean_object* v___x_362_; lean_object* v___x_363_;
v_a_355_ = lean_ctor_get(v___x_354_, 0);
lean_inc(v_a_355_);
v_a_356_ = lean_ctor_get(v___x_354_, 1);
lean_inc(v_a_356_);
lean_dec_ref_known(v___x_354_, 2);
v_rules_357_ = lean_ctor_get(v_policy_347_, 0);
v_default_358_ = lean_ctor_get_uint32(v_policy_347_, sizeof(void*)*1);
v___x_359_ = lean_box(0);
v___x_360_ = lean_box_uint32(v_default_358_);
v___x_361_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_361_, 0, v___x_360_);
lean_ctor_set(v___x_361_, 1, v___x_359_);
lean_inc(v_rules_357_);
v___x_362_ = lp_limen_List_foldl___at___00Limen_Bpf_compareWith_spec__0(v___x_361_, v_rules_357_);
v___x_363_ = lp_limen_Limen_Bpf_Program_lower(v_program_348_, v___x_362_, v_a_356_);
if (lean_obj_tag(v___x_363_) == 0)
{
lean_object* v_a_364_; lean_object* v_a_365_; lean_object* v___x_366_; uint8_t v___y_424_;
v_a_364_ = lean_ctor_get(v___x_363_, 0);
lean_inc(v_a_364_);
v_a_365_ = lean_ctor_get(v___x_363_, 1);
lean_inc(v_a_365_);
lean_dec_ref_known(v___x_363_, 2);
v___x_366_ = lean_unsigned_to_nat(16u);
switch(lean_obj_tag(v_a_355_))
{
case 0:
{
if (lean_obj_tag(v_a_364_) == 0)
{
lean_dec_ref(v_policy_347_);
v_a_351_ = v_a_365_;
goto v___jp_350_;
}
else
{
goto v___jp_367_;
}
}
case 1:
{
if (lean_obj_tag(v_a_364_) == 1)
{
uint64_t v_value_425_; uint64_t v_value_426_; uint8_t v___x_427_;
v_value_425_ = lean_ctor_get_uint64(v_a_355_, 0);
v_value_426_ = lean_ctor_get_uint64(v_a_364_, 0);
v___x_427_ = lean_uint64_dec_eq(v_value_425_, v_value_426_);
v___y_424_ = v___x_427_;
goto v___jp_423_;
}
else
{
goto v___jp_367_;
}
}
default:
{
if (lean_obj_tag(v_a_364_) == 2)
{
uint32_t v_serial_428_; uint32_t v_serial_429_; uint8_t v___x_430_;
v_serial_428_ = lean_ctor_get_uint32(v_a_355_, sizeof(void*)*2 + 8);
v_serial_429_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*2 + 8);
v___x_430_ = lean_uint32_dec_eq(v_serial_428_, v_serial_429_);
if (v___x_430_ == 0)
{
v___y_424_ = v___x_430_;
goto v___jp_423_;
}
else
{
size_t v___x_431_; size_t v___x_432_; uint8_t v___x_433_;
v___x_431_ = lean_ptr_addr(v_a_355_);
v___x_432_ = lean_ptr_addr(v_a_364_);
v___x_433_ = lean_usize_dec_eq(v___x_431_, v___x_432_);
if (v___x_433_ == 0)
{
uint8_t v___x_434_;
v___x_434_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_355_, v_a_364_);
v___y_424_ = v___x_434_;
goto v___jp_423_;
}
else
{
v___y_424_ = v___x_433_;
goto v___jp_423_;
}
}
}
else
{
goto v___jp_367_;
}
}
}
v___jp_367_:
{
lean_object* v_depth_368_; uint8_t v___x_369_; lean_object* v___x_370_;
v_depth_368_ = lean_ctor_get(v_a_365_, 3);
lean_inc(v_depth_368_);
v___x_369_ = 4;
v___x_370_ = lp_limen_Limen_joinWithin(v___x_369_, v_depth_368_, v_a_355_, v_a_364_, v_a_365_);
lean_dec(v_depth_368_);
if (lean_obj_tag(v___x_370_) == 0)
{
lean_object* v_a_371_; lean_object* v_a_372_; lean_object* v___x_374_; uint8_t v_isShared_375_; uint8_t v_isSharedCheck_413_;
v_a_371_ = lean_ctor_get(v___x_370_, 0);
v_a_372_ = lean_ctor_get(v___x_370_, 1);
v_isSharedCheck_413_ = !lean_is_exclusive(v___x_370_);
if (v_isSharedCheck_413_ == 0)
{
v___x_374_ = v___x_370_;
v_isShared_375_ = v_isSharedCheck_413_;
goto v_resetjp_373_;
}
else
{
lean_inc(v_a_372_);
lean_inc(v_a_371_);
lean_dec(v___x_370_);
v___x_374_ = lean_box(0);
v_isShared_375_ = v_isSharedCheck_413_;
goto v_resetjp_373_;
}
v_resetjp_373_:
{
uint32_t v___x_376_; lean_object* v___x_377_; lean_object* v___x_378_; lean_object* v___x_379_;
v___x_376_ = 0;
v___x_377_ = lp_limen_Limen_filled(v___x_366_, v___x_376_);
lean_inc_ref(v___x_377_);
v___x_378_ = lp_limen_Limen_Diagram_example(v___x_377_, v_a_371_);
v___x_379_ = lp_limen_Limen_Bpf_confirm(v_policy_347_, v_program_348_, v___x_378_);
if (lean_obj_tag(v___x_379_) == 1)
{
lean_object* v_val_380_; lean_object* v___x_382_;
lean_dec_ref(v___x_377_);
lean_dec(v_a_371_);
lean_dec_ref(v_policy_347_);
v_val_380_ = lean_ctor_get(v___x_379_, 0);
lean_inc(v_val_380_);
lean_dec_ref_known(v___x_379_, 1);
if (v_isShared_375_ == 0)
{
lean_ctor_set(v___x_374_, 0, v_val_380_);
v___x_382_ = v___x_374_;
goto v_reusejp_381_;
}
else
{
lean_object* v_reuseFailAlloc_383_;
v_reuseFailAlloc_383_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_383_, 0, v_val_380_);
lean_ctor_set(v_reuseFailAlloc_383_, 1, v_a_372_);
v___x_382_ = v_reuseFailAlloc_383_;
goto v_reusejp_381_;
}
v_reusejp_381_:
{
return v___x_382_;
}
}
else
{
lean_object* v_depth_384_; lean_object* v___x_385_;
lean_dec(v___x_379_);
lean_del_object(v___x_374_);
v_depth_384_ = lean_ctor_get(v_a_372_, 3);
lean_inc(v_depth_384_);
v___x_385_ = lp_limen_Limen_byBits(v_depth_384_, v_a_371_, v_a_372_);
lean_dec(v_depth_384_);
if (lean_obj_tag(v___x_385_) == 0)
{
lean_object* v_a_386_;
v_a_386_ = lean_ctor_get(v___x_385_, 0);
lean_inc(v_a_386_);
if (lean_obj_tag(v_a_386_) == 0)
{
lean_object* v_a_387_;
lean_dec_ref(v___x_377_);
lean_dec_ref(v_policy_347_);
v_a_387_ = lean_ctor_get(v___x_385_, 1);
lean_inc(v_a_387_);
lean_dec_ref_known(v___x_385_, 2);
v_a_351_ = v_a_387_;
goto v___jp_350_;
}
else
{
lean_object* v_a_388_; lean_object* v___x_390_; uint8_t v_isShared_391_; uint8_t v_isSharedCheck_402_;
v_a_388_ = lean_ctor_get(v___x_385_, 1);
v_isSharedCheck_402_ = !lean_is_exclusive(v___x_385_);
if (v_isSharedCheck_402_ == 0)
{
lean_object* v_unused_403_;
v_unused_403_ = lean_ctor_get(v___x_385_, 0);
lean_dec(v_unused_403_);
v___x_390_ = v___x_385_;
v_isShared_391_ = v_isSharedCheck_402_;
goto v_resetjp_389_;
}
else
{
lean_inc(v_a_388_);
lean_dec(v___x_385_);
v___x_390_ = lean_box(0);
v_isShared_391_ = v_isSharedCheck_402_;
goto v_resetjp_389_;
}
v_resetjp_389_:
{
lean_object* v___x_392_; lean_object* v___x_393_;
v___x_392_ = lp_limen_Limen_Diagram_example(v___x_377_, v_a_386_);
lean_dec(v_a_386_);
v___x_393_ = lp_limen_Limen_Bpf_confirm(v_policy_347_, v_program_348_, v___x_392_);
lean_dec_ref(v_policy_347_);
if (lean_obj_tag(v___x_393_) == 0)
{
lean_object* v___x_394_; lean_object* v___x_396_;
v___x_394_ = lean_box(3);
if (v_isShared_391_ == 0)
{
lean_ctor_set(v___x_390_, 0, v___x_394_);
v___x_396_ = v___x_390_;
goto v_reusejp_395_;
}
else
{
lean_object* v_reuseFailAlloc_397_;
v_reuseFailAlloc_397_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_397_, 0, v___x_394_);
lean_ctor_set(v_reuseFailAlloc_397_, 1, v_a_388_);
v___x_396_ = v_reuseFailAlloc_397_;
goto v_reusejp_395_;
}
v_reusejp_395_:
{
return v___x_396_;
}
}
else
{
lean_object* v_val_398_; lean_object* v___x_400_;
v_val_398_ = lean_ctor_get(v___x_393_, 0);
lean_inc(v_val_398_);
lean_dec_ref_known(v___x_393_, 1);
if (v_isShared_391_ == 0)
{
lean_ctor_set(v___x_390_, 0, v_val_398_);
v___x_400_ = v___x_390_;
goto v_reusejp_399_;
}
else
{
lean_object* v_reuseFailAlloc_401_;
v_reuseFailAlloc_401_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_401_, 0, v_val_398_);
lean_ctor_set(v_reuseFailAlloc_401_, 1, v_a_388_);
v___x_400_ = v_reuseFailAlloc_401_;
goto v_reusejp_399_;
}
v_reusejp_399_:
{
return v___x_400_;
}
}
}
}
}
else
{
lean_object* v_a_404_; lean_object* v_a_405_; lean_object* v___x_407_; uint8_t v_isShared_408_; uint8_t v_isSharedCheck_412_;
lean_dec_ref(v___x_377_);
lean_dec_ref(v_policy_347_);
v_a_404_ = lean_ctor_get(v___x_385_, 0);
v_a_405_ = lean_ctor_get(v___x_385_, 1);
v_isSharedCheck_412_ = !lean_is_exclusive(v___x_385_);
if (v_isSharedCheck_412_ == 0)
{
v___x_407_ = v___x_385_;
v_isShared_408_ = v_isSharedCheck_412_;
goto v_resetjp_406_;
}
else
{
lean_inc(v_a_405_);
lean_inc(v_a_404_);
lean_dec(v___x_385_);
v___x_407_ = lean_box(0);
v_isShared_408_ = v_isSharedCheck_412_;
goto v_resetjp_406_;
}
v_resetjp_406_:
{
lean_object* v___x_410_;
if (v_isShared_408_ == 0)
{
v___x_410_ = v___x_407_;
goto v_reusejp_409_;
}
else
{
lean_object* v_reuseFailAlloc_411_;
v_reuseFailAlloc_411_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_411_, 0, v_a_404_);
lean_ctor_set(v_reuseFailAlloc_411_, 1, v_a_405_);
v___x_410_ = v_reuseFailAlloc_411_;
goto v_reusejp_409_;
}
v_reusejp_409_:
{
return v___x_410_;
}
}
}
}
}
}
else
{
lean_object* v_a_414_; lean_object* v_a_415_; lean_object* v___x_417_; uint8_t v_isShared_418_; uint8_t v_isSharedCheck_422_;
lean_dec_ref(v_policy_347_);
v_a_414_ = lean_ctor_get(v___x_370_, 0);
v_a_415_ = lean_ctor_get(v___x_370_, 1);
v_isSharedCheck_422_ = !lean_is_exclusive(v___x_370_);
if (v_isSharedCheck_422_ == 0)
{
v___x_417_ = v___x_370_;
v_isShared_418_ = v_isSharedCheck_422_;
goto v_resetjp_416_;
}
else
{
lean_inc(v_a_415_);
lean_inc(v_a_414_);
lean_dec(v___x_370_);
v___x_417_ = lean_box(0);
v_isShared_418_ = v_isSharedCheck_422_;
goto v_resetjp_416_;
}
v_resetjp_416_:
{
lean_object* v___x_420_;
if (v_isShared_418_ == 0)
{
v___x_420_ = v___x_417_;
goto v_reusejp_419_;
}
else
{
lean_object* v_reuseFailAlloc_421_;
v_reuseFailAlloc_421_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_421_, 0, v_a_414_);
lean_ctor_set(v_reuseFailAlloc_421_, 1, v_a_415_);
v___x_420_ = v_reuseFailAlloc_421_;
goto v_reusejp_419_;
}
v_reusejp_419_:
{
return v___x_420_;
}
}
}
}
v___jp_423_:
{
if (v___y_424_ == 0)
{
goto v___jp_367_;
}
else
{
lean_dec(v_a_364_);
lean_dec(v_a_355_);
lean_dec_ref(v_policy_347_);
v_a_351_ = v_a_365_;
goto v___jp_350_;
}
}
}
else
{
lean_object* v_a_435_; lean_object* v_a_436_; lean_object* v___x_438_; uint8_t v_isShared_439_; uint8_t v_isSharedCheck_443_;
lean_dec(v_a_355_);
lean_dec_ref(v_policy_347_);
v_a_435_ = lean_ctor_get(v___x_363_, 0);
v_a_436_ = lean_ctor_get(v___x_363_, 1);
v_isSharedCheck_443_ = !lean_is_exclusive(v___x_363_);
if (v_isSharedCheck_443_ == 0)
{
v___x_438_ = v___x_363_;
v_isShared_439_ = v_isSharedCheck_443_;
goto v_resetjp_437_;
}
else
{
lean_inc(v_a_436_);
lean_inc(v_a_435_);
lean_dec(v___x_363_);
v___x_438_ = lean_box(0);
v_isShared_439_ = v_isSharedCheck_443_;
goto v_resetjp_437_;
}
v_resetjp_437_:
{
lean_object* v___x_441_;
if (v_isShared_439_ == 0)
{
v___x_441_ = v___x_438_;
goto v_reusejp_440_;
}
else
{
lean_object* v_reuseFailAlloc_442_;
v_reuseFailAlloc_442_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_442_, 0, v_a_435_);
lean_ctor_set(v_reuseFailAlloc_442_, 1, v_a_436_);
v___x_441_ = v_reuseFailAlloc_442_;
goto v_reusejp_440_;
}
v_reusejp_440_:
{
return v___x_441_;
}
}
}
}
else
{
lean_object* v_a_444_; lean_object* v_a_445_; lean_object* v___x_447_; uint8_t v_isShared_448_; uint8_t v_isSharedCheck_452_;
lean_dec_ref(v_policy_347_);
v_a_444_ = lean_ctor_get(v___x_354_, 0);
v_a_445_ = lean_ctor_get(v___x_354_, 1);
v_isSharedCheck_452_ = !lean_is_exclusive(v___x_354_);
if (v_isSharedCheck_452_ == 0)
{
v___x_447_ = v___x_354_;
v_isShared_448_ = v_isSharedCheck_452_;
goto v_resetjp_446_;
}
else
{
lean_inc(v_a_445_);
lean_inc(v_a_444_);
lean_dec(v___x_354_);
v___x_447_ = lean_box(0);
v_isShared_448_ = v_isSharedCheck_452_;
goto v_resetjp_446_;
}
v_resetjp_446_:
{
lean_object* v___x_450_;
if (v_isShared_448_ == 0)
{
v___x_450_ = v___x_447_;
goto v_reusejp_449_;
}
else
{
lean_object* v_reuseFailAlloc_451_;
v_reuseFailAlloc_451_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_451_, 0, v_a_444_);
lean_ctor_set(v_reuseFailAlloc_451_, 1, v_a_445_);
v___x_450_ = v_reuseFailAlloc_451_;
goto v_reusejp_449_;
}
v_reusejp_449_:
{
return v___x_450_;
}
}
}
v___jp_350_:
{
lean_object* v___x_352_; lean_object* v___x_353_;
v___x_352_ = lean_box(0);
v___x_353_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_353_, 0, v___x_352_);
lean_ctor_set(v___x_353_, 1, v_a_351_);
return v___x_353_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_check(lean_object* v_policy_457_, lean_object* v_bytes_458_, lean_object* v_depth_459_, uint32_t v_fuel_460_){
_start:
{
uint8_t v___x_461_; lean_object* v___x_462_;
v___x_461_ = 0;
v___x_462_ = lp_limen_Limen_Bpf_admit(v___x_461_, v_bytes_458_);
if (lean_obj_tag(v___x_462_) == 0)
{
lean_object* v_a_463_; lean_object* v_fst_464_; lean_object* v_snd_465_; lean_object* v___x_466_; uint8_t v___x_467_;
lean_dec(v_depth_459_);
lean_dec_ref(v_policy_457_);
v_a_463_ = lean_ctor_get(v___x_462_, 0);
lean_inc(v_a_463_);
lean_dec_ref_known(v___x_462_, 1);
v_fst_464_ = lean_ctor_get(v_a_463_, 0);
lean_inc(v_fst_464_);
v_snd_465_ = lean_ctor_get(v_a_463_, 1);
lean_inc(v_snd_465_);
lean_dec(v_a_463_);
v___x_466_ = lean_alloc_ctor(1, 1, 1);
lean_ctor_set(v___x_466_, 0, v_fst_464_);
v___x_467_ = lean_unbox(v_snd_465_);
lean_dec(v_snd_465_);
lean_ctor_set_uint8(v___x_466_, sizeof(void*)*1, v___x_467_);
return v___x_466_;
}
else
{
lean_object* v_a_468_; uint32_t v___x_469_; uint32_t v___x_470_; uint8_t v___x_471_; lean_object* v___x_472_; lean_object* v___x_473_; lean_object* v___x_474_;
v_a_468_ = lean_ctor_get(v___x_462_, 0);
lean_inc(v_a_468_);
lean_dec_ref_known(v___x_462_, 1);
v___x_469_ = 1;
v___x_470_ = 4294967295;
v___x_471_ = 0;
v___x_472_ = lean_alloc_ctor(0, 0, 9);
lean_ctor_set_uint32(v___x_472_, 0, v___x_469_);
lean_ctor_set_uint32(v___x_472_, 4, v___x_470_);
lean_ctor_set_uint8(v___x_472_, 8, v___x_471_);
lean_inc(v_depth_459_);
v___x_473_ = lp_limen_Limen_Store_new(v___x_472_, v_depth_459_, v_fuel_460_);
lean_inc_ref(v_policy_457_);
v___x_474_ = lp_limen_Limen_Bpf_compareWith(v_policy_457_, v_a_468_, v___x_473_);
if (lean_obj_tag(v___x_474_) == 0)
{
lean_object* v_a_475_;
lean_dec(v_a_468_);
lean_dec(v_depth_459_);
lean_dec_ref(v_policy_457_);
v_a_475_ = lean_ctor_get(v___x_474_, 0);
lean_inc(v_a_475_);
lean_dec_ref_known(v___x_474_, 2);
return v_a_475_;
}
else
{
uint8_t v___x_476_; lean_object* v___x_477_; lean_object* v___x_478_; lean_object* v___x_479_;
lean_dec_ref_known(v___x_474_, 2);
v___x_476_ = 1;
v___x_477_ = lean_alloc_ctor(0, 0, 9);
lean_ctor_set_uint32(v___x_477_, 0, v___x_469_);
lean_ctor_set_uint32(v___x_477_, 4, v___x_470_);
lean_ctor_set_uint8(v___x_477_, 8, v___x_476_);
v___x_478_ = lp_limen_Limen_Store_new(v___x_477_, v_depth_459_, v_fuel_460_);
v___x_479_ = lp_limen_Limen_Bpf_compareWith(v_policy_457_, v_a_468_, v___x_478_);
lean_dec(v_a_468_);
if (lean_obj_tag(v___x_479_) == 0)
{
lean_object* v_a_480_;
v_a_480_ = lean_ctor_get(v___x_479_, 0);
lean_inc(v_a_480_);
lean_dec_ref_known(v___x_479_, 2);
return v_a_480_;
}
else
{
lean_object* v___x_481_;
lean_dec_ref_known(v___x_479_, 2);
v___x_481_ = lean_box(3);
return v___x_481_;
}
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_Size_code(uint8_t v_x_1_){
_start:
{
switch(v_x_1_)
{
case 0:
{
uint32_t v___x_2_;
v___x_2_ = 0;
return v___x_2_;
}
case 1:
{
uint32_t v___x_3_;
v___x_3_ = 8;
return v___x_3_;
}
default:
{
uint32_t v___x_4_;
v___x_4_ = 16;
return v___x_4_;
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_Register_code(uint8_t v_x_9_){
_start:
{
if (v_x_9_ == 0)
{
uint32_t v___x_10_;
v___x_10_ = 0;
return v___x_10_;
}
else
{
uint32_t v___x_11_;
v___x_11_ = 1;
return v___x_11_;
}
}
}
static uint32_t lp_limen_Limen_Bpf_Operation_code(uint8_t v_x_16_){
_start:
{
switch(v_x_16_)
{
case 0:
{
uint32_t v___x_17_;
v___x_17_ = 4;
return v___x_17_;
}
case 1:
{
uint32_t v___x_18_;
v___x_18_ = 20;
return v___x_18_;
}
case 2:
{
uint32_t v___x_19_;
v___x_19_ = 36;
return v___x_19_;
}
case 3:
{
uint32_t v___x_20_;
v___x_20_ = 52;
return v___x_20_;
}
case 4:
{
uint32_t v___x_21_;
v___x_21_ = 68;
return v___x_21_;
}
case 5:
{
uint32_t v___x_22_;
v___x_22_ = 84;
return v___x_22_;
}
case 6:
{
uint32_t v___x_23_;
v___x_23_ = 100;
return v___x_23_;
}
case 7:
{
uint32_t v___x_24_;
v___x_24_ = 116;
return v___x_24_;
}
case 8:
{
uint32_t v___x_25_;
v___x_25_ = 148;
return v___x_25_;
}
default:
{
uint32_t v___x_26_;
v___x_26_ = 164;
return v___x_26_;
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_Comparison_code(uint8_t v_x_31_){
_start:
{
switch(v_x_31_)
{
case 0:
{
uint32_t v___x_32_;
v___x_32_ = 21;
return v___x_32_;
}
case 1:
{
uint32_t v___x_33_;
v___x_33_ = 37;
return v___x_33_;
}
case 2:
{
uint32_t v___x_34_;
v___x_34_ = 53;
return v___x_34_;
}
default:
{
uint32_t v___x_35_;
v___x_35_ = 69;
return v___x_35_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Instruction_fields(lean_object* v_x_40_){
_start:
{
switch(lean_obj_tag(v_x_40_))
{
case 0:
{
uint8_t v_size_41_; uint32_t v_offset_42_; uint32_t v___x_43_; uint32_t v___x_44_; uint32_t v___x_45_; uint8_t v___x_46_; lean_object* v___x_47_;
v_size_41_ = lean_ctor_get_uint8(v_x_40_, 4);
v_offset_42_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_43_ = 32;
v___x_44_ = lp_limen_Limen_Bpf_Size_code(v_size_41_);
v___x_45_ = lean_uint32_add(v___x_43_, v___x_44_);
v___x_46_ = 0;
v___x_47_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_47_, 0, v___x_45_);
lean_ctor_set_uint8(v___x_47_, 8, v___x_46_);
lean_ctor_set_uint8(v___x_47_, 9, v___x_46_);
lean_ctor_set_uint32(v___x_47_, 4, v_offset_42_);
return v___x_47_;
}
case 1:
{
uint8_t v_size_48_; uint32_t v_offset_49_; uint32_t v___x_50_; uint32_t v___x_51_; uint32_t v___x_52_; uint8_t v___x_53_; lean_object* v___x_54_;
v_size_48_ = lean_ctor_get_uint8(v_x_40_, 4);
v_offset_49_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_50_ = 64;
v___x_51_ = lp_limen_Limen_Bpf_Size_code(v_size_48_);
v___x_52_ = lean_uint32_add(v___x_50_, v___x_51_);
v___x_53_ = 0;
v___x_54_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_54_, 0, v___x_52_);
lean_ctor_set_uint8(v___x_54_, 8, v___x_53_);
lean_ctor_set_uint8(v___x_54_, 9, v___x_53_);
lean_ctor_set_uint32(v___x_54_, 4, v_offset_49_);
return v___x_54_;
}
case 2:
{
uint32_t v_offset_55_; uint32_t v___x_56_; uint8_t v___x_57_; lean_object* v___x_58_;
v_offset_55_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_56_ = 177;
v___x_57_ = 0;
v___x_58_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_58_, 0, v___x_56_);
lean_ctor_set_uint8(v___x_58_, 8, v___x_57_);
lean_ctor_set_uint8(v___x_58_, 9, v___x_57_);
lean_ctor_set_uint32(v___x_58_, 4, v_offset_55_);
return v___x_58_;
}
case 3:
{
uint8_t v_to_59_; uint32_t v_value_60_; uint32_t v___x_61_; uint8_t v___x_62_; lean_object* v___x_63_;
v_to_59_ = lean_ctor_get_uint8(v_x_40_, 4);
v_value_60_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_61_ = lp_limen_Limen_Bpf_Register_code(v_to_59_);
v___x_62_ = 0;
v___x_63_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_63_, 0, v___x_61_);
lean_ctor_set_uint8(v___x_63_, 8, v___x_62_);
lean_ctor_set_uint8(v___x_63_, 9, v___x_62_);
lean_ctor_set_uint32(v___x_63_, 4, v_value_60_);
return v___x_63_;
}
case 4:
{
uint8_t v_to_64_; uint32_t v___x_65_; uint32_t v___x_66_; uint32_t v___x_67_; uint8_t v___x_68_; uint32_t v___x_69_; lean_object* v___x_70_;
v_to_64_ = lean_ctor_get_uint8(v_x_40_, 0);
v___x_65_ = 128;
v___x_66_ = lp_limen_Limen_Bpf_Register_code(v_to_64_);
v___x_67_ = lean_uint32_add(v___x_65_, v___x_66_);
v___x_68_ = 0;
v___x_69_ = 0;
v___x_70_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_70_, 0, v___x_67_);
lean_ctor_set_uint8(v___x_70_, 8, v___x_68_);
lean_ctor_set_uint8(v___x_70_, 9, v___x_68_);
lean_ctor_set_uint32(v___x_70_, 4, v___x_69_);
return v___x_70_;
}
case 5:
{
uint8_t v_to_71_; uint32_t v_slot_72_; uint32_t v___x_73_; uint32_t v___x_74_; uint32_t v___x_75_; uint8_t v___x_76_; lean_object* v___x_77_;
v_to_71_ = lean_ctor_get_uint8(v_x_40_, 4);
v_slot_72_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_73_ = 96;
v___x_74_ = lp_limen_Limen_Bpf_Register_code(v_to_71_);
v___x_75_ = lean_uint32_add(v___x_73_, v___x_74_);
v___x_76_ = 0;
v___x_77_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_77_, 0, v___x_75_);
lean_ctor_set_uint8(v___x_77_, 8, v___x_76_);
lean_ctor_set_uint8(v___x_77_, 9, v___x_76_);
lean_ctor_set_uint32(v___x_77_, 4, v_slot_72_);
return v___x_77_;
}
case 6:
{
uint8_t v_source_78_; uint32_t v_slot_79_; uint32_t v___x_80_; uint32_t v___x_81_; uint32_t v___x_82_; uint8_t v___x_83_; lean_object* v___x_84_;
v_source_78_ = lean_ctor_get_uint8(v_x_40_, 4);
v_slot_79_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_80_ = 2;
v___x_81_ = lp_limen_Limen_Bpf_Register_code(v_source_78_);
v___x_82_ = lean_uint32_add(v___x_80_, v___x_81_);
v___x_83_ = 0;
v___x_84_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_84_, 0, v___x_82_);
lean_ctor_set_uint8(v___x_84_, 8, v___x_83_);
lean_ctor_set_uint8(v___x_84_, 9, v___x_83_);
lean_ctor_set_uint32(v___x_84_, 4, v_slot_79_);
return v___x_84_;
}
case 7:
{
lean_object* v_operand_85_;
v_operand_85_ = lean_ctor_get(v_x_40_, 0);
if (lean_obj_tag(v_operand_85_) == 0)
{
uint8_t v_operation_86_; uint32_t v_value_87_; uint32_t v___x_88_; uint8_t v___x_89_; lean_object* v___x_90_;
v_operation_86_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1);
v_value_87_ = lean_ctor_get_uint32(v_operand_85_, 0);
v___x_88_ = lp_limen_Limen_Bpf_Operation_code(v_operation_86_);
v___x_89_ = 0;
v___x_90_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_90_, 0, v___x_88_);
lean_ctor_set_uint8(v___x_90_, 8, v___x_89_);
lean_ctor_set_uint8(v___x_90_, 9, v___x_89_);
lean_ctor_set_uint32(v___x_90_, 4, v_value_87_);
return v___x_90_;
}
else
{
uint8_t v_operation_91_; uint32_t v___x_92_; uint32_t v___x_93_; uint32_t v___x_94_; uint8_t v___x_95_; uint32_t v___x_96_; lean_object* v___x_97_;
v_operation_91_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1);
v___x_92_ = lp_limen_Limen_Bpf_Operation_code(v_operation_91_);
v___x_93_ = 8;
v___x_94_ = lean_uint32_add(v___x_92_, v___x_93_);
v___x_95_ = 0;
v___x_96_ = 0;
v___x_97_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_97_, 0, v___x_94_);
lean_ctor_set_uint8(v___x_97_, 8, v___x_95_);
lean_ctor_set_uint8(v___x_97_, 9, v___x_95_);
lean_ctor_set_uint32(v___x_97_, 4, v___x_96_);
return v___x_97_;
}
}
case 8:
{
uint32_t v___x_98_; uint8_t v___x_99_; uint32_t v___x_100_; lean_object* v___x_101_;
v___x_98_ = 132;
v___x_99_ = 0;
v___x_100_ = 0;
v___x_101_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_101_, 0, v___x_98_);
lean_ctor_set_uint8(v___x_101_, 8, v___x_99_);
lean_ctor_set_uint8(v___x_101_, 9, v___x_99_);
lean_ctor_set_uint32(v___x_101_, 4, v___x_100_);
return v___x_101_;
}
case 9:
{
uint32_t v___x_102_; uint8_t v___x_103_; uint32_t v___x_104_; lean_object* v___x_105_;
v___x_102_ = 7;
v___x_103_ = 0;
v___x_104_ = 0;
v___x_105_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_105_, 0, v___x_102_);
lean_ctor_set_uint8(v___x_105_, 8, v___x_103_);
lean_ctor_set_uint8(v___x_105_, 9, v___x_103_);
lean_ctor_set_uint32(v___x_105_, 4, v___x_104_);
return v___x_105_;
}
case 10:
{
uint32_t v___x_106_; uint8_t v___x_107_; uint32_t v___x_108_; lean_object* v___x_109_;
v___x_106_ = 135;
v___x_107_ = 0;
v___x_108_ = 0;
v___x_109_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_109_, 0, v___x_106_);
lean_ctor_set_uint8(v___x_109_, 8, v___x_107_);
lean_ctor_set_uint8(v___x_109_, 9, v___x_107_);
lean_ctor_set_uint32(v___x_109_, 4, v___x_108_);
return v___x_109_;
}
case 11:
{
uint32_t v_skip_110_; uint32_t v___x_111_; uint8_t v___x_112_; lean_object* v___x_113_;
v_skip_110_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_111_ = 5;
v___x_112_ = 0;
v___x_113_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_113_, 0, v___x_111_);
lean_ctor_set_uint8(v___x_113_, 8, v___x_112_);
lean_ctor_set_uint8(v___x_113_, 9, v___x_112_);
lean_ctor_set_uint32(v___x_113_, 4, v_skip_110_);
return v___x_113_;
}
case 12:
{
lean_object* v_operand_114_;
v_operand_114_ = lean_ctor_get(v_x_40_, 0);
if (lean_obj_tag(v_operand_114_) == 0)
{
uint8_t v_comparison_115_; uint8_t v_ifTrue_116_; uint8_t v_ifFalse_117_; uint32_t v_value_118_; uint32_t v___x_119_; lean_object* v___x_120_;
v_comparison_115_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1);
v_ifTrue_116_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1 + 1);
v_ifFalse_117_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1 + 2);
v_value_118_ = lean_ctor_get_uint32(v_operand_114_, 0);
v___x_119_ = lp_limen_Limen_Bpf_Comparison_code(v_comparison_115_);
v___x_120_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_120_, 0, v___x_119_);
lean_ctor_set_uint8(v___x_120_, 8, v_ifTrue_116_);
lean_ctor_set_uint8(v___x_120_, 9, v_ifFalse_117_);
lean_ctor_set_uint32(v___x_120_, 4, v_value_118_);
return v___x_120_;
}
else
{
uint8_t v_comparison_121_; uint8_t v_ifTrue_122_; uint8_t v_ifFalse_123_; uint32_t v___x_124_; uint32_t v___x_125_; uint32_t v___x_126_; uint32_t v___x_127_; lean_object* v___x_128_;
v_comparison_121_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1);
v_ifTrue_122_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1 + 1);
v_ifFalse_123_ = lean_ctor_get_uint8(v_x_40_, sizeof(void*)*1 + 2);
v___x_124_ = lp_limen_Limen_Bpf_Comparison_code(v_comparison_121_);
v___x_125_ = 8;
v___x_126_ = lean_uint32_add(v___x_124_, v___x_125_);
v___x_127_ = 0;
v___x_128_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_128_, 0, v___x_126_);
lean_ctor_set_uint8(v___x_128_, 8, v_ifTrue_122_);
lean_ctor_set_uint8(v___x_128_, 9, v_ifFalse_123_);
lean_ctor_set_uint32(v___x_128_, 4, v___x_127_);
return v___x_128_;
}
}
case 13:
{
uint32_t v_value_129_; uint32_t v___x_130_; uint8_t v___x_131_; lean_object* v___x_132_;
v_value_129_ = lean_ctor_get_uint32(v_x_40_, 0);
v___x_130_ = 6;
v___x_131_ = 0;
v___x_132_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_132_, 0, v___x_130_);
lean_ctor_set_uint8(v___x_132_, 8, v___x_131_);
lean_ctor_set_uint8(v___x_132_, 9, v___x_131_);
lean_ctor_set_uint32(v___x_132_, 4, v_value_129_);
return v___x_132_;
}
default:
{
uint32_t v___x_133_; uint8_t v___x_134_; uint32_t v___x_135_; lean_object* v___x_136_;
v___x_133_ = 22;
v___x_134_ = 0;
v___x_135_ = 0;
v___x_136_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_136_, 0, v___x_133_);
lean_ctor_set_uint8(v___x_136_, 8, v___x_134_);
lean_ctor_set_uint8(v___x_136_, 9, v___x_134_);
lean_ctor_set_uint32(v___x_136_, 4, v___x_135_);
return v___x_136_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Fields_byte(lean_object* v_fields_139_, lean_object* v_x_140_){
_start:
{
lean_object* v___x_141_; uint8_t v___x_142_;
v___x_141_ = lean_unsigned_to_nat(0u);
v___x_142_ = lean_nat_dec_eq(v_x_140_, v___x_141_);
if (v___x_142_ == 0)
{
lean_object* v___x_143_; uint8_t v___x_144_;
v___x_143_ = lean_unsigned_to_nat(1u);
v___x_144_ = lean_nat_dec_eq(v_x_140_, v___x_143_);
if (v___x_144_ == 0)
{
lean_object* v___x_145_; uint8_t v___x_146_;
v___x_145_ = lean_unsigned_to_nat(2u);
v___x_146_ = lean_nat_dec_eq(v_x_140_, v___x_145_);
if (v___x_146_ == 0)
{
lean_object* v___x_147_; uint8_t v___x_148_;
v___x_147_ = lean_unsigned_to_nat(3u);
v___x_148_ = lean_nat_dec_eq(v_x_140_, v___x_147_);
if (v___x_148_ == 0)
{
lean_object* v___x_149_; uint8_t v___x_150_;
v___x_149_ = lean_unsigned_to_nat(4u);
v___x_150_ = lean_nat_dec_eq(v_x_140_, v___x_149_);
if (v___x_150_ == 0)
{
lean_object* v___x_151_; uint8_t v___x_152_;
v___x_151_ = lean_unsigned_to_nat(5u);
v___x_152_ = lean_nat_dec_eq(v_x_140_, v___x_151_);
if (v___x_152_ == 0)
{
lean_object* v___x_153_; uint8_t v___x_154_;
v___x_153_ = lean_unsigned_to_nat(6u);
v___x_154_ = lean_nat_dec_eq(v_x_140_, v___x_153_);
if (v___x_154_ == 0)
{
uint32_t v_k_155_; uint32_t v___x_156_; uint32_t v___x_157_; uint8_t v___x_158_;
v_k_155_ = lean_ctor_get_uint32(v_fields_139_, 4);
v___x_156_ = 24;
v___x_157_ = lean_uint32_shift_right(v_k_155_, v___x_156_);
v___x_158_ = lean_uint32_to_uint8(v___x_157_);
return v___x_158_;
}
else
{
uint32_t v_k_159_; uint32_t v___x_160_; uint32_t v___x_161_; uint8_t v___x_162_;
v_k_159_ = lean_ctor_get_uint32(v_fields_139_, 4);
v___x_160_ = 16;
v___x_161_ = lean_uint32_shift_right(v_k_159_, v___x_160_);
v___x_162_ = lean_uint32_to_uint8(v___x_161_);
return v___x_162_;
}
}
else
{
uint32_t v_k_163_; uint32_t v___x_164_; uint32_t v___x_165_; uint8_t v___x_166_;
v_k_163_ = lean_ctor_get_uint32(v_fields_139_, 4);
v___x_164_ = 8;
v___x_165_ = lean_uint32_shift_right(v_k_163_, v___x_164_);
v___x_166_ = lean_uint32_to_uint8(v___x_165_);
return v___x_166_;
}
}
else
{
uint32_t v_k_167_; uint8_t v___x_168_;
v_k_167_ = lean_ctor_get_uint32(v_fields_139_, 4);
v___x_168_ = lean_uint32_to_uint8(v_k_167_);
return v___x_168_;
}
}
else
{
uint8_t v_jf_169_;
v_jf_169_ = lean_ctor_get_uint8(v_fields_139_, 9);
return v_jf_169_;
}
}
else
{
uint8_t v_jt_170_;
v_jt_170_ = lean_ctor_get_uint8(v_fields_139_, 8);
return v_jt_170_;
}
}
else
{
uint8_t v___x_171_;
v___x_171_ = 0;
return v___x_171_;
}
}
else
{
uint32_t v_code_172_; uint8_t v___x_173_;
v_code_172_ = lean_ctor_get_uint32(v_fields_139_, 0);
v___x_173_ = lean_uint32_to_uint8(v_code_172_);
return v___x_173_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_encode(lean_object* v_program_178_, lean_object* v_bytes_179_){
_start:
{
lean_object* v___x_180_; lean_object* v___x_181_; lean_object* v___x_182_; lean_object* v___x_183_; uint8_t v___x_184_;
v___x_180_ = lean_array_get_size(v_bytes_179_);
v___x_181_ = lean_unsigned_to_nat(3u);
v___x_182_ = lean_nat_shiftr(v___x_180_, v___x_181_);
v___x_183_ = lean_array_get_size(v_program_178_);
v___x_184_ = lean_nat_dec_lt(v___x_182_, v___x_183_);
if (v___x_184_ == 0)
{
lean_dec(v___x_182_);
return v_bytes_179_;
}
else
{
lean_object* v___x_185_; lean_object* v___x_186_; lean_object* v___x_187_; lean_object* v___x_188_; uint8_t v___x_189_; lean_object* v___x_190_; lean_object* v___x_191_;
v___x_185_ = lean_unsigned_to_nat(8u);
v___x_186_ = lean_array_fget_borrowed(v_program_178_, v___x_182_);
lean_dec(v___x_182_);
v___x_187_ = lp_limen_Limen_Bpf_Instruction_fields(v___x_186_);
v___x_188_ = lean_nat_mod(v___x_180_, v___x_185_);
v___x_189_ = lp_limen_Limen_Bpf_Fields_byte(v___x_187_, v___x_188_);
lean_dec(v___x_188_);
lean_dec_ref(v___x_187_);
v___x_190_ = lean_box(v___x_189_);
v___x_191_ = lean_array_push(v_bytes_179_, v___x_190_);
v_bytes_179_ = v___x_191_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bpf_Value_among(lean_object* v_value_3_, lean_object* v_x_4_, lean_object* v_x_5_, lean_object* v_a_6_){
_start:
{
if (lean_obj_tag(v_x_4_) == 0)
{
lean_object* v___x_7_;
lean_dec(v_value_3_);
v___x_7_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_7_, 0, v_x_5_);
lean_ctor_set(v___x_7_, 1, v_a_6_);
return v___x_7_;
}
else
{
lean_object* v_head_8_; lean_object* v_tail_9_; lean_object* v___x_11_; uint8_t v_isShared_12_; uint8_t v_isSharedCheck_72_;
v_head_8_ = lean_ctor_get(v_x_4_, 0);
v_tail_9_ = lean_ctor_get(v_x_4_, 1);
v_isSharedCheck_72_ = !lean_is_exclusive(v_x_4_);
if (v_isSharedCheck_72_ == 0)
{
v___x_11_ = v_x_4_;
v_isShared_12_ = v_isSharedCheck_72_;
goto v_resetjp_10_;
}
else
{
lean_inc(v_tail_9_);
lean_inc(v_head_8_);
lean_dec(v_x_4_);
v___x_11_ = lean_box(0);
v_isShared_12_ = v_isSharedCheck_72_;
goto v_resetjp_10_;
}
v_resetjp_10_:
{
lean_object* v_nodes_13_; lean_object* v_results_14_; lean_object* v_order_15_; lean_object* v_depth_16_; uint32_t v_count_17_; uint32_t v_misses_18_; uint32_t v_fuel_19_; uint32_t v___x_20_; uint8_t v___x_21_;
v_nodes_13_ = lean_ctor_get(v_a_6_, 0);
v_results_14_ = lean_ctor_get(v_a_6_, 1);
v_order_15_ = lean_ctor_get(v_a_6_, 2);
v_depth_16_ = lean_ctor_get(v_a_6_, 3);
v_count_17_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*4);
v_misses_18_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*4 + 4);
v_fuel_19_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*4 + 8);
v___x_20_ = 1;
v___x_21_ = lean_uint32_dec_lt(v_fuel_19_, v___x_20_);
if (v___x_21_ == 0)
{
lean_object* v___x_23_; uint8_t v_isShared_24_; uint8_t v_isSharedCheck_63_;
lean_inc(v_depth_16_);
lean_inc_ref(v_order_15_);
lean_inc_ref(v_results_14_);
lean_inc_ref(v_nodes_13_);
lean_del_object(v___x_11_);
v_isSharedCheck_63_ = !lean_is_exclusive(v_a_6_);
if (v_isSharedCheck_63_ == 0)
{
lean_object* v_unused_64_; lean_object* v_unused_65_; lean_object* v_unused_66_; lean_object* v_unused_67_;
v_unused_64_ = lean_ctor_get(v_a_6_, 3);
lean_dec(v_unused_64_);
v_unused_65_ = lean_ctor_get(v_a_6_, 2);
lean_dec(v_unused_65_);
v_unused_66_ = lean_ctor_get(v_a_6_, 1);
lean_dec(v_unused_66_);
v_unused_67_ = lean_ctor_get(v_a_6_, 0);
lean_dec(v_unused_67_);
v___x_23_ = v_a_6_;
v_isShared_24_ = v_isSharedCheck_63_;
goto v_resetjp_22_;
}
else
{
lean_dec(v_a_6_);
v___x_23_ = lean_box(0);
v_isShared_24_ = v_isSharedCheck_63_;
goto v_resetjp_22_;
}
v_resetjp_22_:
{
uint32_t v___x_25_; lean_object* v___x_27_;
v___x_25_ = lean_uint32_sub(v_fuel_19_, v___x_20_);
if (v_isShared_24_ == 0)
{
v___x_27_ = v___x_23_;
goto v_reusejp_26_;
}
else
{
lean_object* v_reuseFailAlloc_62_;
v_reuseFailAlloc_62_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_62_, 0, v_nodes_13_);
lean_ctor_set(v_reuseFailAlloc_62_, 1, v_results_14_);
lean_ctor_set(v_reuseFailAlloc_62_, 2, v_order_15_);
lean_ctor_set(v_reuseFailAlloc_62_, 3, v_depth_16_);
lean_ctor_set_uint32(v_reuseFailAlloc_62_, sizeof(void*)*4, v_count_17_);
lean_ctor_set_uint32(v_reuseFailAlloc_62_, sizeof(void*)*4 + 4, v_misses_18_);
v___x_27_ = v_reuseFailAlloc_62_;
goto v_reusejp_26_;
}
v_reusejp_26_:
{
uint8_t v___x_28_; lean_object* v___x_29_; uint32_t v___x_30_; uint32_t v___x_31_; uint64_t v___x_32_; lean_object* v___x_33_; lean_object* v___x_34_;
lean_ctor_set_uint32(v___x_27_, sizeof(void*)*4 + 8, v___x_25_);
v___x_28_ = 0;
v___x_29_ = lean_alloc_ctor(0, 0, 4);
v___x_30_ = lean_unbox_uint32(v_head_8_);
lean_ctor_set_uint32(v___x_29_, 0, v___x_30_);
v___x_31_ = lean_unbox_uint32(v_head_8_);
lean_dec(v_head_8_);
v___x_32_ = lean_uint32_to_uint64(v___x_31_);
v___x_33_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_33_, 0, v___x_32_);
lean_inc(v_value_3_);
v___x_34_ = lp_limen_Limen_Bpf_Comparison_onValues(v___x_28_, v_value_3_, v___x_29_, v___x_33_, v___x_27_);
if (lean_obj_tag(v___x_34_) == 0)
{
lean_object* v_a_35_;
v_a_35_ = lean_ctor_get(v___x_34_, 0);
lean_inc(v_a_35_);
if (lean_obj_tag(v_a_35_) == 1)
{
lean_object* v_a_36_; lean_object* v_val_37_; lean_object* v_depth_38_; uint8_t v___x_39_; lean_object* v___x_40_;
v_a_36_ = lean_ctor_get(v___x_34_, 1);
lean_inc(v_a_36_);
lean_dec_ref_known(v___x_34_, 2);
v_val_37_ = lean_ctor_get(v_a_35_, 0);
lean_inc(v_val_37_);
lean_dec_ref_known(v_a_35_, 1);
v_depth_38_ = lean_ctor_get(v_a_36_, 3);
lean_inc(v_depth_38_);
v___x_39_ = 0;
v___x_40_ = lp_limen_Limen_joinWithin(v___x_39_, v_depth_38_, v_val_37_, v_x_5_, v_a_36_);
lean_dec(v_depth_38_);
if (lean_obj_tag(v___x_40_) == 0)
{
lean_object* v_a_41_; lean_object* v_a_42_;
v_a_41_ = lean_ctor_get(v___x_40_, 0);
lean_inc(v_a_41_);
v_a_42_ = lean_ctor_get(v___x_40_, 1);
lean_inc(v_a_42_);
lean_dec_ref_known(v___x_40_, 2);
v_x_4_ = v_tail_9_;
v_x_5_ = v_a_41_;
v_a_6_ = v_a_42_;
goto _start;
}
else
{
lean_dec(v_tail_9_);
lean_dec(v_value_3_);
return v___x_40_;
}
}
else
{
lean_object* v_a_44_; lean_object* v___x_46_; uint8_t v_isShared_47_; uint8_t v_isSharedCheck_51_;
lean_dec(v_a_35_);
lean_dec(v_tail_9_);
lean_dec(v_value_3_);
v_a_44_ = lean_ctor_get(v___x_34_, 1);
v_isSharedCheck_51_ = !lean_is_exclusive(v___x_34_);
if (v_isSharedCheck_51_ == 0)
{
lean_object* v_unused_52_;
v_unused_52_ = lean_ctor_get(v___x_34_, 0);
lean_dec(v_unused_52_);
v___x_46_ = v___x_34_;
v_isShared_47_ = v_isSharedCheck_51_;
goto v_resetjp_45_;
}
else
{
lean_inc(v_a_44_);
lean_dec(v___x_34_);
v___x_46_ = lean_box(0);
v_isShared_47_ = v_isSharedCheck_51_;
goto v_resetjp_45_;
}
v_resetjp_45_:
{
lean_object* v___x_49_;
if (v_isShared_47_ == 0)
{
lean_ctor_set(v___x_46_, 0, v_x_5_);
v___x_49_ = v___x_46_;
goto v_reusejp_48_;
}
else
{
lean_object* v_reuseFailAlloc_50_;
v_reuseFailAlloc_50_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_50_, 0, v_x_5_);
lean_ctor_set(v_reuseFailAlloc_50_, 1, v_a_44_);
v___x_49_ = v_reuseFailAlloc_50_;
goto v_reusejp_48_;
}
v_reusejp_48_:
{
return v___x_49_;
}
}
}
}
else
{
lean_object* v_a_53_; lean_object* v_a_54_; lean_object* v___x_56_; uint8_t v_isShared_57_; uint8_t v_isSharedCheck_61_;
lean_dec(v_tail_9_);
lean_dec(v_x_5_);
lean_dec(v_value_3_);
v_a_53_ = lean_ctor_get(v___x_34_, 0);
v_a_54_ = lean_ctor_get(v___x_34_, 1);
v_isSharedCheck_61_ = !lean_is_exclusive(v___x_34_);
if (v_isSharedCheck_61_ == 0)
{
v___x_56_ = v___x_34_;
v_isShared_57_ = v_isSharedCheck_61_;
goto v_resetjp_55_;
}
else
{
lean_inc(v_a_54_);
lean_inc(v_a_53_);
lean_dec(v___x_34_);
v___x_56_ = lean_box(0);
v_isShared_57_ = v_isSharedCheck_61_;
goto v_resetjp_55_;
}
v_resetjp_55_:
{
lean_object* v___x_59_;
if (v_isShared_57_ == 0)
{
v___x_59_ = v___x_56_;
goto v_reusejp_58_;
}
else
{
lean_object* v_reuseFailAlloc_60_;
v_reuseFailAlloc_60_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_60_, 0, v_a_53_);
lean_ctor_set(v_reuseFailAlloc_60_, 1, v_a_54_);
v___x_59_ = v_reuseFailAlloc_60_;
goto v_reusejp_58_;
}
v_reusejp_58_:
{
return v___x_59_;
}
}
}
}
}
}
else
{
lean_object* v___x_68_; lean_object* v___x_70_;
lean_dec(v_tail_9_);
lean_dec(v_head_8_);
lean_dec(v_x_5_);
lean_dec(v_value_3_);
v___x_68_ = lean_box(0);
if (v_isShared_12_ == 0)
{
lean_ctor_set(v___x_11_, 1, v_a_6_);
lean_ctor_set(v___x_11_, 0, v___x_68_);
v___x_70_ = v___x_11_;
goto v_reusejp_69_;
}
else
{
lean_object* v_reuseFailAlloc_71_;
v_reuseFailAlloc_71_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_71_, 0, v___x_68_);
lean_ctor_set(v_reuseFailAlloc_71_, 1, v_a_6_);
v___x_70_ = v_reuseFailAlloc_71_;
goto v_reusejp_69_;
}
v_reusejp_69_:
{
return v___x_70_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Value_returned(lean_object* v_verdicts_73_, lean_object* v_x_74_, lean_object* v_a_75_){
_start:
{
if (lean_obj_tag(v_x_74_) == 0)
{
uint32_t v_k_76_; uint64_t v___x_77_; lean_object* v___x_78_; lean_object* v___x_79_;
lean_dec(v_verdicts_73_);
v_k_76_ = lean_ctor_get_uint32(v_x_74_, 0);
lean_dec_ref_known(v_x_74_, 0);
v___x_77_ = lean_uint32_to_uint64(v_k_76_);
v___x_78_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_78_, 0, v___x_77_);
v___x_79_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_79_, 0, v___x_78_);
lean_ctor_set(v___x_79_, 1, v_a_75_);
return v___x_79_;
}
else
{
uint64_t v___x_80_; lean_object* v___x_81_; lean_object* v___x_82_;
v___x_80_ = 4294967296ULL;
v___x_81_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_81_, 0, v___x_80_);
v___x_82_ = lp_limen_Limen_Bpf_Value_among(v_x_74_, v_verdicts_73_, v___x_81_, v_a_75_);
return v___x_82_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_revisit___redArg(lean_object* v_pc_93_, lean_object* v_s_94_, lean_object* v_x_95_, lean_object* v_a_96_){
_start:
{
if (lean_obj_tag(v_x_95_) == 0)
{
lean_object* v___x_97_; lean_object* v___x_98_;
v___x_97_ = lean_box(0);
v___x_98_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_98_, 0, v___x_97_);
lean_ctor_set(v___x_98_, 1, v_a_96_);
return v___x_98_;
}
else
{
lean_object* v_head_99_; lean_object* v_tail_100_; lean_object* v___x_102_; uint8_t v_isShared_103_; uint8_t v_isSharedCheck_140_;
v_head_99_ = lean_ctor_get(v_x_95_, 0);
v_tail_100_ = lean_ctor_get(v_x_95_, 1);
v_isSharedCheck_140_ = !lean_is_exclusive(v_x_95_);
if (v_isSharedCheck_140_ == 0)
{
v___x_102_ = v_x_95_;
v_isShared_103_ = v_isSharedCheck_140_;
goto v_resetjp_101_;
}
else
{
lean_inc(v_tail_100_);
lean_inc(v_head_99_);
lean_dec(v_x_95_);
v___x_102_ = lean_box(0);
v_isShared_103_ = v_isSharedCheck_140_;
goto v_resetjp_101_;
}
v_resetjp_101_:
{
lean_object* v_nodes_104_; lean_object* v_results_105_; lean_object* v_order_106_; lean_object* v_depth_107_; uint32_t v_count_108_; uint32_t v_misses_109_; uint32_t v_fuel_110_; uint32_t v___x_111_; uint8_t v___x_112_;
v_nodes_104_ = lean_ctor_get(v_a_96_, 0);
v_results_105_ = lean_ctor_get(v_a_96_, 1);
v_order_106_ = lean_ctor_get(v_a_96_, 2);
v_depth_107_ = lean_ctor_get(v_a_96_, 3);
v_count_108_ = lean_ctor_get_uint32(v_a_96_, sizeof(void*)*4);
v_misses_109_ = lean_ctor_get_uint32(v_a_96_, sizeof(void*)*4 + 4);
v_fuel_110_ = lean_ctor_get_uint32(v_a_96_, sizeof(void*)*4 + 8);
v___x_111_ = 1;
v___x_112_ = lean_uint32_dec_lt(v_fuel_110_, v___x_111_);
if (v___x_112_ == 0)
{
lean_object* v___x_114_; uint8_t v_isShared_115_; uint8_t v_isSharedCheck_131_;
lean_inc(v_depth_107_);
lean_inc_ref(v_order_106_);
lean_inc_ref(v_results_105_);
lean_inc_ref(v_nodes_104_);
v_isSharedCheck_131_ = !lean_is_exclusive(v_a_96_);
if (v_isSharedCheck_131_ == 0)
{
lean_object* v_unused_132_; lean_object* v_unused_133_; lean_object* v_unused_134_; lean_object* v_unused_135_;
v_unused_132_ = lean_ctor_get(v_a_96_, 3);
lean_dec(v_unused_132_);
v_unused_133_ = lean_ctor_get(v_a_96_, 2);
lean_dec(v_unused_133_);
v_unused_134_ = lean_ctor_get(v_a_96_, 1);
lean_dec(v_unused_134_);
v_unused_135_ = lean_ctor_get(v_a_96_, 0);
lean_dec(v_unused_135_);
v___x_114_ = v_a_96_;
v_isShared_115_ = v_isSharedCheck_131_;
goto v_resetjp_113_;
}
else
{
lean_dec(v_a_96_);
v___x_114_ = lean_box(0);
v_isShared_115_ = v_isSharedCheck_131_;
goto v_resetjp_113_;
}
v_resetjp_113_:
{
lean_object* v_pc_116_; lean_object* v_state_117_; lean_object* v_pile_118_; uint32_t v___x_119_; lean_object* v___x_121_;
v_pc_116_ = lean_ctor_get(v_head_99_, 0);
lean_inc(v_pc_116_);
v_state_117_ = lean_ctor_get(v_head_99_, 1);
lean_inc_ref(v_state_117_);
v_pile_118_ = lean_ctor_get(v_head_99_, 2);
lean_inc_ref(v_pile_118_);
lean_dec(v_head_99_);
v___x_119_ = lean_uint32_sub(v_fuel_110_, v___x_111_);
if (v_isShared_115_ == 0)
{
v___x_121_ = v___x_114_;
goto v_reusejp_120_;
}
else
{
lean_object* v_reuseFailAlloc_130_;
v_reuseFailAlloc_130_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_130_, 0, v_nodes_104_);
lean_ctor_set(v_reuseFailAlloc_130_, 1, v_results_105_);
lean_ctor_set(v_reuseFailAlloc_130_, 2, v_order_106_);
lean_ctor_set(v_reuseFailAlloc_130_, 3, v_depth_107_);
lean_ctor_set_uint32(v_reuseFailAlloc_130_, sizeof(void*)*4, v_count_108_);
lean_ctor_set_uint32(v_reuseFailAlloc_130_, sizeof(void*)*4 + 4, v_misses_109_);
v___x_121_ = v_reuseFailAlloc_130_;
goto v_reusejp_120_;
}
v_reusejp_120_:
{
uint8_t v___x_122_;
lean_ctor_set_uint32(v___x_121_, sizeof(void*)*4 + 8, v___x_119_);
v___x_122_ = lean_nat_dec_eq(v_pc_116_, v_pc_93_);
lean_dec(v_pc_116_);
if (v___x_122_ == 0)
{
lean_dec_ref(v_pile_118_);
lean_dec_ref(v_state_117_);
lean_del_object(v___x_102_);
v_x_95_ = v_tail_100_;
v_a_96_ = v___x_121_;
goto _start;
}
else
{
uint8_t v___x_124_;
v___x_124_ = lp_limen_Limen_Bpf_Symbolic_same(v_state_117_, v_s_94_);
lean_dec_ref(v_state_117_);
if (v___x_124_ == 0)
{
lean_dec_ref(v_pile_118_);
lean_del_object(v___x_102_);
v_x_95_ = v_tail_100_;
v_a_96_ = v___x_121_;
goto _start;
}
else
{
lean_object* v___x_126_; lean_object* v___x_128_;
lean_dec(v_tail_100_);
v___x_126_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_126_, 0, v_pile_118_);
if (v_isShared_103_ == 0)
{
lean_ctor_set_tag(v___x_102_, 0);
lean_ctor_set(v___x_102_, 1, v___x_121_);
lean_ctor_set(v___x_102_, 0, v___x_126_);
v___x_128_ = v___x_102_;
goto v_reusejp_127_;
}
else
{
lean_object* v_reuseFailAlloc_129_;
v_reuseFailAlloc_129_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_129_, 0, v___x_126_);
lean_ctor_set(v_reuseFailAlloc_129_, 1, v___x_121_);
v___x_128_ = v_reuseFailAlloc_129_;
goto v_reusejp_127_;
}
v_reusejp_127_:
{
return v___x_128_;
}
}
}
}
}
}
else
{
lean_object* v___x_136_; lean_object* v___x_138_;
lean_dec(v_tail_100_);
lean_dec(v_head_99_);
v___x_136_ = lean_box(0);
if (v_isShared_103_ == 0)
{
lean_ctor_set(v___x_102_, 1, v_a_96_);
lean_ctor_set(v___x_102_, 0, v___x_136_);
v___x_138_ = v___x_102_;
goto v_reusejp_137_;
}
else
{
lean_object* v_reuseFailAlloc_139_;
v_reuseFailAlloc_139_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_139_, 0, v___x_136_);
lean_ctor_set(v_reuseFailAlloc_139_, 1, v_a_96_);
v___x_138_ = v_reuseFailAlloc_139_;
goto v_reusejp_137_;
}
v_reusejp_137_:
{
return v___x_138_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_pile___redArg(uint8_t v_comparison_158_, lean_object* v_a_159_, lean_object* v_b_160_, lean_object* v_yes_161_, lean_object* v_no_162_, lean_object* v_a_163_){
_start:
{
lean_object* v_a_165_; lean_object* v_a_166_; uint8_t v___y_170_; lean_object* v_a_171_; lean_object* v_a_172_; lean_object* v_a_208_; lean_object* v_b_209_; lean_object* v___y_210_;
if (lean_obj_tag(v_a_159_) == 1)
{
if (lean_obj_tag(v_b_160_) == 0)
{
uint32_t v_word_262_; uint32_t v_mask_263_; uint32_t v_k_264_; lean_object* v___y_266_; uint8_t v___y_267_; lean_object* v___y_268_; lean_object* v___y_284_; lean_object* v___y_285_; uint64_t v___y_286_; lean_object* v___y_287_; uint64_t v_a_291_; lean_object* v_a_292_; uint32_t v___y_296_;
v_word_262_ = lean_ctor_get_uint32(v_a_159_, 0);
v_mask_263_ = lean_ctor_get_uint32(v_a_159_, 4);
lean_dec_ref_known(v_a_159_, 0);
v_k_264_ = lean_ctor_get_uint32(v_b_160_, 0);
lean_dec_ref_known(v_b_160_, 0);
if (v_comparison_158_ == 3)
{
uint32_t v___x_311_;
v___x_311_ = lean_uint32_land(v_mask_263_, v_k_264_);
v___y_296_ = v___x_311_;
goto v___jp_295_;
}
else
{
v___y_296_ = v_mask_263_;
goto v___jp_295_;
}
v___jp_265_:
{
lean_object* v___x_269_;
v___x_269_ = lp_limen_Limen_Bpf_Comparison_onWord(v_word_262_, v_mask_263_, v_k_264_, v_yes_161_, v___y_268_, v_comparison_158_, v___y_266_);
if (lean_obj_tag(v___x_269_) == 0)
{
lean_object* v_a_270_; lean_object* v_a_271_;
v_a_270_ = lean_ctor_get(v___x_269_, 0);
lean_inc(v_a_270_);
v_a_271_ = lean_ctor_get(v___x_269_, 1);
lean_inc(v_a_271_);
lean_dec_ref_known(v___x_269_, 2);
v___y_170_ = v___y_267_;
v_a_171_ = v_a_270_;
v_a_172_ = v_a_271_;
goto v___jp_169_;
}
else
{
if (lean_obj_tag(v___x_269_) == 0)
{
lean_object* v_a_272_; lean_object* v_a_273_;
v_a_272_ = lean_ctor_get(v___x_269_, 0);
lean_inc(v_a_272_);
v_a_273_ = lean_ctor_get(v___x_269_, 1);
lean_inc(v_a_273_);
lean_dec_ref_known(v___x_269_, 2);
v___y_170_ = v___y_267_;
v_a_171_ = v_a_272_;
v_a_172_ = v_a_273_;
goto v___jp_169_;
}
else
{
lean_object* v_a_274_; lean_object* v_a_275_; lean_object* v___x_277_; uint8_t v_isShared_278_; uint8_t v_isSharedCheck_282_;
lean_dec_ref(v_no_162_);
v_a_274_ = lean_ctor_get(v___x_269_, 0);
v_a_275_ = lean_ctor_get(v___x_269_, 1);
v_isSharedCheck_282_ = !lean_is_exclusive(v___x_269_);
if (v_isSharedCheck_282_ == 0)
{
v___x_277_ = v___x_269_;
v_isShared_278_ = v_isSharedCheck_282_;
goto v_resetjp_276_;
}
else
{
lean_inc(v_a_275_);
lean_inc(v_a_274_);
lean_dec(v___x_269_);
v___x_277_ = lean_box(0);
v_isShared_278_ = v_isSharedCheck_282_;
goto v_resetjp_276_;
}
v_resetjp_276_:
{
lean_object* v___x_280_;
if (v_isShared_278_ == 0)
{
v___x_280_ = v___x_277_;
goto v_reusejp_279_;
}
else
{
lean_object* v_reuseFailAlloc_281_;
v_reuseFailAlloc_281_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_281_, 0, v_a_274_);
lean_ctor_set(v_reuseFailAlloc_281_, 1, v_a_275_);
v___x_280_ = v_reuseFailAlloc_281_;
goto v_reusejp_279_;
}
v_reusejp_279_:
{
return v___x_280_;
}
}
}
}
}
v___jp_283_:
{
uint8_t v___x_288_;
v___x_288_ = lp_limen_Limen_Diagram_soonPasses(v___y_286_, v_k_264_, v___y_285_, v___y_287_);
if (v___x_288_ == 0)
{
lean_object* v___x_289_;
lean_dec(v___y_287_);
v___x_289_ = lean_box(0);
v___y_266_ = v___y_284_;
v___y_267_ = v___x_288_;
v___y_268_ = v___x_289_;
goto v___jp_265_;
}
else
{
v___y_266_ = v___y_284_;
v___y_267_ = v___x_288_;
v___y_268_ = v___y_287_;
goto v___jp_265_;
}
}
v___jp_290_:
{
lean_object* v___x_293_; lean_object* v_diagram_294_;
v___x_293_ = lean_unsigned_to_nat(6u);
v_diagram_294_ = lean_ctor_get(v_no_162_, 0);
lean_inc(v_diagram_294_);
v___y_284_ = v_a_292_;
v___y_285_ = v___x_293_;
v___y_286_ = v_a_291_;
v___y_287_ = v_diagram_294_;
goto v___jp_283_;
}
v___jp_295_:
{
lean_object* v_order_297_; uint32_t v_word_298_; uint32_t v_mask_299_; uint8_t v_interleaved_300_; uint32_t v___x_301_; uint64_t v_word_302_; uint32_t v___x_303_; uint64_t v_mask_304_;
v_order_297_ = lean_ctor_get(v_a_163_, 2);
v_word_298_ = lean_ctor_get_uint32(v_order_297_, 0);
v_mask_299_ = lean_ctor_get_uint32(v_order_297_, 4);
v_interleaved_300_ = lean_ctor_get_uint8(v_order_297_, 8);
v___x_301_ = lean_uint32_xor(v_word_262_, v_word_298_);
v_word_302_ = lean_uint32_to_uint64(v___x_301_);
v___x_303_ = lean_uint32_xor(v___y_296_, v_mask_299_);
v_mask_304_ = lean_uint32_to_uint64(v___x_303_);
if (v_interleaved_300_ == 0)
{
uint64_t v___x_305_; uint64_t v___x_306_; uint64_t v___x_307_;
v___x_305_ = 32ULL;
v___x_306_ = lean_uint64_shift_left(v_word_302_, v___x_305_);
v___x_307_ = lean_uint64_lor(v___x_306_, v_mask_304_);
v_a_291_ = v___x_307_;
v_a_292_ = v_a_163_;
goto v___jp_290_;
}
else
{
uint64_t v___x_308_; uint64_t v___x_309_; uint64_t v___x_310_;
v___x_308_ = 31ULL;
v___x_309_ = lean_uint64_shift_left(v_mask_304_, v___x_308_);
v___x_310_ = lean_uint64_lor(v___x_309_, v_word_302_);
v_a_291_ = v___x_310_;
v_a_292_ = v_a_163_;
goto v___jp_290_;
}
}
}
else
{
v_a_208_ = v_a_159_;
v_b_209_ = v_b_160_;
v___y_210_ = v_a_163_;
goto v___jp_207_;
}
}
else
{
v_a_208_ = v_a_159_;
v_b_209_ = v_b_160_;
v___y_210_ = v_a_163_;
goto v___jp_207_;
}
v___jp_164_:
{
lean_object* v___x_167_; lean_object* v___x_168_;
v___x_167_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_167_, 0, v_a_165_);
v___x_168_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_168_, 0, v___x_167_);
lean_ctor_set(v___x_168_, 1, v_a_166_);
return v___x_168_;
}
v___jp_169_:
{
if (v___y_170_ == 0)
{
uint8_t v___x_173_; uint8_t v___x_174_; lean_object* v___x_175_;
v___x_173_ = 0;
v___x_174_ = 0;
v___x_175_ = lp_limen_Limen_Pile_push(v___x_173_, v___x_174_, v_a_171_, v_no_162_, v_a_172_);
if (lean_obj_tag(v___x_175_) == 0)
{
lean_object* v_a_176_; lean_object* v_a_177_;
v_a_176_ = lean_ctor_get(v___x_175_, 0);
lean_inc(v_a_176_);
v_a_177_ = lean_ctor_get(v___x_175_, 1);
lean_inc(v_a_177_);
lean_dec_ref_known(v___x_175_, 2);
v_a_165_ = v_a_176_;
v_a_166_ = v_a_177_;
goto v___jp_164_;
}
else
{
if (lean_obj_tag(v___x_175_) == 0)
{
lean_object* v_a_178_; lean_object* v_a_179_;
v_a_178_ = lean_ctor_get(v___x_175_, 0);
lean_inc(v_a_178_);
v_a_179_ = lean_ctor_get(v___x_175_, 1);
lean_inc(v_a_179_);
lean_dec_ref_known(v___x_175_, 2);
v_a_165_ = v_a_178_;
v_a_166_ = v_a_179_;
goto v___jp_164_;
}
else
{
lean_object* v_a_180_; lean_object* v_a_181_; lean_object* v___x_183_; uint8_t v_isShared_184_; uint8_t v_isSharedCheck_188_;
v_a_180_ = lean_ctor_get(v___x_175_, 0);
v_a_181_ = lean_ctor_get(v___x_175_, 1);
v_isSharedCheck_188_ = !lean_is_exclusive(v___x_175_);
if (v_isSharedCheck_188_ == 0)
{
v___x_183_ = v___x_175_;
v_isShared_184_ = v_isSharedCheck_188_;
goto v_resetjp_182_;
}
else
{
lean_inc(v_a_181_);
lean_inc(v_a_180_);
lean_dec(v___x_175_);
v___x_183_ = lean_box(0);
v_isShared_184_ = v_isSharedCheck_188_;
goto v_resetjp_182_;
}
v_resetjp_182_:
{
lean_object* v___x_186_;
if (v_isShared_184_ == 0)
{
v___x_186_ = v___x_183_;
goto v_reusejp_185_;
}
else
{
lean_object* v_reuseFailAlloc_187_;
v_reuseFailAlloc_187_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_187_, 0, v_a_180_);
lean_ctor_set(v_reuseFailAlloc_187_, 1, v_a_181_);
v___x_186_ = v_reuseFailAlloc_187_;
goto v_reusejp_185_;
}
v_reusejp_185_:
{
return v___x_186_;
}
}
}
}
}
else
{
if (lean_obj_tag(v_no_162_) == 0)
{
lean_object* v___x_190_; uint8_t v_isShared_191_; uint8_t v_isSharedCheck_195_;
v_isSharedCheck_195_ = !lean_is_exclusive(v_no_162_);
if (v_isSharedCheck_195_ == 0)
{
lean_object* v_unused_196_;
v_unused_196_ = lean_ctor_get(v_no_162_, 0);
lean_dec(v_unused_196_);
v___x_190_ = v_no_162_;
v_isShared_191_ = v_isSharedCheck_195_;
goto v_resetjp_189_;
}
else
{
lean_dec(v_no_162_);
v___x_190_ = lean_box(0);
v_isShared_191_ = v_isSharedCheck_195_;
goto v_resetjp_189_;
}
v_resetjp_189_:
{
lean_object* v___x_193_;
if (v_isShared_191_ == 0)
{
lean_ctor_set(v___x_190_, 0, v_a_171_);
v___x_193_ = v___x_190_;
goto v_reusejp_192_;
}
else
{
lean_object* v_reuseFailAlloc_194_;
v_reuseFailAlloc_194_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_194_, 0, v_a_171_);
v___x_193_ = v_reuseFailAlloc_194_;
goto v_reusejp_192_;
}
v_reusejp_192_:
{
v_a_165_ = v___x_193_;
v_a_166_ = v_a_172_;
goto v___jp_164_;
}
}
}
else
{
uint8_t v_height_197_; lean_object* v_rest_198_; lean_object* v___x_200_; uint8_t v_isShared_201_; uint8_t v_isSharedCheck_205_;
v_height_197_ = lean_ctor_get_uint8(v_no_162_, sizeof(void*)*2);
v_rest_198_ = lean_ctor_get(v_no_162_, 1);
v_isSharedCheck_205_ = !lean_is_exclusive(v_no_162_);
if (v_isSharedCheck_205_ == 0)
{
lean_object* v_unused_206_;
v_unused_206_ = lean_ctor_get(v_no_162_, 0);
lean_dec(v_unused_206_);
v___x_200_ = v_no_162_;
v_isShared_201_ = v_isSharedCheck_205_;
goto v_resetjp_199_;
}
else
{
lean_inc(v_rest_198_);
lean_dec(v_no_162_);
v___x_200_ = lean_box(0);
v_isShared_201_ = v_isSharedCheck_205_;
goto v_resetjp_199_;
}
v_resetjp_199_:
{
lean_object* v___x_203_;
if (v_isShared_201_ == 0)
{
lean_ctor_set(v___x_200_, 0, v_a_171_);
v___x_203_ = v___x_200_;
goto v_reusejp_202_;
}
else
{
lean_object* v_reuseFailAlloc_204_;
v_reuseFailAlloc_204_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v_reuseFailAlloc_204_, 0, v_a_171_);
lean_ctor_set(v_reuseFailAlloc_204_, 1, v_rest_198_);
lean_ctor_set_uint8(v_reuseFailAlloc_204_, sizeof(void*)*2, v_height_197_);
v___x_203_ = v_reuseFailAlloc_204_;
goto v_reusejp_202_;
}
v_reusejp_202_:
{
v_a_165_ = v___x_203_;
v_a_166_ = v_a_172_;
goto v___jp_164_;
}
}
}
}
}
v___jp_207_:
{
lean_object* v___x_211_;
v___x_211_ = lp_limen_Limen_Bpf_Comparison_onValues(v_comparison_158_, v_a_208_, v_b_209_, v_yes_161_, v___y_210_);
if (lean_obj_tag(v___x_211_) == 0)
{
lean_object* v_a_212_;
v_a_212_ = lean_ctor_get(v___x_211_, 0);
lean_inc(v_a_212_);
if (lean_obj_tag(v_a_212_) == 1)
{
lean_object* v_a_213_; lean_object* v_val_214_; lean_object* v___x_216_; uint8_t v_isShared_217_; uint8_t v_isSharedCheck_242_;
v_a_213_ = lean_ctor_get(v___x_211_, 1);
lean_inc(v_a_213_);
lean_dec_ref_known(v___x_211_, 2);
v_val_214_ = lean_ctor_get(v_a_212_, 0);
v_isSharedCheck_242_ = !lean_is_exclusive(v_a_212_);
if (v_isSharedCheck_242_ == 0)
{
v___x_216_ = v_a_212_;
v_isShared_217_ = v_isSharedCheck_242_;
goto v_resetjp_215_;
}
else
{
lean_inc(v_val_214_);
lean_dec(v_a_212_);
v___x_216_ = lean_box(0);
v_isShared_217_ = v_isSharedCheck_242_;
goto v_resetjp_215_;
}
v_resetjp_215_:
{
uint8_t v___x_218_; uint8_t v___x_219_; lean_object* v___x_220_;
v___x_218_ = 0;
v___x_219_ = 0;
v___x_220_ = lp_limen_Limen_Pile_push(v___x_218_, v___x_219_, v_val_214_, v_no_162_, v_a_213_);
if (lean_obj_tag(v___x_220_) == 0)
{
lean_object* v_a_221_; lean_object* v_a_222_; lean_object* v___x_224_; uint8_t v_isShared_225_; uint8_t v_isSharedCheck_232_;
v_a_221_ = lean_ctor_get(v___x_220_, 0);
v_a_222_ = lean_ctor_get(v___x_220_, 1);
v_isSharedCheck_232_ = !lean_is_exclusive(v___x_220_);
if (v_isSharedCheck_232_ == 0)
{
v___x_224_ = v___x_220_;
v_isShared_225_ = v_isSharedCheck_232_;
goto v_resetjp_223_;
}
else
{
lean_inc(v_a_222_);
lean_inc(v_a_221_);
lean_dec(v___x_220_);
v___x_224_ = lean_box(0);
v_isShared_225_ = v_isSharedCheck_232_;
goto v_resetjp_223_;
}
v_resetjp_223_:
{
lean_object* v___x_227_;
if (v_isShared_217_ == 0)
{
lean_ctor_set(v___x_216_, 0, v_a_221_);
v___x_227_ = v___x_216_;
goto v_reusejp_226_;
}
else
{
lean_object* v_reuseFailAlloc_231_;
v_reuseFailAlloc_231_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_231_, 0, v_a_221_);
v___x_227_ = v_reuseFailAlloc_231_;
goto v_reusejp_226_;
}
v_reusejp_226_:
{
lean_object* v___x_229_;
if (v_isShared_225_ == 0)
{
lean_ctor_set(v___x_224_, 0, v___x_227_);
v___x_229_ = v___x_224_;
goto v_reusejp_228_;
}
else
{
lean_object* v_reuseFailAlloc_230_;
v_reuseFailAlloc_230_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_230_, 0, v___x_227_);
lean_ctor_set(v_reuseFailAlloc_230_, 1, v_a_222_);
v___x_229_ = v_reuseFailAlloc_230_;
goto v_reusejp_228_;
}
v_reusejp_228_:
{
return v___x_229_;
}
}
}
}
else
{
lean_object* v_a_233_; lean_object* v_a_234_; lean_object* v___x_236_; uint8_t v_isShared_237_; uint8_t v_isSharedCheck_241_;
lean_del_object(v___x_216_);
v_a_233_ = lean_ctor_get(v___x_220_, 0);
v_a_234_ = lean_ctor_get(v___x_220_, 1);
v_isSharedCheck_241_ = !lean_is_exclusive(v___x_220_);
if (v_isSharedCheck_241_ == 0)
{
v___x_236_ = v___x_220_;
v_isShared_237_ = v_isSharedCheck_241_;
goto v_resetjp_235_;
}
else
{
lean_inc(v_a_234_);
lean_inc(v_a_233_);
lean_dec(v___x_220_);
v___x_236_ = lean_box(0);
v_isShared_237_ = v_isSharedCheck_241_;
goto v_resetjp_235_;
}
v_resetjp_235_:
{
lean_object* v___x_239_;
if (v_isShared_237_ == 0)
{
v___x_239_ = v___x_236_;
goto v_reusejp_238_;
}
else
{
lean_object* v_reuseFailAlloc_240_;
v_reuseFailAlloc_240_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_240_, 0, v_a_233_);
lean_ctor_set(v_reuseFailAlloc_240_, 1, v_a_234_);
v___x_239_ = v_reuseFailAlloc_240_;
goto v_reusejp_238_;
}
v_reusejp_238_:
{
return v___x_239_;
}
}
}
}
}
else
{
lean_object* v_a_243_; lean_object* v___x_245_; uint8_t v_isShared_246_; uint8_t v_isSharedCheck_251_;
lean_dec(v_a_212_);
lean_dec_ref(v_no_162_);
v_a_243_ = lean_ctor_get(v___x_211_, 1);
v_isSharedCheck_251_ = !lean_is_exclusive(v___x_211_);
if (v_isSharedCheck_251_ == 0)
{
lean_object* v_unused_252_;
v_unused_252_ = lean_ctor_get(v___x_211_, 0);
lean_dec(v_unused_252_);
v___x_245_ = v___x_211_;
v_isShared_246_ = v_isSharedCheck_251_;
goto v_resetjp_244_;
}
else
{
lean_inc(v_a_243_);
lean_dec(v___x_211_);
v___x_245_ = lean_box(0);
v_isShared_246_ = v_isSharedCheck_251_;
goto v_resetjp_244_;
}
v_resetjp_244_:
{
lean_object* v___x_247_; lean_object* v___x_249_;
v___x_247_ = lean_box(0);
if (v_isShared_246_ == 0)
{
lean_ctor_set(v___x_245_, 0, v___x_247_);
v___x_249_ = v___x_245_;
goto v_reusejp_248_;
}
else
{
lean_object* v_reuseFailAlloc_250_;
v_reuseFailAlloc_250_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_250_, 0, v___x_247_);
lean_ctor_set(v_reuseFailAlloc_250_, 1, v_a_243_);
v___x_249_ = v_reuseFailAlloc_250_;
goto v_reusejp_248_;
}
v_reusejp_248_:
{
return v___x_249_;
}
}
}
}
else
{
lean_object* v_a_253_; lean_object* v_a_254_; lean_object* v___x_256_; uint8_t v_isShared_257_; uint8_t v_isSharedCheck_261_;
lean_dec_ref(v_no_162_);
v_a_253_ = lean_ctor_get(v___x_211_, 0);
v_a_254_ = lean_ctor_get(v___x_211_, 1);
v_isSharedCheck_261_ = !lean_is_exclusive(v___x_211_);
if (v_isSharedCheck_261_ == 0)
{
v___x_256_ = v___x_211_;
v_isShared_257_ = v_isSharedCheck_261_;
goto v_resetjp_255_;
}
else
{
lean_inc(v_a_254_);
lean_inc(v_a_253_);
lean_dec(v___x_211_);
v___x_256_ = lean_box(0);
v_isShared_257_ = v_isSharedCheck_261_;
goto v_resetjp_255_;
}
v_resetjp_255_:
{
lean_object* v___x_259_;
if (v_isShared_257_ == 0)
{
v___x_259_ = v___x_256_;
goto v_reusejp_258_;
}
else
{
lean_object* v_reuseFailAlloc_260_;
v_reuseFailAlloc_260_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_260_, 0, v_a_253_);
lean_ctor_set(v_reuseFailAlloc_260_, 1, v_a_254_);
v___x_259_ = v_reuseFailAlloc_260_;
goto v_reusejp_258_;
}
v_reusejp_258_:
{
return v___x_259_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_fork___redArg(uint8_t v_comparison_337_, lean_object* v_operand_338_, lean_object* v_s_339_, lean_object* v_taken_340_, lean_object* v_rest_341_, lean_object* v_a_342_){
_start:
{
uint8_t v___x_343_; lean_object* v___x_344_;
v___x_343_ = 0;
v___x_344_ = lp_limen_Limen_Pile_collapse(v___x_343_, v_taken_340_, v_a_342_);
if (lean_obj_tag(v___x_344_) == 0)
{
lean_object* v_a_345_; lean_object* v_a_346_; lean_object* v_a_347_; lean_object* v_x_348_; lean_object* v___y_350_;
v_a_345_ = lean_ctor_get(v___x_344_, 0);
lean_inc(v_a_345_);
v_a_346_ = lean_ctor_get(v___x_344_, 1);
lean_inc(v_a_346_);
lean_dec_ref_known(v___x_344_, 2);
v_a_347_ = lean_ctor_get(v_s_339_, 0);
lean_inc(v_a_347_);
v_x_348_ = lean_ctor_get(v_s_339_, 1);
lean_inc(v_x_348_);
lean_dec_ref(v_s_339_);
if (lean_obj_tag(v_operand_338_) == 0)
{
uint32_t v_value_384_; lean_object* v___x_386_; uint8_t v_isShared_387_; uint8_t v_isSharedCheck_391_;
lean_dec(v_x_348_);
v_value_384_ = lean_ctor_get_uint32(v_operand_338_, 0);
v_isSharedCheck_391_ = !lean_is_exclusive(v_operand_338_);
if (v_isSharedCheck_391_ == 0)
{
v___x_386_ = v_operand_338_;
v_isShared_387_ = v_isSharedCheck_391_;
goto v_resetjp_385_;
}
else
{
lean_dec(v_operand_338_);
v___x_386_ = lean_box(0);
v_isShared_387_ = v_isSharedCheck_391_;
goto v_resetjp_385_;
}
v_resetjp_385_:
{
lean_object* v___x_389_;
if (v_isShared_387_ == 0)
{
v___x_389_ = v___x_386_;
goto v_reusejp_388_;
}
else
{
lean_object* v_reuseFailAlloc_390_;
v_reuseFailAlloc_390_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v_reuseFailAlloc_390_, 0, v_value_384_);
v___x_389_ = v_reuseFailAlloc_390_;
goto v_reusejp_388_;
}
v_reusejp_388_:
{
v___y_350_ = v___x_389_;
goto v___jp_349_;
}
}
}
else
{
v___y_350_ = v_x_348_;
goto v___jp_349_;
}
v___jp_349_:
{
lean_object* v___x_351_;
v___x_351_ = lp_limen_Limen_Bpf_Comparison_pile___redArg(v_comparison_337_, v_a_347_, v___y_350_, v_a_345_, v_rest_341_, v_a_346_);
if (lean_obj_tag(v___x_351_) == 0)
{
lean_object* v_a_352_;
v_a_352_ = lean_ctor_get(v___x_351_, 0);
lean_inc(v_a_352_);
if (lean_obj_tag(v_a_352_) == 1)
{
lean_object* v_a_353_; lean_object* v___x_355_; uint8_t v_isShared_356_; uint8_t v_isSharedCheck_361_;
v_a_353_ = lean_ctor_get(v___x_351_, 1);
v_isSharedCheck_361_ = !lean_is_exclusive(v___x_351_);
if (v_isSharedCheck_361_ == 0)
{
lean_object* v_unused_362_;
v_unused_362_ = lean_ctor_get(v___x_351_, 0);
lean_dec(v_unused_362_);
v___x_355_ = v___x_351_;
v_isShared_356_ = v_isSharedCheck_361_;
goto v_resetjp_354_;
}
else
{
lean_inc(v_a_353_);
lean_dec(v___x_351_);
v___x_355_ = lean_box(0);
v_isShared_356_ = v_isSharedCheck_361_;
goto v_resetjp_354_;
}
v_resetjp_354_:
{
lean_object* v_val_357_; lean_object* v___x_359_;
v_val_357_ = lean_ctor_get(v_a_352_, 0);
lean_inc(v_val_357_);
lean_dec_ref_known(v_a_352_, 1);
if (v_isShared_356_ == 0)
{
lean_ctor_set(v___x_355_, 0, v_val_357_);
v___x_359_ = v___x_355_;
goto v_reusejp_358_;
}
else
{
lean_object* v_reuseFailAlloc_360_;
v_reuseFailAlloc_360_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_360_, 0, v_val_357_);
lean_ctor_set(v_reuseFailAlloc_360_, 1, v_a_353_);
v___x_359_ = v_reuseFailAlloc_360_;
goto v_reusejp_358_;
}
v_reusejp_358_:
{
return v___x_359_;
}
}
}
else
{
lean_object* v_a_363_; lean_object* v___x_365_; uint8_t v_isShared_366_; uint8_t v_isSharedCheck_373_;
lean_dec(v_a_352_);
v_a_363_ = lean_ctor_get(v___x_351_, 1);
v_isSharedCheck_373_ = !lean_is_exclusive(v___x_351_);
if (v_isSharedCheck_373_ == 0)
{
lean_object* v_unused_374_;
v_unused_374_ = lean_ctor_get(v___x_351_, 0);
lean_dec(v_unused_374_);
v___x_365_ = v___x_351_;
v_isShared_366_ = v_isSharedCheck_373_;
goto v_resetjp_364_;
}
else
{
lean_inc(v_a_363_);
lean_dec(v___x_351_);
v___x_365_ = lean_box(0);
v_isShared_366_ = v_isSharedCheck_373_;
goto v_resetjp_364_;
}
v_resetjp_364_:
{
uint64_t v___x_367_; lean_object* v___x_368_; lean_object* v___x_369_; lean_object* v___x_371_;
v___x_367_ = 4294967296ULL;
v___x_368_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_368_, 0, v___x_367_);
v___x_369_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_369_, 0, v___x_368_);
if (v_isShared_366_ == 0)
{
lean_ctor_set(v___x_365_, 0, v___x_369_);
v___x_371_ = v___x_365_;
goto v_reusejp_370_;
}
else
{
lean_object* v_reuseFailAlloc_372_;
v_reuseFailAlloc_372_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_372_, 0, v___x_369_);
lean_ctor_set(v_reuseFailAlloc_372_, 1, v_a_363_);
v___x_371_ = v_reuseFailAlloc_372_;
goto v_reusejp_370_;
}
v_reusejp_370_:
{
return v___x_371_;
}
}
}
}
else
{
lean_object* v_a_375_; lean_object* v_a_376_; lean_object* v___x_378_; uint8_t v_isShared_379_; uint8_t v_isSharedCheck_383_;
v_a_375_ = lean_ctor_get(v___x_351_, 0);
v_a_376_ = lean_ctor_get(v___x_351_, 1);
v_isSharedCheck_383_ = !lean_is_exclusive(v___x_351_);
if (v_isSharedCheck_383_ == 0)
{
v___x_378_ = v___x_351_;
v_isShared_379_ = v_isSharedCheck_383_;
goto v_resetjp_377_;
}
else
{
lean_inc(v_a_376_);
lean_inc(v_a_375_);
lean_dec(v___x_351_);
v___x_378_ = lean_box(0);
v_isShared_379_ = v_isSharedCheck_383_;
goto v_resetjp_377_;
}
v_resetjp_377_:
{
lean_object* v___x_381_;
if (v_isShared_379_ == 0)
{
v___x_381_ = v___x_378_;
goto v_reusejp_380_;
}
else
{
lean_object* v_reuseFailAlloc_382_;
v_reuseFailAlloc_382_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_382_, 0, v_a_375_);
lean_ctor_set(v_reuseFailAlloc_382_, 1, v_a_376_);
v___x_381_ = v_reuseFailAlloc_382_;
goto v_reusejp_380_;
}
v_reusejp_380_:
{
return v___x_381_;
}
}
}
}
}
else
{
lean_object* v_a_392_; lean_object* v_a_393_; lean_object* v___x_395_; uint8_t v_isShared_396_; uint8_t v_isSharedCheck_400_;
lean_dec_ref(v_rest_341_);
lean_dec_ref(v_s_339_);
lean_dec(v_operand_338_);
v_a_392_ = lean_ctor_get(v___x_344_, 0);
v_a_393_ = lean_ctor_get(v___x_344_, 1);
v_isSharedCheck_400_ = !lean_is_exclusive(v___x_344_);
if (v_isSharedCheck_400_ == 0)
{
v___x_395_ = v___x_344_;
v_isShared_396_ = v_isSharedCheck_400_;
goto v_resetjp_394_;
}
else
{
lean_inc(v_a_393_);
lean_inc(v_a_392_);
lean_dec(v___x_344_);
v___x_395_ = lean_box(0);
v_isShared_396_ = v_isSharedCheck_400_;
goto v_resetjp_394_;
}
v_resetjp_394_:
{
lean_object* v___x_398_;
if (v_isShared_396_ == 0)
{
v___x_398_ = v___x_395_;
goto v_reusejp_397_;
}
else
{
lean_object* v_reuseFailAlloc_399_;
v_reuseFailAlloc_399_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_399_, 0, v_a_392_);
lean_ctor_set(v_reuseFailAlloc_399_, 1, v_a_393_);
v___x_398_ = v_reuseFailAlloc_399_;
goto v_reusejp_397_;
}
v_reusejp_397_:
{
return v___x_398_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(uint32_t v___y_438_, lean_object* v_x_439_){
_start:
{
if (lean_obj_tag(v_x_439_) == 0)
{
return v_x_439_;
}
else
{
lean_object* v_head_440_; lean_object* v_tail_441_; lean_object* v___x_443_; uint8_t v_isShared_444_; uint8_t v_isSharedCheck_458_;
v_head_440_ = lean_ctor_get(v_x_439_, 0);
v_tail_441_ = lean_ctor_get(v_x_439_, 1);
v_isSharedCheck_458_ = !lean_is_exclusive(v_x_439_);
if (v_isSharedCheck_458_ == 0)
{
v___x_443_ = v_x_439_;
v_isShared_444_ = v_isSharedCheck_458_;
goto v_resetjp_442_;
}
else
{
lean_inc(v_tail_441_);
lean_inc(v_head_440_);
lean_dec(v_x_439_);
v___x_443_ = lean_box(0);
v_isShared_444_ = v_isSharedCheck_458_;
goto v_resetjp_442_;
}
v_resetjp_442_:
{
uint32_t v_number_445_; lean_object* v___x_446_; uint32_t v___x_447_; uint32_t v___x_448_; uint32_t v___x_449_; uint32_t v___x_450_; uint32_t v___x_451_; uint8_t v___x_452_;
v_number_445_ = lean_ctor_get_uint32(v_head_440_, sizeof(void*)*1);
v___x_446_ = lean_uint32_to_nat(v_number_445_);
v___x_447_ = lean_uint32_of_nat(v___x_446_);
lean_dec(v___x_446_);
v___x_448_ = lean_uint32_shift_right(v___y_438_, v___x_447_);
v___x_449_ = 1;
v___x_450_ = lean_uint32_land(v___x_448_, v___x_449_);
v___x_451_ = 0;
v___x_452_ = lean_uint32_dec_eq(v___x_450_, v___x_451_);
if (v___x_452_ == 0)
{
lean_object* v___x_453_; lean_object* v___x_455_;
v___x_453_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(v___y_438_, v_tail_441_);
if (v_isShared_444_ == 0)
{
lean_ctor_set(v___x_443_, 1, v___x_453_);
v___x_455_ = v___x_443_;
goto v_reusejp_454_;
}
else
{
lean_object* v_reuseFailAlloc_456_;
v_reuseFailAlloc_456_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_456_, 0, v_head_440_);
lean_ctor_set(v_reuseFailAlloc_456_, 1, v___x_453_);
v___x_455_ = v_reuseFailAlloc_456_;
goto v_reusejp_454_;
}
v_reusejp_454_:
{
return v___x_455_;
}
}
else
{
lean_del_object(v___x_443_);
lean_dec(v_head_440_);
v_x_439_ = v_tail_441_;
goto _start;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_explore(lean_object* v_program_463_, lean_object* v_verdicts_464_, lean_object* v_live_465_, lean_object* v_depth_466_, lean_object* v_pc_467_, lean_object* v_s_468_, lean_object* v_a_469_, lean_object* v_a_470_){
_start:
{
lean_object* v_pile_472_; lean_object* v___y_473_; lean_object* v___y_474_; lean_object* v___y_478_; lean_object* v___y_479_; lean_object* v___y_480_; lean_object* v___y_481_; lean_object* v___y_482_; lean_object* v_snd_488_; lean_object* v_a_489_; lean_object* v_value_496_; lean_object* v_snd_497_; lean_object* v_a_498_; lean_object* v_zero_520_; uint8_t v_isZero_521_;
v_zero_520_ = lean_unsigned_to_nat(0u);
v_isZero_521_ = lean_nat_dec_eq(v_depth_466_, v_zero_520_);
if (v_isZero_521_ == 0)
{
lean_object* v_nodes_522_; lean_object* v_results_523_; lean_object* v_order_524_; lean_object* v_depth_525_; uint32_t v_count_526_; uint32_t v_misses_527_; uint32_t v_fuel_528_; uint32_t v___x_529_; uint8_t v___x_530_;
v_nodes_522_ = lean_ctor_get(v_a_470_, 0);
v_results_523_ = lean_ctor_get(v_a_470_, 1);
v_order_524_ = lean_ctor_get(v_a_470_, 2);
v_depth_525_ = lean_ctor_get(v_a_470_, 3);
v_count_526_ = lean_ctor_get_uint32(v_a_470_, sizeof(void*)*4);
v_misses_527_ = lean_ctor_get_uint32(v_a_470_, sizeof(void*)*4 + 4);
v_fuel_528_ = lean_ctor_get_uint32(v_a_470_, sizeof(void*)*4 + 8);
v___x_529_ = 1;
v___x_530_ = lean_uint32_dec_lt(v_fuel_528_, v___x_529_);
if (v___x_530_ == 0)
{
lean_object* v___x_532_; uint8_t v_isShared_533_; uint8_t v_isSharedCheck_809_;
lean_inc(v_depth_525_);
lean_inc_ref(v_order_524_);
lean_inc_ref(v_results_523_);
lean_inc_ref(v_nodes_522_);
v_isSharedCheck_809_ = !lean_is_exclusive(v_a_470_);
if (v_isSharedCheck_809_ == 0)
{
lean_object* v_unused_810_; lean_object* v_unused_811_; lean_object* v_unused_812_; lean_object* v_unused_813_;
v_unused_810_ = lean_ctor_get(v_a_470_, 3);
lean_dec(v_unused_810_);
v_unused_811_ = lean_ctor_get(v_a_470_, 2);
lean_dec(v_unused_811_);
v_unused_812_ = lean_ctor_get(v_a_470_, 1);
lean_dec(v_unused_812_);
v_unused_813_ = lean_ctor_get(v_a_470_, 0);
lean_dec(v_unused_813_);
v___x_532_ = v_a_470_;
v_isShared_533_ = v_isSharedCheck_809_;
goto v_resetjp_531_;
}
else
{
lean_dec(v_a_470_);
v___x_532_ = lean_box(0);
v_isShared_533_ = v_isSharedCheck_809_;
goto v_resetjp_531_;
}
v_resetjp_531_:
{
uint32_t v___x_534_; lean_object* v___x_536_;
v___x_534_ = lean_uint32_sub(v_fuel_528_, v___x_529_);
lean_inc(v_depth_525_);
lean_inc_ref(v_order_524_);
lean_inc_ref(v_results_523_);
lean_inc_ref(v_nodes_522_);
if (v_isShared_533_ == 0)
{
v___x_536_ = v___x_532_;
goto v_reusejp_535_;
}
else
{
lean_object* v_reuseFailAlloc_808_;
v_reuseFailAlloc_808_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_808_, 0, v_nodes_522_);
lean_ctor_set(v_reuseFailAlloc_808_, 1, v_results_523_);
lean_ctor_set(v_reuseFailAlloc_808_, 2, v_order_524_);
lean_ctor_set(v_reuseFailAlloc_808_, 3, v_depth_525_);
lean_ctor_set_uint32(v_reuseFailAlloc_808_, sizeof(void*)*4, v_count_526_);
lean_ctor_set_uint32(v_reuseFailAlloc_808_, sizeof(void*)*4 + 4, v_misses_527_);
v___x_536_ = v_reuseFailAlloc_808_;
goto v_reusejp_535_;
}
v_reusejp_535_:
{
lean_object* v___x_537_; uint8_t v___x_538_;
lean_ctor_set_uint32(v___x_536_, sizeof(void*)*4 + 8, v___x_534_);
v___x_537_ = lean_array_get_size(v_program_463_);
v___x_538_ = lean_nat_dec_lt(v_pc_467_, v___x_537_);
if (v___x_538_ == 0)
{
uint64_t v___x_539_; lean_object* v___x_540_; lean_object* v___x_541_; lean_object* v___x_542_; lean_object* v___x_543_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v___x_539_ = 4294967296ULL;
v___x_540_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_540_, 0, v___x_539_);
v___x_541_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_541_, 0, v___x_540_);
v___x_542_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_542_, 0, v___x_541_);
lean_ctor_set(v___x_542_, 1, v_a_469_);
v___x_543_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_543_, 0, v___x_542_);
lean_ctor_set(v___x_543_, 1, v___x_536_);
return v___x_543_;
}
else
{
lean_object* v_one_544_; lean_object* v_n_545_; lean_object* v_skip_547_; lean_object* v_state_548_; lean_object* v_snd_549_; lean_object* v_a_550_; lean_object* v_fst_573_; lean_object* v_snd_574_; lean_object* v_a_575_; lean_object* v___x_579_;
v_one_544_ = lean_unsigned_to_nat(1u);
v_n_545_ = lean_nat_sub(v_depth_466_, v_one_544_);
v___x_579_ = lean_array_fget_borrowed(v_program_463_, v_pc_467_);
if (lean_obj_tag(v___x_579_) == 12)
{
uint8_t v_comparison_580_; lean_object* v_operand_581_; uint8_t v_ifTrue_582_; uint8_t v_ifFalse_583_; lean_object* v___y_585_; lean_object* v___y_586_; lean_object* v___y_587_; lean_object* v___y_634_; lean_object* v___y_635_; uint32_t v___y_636_; lean_object* v___y_637_; uint32_t v___y_645_; lean_object* v___x_655_; uint8_t v___x_656_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_comparison_580_ = lean_ctor_get_uint8(v___x_579_, sizeof(void*)*1);
v_operand_581_ = lean_ctor_get(v___x_579_, 0);
v_ifTrue_582_ = lean_ctor_get_uint8(v___x_579_, sizeof(void*)*1 + 1);
v_ifFalse_583_ = lean_ctor_get_uint8(v___x_579_, sizeof(void*)*1 + 2);
v___x_655_ = lean_array_get_size(v_live_465_);
v___x_656_ = lean_nat_dec_lt(v_pc_467_, v___x_655_);
if (v___x_656_ == 0)
{
uint32_t v___x_657_;
v___x_657_ = 0;
v___y_645_ = v___x_657_;
goto v___jp_644_;
}
else
{
lean_object* v___x_658_; uint32_t v___x_659_;
v___x_658_ = lean_array_fget_borrowed(v_live_465_, v_pc_467_);
v___x_659_ = lean_unbox_uint32(v___x_658_);
v___y_645_ = v___x_659_;
goto v___jp_644_;
}
v___jp_584_:
{
lean_object* v___x_588_;
v___x_588_ = lp_limen_Limen_Bpf_revisit___redArg(v_pc_467_, v___y_586_, v___y_587_, v___x_536_);
if (lean_obj_tag(v___x_588_) == 0)
{
lean_object* v_a_589_;
v_a_589_ = lean_ctor_get(v___x_588_, 0);
lean_inc(v_a_589_);
if (lean_obj_tag(v_a_589_) == 0)
{
lean_object* v_a_590_; lean_object* v___x_591_; lean_object* v___x_592_; lean_object* v___x_593_; lean_object* v___x_594_;
v_a_590_ = lean_ctor_get(v___x_588_, 1);
lean_inc(v_a_590_);
lean_dec_ref_known(v___x_588_, 2);
v___x_591_ = lean_nat_add(v_pc_467_, v_one_544_);
v___x_592_ = lean_uint8_to_nat(v_ifTrue_582_);
v___x_593_ = lean_nat_add(v___x_591_, v___x_592_);
lean_inc_ref(v___y_586_);
lean_inc(v_verdicts_464_);
v___x_594_ = lp_limen_Limen_Bpf_explore(v_program_463_, v_verdicts_464_, v_live_465_, v_n_545_, v___x_593_, v___y_586_, v_a_469_, v_a_590_);
if (lean_obj_tag(v___x_594_) == 0)
{
lean_object* v_a_595_; lean_object* v_a_596_; lean_object* v_fst_597_; lean_object* v_snd_598_; lean_object* v___x_599_; lean_object* v___x_600_; lean_object* v___x_601_;
v_a_595_ = lean_ctor_get(v___x_594_, 0);
lean_inc(v_a_595_);
v_a_596_ = lean_ctor_get(v___x_594_, 1);
lean_inc(v_a_596_);
lean_dec_ref_known(v___x_594_, 2);
v_fst_597_ = lean_ctor_get(v_a_595_, 0);
lean_inc(v_fst_597_);
v_snd_598_ = lean_ctor_get(v_a_595_, 1);
lean_inc(v_snd_598_);
lean_dec(v_a_595_);
v___x_599_ = lean_uint8_to_nat(v_ifFalse_583_);
v___x_600_ = lean_nat_add(v___x_591_, v___x_599_);
lean_dec(v___x_591_);
lean_inc_ref(v___y_586_);
v___x_601_ = lp_limen_Limen_Bpf_explore(v_program_463_, v_verdicts_464_, v_live_465_, v_n_545_, v___x_600_, v___y_586_, v_snd_598_, v_a_596_);
lean_dec(v_n_545_);
if (lean_obj_tag(v___x_601_) == 0)
{
lean_object* v_a_602_; lean_object* v_a_603_; lean_object* v_fst_604_; lean_object* v_snd_605_; lean_object* v___x_606_;
v_a_602_ = lean_ctor_get(v___x_601_, 0);
lean_inc(v_a_602_);
v_a_603_ = lean_ctor_get(v___x_601_, 1);
lean_inc(v_a_603_);
lean_dec_ref_known(v___x_601_, 2);
v_fst_604_ = lean_ctor_get(v_a_602_, 0);
lean_inc(v_fst_604_);
v_snd_605_ = lean_ctor_get(v_a_602_, 1);
lean_inc(v_snd_605_);
lean_dec(v_a_602_);
lean_inc_ref(v___y_586_);
lean_inc(v_operand_581_);
v___x_606_ = lp_limen_Limen_Bpf_fork___redArg(v_comparison_580_, v_operand_581_, v___y_586_, v_fst_597_, v_fst_604_, v_a_603_);
if (lean_obj_tag(v___x_606_) == 0)
{
lean_object* v_a_607_; lean_object* v_a_608_; lean_object* v___x_609_; lean_object* v___x_610_; uint8_t v___x_611_;
v_a_607_ = lean_ctor_get(v___x_606_, 0);
lean_inc_n(v_a_607_, 2);
v_a_608_ = lean_ctor_get(v___x_606_, 1);
lean_inc(v_a_608_);
lean_dec_ref_known(v___x_606_, 2);
lean_inc(v_pc_467_);
v___x_609_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v___x_609_, 0, v_pc_467_);
lean_ctor_set(v___x_609_, 1, v___y_586_);
lean_ctor_set(v___x_609_, 2, v_a_607_);
v___x_610_ = lean_array_get_size(v_snd_605_);
v___x_611_ = lean_nat_dec_lt(v_pc_467_, v___x_610_);
if (v___x_611_ == 0)
{
v___y_478_ = v_a_608_;
v___y_479_ = v_a_607_;
v___y_480_ = v___x_609_;
v___y_481_ = v_snd_605_;
v___y_482_ = v___y_585_;
goto v___jp_477_;
}
else
{
lean_object* v___x_612_;
lean_dec(v___y_585_);
v___x_612_ = lean_array_fget(v_snd_605_, v_pc_467_);
v___y_478_ = v_a_608_;
v___y_479_ = v_a_607_;
v___y_480_ = v___x_609_;
v___y_481_ = v_snd_605_;
v___y_482_ = v___x_612_;
goto v___jp_477_;
}
}
else
{
lean_object* v_a_613_; lean_object* v_a_614_; lean_object* v___x_616_; uint8_t v_isShared_617_; uint8_t v_isSharedCheck_621_;
lean_dec(v_snd_605_);
lean_dec_ref(v___y_586_);
lean_dec(v___y_585_);
lean_dec(v_pc_467_);
v_a_613_ = lean_ctor_get(v___x_606_, 0);
v_a_614_ = lean_ctor_get(v___x_606_, 1);
v_isSharedCheck_621_ = !lean_is_exclusive(v___x_606_);
if (v_isSharedCheck_621_ == 0)
{
v___x_616_ = v___x_606_;
v_isShared_617_ = v_isSharedCheck_621_;
goto v_resetjp_615_;
}
else
{
lean_inc(v_a_614_);
lean_inc(v_a_613_);
lean_dec(v___x_606_);
v___x_616_ = lean_box(0);
v_isShared_617_ = v_isSharedCheck_621_;
goto v_resetjp_615_;
}
v_resetjp_615_:
{
lean_object* v___x_619_;
if (v_isShared_617_ == 0)
{
v___x_619_ = v___x_616_;
goto v_reusejp_618_;
}
else
{
lean_object* v_reuseFailAlloc_620_;
v_reuseFailAlloc_620_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_620_, 0, v_a_613_);
lean_ctor_set(v_reuseFailAlloc_620_, 1, v_a_614_);
v___x_619_ = v_reuseFailAlloc_620_;
goto v_reusejp_618_;
}
v_reusejp_618_:
{
return v___x_619_;
}
}
}
}
else
{
lean_dec(v_fst_597_);
lean_dec_ref(v___y_586_);
lean_dec(v___y_585_);
lean_dec(v_pc_467_);
return v___x_601_;
}
}
else
{
lean_dec(v___x_591_);
lean_dec_ref(v___y_586_);
lean_dec(v___y_585_);
lean_dec(v_n_545_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
return v___x_594_;
}
}
else
{
lean_object* v_a_622_; lean_object* v_val_623_;
lean_dec_ref(v___y_586_);
lean_dec(v___y_585_);
lean_dec(v_n_545_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_a_622_ = lean_ctor_get(v___x_588_, 1);
lean_inc(v_a_622_);
lean_dec_ref_known(v___x_588_, 2);
v_val_623_ = lean_ctor_get(v_a_589_, 0);
lean_inc(v_val_623_);
lean_dec_ref_known(v_a_589_, 1);
v_pile_472_ = v_val_623_;
v___y_473_ = v_a_469_;
v___y_474_ = v_a_622_;
goto v___jp_471_;
}
}
else
{
lean_object* v_a_624_; lean_object* v_a_625_; lean_object* v___x_627_; uint8_t v_isShared_628_; uint8_t v_isSharedCheck_632_;
lean_dec_ref(v___y_586_);
lean_dec(v___y_585_);
lean_dec(v_n_545_);
lean_dec_ref(v_a_469_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_a_624_ = lean_ctor_get(v___x_588_, 0);
v_a_625_ = lean_ctor_get(v___x_588_, 1);
v_isSharedCheck_632_ = !lean_is_exclusive(v___x_588_);
if (v_isSharedCheck_632_ == 0)
{
v___x_627_ = v___x_588_;
v_isShared_628_ = v_isSharedCheck_632_;
goto v_resetjp_626_;
}
else
{
lean_inc(v_a_625_);
lean_inc(v_a_624_);
lean_dec(v___x_588_);
v___x_627_ = lean_box(0);
v_isShared_628_ = v_isSharedCheck_632_;
goto v_resetjp_626_;
}
v_resetjp_626_:
{
lean_object* v___x_630_;
if (v_isShared_628_ == 0)
{
v___x_630_ = v___x_627_;
goto v_reusejp_629_;
}
else
{
lean_object* v_reuseFailAlloc_631_;
v_reuseFailAlloc_631_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_631_, 0, v_a_624_);
lean_ctor_set(v_reuseFailAlloc_631_, 1, v_a_625_);
v___x_630_ = v_reuseFailAlloc_631_;
goto v_reusejp_629_;
}
v_reusejp_629_:
{
return v___x_630_;
}
}
}
}
v___jp_633_:
{
lean_object* v___x_638_; lean_object* v___x_639_; lean_object* v___x_640_; lean_object* v___x_641_; uint8_t v___x_642_;
v___x_638_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(v___y_636_, v___y_635_);
v___x_639_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v___x_639_, 0, v___y_634_);
lean_ctor_set(v___x_639_, 1, v___y_637_);
lean_ctor_set(v___x_639_, 2, v___x_638_);
v___x_640_ = lean_box(0);
v___x_641_ = lean_array_get_size(v_a_469_);
v___x_642_ = lean_nat_dec_lt(v_pc_467_, v___x_641_);
if (v___x_642_ == 0)
{
v___y_585_ = v___x_640_;
v___y_586_ = v___x_639_;
v___y_587_ = v___x_640_;
goto v___jp_584_;
}
else
{
lean_object* v___x_643_;
v___x_643_ = lean_array_fget_borrowed(v_a_469_, v_pc_467_);
lean_inc(v___x_643_);
v___y_585_ = v___x_640_;
v___y_586_ = v___x_639_;
v___y_587_ = v___x_643_;
goto v___jp_584_;
}
}
v___jp_644_:
{
lean_object* v_a_646_; lean_object* v_x_647_; lean_object* v_scratch_648_; uint32_t v___x_649_; uint32_t v___x_650_; uint32_t v___x_651_; uint32_t v___x_652_; uint8_t v___x_653_;
v_a_646_ = lean_ctor_get(v_s_468_, 0);
lean_inc(v_a_646_);
v_x_647_ = lean_ctor_get(v_s_468_, 1);
lean_inc(v_x_647_);
v_scratch_648_ = lean_ctor_get(v_s_468_, 2);
lean_inc(v_scratch_648_);
lean_dec_ref(v_s_468_);
v___x_649_ = 16;
v___x_650_ = lean_uint32_shift_right(v___y_645_, v___x_649_);
v___x_651_ = lean_uint32_land(v___x_650_, v___x_529_);
v___x_652_ = 0;
v___x_653_ = lean_uint32_dec_eq(v___x_651_, v___x_652_);
if (v___x_653_ == 0)
{
v___y_634_ = v_a_646_;
v___y_635_ = v_scratch_648_;
v___y_636_ = v___y_645_;
v___y_637_ = v_x_647_;
goto v___jp_633_;
}
else
{
lean_object* v___x_654_;
lean_dec(v_x_647_);
v___x_654_ = lean_box(3);
v___y_634_ = v_a_646_;
v___y_635_ = v_scratch_648_;
v___y_636_ = v___y_645_;
v___y_637_ = v___x_654_;
goto v___jp_633_;
}
}
}
else
{
switch(lean_obj_tag(v___x_579_))
{
case 0:
{
uint8_t v_size_660_; uint32_t v_offset_661_; uint32_t v___x_662_; uint8_t v___x_663_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_size_660_ = lean_ctor_get_uint8(v___x_579_, 4);
v_offset_661_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_662_ = 4294963200;
v___x_663_ = lean_uint32_dec_lt(v_offset_661_, v___x_662_);
if (v___x_663_ == 0)
{
lean_dec(v_n_545_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_a_469_;
v_a_489_ = v___x_536_;
goto v___jp_487_;
}
else
{
uint8_t v___x_664_; uint8_t v___x_665_;
v___x_664_ = 0;
v___x_665_ = lp_limen_Limen_Bpf_instDecidableEqSize(v_size_660_, v___x_664_);
if (v___x_665_ == 0)
{
lean_dec(v_n_545_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_a_469_;
v_a_489_ = v___x_536_;
goto v___jp_487_;
}
else
{
uint32_t v___x_666_; uint8_t v___x_667_;
v___x_666_ = 64;
v___x_667_ = lean_uint32_dec_lt(v_offset_661_, v___x_666_);
if (v___x_667_ == 0)
{
lean_dec(v_n_545_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_a_469_;
v_a_489_ = v___x_536_;
goto v___jp_487_;
}
else
{
uint32_t v___x_668_; uint32_t v___x_669_; uint32_t v___x_670_; uint8_t v___x_671_;
v___x_668_ = 4;
v___x_669_ = lean_uint32_mod(v_offset_661_, v___x_668_);
v___x_670_ = 0;
v___x_671_ = lean_uint32_dec_eq(v___x_669_, v___x_670_);
if (v___x_671_ == 0)
{
lean_dec(v_n_545_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_a_469_;
v_a_489_ = v___x_536_;
goto v___jp_487_;
}
else
{
lean_object* v_x_672_; lean_object* v_scratch_673_; lean_object* v___x_675_; uint8_t v_isShared_676_; uint8_t v_isSharedCheck_684_;
v_x_672_ = lean_ctor_get(v_s_468_, 1);
v_scratch_673_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_684_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_684_ == 0)
{
lean_object* v_unused_685_;
v_unused_685_ = lean_ctor_get(v_s_468_, 0);
lean_dec(v_unused_685_);
v___x_675_ = v_s_468_;
v_isShared_676_ = v_isSharedCheck_684_;
goto v_resetjp_674_;
}
else
{
lean_inc(v_scratch_673_);
lean_inc(v_x_672_);
lean_dec(v_s_468_);
v___x_675_ = lean_box(0);
v_isShared_676_ = v_isSharedCheck_684_;
goto v_resetjp_674_;
}
v_resetjp_674_:
{
uint32_t v___x_677_; uint32_t v___x_678_; uint32_t v___x_679_; lean_object* v___x_680_; lean_object* v___x_682_;
v___x_677_ = 2;
v___x_678_ = lean_uint32_shift_right(v_offset_661_, v___x_677_);
v___x_679_ = lean_uint32_neg(v___x_529_);
v___x_680_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint32(v___x_680_, 0, v___x_678_);
lean_ctor_set_uint32(v___x_680_, 4, v___x_679_);
if (v_isShared_676_ == 0)
{
lean_ctor_set(v___x_675_, 0, v___x_680_);
v___x_682_ = v___x_675_;
goto v_reusejp_681_;
}
else
{
lean_object* v_reuseFailAlloc_683_;
v_reuseFailAlloc_683_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_683_, 0, v___x_680_);
lean_ctor_set(v_reuseFailAlloc_683_, 1, v_x_672_);
lean_ctor_set(v_reuseFailAlloc_683_, 2, v_scratch_673_);
v___x_682_ = v_reuseFailAlloc_683_;
goto v_reusejp_681_;
}
v_reusejp_681_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_682_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
}
}
}
}
case 3:
{
uint8_t v_to_686_; uint32_t v_value_687_; lean_object* v___x_688_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_to_686_ = lean_ctor_get_uint8(v___x_579_, 4);
v_value_687_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_688_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_688_, 0, v_value_687_);
if (v_to_686_ == 0)
{
lean_object* v_x_689_; lean_object* v_scratch_690_; lean_object* v___x_692_; uint8_t v_isShared_693_; uint8_t v_isSharedCheck_697_;
v_x_689_ = lean_ctor_get(v_s_468_, 1);
v_scratch_690_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_697_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_697_ == 0)
{
lean_object* v_unused_698_;
v_unused_698_ = lean_ctor_get(v_s_468_, 0);
lean_dec(v_unused_698_);
v___x_692_ = v_s_468_;
v_isShared_693_ = v_isSharedCheck_697_;
goto v_resetjp_691_;
}
else
{
lean_inc(v_scratch_690_);
lean_inc(v_x_689_);
lean_dec(v_s_468_);
v___x_692_ = lean_box(0);
v_isShared_693_ = v_isSharedCheck_697_;
goto v_resetjp_691_;
}
v_resetjp_691_:
{
lean_object* v___x_695_;
if (v_isShared_693_ == 0)
{
lean_ctor_set(v___x_692_, 0, v___x_688_);
v___x_695_ = v___x_692_;
goto v_reusejp_694_;
}
else
{
lean_object* v_reuseFailAlloc_696_;
v_reuseFailAlloc_696_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_696_, 0, v___x_688_);
lean_ctor_set(v_reuseFailAlloc_696_, 1, v_x_689_);
lean_ctor_set(v_reuseFailAlloc_696_, 2, v_scratch_690_);
v___x_695_ = v_reuseFailAlloc_696_;
goto v_reusejp_694_;
}
v_reusejp_694_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_695_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
else
{
lean_object* v_a_699_; lean_object* v_scratch_700_; lean_object* v___x_702_; uint8_t v_isShared_703_; uint8_t v_isSharedCheck_707_;
v_a_699_ = lean_ctor_get(v_s_468_, 0);
v_scratch_700_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_707_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_707_ == 0)
{
lean_object* v_unused_708_;
v_unused_708_ = lean_ctor_get(v_s_468_, 1);
lean_dec(v_unused_708_);
v___x_702_ = v_s_468_;
v_isShared_703_ = v_isSharedCheck_707_;
goto v_resetjp_701_;
}
else
{
lean_inc(v_scratch_700_);
lean_inc(v_a_699_);
lean_dec(v_s_468_);
v___x_702_ = lean_box(0);
v_isShared_703_ = v_isSharedCheck_707_;
goto v_resetjp_701_;
}
v_resetjp_701_:
{
lean_object* v___x_705_;
if (v_isShared_703_ == 0)
{
lean_ctor_set(v___x_702_, 1, v___x_688_);
v___x_705_ = v___x_702_;
goto v_reusejp_704_;
}
else
{
lean_object* v_reuseFailAlloc_706_;
v_reuseFailAlloc_706_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_706_, 0, v_a_699_);
lean_ctor_set(v_reuseFailAlloc_706_, 1, v___x_688_);
lean_ctor_set(v_reuseFailAlloc_706_, 2, v_scratch_700_);
v___x_705_ = v_reuseFailAlloc_706_;
goto v_reusejp_704_;
}
v_reusejp_704_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_705_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
}
case 4:
{
uint8_t v_to_709_; uint32_t v___x_710_; lean_object* v___x_711_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_to_709_ = lean_ctor_get_uint8(v___x_579_, 0);
v___x_710_ = 64;
v___x_711_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_711_, 0, v___x_710_);
if (v_to_709_ == 0)
{
lean_object* v_x_712_; lean_object* v_scratch_713_; lean_object* v___x_715_; uint8_t v_isShared_716_; uint8_t v_isSharedCheck_720_;
v_x_712_ = lean_ctor_get(v_s_468_, 1);
v_scratch_713_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_720_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_720_ == 0)
{
lean_object* v_unused_721_;
v_unused_721_ = lean_ctor_get(v_s_468_, 0);
lean_dec(v_unused_721_);
v___x_715_ = v_s_468_;
v_isShared_716_ = v_isSharedCheck_720_;
goto v_resetjp_714_;
}
else
{
lean_inc(v_scratch_713_);
lean_inc(v_x_712_);
lean_dec(v_s_468_);
v___x_715_ = lean_box(0);
v_isShared_716_ = v_isSharedCheck_720_;
goto v_resetjp_714_;
}
v_resetjp_714_:
{
lean_object* v___x_718_;
if (v_isShared_716_ == 0)
{
lean_ctor_set(v___x_715_, 0, v___x_711_);
v___x_718_ = v___x_715_;
goto v_reusejp_717_;
}
else
{
lean_object* v_reuseFailAlloc_719_;
v_reuseFailAlloc_719_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_719_, 0, v___x_711_);
lean_ctor_set(v_reuseFailAlloc_719_, 1, v_x_712_);
lean_ctor_set(v_reuseFailAlloc_719_, 2, v_scratch_713_);
v___x_718_ = v_reuseFailAlloc_719_;
goto v_reusejp_717_;
}
v_reusejp_717_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_718_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
else
{
lean_object* v_a_722_; lean_object* v_scratch_723_; lean_object* v___x_725_; uint8_t v_isShared_726_; uint8_t v_isSharedCheck_730_;
v_a_722_ = lean_ctor_get(v_s_468_, 0);
v_scratch_723_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_730_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_730_ == 0)
{
lean_object* v_unused_731_;
v_unused_731_ = lean_ctor_get(v_s_468_, 1);
lean_dec(v_unused_731_);
v___x_725_ = v_s_468_;
v_isShared_726_ = v_isSharedCheck_730_;
goto v_resetjp_724_;
}
else
{
lean_inc(v_scratch_723_);
lean_inc(v_a_722_);
lean_dec(v_s_468_);
v___x_725_ = lean_box(0);
v_isShared_726_ = v_isSharedCheck_730_;
goto v_resetjp_724_;
}
v_resetjp_724_:
{
lean_object* v___x_728_;
if (v_isShared_726_ == 0)
{
lean_ctor_set(v___x_725_, 1, v___x_711_);
v___x_728_ = v___x_725_;
goto v_reusejp_727_;
}
else
{
lean_object* v_reuseFailAlloc_729_;
v_reuseFailAlloc_729_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_729_, 0, v_a_722_);
lean_ctor_set(v_reuseFailAlloc_729_, 1, v___x_711_);
lean_ctor_set(v_reuseFailAlloc_729_, 2, v_scratch_723_);
v___x_728_ = v_reuseFailAlloc_729_;
goto v_reusejp_727_;
}
v_reusejp_727_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_728_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
}
case 5:
{
uint8_t v_to_732_; uint32_t v_slot_733_; lean_object* v___x_734_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_to_732_ = lean_ctor_get_uint8(v___x_579_, 4);
v_slot_733_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_734_ = lp_limen_Limen_Bpf_Symbolic_fetch(v_s_468_, v_to_732_, v_slot_733_);
v_fst_573_ = v___x_734_;
v_snd_574_ = v_a_469_;
v_a_575_ = v___x_536_;
goto v___jp_572_;
}
case 6:
{
uint8_t v_source_735_; uint32_t v_slot_736_; uint32_t v___x_737_; uint8_t v___x_738_;
v_source_735_ = lean_ctor_get_uint8(v___x_579_, 4);
v_slot_736_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_737_ = 16;
v___x_738_ = lean_uint32_dec_lt(v___x_534_, v___x_737_);
if (v___x_738_ == 0)
{
uint32_t v___x_739_; lean_object* v___x_740_; lean_object* v___x_741_;
lean_dec_ref(v___x_536_);
v___x_739_ = lean_uint32_sub(v___x_534_, v___x_737_);
v___x_740_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v___x_740_, 0, v_nodes_522_);
lean_ctor_set(v___x_740_, 1, v_results_523_);
lean_ctor_set(v___x_740_, 2, v_order_524_);
lean_ctor_set(v___x_740_, 3, v_depth_525_);
lean_ctor_set_uint32(v___x_740_, sizeof(void*)*4, v_count_526_);
lean_ctor_set_uint32(v___x_740_, sizeof(void*)*4 + 4, v_misses_527_);
lean_ctor_set_uint32(v___x_740_, sizeof(void*)*4 + 8, v___x_739_);
v___x_741_ = lp_limen_Limen_Bpf_Symbolic_store(v_s_468_, v_source_735_, v_slot_736_);
v_fst_573_ = v___x_741_;
v_snd_574_ = v_a_469_;
v_a_575_ = v___x_740_;
goto v___jp_572_;
}
else
{
lean_object* v___x_742_; lean_object* v___x_743_;
lean_dec(v_n_545_);
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
lean_dec_ref(v_a_469_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v___x_742_ = lean_box(0);
v___x_743_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_743_, 0, v___x_742_);
lean_ctor_set(v___x_743_, 1, v___x_536_);
return v___x_743_;
}
}
case 7:
{
uint8_t v_operation_744_; lean_object* v_operand_745_; lean_object* v___x_746_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_operation_744_ = lean_ctor_get_uint8(v___x_579_, sizeof(void*)*1);
v_operand_745_ = lean_ctor_get(v___x_579_, 0);
lean_inc(v_operand_745_);
v___x_746_ = lp_limen_Limen_Bpf_Symbolic_alu(v_s_468_, v_operation_744_, v_operand_745_, v___x_536_);
if (lean_obj_tag(v___x_746_) == 0)
{
lean_object* v_a_747_; lean_object* v_a_748_;
v_a_747_ = lean_ctor_get(v___x_746_, 0);
lean_inc(v_a_747_);
v_a_748_ = lean_ctor_get(v___x_746_, 1);
lean_inc(v_a_748_);
lean_dec_ref_known(v___x_746_, 2);
v_fst_573_ = v_a_747_;
v_snd_574_ = v_a_469_;
v_a_575_ = v_a_748_;
goto v___jp_572_;
}
else
{
lean_object* v_a_749_; lean_object* v_a_750_; lean_object* v___x_752_; uint8_t v_isShared_753_; uint8_t v_isSharedCheck_757_;
lean_dec(v_n_545_);
lean_dec_ref(v_a_469_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_a_749_ = lean_ctor_get(v___x_746_, 0);
v_a_750_ = lean_ctor_get(v___x_746_, 1);
v_isSharedCheck_757_ = !lean_is_exclusive(v___x_746_);
if (v_isSharedCheck_757_ == 0)
{
v___x_752_ = v___x_746_;
v_isShared_753_ = v_isSharedCheck_757_;
goto v_resetjp_751_;
}
else
{
lean_inc(v_a_750_);
lean_inc(v_a_749_);
lean_dec(v___x_746_);
v___x_752_ = lean_box(0);
v_isShared_753_ = v_isSharedCheck_757_;
goto v_resetjp_751_;
}
v_resetjp_751_:
{
lean_object* v___x_755_;
if (v_isShared_753_ == 0)
{
v___x_755_ = v___x_752_;
goto v_reusejp_754_;
}
else
{
lean_object* v_reuseFailAlloc_756_;
v_reuseFailAlloc_756_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_756_, 0, v_a_749_);
lean_ctor_set(v_reuseFailAlloc_756_, 1, v_a_750_);
v___x_755_ = v_reuseFailAlloc_756_;
goto v_reusejp_754_;
}
v_reusejp_754_:
{
return v___x_755_;
}
}
}
}
case 8:
{
lean_object* v_a_758_; lean_object* v_x_759_; lean_object* v_scratch_760_; lean_object* v___x_762_; uint8_t v_isShared_763_; uint8_t v_isSharedCheck_782_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_a_758_ = lean_ctor_get(v_s_468_, 0);
v_x_759_ = lean_ctor_get(v_s_468_, 1);
v_scratch_760_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_782_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_782_ == 0)
{
v___x_762_ = v_s_468_;
v_isShared_763_ = v_isSharedCheck_782_;
goto v_resetjp_761_;
}
else
{
lean_inc(v_scratch_760_);
lean_inc(v_x_759_);
lean_inc(v_a_758_);
lean_dec(v_s_468_);
v___x_762_ = lean_box(0);
v_isShared_763_ = v_isSharedCheck_782_;
goto v_resetjp_761_;
}
v_resetjp_761_:
{
uint8_t v___x_764_; uint32_t v___x_765_; lean_object* v___x_766_; lean_object* v___x_767_;
v___x_764_ = 1;
v___x_765_ = 0;
v___x_766_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_766_, 0, v___x_765_);
v___x_767_ = lp_limen_Limen_Bpf_Operation_onValues(v___x_764_, v___x_766_, v_a_758_, v___x_536_);
if (lean_obj_tag(v___x_767_) == 0)
{
lean_object* v_a_768_; lean_object* v_a_769_; lean_object* v___x_771_;
v_a_768_ = lean_ctor_get(v___x_767_, 0);
lean_inc(v_a_768_);
v_a_769_ = lean_ctor_get(v___x_767_, 1);
lean_inc(v_a_769_);
lean_dec_ref_known(v___x_767_, 2);
if (v_isShared_763_ == 0)
{
lean_ctor_set(v___x_762_, 0, v_a_768_);
v___x_771_ = v___x_762_;
goto v_reusejp_770_;
}
else
{
lean_object* v_reuseFailAlloc_772_;
v_reuseFailAlloc_772_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_772_, 0, v_a_768_);
lean_ctor_set(v_reuseFailAlloc_772_, 1, v_x_759_);
lean_ctor_set(v_reuseFailAlloc_772_, 2, v_scratch_760_);
v___x_771_ = v_reuseFailAlloc_772_;
goto v_reusejp_770_;
}
v_reusejp_770_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_771_;
v_snd_549_ = v_a_469_;
v_a_550_ = v_a_769_;
goto v___jp_546_;
}
}
else
{
lean_object* v_a_773_; lean_object* v_a_774_; lean_object* v___x_776_; uint8_t v_isShared_777_; uint8_t v_isSharedCheck_781_;
lean_del_object(v___x_762_);
lean_dec(v_scratch_760_);
lean_dec(v_x_759_);
lean_dec(v_n_545_);
lean_dec_ref(v_a_469_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_a_773_ = lean_ctor_get(v___x_767_, 0);
v_a_774_ = lean_ctor_get(v___x_767_, 1);
v_isSharedCheck_781_ = !lean_is_exclusive(v___x_767_);
if (v_isSharedCheck_781_ == 0)
{
v___x_776_ = v___x_767_;
v_isShared_777_ = v_isSharedCheck_781_;
goto v_resetjp_775_;
}
else
{
lean_inc(v_a_774_);
lean_inc(v_a_773_);
lean_dec(v___x_767_);
v___x_776_ = lean_box(0);
v_isShared_777_ = v_isSharedCheck_781_;
goto v_resetjp_775_;
}
v_resetjp_775_:
{
lean_object* v___x_779_;
if (v_isShared_777_ == 0)
{
v___x_779_ = v___x_776_;
goto v_reusejp_778_;
}
else
{
lean_object* v_reuseFailAlloc_780_;
v_reuseFailAlloc_780_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_780_, 0, v_a_773_);
lean_ctor_set(v_reuseFailAlloc_780_, 1, v_a_774_);
v___x_779_ = v_reuseFailAlloc_780_;
goto v_reusejp_778_;
}
v_reusejp_778_:
{
return v___x_779_;
}
}
}
}
}
case 9:
{
lean_object* v_a_783_; lean_object* v_scratch_784_; lean_object* v___x_786_; uint8_t v_isShared_787_; uint8_t v_isSharedCheck_791_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_a_783_ = lean_ctor_get(v_s_468_, 0);
v_scratch_784_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_791_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_791_ == 0)
{
lean_object* v_unused_792_;
v_unused_792_ = lean_ctor_get(v_s_468_, 1);
lean_dec(v_unused_792_);
v___x_786_ = v_s_468_;
v_isShared_787_ = v_isSharedCheck_791_;
goto v_resetjp_785_;
}
else
{
lean_inc(v_scratch_784_);
lean_inc(v_a_783_);
lean_dec(v_s_468_);
v___x_786_ = lean_box(0);
v_isShared_787_ = v_isSharedCheck_791_;
goto v_resetjp_785_;
}
v_resetjp_785_:
{
lean_object* v___x_789_;
lean_inc(v_a_783_);
if (v_isShared_787_ == 0)
{
lean_ctor_set(v___x_786_, 1, v_a_783_);
v___x_789_ = v___x_786_;
goto v_reusejp_788_;
}
else
{
lean_object* v_reuseFailAlloc_790_;
v_reuseFailAlloc_790_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_790_, 0, v_a_783_);
lean_ctor_set(v_reuseFailAlloc_790_, 1, v_a_783_);
lean_ctor_set(v_reuseFailAlloc_790_, 2, v_scratch_784_);
v___x_789_ = v_reuseFailAlloc_790_;
goto v_reusejp_788_;
}
v_reusejp_788_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_789_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
case 10:
{
lean_object* v_x_793_; lean_object* v_scratch_794_; lean_object* v___x_796_; uint8_t v_isShared_797_; uint8_t v_isSharedCheck_801_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_x_793_ = lean_ctor_get(v_s_468_, 1);
v_scratch_794_ = lean_ctor_get(v_s_468_, 2);
v_isSharedCheck_801_ = !lean_is_exclusive(v_s_468_);
if (v_isSharedCheck_801_ == 0)
{
lean_object* v_unused_802_;
v_unused_802_ = lean_ctor_get(v_s_468_, 0);
lean_dec(v_unused_802_);
v___x_796_ = v_s_468_;
v_isShared_797_ = v_isSharedCheck_801_;
goto v_resetjp_795_;
}
else
{
lean_inc(v_scratch_794_);
lean_inc(v_x_793_);
lean_dec(v_s_468_);
v___x_796_ = lean_box(0);
v_isShared_797_ = v_isSharedCheck_801_;
goto v_resetjp_795_;
}
v_resetjp_795_:
{
lean_object* v___x_799_;
lean_inc(v_x_793_);
if (v_isShared_797_ == 0)
{
lean_ctor_set(v___x_796_, 0, v_x_793_);
v___x_799_ = v___x_796_;
goto v_reusejp_798_;
}
else
{
lean_object* v_reuseFailAlloc_800_;
v_reuseFailAlloc_800_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_800_, 0, v_x_793_);
lean_ctor_set(v_reuseFailAlloc_800_, 1, v_x_793_);
lean_ctor_set(v_reuseFailAlloc_800_, 2, v_scratch_794_);
v___x_799_ = v_reuseFailAlloc_800_;
goto v_reusejp_798_;
}
v_reusejp_798_:
{
v_skip_547_ = v_zero_520_;
v_state_548_ = v___x_799_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
}
}
case 11:
{
uint32_t v_skip_803_; lean_object* v___x_804_;
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
v_skip_803_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_804_ = lean_uint32_to_nat(v_skip_803_);
v_skip_547_ = v___x_804_;
v_state_548_ = v_s_468_;
v_snd_549_ = v_a_469_;
v_a_550_ = v___x_536_;
goto v___jp_546_;
}
case 13:
{
uint32_t v_value_805_; lean_object* v___x_806_;
lean_dec(v_n_545_);
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
v_value_805_ = lean_ctor_get_uint32(v___x_579_, 0);
v___x_806_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_806_, 0, v_value_805_);
v_value_496_ = v___x_806_;
v_snd_497_ = v_a_469_;
v_a_498_ = v___x_536_;
goto v___jp_495_;
}
case 14:
{
lean_object* v_a_807_;
lean_dec(v_n_545_);
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
lean_dec(v_pc_467_);
v_a_807_ = lean_ctor_get(v_s_468_, 0);
lean_inc(v_a_807_);
lean_dec_ref(v_s_468_);
v_value_496_ = v_a_807_;
v_snd_497_ = v_a_469_;
v_a_498_ = v___x_536_;
goto v___jp_495_;
}
default:
{
lean_dec(v_n_545_);
lean_dec(v_depth_525_);
lean_dec_ref(v_order_524_);
lean_dec_ref(v_results_523_);
lean_dec_ref(v_nodes_522_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_a_469_;
v_a_489_ = v___x_536_;
goto v___jp_487_;
}
}
}
v___jp_546_:
{
lean_object* v___x_551_; lean_object* v___x_552_; lean_object* v___x_553_;
v___x_551_ = lean_nat_add(v_pc_467_, v_one_544_);
lean_dec(v_pc_467_);
v___x_552_ = lean_nat_add(v___x_551_, v_skip_547_);
lean_dec(v_skip_547_);
lean_dec(v___x_551_);
v___x_553_ = lp_limen_Limen_Bpf_explore(v_program_463_, v_verdicts_464_, v_live_465_, v_n_545_, v___x_552_, v_state_548_, v_snd_549_, v_a_550_);
lean_dec(v_n_545_);
if (lean_obj_tag(v___x_553_) == 0)
{
lean_object* v_a_554_; lean_object* v_a_555_; lean_object* v___x_557_; uint8_t v_isShared_558_; uint8_t v_isSharedCheck_571_;
v_a_554_ = lean_ctor_get(v___x_553_, 0);
v_a_555_ = lean_ctor_get(v___x_553_, 1);
v_isSharedCheck_571_ = !lean_is_exclusive(v___x_553_);
if (v_isSharedCheck_571_ == 0)
{
v___x_557_ = v___x_553_;
v_isShared_558_ = v_isSharedCheck_571_;
goto v_resetjp_556_;
}
else
{
lean_inc(v_a_555_);
lean_inc(v_a_554_);
lean_dec(v___x_553_);
v___x_557_ = lean_box(0);
v_isShared_558_ = v_isSharedCheck_571_;
goto v_resetjp_556_;
}
v_resetjp_556_:
{
lean_object* v_fst_559_; lean_object* v_snd_560_; lean_object* v___x_562_; uint8_t v_isShared_563_; uint8_t v_isSharedCheck_570_;
v_fst_559_ = lean_ctor_get(v_a_554_, 0);
v_snd_560_ = lean_ctor_get(v_a_554_, 1);
v_isSharedCheck_570_ = !lean_is_exclusive(v_a_554_);
if (v_isSharedCheck_570_ == 0)
{
v___x_562_ = v_a_554_;
v_isShared_563_ = v_isSharedCheck_570_;
goto v_resetjp_561_;
}
else
{
lean_inc(v_snd_560_);
lean_inc(v_fst_559_);
lean_dec(v_a_554_);
v___x_562_ = lean_box(0);
v_isShared_563_ = v_isSharedCheck_570_;
goto v_resetjp_561_;
}
v_resetjp_561_:
{
lean_object* v___x_565_;
if (v_isShared_563_ == 0)
{
v___x_565_ = v___x_562_;
goto v_reusejp_564_;
}
else
{
lean_object* v_reuseFailAlloc_569_;
v_reuseFailAlloc_569_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_569_, 0, v_fst_559_);
lean_ctor_set(v_reuseFailAlloc_569_, 1, v_snd_560_);
v___x_565_ = v_reuseFailAlloc_569_;
goto v_reusejp_564_;
}
v_reusejp_564_:
{
lean_object* v___x_567_;
if (v_isShared_558_ == 0)
{
lean_ctor_set(v___x_557_, 0, v___x_565_);
v___x_567_ = v___x_557_;
goto v_reusejp_566_;
}
else
{
lean_object* v_reuseFailAlloc_568_;
v_reuseFailAlloc_568_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_568_, 0, v___x_565_);
lean_ctor_set(v_reuseFailAlloc_568_, 1, v_a_555_);
v___x_567_ = v_reuseFailAlloc_568_;
goto v_reusejp_566_;
}
v_reusejp_566_:
{
return v___x_567_;
}
}
}
}
}
else
{
return v___x_553_;
}
}
v___jp_572_:
{
switch(lean_obj_tag(v_fst_573_))
{
case 0:
{
lean_object* v_skip_576_; lean_object* v_state_577_;
v_skip_576_ = lean_ctor_get(v_fst_573_, 0);
lean_inc(v_skip_576_);
v_state_577_ = lean_ctor_get(v_fst_573_, 1);
lean_inc_ref(v_state_577_);
lean_dec_ref_known(v_fst_573_, 2);
v_skip_547_ = v_skip_576_;
v_state_548_ = v_state_577_;
v_snd_549_ = v_snd_574_;
v_a_550_ = v_a_575_;
goto v___jp_546_;
}
case 1:
{
lean_object* v_value_578_;
lean_dec(v_n_545_);
lean_dec(v_pc_467_);
v_value_578_ = lean_ctor_get(v_fst_573_, 0);
lean_inc(v_value_578_);
lean_dec_ref_known(v_fst_573_, 1);
v_value_496_ = v_value_578_;
v_snd_497_ = v_snd_574_;
v_a_498_ = v_a_575_;
goto v___jp_495_;
}
default:
{
lean_dec(v_n_545_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v_snd_488_ = v_snd_574_;
v_a_489_ = v_a_575_;
goto v___jp_487_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_814_; lean_object* v___x_815_;
lean_dec_ref(v_a_469_);
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v___x_814_ = lean_box(0);
v___x_815_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_815_, 0, v___x_814_);
lean_ctor_set(v___x_815_, 1, v_a_470_);
return v___x_815_;
}
}
else
{
uint64_t v___x_816_; lean_object* v___x_817_; lean_object* v___x_818_; lean_object* v___x_819_; lean_object* v___x_820_;
lean_dec_ref(v_s_468_);
lean_dec(v_pc_467_);
lean_dec(v_verdicts_464_);
v___x_816_ = 4294967296ULL;
v___x_817_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_817_, 0, v___x_816_);
v___x_818_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_818_, 0, v___x_817_);
v___x_819_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_819_, 0, v___x_818_);
lean_ctor_set(v___x_819_, 1, v_a_469_);
v___x_820_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_820_, 0, v___x_819_);
lean_ctor_set(v___x_820_, 1, v_a_470_);
return v___x_820_;
}
v___jp_471_:
{
lean_object* v___x_475_; lean_object* v___x_476_;
v___x_475_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_475_, 0, v_pile_472_);
lean_ctor_set(v___x_475_, 1, v___y_473_);
v___x_476_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_476_, 0, v___x_475_);
lean_ctor_set(v___x_476_, 1, v___y_474_);
return v___x_476_;
}
v___jp_477_:
{
lean_object* v___x_483_; uint8_t v___x_484_;
v___x_483_ = lean_array_get_size(v___y_481_);
v___x_484_ = lean_nat_dec_lt(v_pc_467_, v___x_483_);
if (v___x_484_ == 0)
{
lean_dec(v___y_482_);
lean_dec_ref(v___y_480_);
lean_dec(v_pc_467_);
v_pile_472_ = v___y_479_;
v___y_473_ = v___y_481_;
v___y_474_ = v___y_478_;
goto v___jp_471_;
}
else
{
lean_object* v___x_485_; lean_object* v___x_486_;
v___x_485_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_485_, 0, v___y_480_);
lean_ctor_set(v___x_485_, 1, v___y_482_);
v___x_486_ = lean_array_fset(v___y_481_, v_pc_467_, v___x_485_);
lean_dec(v_pc_467_);
v_pile_472_ = v___y_479_;
v___y_473_ = v___x_486_;
v___y_474_ = v___y_478_;
goto v___jp_471_;
}
}
v___jp_487_:
{
uint64_t v___x_490_; lean_object* v___x_491_; lean_object* v___x_492_; lean_object* v___x_493_; lean_object* v___x_494_;
v___x_490_ = 4294967296ULL;
v___x_491_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_491_, 0, v___x_490_);
v___x_492_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_492_, 0, v___x_491_);
v___x_493_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_493_, 0, v___x_492_);
lean_ctor_set(v___x_493_, 1, v_snd_488_);
v___x_494_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_494_, 0, v___x_493_);
lean_ctor_set(v___x_494_, 1, v_a_489_);
return v___x_494_;
}
v___jp_495_:
{
lean_object* v___x_499_;
v___x_499_ = lp_limen_Limen_Bpf_Value_returned(v_verdicts_464_, v_value_496_, v_a_498_);
if (lean_obj_tag(v___x_499_) == 0)
{
lean_object* v_a_500_; lean_object* v_a_501_; lean_object* v___x_503_; uint8_t v_isShared_504_; uint8_t v_isSharedCheck_510_;
v_a_500_ = lean_ctor_get(v___x_499_, 0);
v_a_501_ = lean_ctor_get(v___x_499_, 1);
v_isSharedCheck_510_ = !lean_is_exclusive(v___x_499_);
if (v_isSharedCheck_510_ == 0)
{
v___x_503_ = v___x_499_;
v_isShared_504_ = v_isSharedCheck_510_;
goto v_resetjp_502_;
}
else
{
lean_inc(v_a_501_);
lean_inc(v_a_500_);
lean_dec(v___x_499_);
v___x_503_ = lean_box(0);
v_isShared_504_ = v_isSharedCheck_510_;
goto v_resetjp_502_;
}
v_resetjp_502_:
{
lean_object* v___x_505_; lean_object* v___x_506_; lean_object* v___x_508_;
v___x_505_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_505_, 0, v_a_500_);
v___x_506_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_506_, 0, v___x_505_);
lean_ctor_set(v___x_506_, 1, v_snd_497_);
if (v_isShared_504_ == 0)
{
lean_ctor_set(v___x_503_, 0, v___x_506_);
v___x_508_ = v___x_503_;
goto v_reusejp_507_;
}
else
{
lean_object* v_reuseFailAlloc_509_;
v_reuseFailAlloc_509_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_509_, 0, v___x_506_);
lean_ctor_set(v_reuseFailAlloc_509_, 1, v_a_501_);
v___x_508_ = v_reuseFailAlloc_509_;
goto v_reusejp_507_;
}
v_reusejp_507_:
{
return v___x_508_;
}
}
}
else
{
lean_object* v_a_511_; lean_object* v_a_512_; lean_object* v___x_514_; uint8_t v_isShared_515_; uint8_t v_isSharedCheck_519_;
lean_dec_ref(v_snd_497_);
v_a_511_ = lean_ctor_get(v___x_499_, 0);
v_a_512_ = lean_ctor_get(v___x_499_, 1);
v_isSharedCheck_519_ = !lean_is_exclusive(v___x_499_);
if (v_isSharedCheck_519_ == 0)
{
v___x_514_ = v___x_499_;
v_isShared_515_ = v_isSharedCheck_519_;
goto v_resetjp_513_;
}
else
{
lean_inc(v_a_512_);
lean_inc(v_a_511_);
lean_dec(v___x_499_);
v___x_514_ = lean_box(0);
v_isShared_515_ = v_isSharedCheck_519_;
goto v_resetjp_513_;
}
v_resetjp_513_:
{
lean_object* v___x_517_;
if (v_isShared_515_ == 0)
{
v___x_517_ = v___x_514_;
goto v_reusejp_516_;
}
else
{
lean_object* v_reuseFailAlloc_518_;
v_reuseFailAlloc_518_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_518_, 0, v_a_511_);
lean_ctor_set(v_reuseFailAlloc_518_, 1, v_a_512_);
v___x_517_ = v_reuseFailAlloc_518_;
goto v_reusejp_516_;
}
v_reusejp_516_:
{
return v___x_517_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Program_lower(lean_object* v_program_830_, lean_object* v_verdicts_831_, lean_object* v_a_832_){
_start:
{
lean_object* v___x_833_; uint32_t v___x_834_; lean_object* v___x_835_; lean_object* v___x_836_; lean_object* v_start_837_; lean_object* v___x_838_; lean_object* v___x_839_; lean_object* v___x_840_; lean_object* v___x_841_;
v___x_833_ = lean_unsigned_to_nat(0u);
v___x_834_ = 0;
v___x_835_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_835_, 0, v___x_834_);
v___x_836_ = lean_box(0);
lean_inc_ref(v___x_835_);
v_start_837_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_start_837_, 0, v___x_835_);
lean_ctor_set(v_start_837_, 1, v___x_835_);
lean_ctor_set(v_start_837_, 2, v___x_836_);
v___x_838_ = lp_limen_Limen_Bpf_liveness(v_program_830_);
v___x_839_ = lean_array_get_size(v_program_830_);
v___x_840_ = lean_mk_array(v___x_839_, v___x_836_);
v___x_841_ = lp_limen_Limen_Bpf_explore(v_program_830_, v_verdicts_831_, v___x_838_, v___x_839_, v___x_833_, v_start_837_, v___x_840_, v_a_832_);
lean_dec_ref(v___x_838_);
if (lean_obj_tag(v___x_841_) == 0)
{
lean_object* v_a_842_; lean_object* v_a_843_; lean_object* v_fst_844_; uint8_t v___x_845_; lean_object* v___x_846_;
v_a_842_ = lean_ctor_get(v___x_841_, 0);
lean_inc(v_a_842_);
v_a_843_ = lean_ctor_get(v___x_841_, 1);
lean_inc(v_a_843_);
lean_dec_ref_known(v___x_841_, 2);
v_fst_844_ = lean_ctor_get(v_a_842_, 0);
lean_inc(v_fst_844_);
lean_dec(v_a_842_);
v___x_845_ = 0;
v___x_846_ = lp_limen_Limen_Pile_collapse(v___x_845_, v_fst_844_, v_a_843_);
if (lean_obj_tag(v___x_846_) == 0)
{
lean_object* v_a_847_; lean_object* v_a_848_; lean_object* v___x_850_; uint8_t v_isShared_851_; uint8_t v_isSharedCheck_855_;
v_a_847_ = lean_ctor_get(v___x_846_, 0);
v_a_848_ = lean_ctor_get(v___x_846_, 1);
v_isSharedCheck_855_ = !lean_is_exclusive(v___x_846_);
if (v_isSharedCheck_855_ == 0)
{
v___x_850_ = v___x_846_;
v_isShared_851_ = v_isSharedCheck_855_;
goto v_resetjp_849_;
}
else
{
lean_inc(v_a_848_);
lean_inc(v_a_847_);
lean_dec(v___x_846_);
v___x_850_ = lean_box(0);
v_isShared_851_ = v_isSharedCheck_855_;
goto v_resetjp_849_;
}
v_resetjp_849_:
{
lean_object* v___x_853_;
if (v_isShared_851_ == 0)
{
v___x_853_ = v___x_850_;
goto v_reusejp_852_;
}
else
{
lean_object* v_reuseFailAlloc_854_;
v_reuseFailAlloc_854_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_854_, 0, v_a_847_);
lean_ctor_set(v_reuseFailAlloc_854_, 1, v_a_848_);
v___x_853_ = v_reuseFailAlloc_854_;
goto v_reusejp_852_;
}
v_reusejp_852_:
{
return v___x_853_;
}
}
}
else
{
return v___x_846_;
}
}
else
{
lean_object* v_a_856_; lean_object* v_a_857_; lean_object* v___x_859_; uint8_t v_isShared_860_; uint8_t v_isSharedCheck_864_;
v_a_856_ = lean_ctor_get(v___x_841_, 0);
v_a_857_ = lean_ctor_get(v___x_841_, 1);
v_isSharedCheck_864_ = !lean_is_exclusive(v___x_841_);
if (v_isSharedCheck_864_ == 0)
{
v___x_859_ = v___x_841_;
v_isShared_860_ = v_isSharedCheck_864_;
goto v_resetjp_858_;
}
else
{
lean_inc(v_a_857_);
lean_inc(v_a_856_);
lean_dec(v___x_841_);
v___x_859_ = lean_box(0);
v_isShared_860_ = v_isSharedCheck_864_;
goto v_resetjp_858_;
}
v_resetjp_858_:
{
lean_object* v___x_862_;
if (v_isShared_860_ == 0)
{
v___x_862_ = v___x_859_;
goto v_reusejp_861_;
}
else
{
lean_object* v_reuseFailAlloc_863_;
v_reuseFailAlloc_863_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_863_, 0, v_a_856_);
lean_ctor_set(v_reuseFailAlloc_863_, 1, v_a_857_);
v___x_862_ = v_reuseFailAlloc_863_;
goto v_reusejp_861_;
}
v_reusejp_861_:
{
return v___x_862_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_add(lean_object* v_tail_242_, lean_object* v_i_243_){
_start:
{
lean_object* v_code_244_; lean_object* v_start_245_; lean_object* v___x_247_; uint8_t v_isShared_248_; uint8_t v_isSharedCheck_255_;
v_code_244_ = lean_ctor_get(v_tail_242_, 0);
v_start_245_ = lean_ctor_get(v_tail_242_, 1);
v_isSharedCheck_255_ = !lean_is_exclusive(v_tail_242_);
if (v_isSharedCheck_255_ == 0)
{
v___x_247_ = v_tail_242_;
v_isShared_248_ = v_isSharedCheck_255_;
goto v_resetjp_246_;
}
else
{
lean_inc(v_start_245_);
lean_inc(v_code_244_);
lean_dec(v_tail_242_);
v___x_247_ = lean_box(0);
v_isShared_248_ = v_isSharedCheck_255_;
goto v_resetjp_246_;
}
v_resetjp_246_:
{
lean_object* v___x_249_; lean_object* v___x_250_; lean_object* v___x_251_; lean_object* v___x_253_;
v___x_249_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_249_, 0, v_i_243_);
lean_ctor_set(v___x_249_, 1, v_code_244_);
v___x_250_ = lean_unsigned_to_nat(1u);
v___x_251_ = lean_nat_add(v_start_245_, v___x_250_);
lean_dec(v_start_245_);
if (v_isShared_248_ == 0)
{
lean_ctor_set(v___x_247_, 1, v___x_251_);
lean_ctor_set(v___x_247_, 0, v___x_249_);
v___x_253_ = v___x_247_;
goto v_reusejp_252_;
}
else
{
lean_object* v_reuseFailAlloc_254_;
v_reuseFailAlloc_254_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_254_, 0, v___x_249_);
lean_ctor_set(v_reuseFailAlloc_254_, 1, v___x_251_);
v___x_253_ = v_reuseFailAlloc_254_;
goto v_reusejp_252_;
}
v_reusejp_252_:
{
return v___x_253_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_near(lean_object* v_tail_650_, lean_object* v_label_651_){
_start:
{
lean_object* v_start_652_; lean_object* v___x_653_; lean_object* v___x_654_; uint8_t v___x_655_;
v_start_652_ = lean_ctor_get(v_tail_650_, 1);
v___x_653_ = lean_nat_sub(v_start_652_, v_label_651_);
v___x_654_ = lean_unsigned_to_nat(255u);
v___x_655_ = lean_nat_dec_lt(v___x_653_, v___x_654_);
if (v___x_655_ == 0)
{
lean_object* v___x_656_; uint8_t v___x_657_;
lean_inc(v_start_652_);
lean_dec(v_label_651_);
v___x_656_ = lean_unsigned_to_nat(4096u);
v___x_657_ = lean_nat_dec_lt(v_start_652_, v___x_656_);
if (v___x_657_ == 0)
{
lean_object* v___x_658_;
lean_dec(v___x_653_);
lean_dec(v_start_652_);
lean_dec_ref(v_tail_650_);
v___x_658_ = lean_box(0);
return v___x_658_;
}
else
{
uint32_t v___x_659_; lean_object* v___x_660_; lean_object* v___x_661_; lean_object* v___x_662_; lean_object* v___x_663_; lean_object* v___x_664_; lean_object* v___x_665_;
v___x_659_ = lean_uint32_of_nat(v___x_653_);
lean_dec(v___x_653_);
v___x_660_ = lean_alloc_ctor(11, 0, 4);
lean_ctor_set_uint32(v___x_660_, 0, v___x_659_);
v___x_661_ = lp_limen_Limen_Bpf_Tail_add(v_tail_650_, v___x_660_);
v___x_662_ = lean_unsigned_to_nat(1u);
v___x_663_ = lean_nat_add(v_start_652_, v___x_662_);
lean_dec(v_start_652_);
v___x_664_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_664_, 0, v___x_661_);
lean_ctor_set(v___x_664_, 1, v___x_663_);
v___x_665_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_665_, 0, v___x_664_);
return v___x_665_;
}
}
else
{
lean_object* v___x_666_; lean_object* v___x_667_;
lean_dec(v___x_653_);
v___x_666_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_666_, 0, v_tail_650_);
lean_ctor_set(v___x_666_, 1, v_label_651_);
v___x_667_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_667_, 0, v___x_666_);
return v___x_667_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_load(lean_object* v_tail_668_, lean_object* v_digit_669_){
_start:
{
uint32_t v_word_670_; uint32_t v_mask_671_; lean_object* v___y_673_; uint32_t v___x_679_; uint8_t v___x_680_;
v_word_670_ = lean_ctor_get_uint32(v_digit_669_, 0);
v_mask_671_ = lean_ctor_get_uint32(v_digit_669_, 4);
v___x_679_ = 4294967295;
v___x_680_ = lean_uint32_dec_eq(v_mask_671_, v___x_679_);
if (v___x_680_ == 0)
{
uint8_t v___x_681_; lean_object* v___x_682_; lean_object* v___x_683_; lean_object* v___x_684_;
v___x_681_ = 5;
v___x_682_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_682_, 0, v_mask_671_);
v___x_683_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_683_, 0, v___x_682_);
lean_ctor_set_uint8(v___x_683_, sizeof(void*)*1, v___x_681_);
v___x_684_ = lp_limen_Limen_Bpf_Tail_add(v_tail_668_, v___x_683_);
v___y_673_ = v___x_684_;
goto v___jp_672_;
}
else
{
v___y_673_ = v_tail_668_;
goto v___jp_672_;
}
v___jp_672_:
{
uint8_t v___x_674_; uint32_t v___x_675_; uint32_t v___x_676_; lean_object* v___x_677_; lean_object* v___x_678_;
v___x_674_ = 0;
v___x_675_ = 2;
v___x_676_ = lean_uint32_shift_left(v_word_670_, v___x_675_);
v___x_677_ = lean_alloc_ctor(0, 0, 5);
lean_ctor_set_uint8(v___x_677_, 4, v___x_674_);
lean_ctor_set_uint32(v___x_677_, 0, v___x_676_);
v___x_678_ = lp_limen_Limen_Bpf_Tail_add(v___y_673_, v___x_677_);
return v___x_678_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_test(lean_object* v_tail_970_, lean_object* v_digit_971_, uint8_t v_comparison_972_, uint32_t v_k_973_, lean_object* v_yes_974_, lean_object* v_no_975_){
_start:
{
lean_object* v___x_976_;
v___x_976_ = lp_limen_Limen_Bpf_Tail_near(v_tail_970_, v_yes_974_);
if (lean_obj_tag(v___x_976_) == 0)
{
lean_dec(v_no_975_);
return v___x_976_;
}
else
{
lean_object* v_val_977_; lean_object* v_longer_978_; lean_object* v_label_979_; lean_object* v___x_980_;
v_val_977_ = lean_ctor_get(v___x_976_, 0);
lean_inc(v_val_977_);
lean_dec_ref_known(v___x_976_, 1);
v_longer_978_ = lean_ctor_get(v_val_977_, 0);
lean_inc_ref(v_longer_978_);
v_label_979_ = lean_ctor_get(v_val_977_, 1);
lean_inc(v_label_979_);
lean_dec(v_val_977_);
v___x_980_ = lp_limen_Limen_Bpf_Tail_near(v_longer_978_, v_no_975_);
if (lean_obj_tag(v___x_980_) == 0)
{
lean_dec(v_label_979_);
return v___x_980_;
}
else
{
lean_object* v_val_981_; lean_object* v___x_983_; uint8_t v_isShared_984_; uint8_t v_isSharedCheck_1019_;
v_val_981_ = lean_ctor_get(v___x_980_, 0);
v_isSharedCheck_1019_ = !lean_is_exclusive(v___x_980_);
if (v_isSharedCheck_1019_ == 0)
{
v___x_983_ = v___x_980_;
v_isShared_984_ = v_isSharedCheck_1019_;
goto v_resetjp_982_;
}
else
{
lean_inc(v_val_981_);
lean_dec(v___x_980_);
v___x_983_ = lean_box(0);
v_isShared_984_ = v_isSharedCheck_1019_;
goto v_resetjp_982_;
}
v_resetjp_982_:
{
uint32_t v_word_985_; uint32_t v___x_986_; uint8_t v___x_987_;
v_word_985_ = lean_ctor_get_uint32(v_digit_971_, 0);
v___x_986_ = 16;
v___x_987_ = lean_uint32_dec_lt(v_word_985_, v___x_986_);
if (v___x_987_ == 0)
{
lean_object* v___x_988_;
lean_del_object(v___x_983_);
lean_dec(v_val_981_);
lean_dec(v_label_979_);
v___x_988_ = lean_box(0);
return v___x_988_;
}
else
{
lean_object* v_longer_989_; lean_object* v_label_990_; lean_object* v___x_992_; uint8_t v_isShared_993_; uint8_t v_isSharedCheck_1018_;
v_longer_989_ = lean_ctor_get(v_val_981_, 0);
v_label_990_ = lean_ctor_get(v_val_981_, 1);
v_isSharedCheck_1018_ = !lean_is_exclusive(v_val_981_);
if (v_isSharedCheck_1018_ == 0)
{
v___x_992_ = v_val_981_;
v_isShared_993_ = v_isSharedCheck_1018_;
goto v_resetjp_991_;
}
else
{
lean_inc(v_label_990_);
lean_inc(v_longer_989_);
lean_dec(v_val_981_);
v___x_992_ = lean_box(0);
v_isShared_993_ = v_isSharedCheck_1018_;
goto v_resetjp_991_;
}
v_resetjp_991_:
{
lean_object* v_start_994_; lean_object* v___x_995_; uint8_t v___x_996_;
v_start_994_ = lean_ctor_get(v_longer_989_, 1);
v___x_995_ = lean_unsigned_to_nat(4096u);
v___x_996_ = lean_nat_dec_lt(v_start_994_, v___x_995_);
if (v___x_996_ == 0)
{
lean_object* v___x_997_;
lean_del_object(v___x_992_);
lean_dec(v_label_990_);
lean_dec_ref(v_longer_989_);
lean_del_object(v___x_983_);
lean_dec(v_label_979_);
v___x_997_ = lean_box(0);
return v___x_997_;
}
else
{
lean_object* v___x_998_; lean_object* v___x_999_; uint8_t v___x_1000_;
v___x_998_ = lean_nat_sub(v_start_994_, v_label_979_);
lean_dec(v_label_979_);
v___x_999_ = lean_unsigned_to_nat(256u);
v___x_1000_ = lean_nat_dec_lt(v___x_998_, v___x_999_);
if (v___x_1000_ == 0)
{
lean_object* v___x_1001_;
lean_dec(v___x_998_);
lean_del_object(v___x_992_);
lean_dec(v_label_990_);
lean_dec_ref(v_longer_989_);
lean_del_object(v___x_983_);
v___x_1001_ = lean_box(0);
return v___x_1001_;
}
else
{
lean_object* v___x_1002_; uint8_t v___x_1003_;
v___x_1002_ = lean_nat_sub(v_start_994_, v_label_990_);
lean_dec(v_label_990_);
v___x_1003_ = lean_nat_dec_lt(v___x_1002_, v___x_999_);
if (v___x_1003_ == 0)
{
lean_object* v___x_1004_;
lean_dec(v___x_1002_);
lean_dec(v___x_998_);
lean_del_object(v___x_992_);
lean_dec_ref(v_longer_989_);
lean_del_object(v___x_983_);
v___x_1004_ = lean_box(0);
return v___x_1004_;
}
else
{
lean_object* v___x_1005_; uint8_t v___x_1006_; uint8_t v___x_1007_; lean_object* v___x_1008_; lean_object* v___x_1009_; lean_object* v___x_1010_; lean_object* v_start_1011_; lean_object* v___x_1013_;
v___x_1005_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_1005_, 0, v_k_973_);
v___x_1006_ = lean_uint8_of_nat(v___x_998_);
lean_dec(v___x_998_);
v___x_1007_ = lean_uint8_of_nat(v___x_1002_);
lean_dec(v___x_1002_);
v___x_1008_ = lean_alloc_ctor(12, 1, 3);
lean_ctor_set(v___x_1008_, 0, v___x_1005_);
lean_ctor_set_uint8(v___x_1008_, sizeof(void*)*1, v_comparison_972_);
lean_ctor_set_uint8(v___x_1008_, sizeof(void*)*1 + 1, v___x_1006_);
lean_ctor_set_uint8(v___x_1008_, sizeof(void*)*1 + 2, v___x_1007_);
v___x_1009_ = lp_limen_Limen_Bpf_Tail_add(v_longer_989_, v___x_1008_);
v___x_1010_ = lp_limen_Limen_Bpf_Tail_load(v___x_1009_, v_digit_971_);
v_start_1011_ = lean_ctor_get(v___x_1010_, 1);
lean_inc(v_start_1011_);
if (v_isShared_993_ == 0)
{
lean_ctor_set(v___x_992_, 1, v_start_1011_);
lean_ctor_set(v___x_992_, 0, v___x_1010_);
v___x_1013_ = v___x_992_;
goto v_reusejp_1012_;
}
else
{
lean_object* v_reuseFailAlloc_1017_;
v_reuseFailAlloc_1017_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1017_, 0, v___x_1010_);
lean_ctor_set(v_reuseFailAlloc_1017_, 1, v_start_1011_);
v___x_1013_ = v_reuseFailAlloc_1017_;
goto v_reusejp_1012_;
}
v_reusejp_1012_:
{
lean_object* v___x_1015_;
if (v_isShared_984_ == 0)
{
lean_ctor_set(v___x_983_, 0, v___x_1013_);
v___x_1015_ = v___x_983_;
goto v_reusejp_1014_;
}
else
{
lean_object* v_reuseFailAlloc_1016_;
v_reuseFailAlloc_1016_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1016_, 0, v___x_1013_);
v___x_1015_ = v_reuseFailAlloc_1016_;
goto v_reusejp_1014_;
}
v_reusejp_1014_:
{
return v___x_1015_;
}
}
}
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_atLeast(lean_object* v_tail_1091_, lean_object* v_yes_1092_, lean_object* v_no_1093_, lean_object* v_x_1094_){
_start:
{
if (lean_obj_tag(v_x_1094_) == 0)
{
lean_object* v___x_1095_; lean_object* v___x_1096_;
lean_dec(v_no_1093_);
v___x_1095_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1095_, 0, v_tail_1091_);
lean_ctor_set(v___x_1095_, 1, v_yes_1092_);
v___x_1096_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1096_, 0, v___x_1095_);
return v___x_1096_;
}
else
{
lean_object* v_head_1097_; lean_object* v_tail_1098_; lean_object* v___x_1099_;
v_head_1097_ = lean_ctor_get(v_x_1094_, 0);
v_tail_1098_ = lean_ctor_get(v_x_1094_, 1);
lean_inc(v_no_1093_);
lean_inc(v_yes_1092_);
v___x_1099_ = lp_limen_Limen_Bpf_Tail_atLeast(v_tail_1091_, v_yes_1092_, v_no_1093_, v_tail_1098_);
if (lean_obj_tag(v___x_1099_) == 0)
{
lean_dec(v_no_1093_);
lean_dec(v_yes_1092_);
return v___x_1099_;
}
else
{
lean_object* v_val_1100_; lean_object* v_longer_1101_; lean_object* v_label_1102_; uint32_t v_low_1103_; uint8_t v___x_1104_; lean_object* v___x_1105_;
v_val_1100_ = lean_ctor_get(v___x_1099_, 0);
lean_inc(v_val_1100_);
lean_dec_ref_known(v___x_1099_, 1);
v_longer_1101_ = lean_ctor_get(v_val_1100_, 0);
lean_inc_ref(v_longer_1101_);
v_label_1102_ = lean_ctor_get(v_val_1100_, 1);
lean_inc(v_label_1102_);
lean_dec(v_val_1100_);
v_low_1103_ = lean_ctor_get_uint32(v_head_1097_, 8);
v___x_1104_ = 0;
v___x_1105_ = lp_limen_Limen_Bpf_Tail_test(v_longer_1101_, v_head_1097_, v___x_1104_, v_low_1103_, v_label_1102_, v_no_1093_);
if (lean_obj_tag(v___x_1105_) == 0)
{
lean_dec(v_yes_1092_);
return v___x_1105_;
}
else
{
lean_object* v_val_1106_; lean_object* v_longer_1107_; lean_object* v_label_1108_; uint8_t v___x_1109_; lean_object* v___x_1110_;
v_val_1106_ = lean_ctor_get(v___x_1105_, 0);
lean_inc(v_val_1106_);
lean_dec_ref_known(v___x_1105_, 1);
v_longer_1107_ = lean_ctor_get(v_val_1106_, 0);
lean_inc_ref(v_longer_1107_);
v_label_1108_ = lean_ctor_get(v_val_1106_, 1);
lean_inc(v_label_1108_);
lean_dec(v_val_1106_);
v___x_1109_ = 1;
v___x_1110_ = lp_limen_Limen_Bpf_Tail_test(v_longer_1107_, v_head_1097_, v___x_1109_, v_low_1103_, v_yes_1092_, v_label_1108_);
if (lean_obj_tag(v___x_1110_) == 0)
{
return v___x_1110_;
}
else
{
lean_object* v_val_1111_; lean_object* v___x_1113_; uint8_t v_isShared_1114_; uint8_t v_isSharedCheck_1127_;
v_val_1111_ = lean_ctor_get(v___x_1110_, 0);
v_isSharedCheck_1127_ = !lean_is_exclusive(v___x_1110_);
if (v_isSharedCheck_1127_ == 0)
{
v___x_1113_ = v___x_1110_;
v_isShared_1114_ = v_isSharedCheck_1127_;
goto v_resetjp_1112_;
}
else
{
lean_inc(v_val_1111_);
lean_dec(v___x_1110_);
v___x_1113_ = lean_box(0);
v_isShared_1114_ = v_isSharedCheck_1127_;
goto v_resetjp_1112_;
}
v_resetjp_1112_:
{
lean_object* v_longer_1115_; lean_object* v_label_1116_; lean_object* v___x_1118_; uint8_t v_isShared_1119_; uint8_t v_isSharedCheck_1126_;
v_longer_1115_ = lean_ctor_get(v_val_1111_, 0);
v_label_1116_ = lean_ctor_get(v_val_1111_, 1);
v_isSharedCheck_1126_ = !lean_is_exclusive(v_val_1111_);
if (v_isSharedCheck_1126_ == 0)
{
v___x_1118_ = v_val_1111_;
v_isShared_1119_ = v_isSharedCheck_1126_;
goto v_resetjp_1117_;
}
else
{
lean_inc(v_label_1116_);
lean_inc(v_longer_1115_);
lean_dec(v_val_1111_);
v___x_1118_ = lean_box(0);
v_isShared_1119_ = v_isSharedCheck_1126_;
goto v_resetjp_1117_;
}
v_resetjp_1117_:
{
lean_object* v___x_1121_;
if (v_isShared_1119_ == 0)
{
v___x_1121_ = v___x_1118_;
goto v_reusejp_1120_;
}
else
{
lean_object* v_reuseFailAlloc_1125_;
v_reuseFailAlloc_1125_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1125_, 0, v_longer_1115_);
lean_ctor_set(v_reuseFailAlloc_1125_, 1, v_label_1116_);
v___x_1121_ = v_reuseFailAlloc_1125_;
goto v_reusejp_1120_;
}
v_reusejp_1120_:
{
lean_object* v___x_1123_;
if (v_isShared_1114_ == 0)
{
lean_ctor_set(v___x_1113_, 0, v___x_1121_);
v___x_1123_ = v___x_1113_;
goto v_reusejp_1122_;
}
else
{
lean_object* v_reuseFailAlloc_1124_;
v_reuseFailAlloc_1124_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1124_, 0, v___x_1121_);
v___x_1123_ = v_reuseFailAlloc_1124_;
goto v_reusejp_1122_;
}
v_reusejp_1122_:
{
return v___x_1123_;
}
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_atMost(lean_object* v_tail_1152_, lean_object* v_yes_1153_, lean_object* v_no_1154_, lean_object* v_x_1155_){
_start:
{
if (lean_obj_tag(v_x_1155_) == 0)
{
lean_object* v___x_1156_; lean_object* v___x_1157_;
lean_dec(v_no_1154_);
v___x_1156_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1156_, 0, v_tail_1152_);
lean_ctor_set(v___x_1156_, 1, v_yes_1153_);
v___x_1157_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1157_, 0, v___x_1156_);
return v___x_1157_;
}
else
{
lean_object* v_head_1158_; lean_object* v_tail_1159_; lean_object* v___x_1160_;
v_head_1158_ = lean_ctor_get(v_x_1155_, 0);
v_tail_1159_ = lean_ctor_get(v_x_1155_, 1);
lean_inc(v_no_1154_);
lean_inc(v_yes_1153_);
v___x_1160_ = lp_limen_Limen_Bpf_Tail_atMost(v_tail_1152_, v_yes_1153_, v_no_1154_, v_tail_1159_);
if (lean_obj_tag(v___x_1160_) == 0)
{
lean_dec(v_no_1154_);
lean_dec(v_yes_1153_);
return v___x_1160_;
}
else
{
lean_object* v_val_1161_; lean_object* v_longer_1162_; lean_object* v_label_1163_; uint32_t v_high_1164_; uint8_t v___x_1165_; lean_object* v___x_1166_;
v_val_1161_ = lean_ctor_get(v___x_1160_, 0);
lean_inc(v_val_1161_);
lean_dec_ref_known(v___x_1160_, 1);
v_longer_1162_ = lean_ctor_get(v_val_1161_, 0);
lean_inc_ref(v_longer_1162_);
v_label_1163_ = lean_ctor_get(v_val_1161_, 1);
lean_inc(v_label_1163_);
lean_dec(v_val_1161_);
v_high_1164_ = lean_ctor_get_uint32(v_head_1158_, 12);
v___x_1165_ = 0;
v___x_1166_ = lp_limen_Limen_Bpf_Tail_test(v_longer_1162_, v_head_1158_, v___x_1165_, v_high_1164_, v_label_1163_, v_no_1154_);
if (lean_obj_tag(v___x_1166_) == 0)
{
lean_dec(v_yes_1153_);
return v___x_1166_;
}
else
{
lean_object* v_val_1167_; lean_object* v_longer_1168_; lean_object* v_label_1169_; uint8_t v___x_1170_; lean_object* v___x_1171_;
v_val_1167_ = lean_ctor_get(v___x_1166_, 0);
lean_inc(v_val_1167_);
lean_dec_ref_known(v___x_1166_, 1);
v_longer_1168_ = lean_ctor_get(v_val_1167_, 0);
lean_inc_ref(v_longer_1168_);
v_label_1169_ = lean_ctor_get(v_val_1167_, 1);
lean_inc(v_label_1169_);
lean_dec(v_val_1167_);
v___x_1170_ = 2;
v___x_1171_ = lp_limen_Limen_Bpf_Tail_test(v_longer_1168_, v_head_1158_, v___x_1170_, v_high_1164_, v_label_1169_, v_yes_1153_);
if (lean_obj_tag(v___x_1171_) == 0)
{
return v___x_1171_;
}
else
{
lean_object* v_val_1172_; lean_object* v___x_1174_; uint8_t v_isShared_1175_; uint8_t v_isSharedCheck_1188_;
v_val_1172_ = lean_ctor_get(v___x_1171_, 0);
v_isSharedCheck_1188_ = !lean_is_exclusive(v___x_1171_);
if (v_isSharedCheck_1188_ == 0)
{
v___x_1174_ = v___x_1171_;
v_isShared_1175_ = v_isSharedCheck_1188_;
goto v_resetjp_1173_;
}
else
{
lean_inc(v_val_1172_);
lean_dec(v___x_1171_);
v___x_1174_ = lean_box(0);
v_isShared_1175_ = v_isSharedCheck_1188_;
goto v_resetjp_1173_;
}
v_resetjp_1173_:
{
lean_object* v_longer_1176_; lean_object* v_label_1177_; lean_object* v___x_1179_; uint8_t v_isShared_1180_; uint8_t v_isSharedCheck_1187_;
v_longer_1176_ = lean_ctor_get(v_val_1172_, 0);
v_label_1177_ = lean_ctor_get(v_val_1172_, 1);
v_isSharedCheck_1187_ = !lean_is_exclusive(v_val_1172_);
if (v_isSharedCheck_1187_ == 0)
{
v___x_1179_ = v_val_1172_;
v_isShared_1180_ = v_isSharedCheck_1187_;
goto v_resetjp_1178_;
}
else
{
lean_inc(v_label_1177_);
lean_inc(v_longer_1176_);
lean_dec(v_val_1172_);
v___x_1179_ = lean_box(0);
v_isShared_1180_ = v_isSharedCheck_1187_;
goto v_resetjp_1178_;
}
v_resetjp_1178_:
{
lean_object* v___x_1182_;
if (v_isShared_1180_ == 0)
{
v___x_1182_ = v___x_1179_;
goto v_reusejp_1181_;
}
else
{
lean_object* v_reuseFailAlloc_1186_;
v_reuseFailAlloc_1186_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1186_, 0, v_longer_1176_);
lean_ctor_set(v_reuseFailAlloc_1186_, 1, v_label_1177_);
v___x_1182_ = v_reuseFailAlloc_1186_;
goto v_reusejp_1181_;
}
v_reusejp_1181_:
{
lean_object* v___x_1184_;
if (v_isShared_1175_ == 0)
{
lean_ctor_set(v___x_1174_, 0, v___x_1182_);
v___x_1184_ = v___x_1174_;
goto v_reusejp_1183_;
}
else
{
lean_object* v_reuseFailAlloc_1185_;
v_reuseFailAlloc_1185_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1185_, 0, v___x_1182_);
v___x_1184_ = v_reuseFailAlloc_1185_;
goto v_reusejp_1183_;
}
v_reusejp_1183_:
{
return v___x_1184_;
}
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_between(lean_object* v_tail_1213_, lean_object* v_yes_1214_, lean_object* v_no_1215_, lean_object* v_x_1216_){
_start:
{
if (lean_obj_tag(v_x_1216_) == 0)
{
lean_object* v___x_1217_; lean_object* v___x_1218_;
lean_dec(v_no_1215_);
v___x_1217_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1217_, 0, v_tail_1213_);
lean_ctor_set(v___x_1217_, 1, v_yes_1214_);
v___x_1218_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1218_, 0, v___x_1217_);
return v___x_1218_;
}
else
{
lean_object* v_head_1219_; lean_object* v_tail_1220_; uint32_t v_low_1221_; uint32_t v_high_1222_; uint8_t v___x_1223_;
v_head_1219_ = lean_ctor_get(v_x_1216_, 0);
v_tail_1220_ = lean_ctor_get(v_x_1216_, 1);
v_low_1221_ = lean_ctor_get_uint32(v_head_1219_, 8);
v_high_1222_ = lean_ctor_get_uint32(v_head_1219_, 12);
v___x_1223_ = lean_uint32_dec_eq(v_low_1221_, v_high_1222_);
if (v___x_1223_ == 0)
{
lean_object* v___x_1224_;
lean_inc(v_no_1215_);
v___x_1224_ = lp_limen_Limen_Bpf_Tail_atMost(v_tail_1213_, v_yes_1214_, v_no_1215_, v_x_1216_);
if (lean_obj_tag(v___x_1224_) == 0)
{
lean_dec(v_no_1215_);
return v___x_1224_;
}
else
{
lean_object* v_val_1225_; lean_object* v_longer_1226_; lean_object* v_label_1227_; lean_object* v___x_1228_;
v_val_1225_ = lean_ctor_get(v___x_1224_, 0);
lean_inc(v_val_1225_);
lean_dec_ref_known(v___x_1224_, 1);
v_longer_1226_ = lean_ctor_get(v_val_1225_, 0);
lean_inc_ref(v_longer_1226_);
v_label_1227_ = lean_ctor_get(v_val_1225_, 1);
lean_inc(v_label_1227_);
lean_dec(v_val_1225_);
v___x_1228_ = lp_limen_Limen_Bpf_Tail_atLeast(v_longer_1226_, v_label_1227_, v_no_1215_, v_x_1216_);
if (lean_obj_tag(v___x_1228_) == 0)
{
return v___x_1228_;
}
else
{
lean_object* v_val_1229_; lean_object* v___x_1231_; uint8_t v_isShared_1232_; uint8_t v_isSharedCheck_1245_;
v_val_1229_ = lean_ctor_get(v___x_1228_, 0);
v_isSharedCheck_1245_ = !lean_is_exclusive(v___x_1228_);
if (v_isSharedCheck_1245_ == 0)
{
v___x_1231_ = v___x_1228_;
v_isShared_1232_ = v_isSharedCheck_1245_;
goto v_resetjp_1230_;
}
else
{
lean_inc(v_val_1229_);
lean_dec(v___x_1228_);
v___x_1231_ = lean_box(0);
v_isShared_1232_ = v_isSharedCheck_1245_;
goto v_resetjp_1230_;
}
v_resetjp_1230_:
{
lean_object* v_longer_1233_; lean_object* v_label_1234_; lean_object* v___x_1236_; uint8_t v_isShared_1237_; uint8_t v_isSharedCheck_1244_;
v_longer_1233_ = lean_ctor_get(v_val_1229_, 0);
v_label_1234_ = lean_ctor_get(v_val_1229_, 1);
v_isSharedCheck_1244_ = !lean_is_exclusive(v_val_1229_);
if (v_isSharedCheck_1244_ == 0)
{
v___x_1236_ = v_val_1229_;
v_isShared_1237_ = v_isSharedCheck_1244_;
goto v_resetjp_1235_;
}
else
{
lean_inc(v_label_1234_);
lean_inc(v_longer_1233_);
lean_dec(v_val_1229_);
v___x_1236_ = lean_box(0);
v_isShared_1237_ = v_isSharedCheck_1244_;
goto v_resetjp_1235_;
}
v_resetjp_1235_:
{
lean_object* v___x_1239_;
if (v_isShared_1237_ == 0)
{
v___x_1239_ = v___x_1236_;
goto v_reusejp_1238_;
}
else
{
lean_object* v_reuseFailAlloc_1243_;
v_reuseFailAlloc_1243_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1243_, 0, v_longer_1233_);
lean_ctor_set(v_reuseFailAlloc_1243_, 1, v_label_1234_);
v___x_1239_ = v_reuseFailAlloc_1243_;
goto v_reusejp_1238_;
}
v_reusejp_1238_:
{
lean_object* v___x_1241_;
if (v_isShared_1232_ == 0)
{
lean_ctor_set(v___x_1231_, 0, v___x_1239_);
v___x_1241_ = v___x_1231_;
goto v_reusejp_1240_;
}
else
{
lean_object* v_reuseFailAlloc_1242_;
v_reuseFailAlloc_1242_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1242_, 0, v___x_1239_);
v___x_1241_ = v_reuseFailAlloc_1242_;
goto v_reusejp_1240_;
}
v_reusejp_1240_:
{
return v___x_1241_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_1246_;
lean_inc(v_no_1215_);
v___x_1246_ = lp_limen_Limen_Bpf_Tail_between(v_tail_1213_, v_yes_1214_, v_no_1215_, v_tail_1220_);
if (lean_obj_tag(v___x_1246_) == 0)
{
lean_dec(v_no_1215_);
return v___x_1246_;
}
else
{
lean_object* v_val_1247_; lean_object* v_longer_1248_; lean_object* v_label_1249_; uint8_t v___x_1250_; lean_object* v___x_1251_;
v_val_1247_ = lean_ctor_get(v___x_1246_, 0);
lean_inc(v_val_1247_);
lean_dec_ref_known(v___x_1246_, 1);
v_longer_1248_ = lean_ctor_get(v_val_1247_, 0);
lean_inc_ref(v_longer_1248_);
v_label_1249_ = lean_ctor_get(v_val_1247_, 1);
lean_inc(v_label_1249_);
lean_dec(v_val_1247_);
v___x_1250_ = 0;
v___x_1251_ = lp_limen_Limen_Bpf_Tail_test(v_longer_1248_, v_head_1219_, v___x_1250_, v_low_1221_, v_label_1249_, v_no_1215_);
if (lean_obj_tag(v___x_1251_) == 0)
{
return v___x_1251_;
}
else
{
lean_object* v_val_1252_; lean_object* v___x_1254_; uint8_t v_isShared_1255_; uint8_t v_isSharedCheck_1268_;
v_val_1252_ = lean_ctor_get(v___x_1251_, 0);
v_isSharedCheck_1268_ = !lean_is_exclusive(v___x_1251_);
if (v_isSharedCheck_1268_ == 0)
{
v___x_1254_ = v___x_1251_;
v_isShared_1255_ = v_isSharedCheck_1268_;
goto v_resetjp_1253_;
}
else
{
lean_inc(v_val_1252_);
lean_dec(v___x_1251_);
v___x_1254_ = lean_box(0);
v_isShared_1255_ = v_isSharedCheck_1268_;
goto v_resetjp_1253_;
}
v_resetjp_1253_:
{
lean_object* v_longer_1256_; lean_object* v_label_1257_; lean_object* v___x_1259_; uint8_t v_isShared_1260_; uint8_t v_isSharedCheck_1267_;
v_longer_1256_ = lean_ctor_get(v_val_1252_, 0);
v_label_1257_ = lean_ctor_get(v_val_1252_, 1);
v_isSharedCheck_1267_ = !lean_is_exclusive(v_val_1252_);
if (v_isSharedCheck_1267_ == 0)
{
v___x_1259_ = v_val_1252_;
v_isShared_1260_ = v_isSharedCheck_1267_;
goto v_resetjp_1258_;
}
else
{
lean_inc(v_label_1257_);
lean_inc(v_longer_1256_);
lean_dec(v_val_1252_);
v___x_1259_ = lean_box(0);
v_isShared_1260_ = v_isSharedCheck_1267_;
goto v_resetjp_1258_;
}
v_resetjp_1258_:
{
lean_object* v___x_1262_;
if (v_isShared_1260_ == 0)
{
v___x_1262_ = v___x_1259_;
goto v_reusejp_1261_;
}
else
{
lean_object* v_reuseFailAlloc_1266_;
v_reuseFailAlloc_1266_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1266_, 0, v_longer_1256_);
lean_ctor_set(v_reuseFailAlloc_1266_, 1, v_label_1257_);
v___x_1262_ = v_reuseFailAlloc_1266_;
goto v_reusejp_1261_;
}
v_reusejp_1261_:
{
lean_object* v___x_1264_;
if (v_isShared_1255_ == 0)
{
lean_ctor_set(v___x_1254_, 0, v___x_1262_);
v___x_1264_ = v___x_1254_;
goto v_reusejp_1263_;
}
else
{
lean_object* v_reuseFailAlloc_1265_;
v_reuseFailAlloc_1265_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1265_, 0, v___x_1262_);
v___x_1264_ = v_reuseFailAlloc_1265_;
goto v_reusejp_1263_;
}
v_reusejp_1263_:
{
return v___x_1264_;
}
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_condition(lean_object* v_tail_1274_, lean_object* v_yes_1275_, lean_object* v_no_1276_, lean_object* v_x_1277_){
_start:
{
lean_object* v_longer_1279_; lean_object* v_label_1280_;
switch(lean_obj_tag(v_x_1277_))
{
case 0:
{
uint8_t v_value_1283_;
v_value_1283_ = lean_ctor_get_uint8(v_x_1277_, 0);
if (v_value_1283_ == 0)
{
lean_dec(v_yes_1275_);
v_longer_1279_ = v_tail_1274_;
v_label_1280_ = v_no_1276_;
goto v___jp_1278_;
}
else
{
lean_dec(v_no_1276_);
v_longer_1279_ = v_tail_1274_;
v_label_1280_ = v_yes_1275_;
goto v___jp_1278_;
}
}
case 1:
{
lean_object* v_digits_1284_; lean_object* v___x_1285_;
v_digits_1284_ = lean_ctor_get(v_x_1277_, 0);
v___x_1285_ = lp_limen_Limen_Bpf_Tail_between(v_tail_1274_, v_yes_1275_, v_no_1276_, v_digits_1284_);
if (lean_obj_tag(v___x_1285_) == 0)
{
return v___x_1285_;
}
else
{
lean_object* v_val_1286_; lean_object* v___x_1288_; uint8_t v_isShared_1289_; uint8_t v_isSharedCheck_1302_;
v_val_1286_ = lean_ctor_get(v___x_1285_, 0);
v_isSharedCheck_1302_ = !lean_is_exclusive(v___x_1285_);
if (v_isSharedCheck_1302_ == 0)
{
v___x_1288_ = v___x_1285_;
v_isShared_1289_ = v_isSharedCheck_1302_;
goto v_resetjp_1287_;
}
else
{
lean_inc(v_val_1286_);
lean_dec(v___x_1285_);
v___x_1288_ = lean_box(0);
v_isShared_1289_ = v_isSharedCheck_1302_;
goto v_resetjp_1287_;
}
v_resetjp_1287_:
{
lean_object* v_longer_1290_; lean_object* v_label_1291_; lean_object* v___x_1293_; uint8_t v_isShared_1294_; uint8_t v_isSharedCheck_1301_;
v_longer_1290_ = lean_ctor_get(v_val_1286_, 0);
v_label_1291_ = lean_ctor_get(v_val_1286_, 1);
v_isSharedCheck_1301_ = !lean_is_exclusive(v_val_1286_);
if (v_isSharedCheck_1301_ == 0)
{
v___x_1293_ = v_val_1286_;
v_isShared_1294_ = v_isSharedCheck_1301_;
goto v_resetjp_1292_;
}
else
{
lean_inc(v_label_1291_);
lean_inc(v_longer_1290_);
lean_dec(v_val_1286_);
v___x_1293_ = lean_box(0);
v_isShared_1294_ = v_isSharedCheck_1301_;
goto v_resetjp_1292_;
}
v_resetjp_1292_:
{
lean_object* v___x_1296_;
if (v_isShared_1294_ == 0)
{
v___x_1296_ = v___x_1293_;
goto v_reusejp_1295_;
}
else
{
lean_object* v_reuseFailAlloc_1300_;
v_reuseFailAlloc_1300_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1300_, 0, v_longer_1290_);
lean_ctor_set(v_reuseFailAlloc_1300_, 1, v_label_1291_);
v___x_1296_ = v_reuseFailAlloc_1300_;
goto v_reusejp_1295_;
}
v_reusejp_1295_:
{
lean_object* v___x_1298_;
if (v_isShared_1289_ == 0)
{
lean_ctor_set(v___x_1288_, 0, v___x_1296_);
v___x_1298_ = v___x_1288_;
goto v_reusejp_1297_;
}
else
{
lean_object* v_reuseFailAlloc_1299_;
v_reuseFailAlloc_1299_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1299_, 0, v___x_1296_);
v___x_1298_ = v_reuseFailAlloc_1299_;
goto v_reusejp_1297_;
}
v_reusejp_1297_:
{
return v___x_1298_;
}
}
}
}
}
}
case 2:
{
lean_object* v_inner_1303_; lean_object* v___x_1304_;
v_inner_1303_ = lean_ctor_get(v_x_1277_, 0);
v___x_1304_ = lp_limen_Limen_Bpf_Tail_condition(v_tail_1274_, v_no_1276_, v_yes_1275_, v_inner_1303_);
if (lean_obj_tag(v___x_1304_) == 0)
{
return v___x_1304_;
}
else
{
lean_object* v_val_1305_; lean_object* v___x_1307_; uint8_t v_isShared_1308_; uint8_t v_isSharedCheck_1321_;
v_val_1305_ = lean_ctor_get(v___x_1304_, 0);
v_isSharedCheck_1321_ = !lean_is_exclusive(v___x_1304_);
if (v_isSharedCheck_1321_ == 0)
{
v___x_1307_ = v___x_1304_;
v_isShared_1308_ = v_isSharedCheck_1321_;
goto v_resetjp_1306_;
}
else
{
lean_inc(v_val_1305_);
lean_dec(v___x_1304_);
v___x_1307_ = lean_box(0);
v_isShared_1308_ = v_isSharedCheck_1321_;
goto v_resetjp_1306_;
}
v_resetjp_1306_:
{
lean_object* v_longer_1309_; lean_object* v_label_1310_; lean_object* v___x_1312_; uint8_t v_isShared_1313_; uint8_t v_isSharedCheck_1320_;
v_longer_1309_ = lean_ctor_get(v_val_1305_, 0);
v_label_1310_ = lean_ctor_get(v_val_1305_, 1);
v_isSharedCheck_1320_ = !lean_is_exclusive(v_val_1305_);
if (v_isSharedCheck_1320_ == 0)
{
v___x_1312_ = v_val_1305_;
v_isShared_1313_ = v_isSharedCheck_1320_;
goto v_resetjp_1311_;
}
else
{
lean_inc(v_label_1310_);
lean_inc(v_longer_1309_);
lean_dec(v_val_1305_);
v___x_1312_ = lean_box(0);
v_isShared_1313_ = v_isSharedCheck_1320_;
goto v_resetjp_1311_;
}
v_resetjp_1311_:
{
lean_object* v___x_1315_;
if (v_isShared_1313_ == 0)
{
v___x_1315_ = v___x_1312_;
goto v_reusejp_1314_;
}
else
{
lean_object* v_reuseFailAlloc_1319_;
v_reuseFailAlloc_1319_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1319_, 0, v_longer_1309_);
lean_ctor_set(v_reuseFailAlloc_1319_, 1, v_label_1310_);
v___x_1315_ = v_reuseFailAlloc_1319_;
goto v_reusejp_1314_;
}
v_reusejp_1314_:
{
lean_object* v___x_1317_;
if (v_isShared_1308_ == 0)
{
lean_ctor_set(v___x_1307_, 0, v___x_1315_);
v___x_1317_ = v___x_1307_;
goto v_reusejp_1316_;
}
else
{
lean_object* v_reuseFailAlloc_1318_;
v_reuseFailAlloc_1318_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1318_, 0, v___x_1315_);
v___x_1317_ = v_reuseFailAlloc_1318_;
goto v_reusejp_1316_;
}
v_reusejp_1316_:
{
return v___x_1317_;
}
}
}
}
}
}
case 3:
{
lean_object* v_parts_1322_; uint8_t v___x_1323_; lean_object* v___x_1324_;
v_parts_1322_ = lean_ctor_get(v_x_1277_, 0);
v___x_1323_ = 0;
v___x_1324_ = lp_limen_Limen_Bpf_Tail_someIs(v_tail_1274_, v___x_1323_, v_no_1276_, v_yes_1275_, v_parts_1322_);
if (lean_obj_tag(v___x_1324_) == 0)
{
return v___x_1324_;
}
else
{
lean_object* v_val_1325_; lean_object* v___x_1327_; uint8_t v_isShared_1328_; uint8_t v_isSharedCheck_1341_;
v_val_1325_ = lean_ctor_get(v___x_1324_, 0);
v_isSharedCheck_1341_ = !lean_is_exclusive(v___x_1324_);
if (v_isSharedCheck_1341_ == 0)
{
v___x_1327_ = v___x_1324_;
v_isShared_1328_ = v_isSharedCheck_1341_;
goto v_resetjp_1326_;
}
else
{
lean_inc(v_val_1325_);
lean_dec(v___x_1324_);
v___x_1327_ = lean_box(0);
v_isShared_1328_ = v_isSharedCheck_1341_;
goto v_resetjp_1326_;
}
v_resetjp_1326_:
{
lean_object* v_longer_1329_; lean_object* v_label_1330_; lean_object* v___x_1332_; uint8_t v_isShared_1333_; uint8_t v_isSharedCheck_1340_;
v_longer_1329_ = lean_ctor_get(v_val_1325_, 0);
v_label_1330_ = lean_ctor_get(v_val_1325_, 1);
v_isSharedCheck_1340_ = !lean_is_exclusive(v_val_1325_);
if (v_isSharedCheck_1340_ == 0)
{
v___x_1332_ = v_val_1325_;
v_isShared_1333_ = v_isSharedCheck_1340_;
goto v_resetjp_1331_;
}
else
{
lean_inc(v_label_1330_);
lean_inc(v_longer_1329_);
lean_dec(v_val_1325_);
v___x_1332_ = lean_box(0);
v_isShared_1333_ = v_isSharedCheck_1340_;
goto v_resetjp_1331_;
}
v_resetjp_1331_:
{
lean_object* v___x_1335_;
if (v_isShared_1333_ == 0)
{
v___x_1335_ = v___x_1332_;
goto v_reusejp_1334_;
}
else
{
lean_object* v_reuseFailAlloc_1339_;
v_reuseFailAlloc_1339_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1339_, 0, v_longer_1329_);
lean_ctor_set(v_reuseFailAlloc_1339_, 1, v_label_1330_);
v___x_1335_ = v_reuseFailAlloc_1339_;
goto v_reusejp_1334_;
}
v_reusejp_1334_:
{
lean_object* v___x_1337_;
if (v_isShared_1328_ == 0)
{
lean_ctor_set(v___x_1327_, 0, v___x_1335_);
v___x_1337_ = v___x_1327_;
goto v_reusejp_1336_;
}
else
{
lean_object* v_reuseFailAlloc_1338_;
v_reuseFailAlloc_1338_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1338_, 0, v___x_1335_);
v___x_1337_ = v_reuseFailAlloc_1338_;
goto v_reusejp_1336_;
}
v_reusejp_1336_:
{
return v___x_1337_;
}
}
}
}
}
}
default:
{
lean_object* v_parts_1342_; uint8_t v___x_1343_; lean_object* v___x_1344_;
v_parts_1342_ = lean_ctor_get(v_x_1277_, 0);
v___x_1343_ = 1;
v___x_1344_ = lp_limen_Limen_Bpf_Tail_someIs(v_tail_1274_, v___x_1343_, v_yes_1275_, v_no_1276_, v_parts_1342_);
if (lean_obj_tag(v___x_1344_) == 0)
{
return v___x_1344_;
}
else
{
lean_object* v_val_1345_; lean_object* v___x_1347_; uint8_t v_isShared_1348_; uint8_t v_isSharedCheck_1361_;
v_val_1345_ = lean_ctor_get(v___x_1344_, 0);
v_isSharedCheck_1361_ = !lean_is_exclusive(v___x_1344_);
if (v_isSharedCheck_1361_ == 0)
{
v___x_1347_ = v___x_1344_;
v_isShared_1348_ = v_isSharedCheck_1361_;
goto v_resetjp_1346_;
}
else
{
lean_inc(v_val_1345_);
lean_dec(v___x_1344_);
v___x_1347_ = lean_box(0);
v_isShared_1348_ = v_isSharedCheck_1361_;
goto v_resetjp_1346_;
}
v_resetjp_1346_:
{
lean_object* v_longer_1349_; lean_object* v_label_1350_; lean_object* v___x_1352_; uint8_t v_isShared_1353_; uint8_t v_isSharedCheck_1360_;
v_longer_1349_ = lean_ctor_get(v_val_1345_, 0);
v_label_1350_ = lean_ctor_get(v_val_1345_, 1);
v_isSharedCheck_1360_ = !lean_is_exclusive(v_val_1345_);
if (v_isSharedCheck_1360_ == 0)
{
v___x_1352_ = v_val_1345_;
v_isShared_1353_ = v_isSharedCheck_1360_;
goto v_resetjp_1351_;
}
else
{
lean_inc(v_label_1350_);
lean_inc(v_longer_1349_);
lean_dec(v_val_1345_);
v___x_1352_ = lean_box(0);
v_isShared_1353_ = v_isSharedCheck_1360_;
goto v_resetjp_1351_;
}
v_resetjp_1351_:
{
lean_object* v___x_1355_;
if (v_isShared_1353_ == 0)
{
v___x_1355_ = v___x_1352_;
goto v_reusejp_1354_;
}
else
{
lean_object* v_reuseFailAlloc_1359_;
v_reuseFailAlloc_1359_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1359_, 0, v_longer_1349_);
lean_ctor_set(v_reuseFailAlloc_1359_, 1, v_label_1350_);
v___x_1355_ = v_reuseFailAlloc_1359_;
goto v_reusejp_1354_;
}
v_reusejp_1354_:
{
lean_object* v___x_1357_;
if (v_isShared_1348_ == 0)
{
lean_ctor_set(v___x_1347_, 0, v___x_1355_);
v___x_1357_ = v___x_1347_;
goto v_reusejp_1356_;
}
else
{
lean_object* v_reuseFailAlloc_1358_;
v_reuseFailAlloc_1358_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1358_, 0, v___x_1355_);
v___x_1357_ = v_reuseFailAlloc_1358_;
goto v_reusejp_1356_;
}
v_reusejp_1356_:
{
return v___x_1357_;
}
}
}
}
}
}
}
v___jp_1278_:
{
lean_object* v___x_1281_; lean_object* v___x_1282_;
v___x_1281_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1281_, 0, v_longer_1279_);
lean_ctor_set(v___x_1281_, 1, v_label_1280_);
v___x_1282_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1282_, 0, v___x_1281_);
return v___x_1282_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_someIs(lean_object* v_tail_1362_, uint8_t v_wanted_1363_, lean_object* v_yes_1364_, lean_object* v_no_1365_, lean_object* v_x_1366_){
_start:
{
if (lean_obj_tag(v_x_1366_) == 0)
{
lean_object* v___x_1367_; lean_object* v___x_1368_;
lean_dec(v_yes_1364_);
v___x_1367_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1367_, 0, v_tail_1362_);
lean_ctor_set(v___x_1367_, 1, v_no_1365_);
v___x_1368_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1368_, 0, v___x_1367_);
return v___x_1368_;
}
else
{
lean_object* v_head_1369_; lean_object* v_tail_1370_; lean_object* v_longer_1372_; lean_object* v_label_1373_;
v_head_1369_ = lean_ctor_get(v_x_1366_, 0);
v_tail_1370_ = lean_ctor_get(v_x_1366_, 1);
if (v_wanted_1363_ == 0)
{
lean_object* v___x_1392_;
lean_inc(v_yes_1364_);
v___x_1392_ = lp_limen_Limen_Bpf_Tail_condition(v_tail_1362_, v_no_1365_, v_yes_1364_, v_head_1369_);
if (lean_obj_tag(v___x_1392_) == 0)
{
lean_dec(v_yes_1364_);
return v___x_1392_;
}
else
{
lean_object* v_val_1393_; lean_object* v_longer_1394_; lean_object* v_label_1395_;
v_val_1393_ = lean_ctor_get(v___x_1392_, 0);
lean_inc(v_val_1393_);
lean_dec_ref_known(v___x_1392_, 1);
v_longer_1394_ = lean_ctor_get(v_val_1393_, 0);
lean_inc_ref(v_longer_1394_);
v_label_1395_ = lean_ctor_get(v_val_1393_, 1);
lean_inc(v_label_1395_);
lean_dec(v_val_1393_);
v_longer_1372_ = v_longer_1394_;
v_label_1373_ = v_label_1395_;
goto v___jp_1371_;
}
}
else
{
lean_object* v___x_1396_;
lean_inc(v_yes_1364_);
v___x_1396_ = lp_limen_Limen_Bpf_Tail_condition(v_tail_1362_, v_yes_1364_, v_no_1365_, v_head_1369_);
if (lean_obj_tag(v___x_1396_) == 0)
{
lean_dec(v_yes_1364_);
return v___x_1396_;
}
else
{
lean_object* v_val_1397_; lean_object* v_longer_1398_; lean_object* v_label_1399_;
v_val_1397_ = lean_ctor_get(v___x_1396_, 0);
lean_inc(v_val_1397_);
lean_dec_ref_known(v___x_1396_, 1);
v_longer_1398_ = lean_ctor_get(v_val_1397_, 0);
lean_inc_ref(v_longer_1398_);
v_label_1399_ = lean_ctor_get(v_val_1397_, 1);
lean_inc(v_label_1399_);
lean_dec(v_val_1397_);
v_longer_1372_ = v_longer_1398_;
v_label_1373_ = v_label_1399_;
goto v___jp_1371_;
}
}
v___jp_1371_:
{
lean_object* v___x_1374_;
v___x_1374_ = lp_limen_Limen_Bpf_Tail_someIs(v_longer_1372_, v_wanted_1363_, v_yes_1364_, v_label_1373_, v_tail_1370_);
if (lean_obj_tag(v___x_1374_) == 0)
{
return v___x_1374_;
}
else
{
lean_object* v_val_1375_; lean_object* v___x_1377_; uint8_t v_isShared_1378_; uint8_t v_isSharedCheck_1391_;
v_val_1375_ = lean_ctor_get(v___x_1374_, 0);
v_isSharedCheck_1391_ = !lean_is_exclusive(v___x_1374_);
if (v_isSharedCheck_1391_ == 0)
{
v___x_1377_ = v___x_1374_;
v_isShared_1378_ = v_isSharedCheck_1391_;
goto v_resetjp_1376_;
}
else
{
lean_inc(v_val_1375_);
lean_dec(v___x_1374_);
v___x_1377_ = lean_box(0);
v_isShared_1378_ = v_isSharedCheck_1391_;
goto v_resetjp_1376_;
}
v_resetjp_1376_:
{
lean_object* v_longer_1379_; lean_object* v_label_1380_; lean_object* v___x_1382_; uint8_t v_isShared_1383_; uint8_t v_isSharedCheck_1390_;
v_longer_1379_ = lean_ctor_get(v_val_1375_, 0);
v_label_1380_ = lean_ctor_get(v_val_1375_, 1);
v_isSharedCheck_1390_ = !lean_is_exclusive(v_val_1375_);
if (v_isSharedCheck_1390_ == 0)
{
v___x_1382_ = v_val_1375_;
v_isShared_1383_ = v_isSharedCheck_1390_;
goto v_resetjp_1381_;
}
else
{
lean_inc(v_label_1380_);
lean_inc(v_longer_1379_);
lean_dec(v_val_1375_);
v___x_1382_ = lean_box(0);
v_isShared_1383_ = v_isSharedCheck_1390_;
goto v_resetjp_1381_;
}
v_resetjp_1381_:
{
lean_object* v___x_1385_;
if (v_isShared_1383_ == 0)
{
v___x_1385_ = v___x_1382_;
goto v_reusejp_1384_;
}
else
{
lean_object* v_reuseFailAlloc_1389_;
v_reuseFailAlloc_1389_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1389_, 0, v_longer_1379_);
lean_ctor_set(v_reuseFailAlloc_1389_, 1, v_label_1380_);
v___x_1385_ = v_reuseFailAlloc_1389_;
goto v_reusejp_1384_;
}
v_reusejp_1384_:
{
lean_object* v___x_1387_;
if (v_isShared_1378_ == 0)
{
lean_ctor_set(v___x_1377_, 0, v___x_1385_);
v___x_1387_ = v___x_1377_;
goto v_reusejp_1386_;
}
else
{
lean_object* v_reuseFailAlloc_1388_;
v_reuseFailAlloc_1388_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1388_, 0, v___x_1385_);
v___x_1387_ = v_reuseFailAlloc_1388_;
goto v_reusejp_1386_;
}
v_reusejp_1386_:
{
return v___x_1387_;
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Tail_rules___redArg(lean_object* v_tail_1429_, lean_object* v_label_1430_, lean_object* v_earlier_1431_, lean_object* v_later_1432_){
_start:
{
if (lean_obj_tag(v_earlier_1431_) == 0)
{
lean_object* v_start_1433_; lean_object* v___x_1434_; uint8_t v___x_1435_;
lean_dec(v_later_1432_);
v_start_1433_ = lean_ctor_get(v_tail_1429_, 1);
v___x_1434_ = lean_unsigned_to_nat(4096u);
v___x_1435_ = lean_nat_dec_lt(v_start_1433_, v___x_1434_);
if (v___x_1435_ == 0)
{
lean_object* v___x_1436_;
lean_dec(v_label_1430_);
lean_dec_ref(v_tail_1429_);
v___x_1436_ = lean_box(0);
return v___x_1436_;
}
else
{
lean_object* v___x_1437_; uint32_t v___x_1438_; lean_object* v___x_1439_; lean_object* v___x_1440_; lean_object* v___x_1441_;
v___x_1437_ = lean_nat_sub(v_start_1433_, v_label_1430_);
lean_dec(v_label_1430_);
v___x_1438_ = lean_uint32_of_nat(v___x_1437_);
lean_dec(v___x_1437_);
v___x_1439_ = lean_alloc_ctor(11, 0, 4);
lean_ctor_set_uint32(v___x_1439_, 0, v___x_1438_);
v___x_1440_ = lp_limen_Limen_Bpf_Tail_add(v_tail_1429_, v___x_1439_);
v___x_1441_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1441_, 0, v___x_1440_);
return v___x_1441_;
}
}
else
{
lean_object* v_head_1442_; lean_object* v_tail_1443_; lean_object* v___x_1445_; uint8_t v_isShared_1446_; uint8_t v_isSharedCheck_1471_;
v_head_1442_ = lean_ctor_get(v_earlier_1431_, 0);
v_tail_1443_ = lean_ctor_get(v_earlier_1431_, 1);
v_isSharedCheck_1471_ = !lean_is_exclusive(v_earlier_1431_);
if (v_isSharedCheck_1471_ == 0)
{
v___x_1445_ = v_earlier_1431_;
v_isShared_1446_ = v_isSharedCheck_1471_;
goto v_resetjp_1444_;
}
else
{
lean_inc(v_tail_1443_);
lean_inc(v_head_1442_);
lean_dec(v_earlier_1431_);
v___x_1445_ = lean_box(0);
v_isShared_1446_ = v_isSharedCheck_1471_;
goto v_resetjp_1444_;
}
v_resetjp_1444_:
{
lean_object* v_condition_1447_; uint32_t v_verdict_1448_; lean_object* v_start_1449_; lean_object* v___x_1450_; lean_object* v___x_1451_; lean_object* v___x_1452_; lean_object* v___x_1453_; lean_object* v___x_1454_;
v_condition_1447_ = lean_ctor_get(v_head_1442_, 0);
v_verdict_1448_ = lean_ctor_get_uint32(v_head_1442_, sizeof(void*)*1);
v_start_1449_ = lean_ctor_get(v_tail_1429_, 1);
lean_inc(v_start_1449_);
v___x_1450_ = lean_alloc_ctor(13, 0, 4);
lean_ctor_set_uint32(v___x_1450_, 0, v_verdict_1448_);
v___x_1451_ = lp_limen_Limen_Bpf_Tail_add(v_tail_1429_, v___x_1450_);
v___x_1452_ = lean_unsigned_to_nat(1u);
v___x_1453_ = lean_nat_add(v_start_1449_, v___x_1452_);
lean_dec(v_start_1449_);
v___x_1454_ = lp_limen_Limen_Bpf_Tail_condition(v___x_1451_, v___x_1453_, v_label_1430_, v_condition_1447_);
if (lean_obj_tag(v___x_1454_) == 0)
{
lean_object* v___x_1455_;
lean_del_object(v___x_1445_);
lean_dec(v_tail_1443_);
lean_dec(v_head_1442_);
lean_dec(v_later_1432_);
v___x_1455_ = lean_box(0);
return v___x_1455_;
}
else
{
lean_object* v_val_1456_; lean_object* v_longer_1457_; lean_object* v_label_1458_; lean_object* v___x_1460_;
v_val_1456_ = lean_ctor_get(v___x_1454_, 0);
lean_inc(v_val_1456_);
lean_dec_ref_known(v___x_1454_, 1);
v_longer_1457_ = lean_ctor_get(v_val_1456_, 0);
lean_inc_ref(v_longer_1457_);
v_label_1458_ = lean_ctor_get(v_val_1456_, 1);
lean_inc(v_label_1458_);
lean_dec(v_val_1456_);
if (v_isShared_1446_ == 0)
{
lean_ctor_set(v___x_1445_, 1, v_later_1432_);
v___x_1460_ = v___x_1445_;
goto v_reusejp_1459_;
}
else
{
lean_object* v_reuseFailAlloc_1470_;
v_reuseFailAlloc_1470_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1470_, 0, v_head_1442_);
lean_ctor_set(v_reuseFailAlloc_1470_, 1, v_later_1432_);
v___x_1460_ = v_reuseFailAlloc_1470_;
goto v_reusejp_1459_;
}
v_reusejp_1459_:
{
lean_object* v___x_1461_;
v___x_1461_ = lp_limen_Limen_Bpf_Tail_rules___redArg(v_longer_1457_, v_label_1458_, v_tail_1443_, v___x_1460_);
if (lean_obj_tag(v___x_1461_) == 0)
{
return v___x_1461_;
}
else
{
lean_object* v_val_1462_; lean_object* v___x_1464_; uint8_t v_isShared_1465_; uint8_t v_isSharedCheck_1469_;
v_val_1462_ = lean_ctor_get(v___x_1461_, 0);
v_isSharedCheck_1469_ = !lean_is_exclusive(v___x_1461_);
if (v_isSharedCheck_1469_ == 0)
{
v___x_1464_ = v___x_1461_;
v_isShared_1465_ = v_isSharedCheck_1469_;
goto v_resetjp_1463_;
}
else
{
lean_inc(v_val_1462_);
lean_dec(v___x_1461_);
v___x_1464_ = lean_box(0);
v_isShared_1465_ = v_isSharedCheck_1469_;
goto v_resetjp_1463_;
}
v_resetjp_1463_:
{
lean_object* v___x_1467_;
if (v_isShared_1465_ == 0)
{
v___x_1467_ = v___x_1464_;
goto v_reusejp_1466_;
}
else
{
lean_object* v_reuseFailAlloc_1468_;
v_reuseFailAlloc_1468_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1468_, 0, v_val_1462_);
v___x_1467_ = v_reuseFailAlloc_1468_;
goto v_reusejp_1466_;
}
v_reusejp_1466_:
{
return v___x_1467_;
}
}
}
}
}
}
}
}
}
static lean_object* lp_limen_List_foldl___at___00Limen_Bpf_compilePlainly_spec__0(lean_object* v_x_1487_, lean_object* v_x_1488_){
_start:
{
if (lean_obj_tag(v_x_1488_) == 0)
{
return v_x_1487_;
}
else
{
lean_object* v_head_1489_; lean_object* v_tail_1490_; lean_object* v___x_1491_;
v_head_1489_ = lean_ctor_get(v_x_1488_, 0);
lean_inc(v_head_1489_);
v_tail_1490_ = lean_ctor_get(v_x_1488_, 1);
lean_inc(v_tail_1490_);
lean_dec_ref_known(v_x_1488_, 2);
v___x_1491_ = lean_array_push(v_x_1487_, v_head_1489_);
v_x_1487_ = v___x_1491_;
v_x_1488_ = v_tail_1490_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bpf_compilePlainly(lean_object* v_policy_1493_){
_start:
{
lean_object* v_rules_1494_; uint32_t v_default_1495_; lean_object* v___x_1496_; lean_object* v___x_1497_; lean_object* v_empty_1498_; lean_object* v___x_1499_; lean_object* v___x_1500_; lean_object* v___x_1501_; lean_object* v___x_1502_; lean_object* v___x_1503_;
v_rules_1494_ = lean_ctor_get(v_policy_1493_, 0);
lean_inc(v_rules_1494_);
v_default_1495_ = lean_ctor_get_uint32(v_policy_1493_, sizeof(void*)*1);
lean_dec_ref(v_policy_1493_);
v___x_1496_ = lean_box(0);
v___x_1497_ = lean_unsigned_to_nat(0u);
v_empty_1498_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_empty_1498_, 0, v___x_1496_);
lean_ctor_set(v_empty_1498_, 1, v___x_1497_);
v___x_1499_ = lean_alloc_ctor(13, 0, 4);
lean_ctor_set_uint32(v___x_1499_, 0, v_default_1495_);
v___x_1500_ = lp_limen_Limen_Bpf_Tail_add(v_empty_1498_, v___x_1499_);
v___x_1501_ = lean_unsigned_to_nat(1u);
v___x_1502_ = lp_limen_Limen_reverse___redArg(v_rules_1494_, v___x_1496_);
v___x_1503_ = lp_limen_Limen_Bpf_Tail_rules___redArg(v___x_1500_, v___x_1501_, v___x_1502_, v___x_1496_);
if (lean_obj_tag(v___x_1503_) == 0)
{
lean_object* v___x_1504_;
v___x_1504_ = lean_box(0);
return v___x_1504_;
}
else
{
lean_object* v_val_1505_; lean_object* v___x_1507_; uint8_t v_isShared_1508_; uint8_t v_isSharedCheck_1519_;
v_val_1505_ = lean_ctor_get(v___x_1503_, 0);
v_isSharedCheck_1519_ = !lean_is_exclusive(v___x_1503_);
if (v_isSharedCheck_1519_ == 0)
{
v___x_1507_ = v___x_1503_;
v_isShared_1508_ = v_isSharedCheck_1519_;
goto v_resetjp_1506_;
}
else
{
lean_inc(v_val_1505_);
lean_dec(v___x_1503_);
v___x_1507_ = lean_box(0);
v_isShared_1508_ = v_isSharedCheck_1519_;
goto v_resetjp_1506_;
}
v_resetjp_1506_:
{
lean_object* v_code_1509_; lean_object* v___x_1510_; lean_object* v___x_1511_; uint8_t v___x_1512_; lean_object* v___x_1513_;
v_code_1509_ = lean_ctor_get(v_val_1505_, 0);
lean_inc(v_code_1509_);
lean_dec(v_val_1505_);
v___x_1510_ = lean_mk_empty_array_with_capacity(v___x_1497_);
lean_inc_ref(v___x_1510_);
v___x_1511_ = lp_limen_List_foldl___at___00Limen_Bpf_compilePlainly_spec__0(v___x_1510_, v_code_1509_);
v___x_1512_ = 0;
v___x_1513_ = lp_limen_Limen_Bpf_firstFlaw(v___x_1512_, v___x_1511_);
if (lean_obj_tag(v___x_1513_) == 0)
{
lean_object* v___x_1514_; lean_object* v___x_1516_;
v___x_1514_ = lp_limen_Limen_Bpf_encode(v___x_1511_, v___x_1510_);
lean_dec_ref(v___x_1511_);
if (v_isShared_1508_ == 0)
{
lean_ctor_set(v___x_1507_, 0, v___x_1514_);
v___x_1516_ = v___x_1507_;
goto v_reusejp_1515_;
}
else
{
lean_object* v_reuseFailAlloc_1517_;
v_reuseFailAlloc_1517_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_1517_, 0, v___x_1514_);
v___x_1516_ = v_reuseFailAlloc_1517_;
goto v_reusejp_1515_;
}
v_reusejp_1515_:
{
return v___x_1516_;
}
}
else
{
lean_object* v___x_1518_;
lean_dec_ref_known(v___x_1513_, 1);
lean_dec_ref(v___x_1511_);
lean_dec_ref(v___x_1510_);
lean_del_object(v___x_1507_);
v___x_1518_ = lean_box(0);
return v___x_1518_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Flaw_ctorIdx(uint8_t v_x_53_){
_start:
{
switch(v_x_53_)
{
case 0:
{
lean_object* v___x_54_;
v___x_54_ = lean_unsigned_to_nat(0u);
return v___x_54_;
}
case 1:
{
lean_object* v___x_55_;
v___x_55_ = lean_unsigned_to_nat(1u);
return v___x_55_;
}
case 2:
{
lean_object* v___x_56_;
v___x_56_ = lean_unsigned_to_nat(2u);
return v___x_56_;
}
case 3:
{
lean_object* v___x_57_;
v___x_57_ = lean_unsigned_to_nat(3u);
return v___x_57_;
}
case 4:
{
lean_object* v___x_58_;
v___x_58_ = lean_unsigned_to_nat(4u);
return v___x_58_;
}
case 5:
{
lean_object* v___x_59_;
v___x_59_ = lean_unsigned_to_nat(5u);
return v___x_59_;
}
case 6:
{
lean_object* v___x_60_;
v___x_60_ = lean_unsigned_to_nat(6u);
return v___x_60_;
}
case 7:
{
lean_object* v___x_61_;
v___x_61_ = lean_unsigned_to_nat(7u);
return v___x_61_;
}
case 8:
{
lean_object* v___x_62_;
v___x_62_ = lean_unsigned_to_nat(8u);
return v___x_62_;
}
default:
{
lean_object* v___x_63_;
v___x_63_ = lean_unsigned_to_nat(9u);
return v___x_63_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Instruction_flaw(uint8_t v_use_217_, lean_object* v_following_218_, lean_object* v_x_219_){
_start:
{
uint8_t v___y_221_; uint32_t v_slot_235_;
switch(lean_obj_tag(v_x_219_))
{
case 0:
{
if (v_use_217_ == 0)
{
uint8_t v_size_250_; uint32_t v_offset_251_; uint8_t v___x_252_; uint8_t v___x_253_;
v_size_250_ = lean_ctor_get_uint8(v_x_219_, 4);
v_offset_251_ = lean_ctor_get_uint32(v_x_219_, 0);
v___x_252_ = 0;
v___x_253_ = lp_limen_Limen_Bpf_instDecidableEqSize(v_size_250_, v___x_252_);
if (v___x_253_ == 0)
{
uint8_t v___x_254_; lean_object* v___x_255_; lean_object* v___x_256_;
v___x_254_ = 2;
v___x_255_ = lean_box(v___x_254_);
v___x_256_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_256_, 0, v___x_255_);
return v___x_256_;
}
else
{
uint32_t v___x_257_; uint8_t v___x_258_;
v___x_257_ = 64;
v___x_258_ = lean_uint32_dec_lt(v_offset_251_, v___x_257_);
if (v___x_258_ == 0)
{
goto v___jp_230_;
}
else
{
uint32_t v___x_259_; uint32_t v___x_260_; uint32_t v___x_261_; uint8_t v___x_262_;
v___x_259_ = 4;
v___x_260_ = lean_uint32_mod(v_offset_251_, v___x_259_);
v___x_261_ = 0;
v___x_262_ = lean_uint32_dec_eq(v___x_260_, v___x_261_);
if (v___x_262_ == 0)
{
goto v___jp_230_;
}
else
{
lean_object* v___x_263_;
v___x_263_ = lean_box(0);
return v___x_263_;
}
}
}
}
else
{
uint32_t v_offset_264_; uint32_t v___x_265_; uint8_t v___x_266_;
v_offset_264_ = lean_ctor_get_uint32(v_x_219_, 0);
v___x_265_ = 4294963200;
v___x_266_ = lean_uint32_dec_lt(v_offset_264_, v___x_265_);
if (v___x_266_ == 0)
{
uint32_t v___x_267_; uint8_t v___x_268_;
v___x_267_ = 4294963264;
v___x_268_ = lean_uint32_dec_lt(v_offset_264_, v___x_267_);
if (v___x_268_ == 0)
{
goto v___jp_226_;
}
else
{
uint32_t v___x_269_; uint32_t v___x_270_; uint32_t v___x_271_; uint8_t v___x_272_;
v___x_269_ = 4;
v___x_270_ = lean_uint32_mod(v_offset_264_, v___x_269_);
v___x_271_ = 0;
v___x_272_ = lean_uint32_dec_eq(v___x_270_, v___x_271_);
if (v___x_272_ == 0)
{
goto v___jp_226_;
}
else
{
lean_object* v___x_273_;
v___x_273_ = lean_box(0);
return v___x_273_;
}
}
}
else
{
lean_object* v___x_274_;
v___x_274_ = lean_box(0);
return v___x_274_;
}
}
}
case 1:
{
if (v_use_217_ == 0)
{
uint8_t v___x_275_; lean_object* v___x_276_; lean_object* v___x_277_;
v___x_275_ = 2;
v___x_276_ = lean_box(v___x_275_);
v___x_277_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_277_, 0, v___x_276_);
return v___x_277_;
}
else
{
lean_object* v___x_278_;
v___x_278_ = lean_box(0);
return v___x_278_;
}
}
case 2:
{
if (v_use_217_ == 0)
{
uint8_t v___x_279_; lean_object* v___x_280_; lean_object* v___x_281_;
v___x_279_ = 2;
v___x_280_ = lean_box(v___x_279_);
v___x_281_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_281_, 0, v___x_280_);
return v___x_281_;
}
else
{
lean_object* v___x_282_;
v___x_282_ = lean_box(0);
return v___x_282_;
}
}
case 5:
{
uint32_t v_slot_283_;
v_slot_283_ = lean_ctor_get_uint32(v_x_219_, 0);
v_slot_235_ = v_slot_283_;
goto v___jp_234_;
}
case 6:
{
uint32_t v_slot_284_;
v_slot_284_ = lean_ctor_get_uint32(v_x_219_, 0);
v_slot_235_ = v_slot_284_;
goto v___jp_234_;
}
case 7:
{
uint8_t v_operation_285_; lean_object* v_operand_286_; uint32_t v___y_288_; uint8_t v___y_289_;
v_operation_285_ = lean_ctor_get_uint8(v_x_219_, sizeof(void*)*1);
v_operand_286_ = lean_ctor_get(v_x_219_, 0);
if (v_use_217_ == 0)
{
if (v_operation_285_ == 8)
{
uint8_t v___x_302_; lean_object* v___x_303_; lean_object* v___x_304_;
v___x_302_ = 2;
v___x_303_ = lean_box(v___x_302_);
v___x_304_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_304_, 0, v___x_303_);
return v___x_304_;
}
else
{
goto v___jp_296_;
}
}
else
{
goto v___jp_296_;
}
v___jp_287_:
{
if (v___y_289_ == 0)
{
uint8_t v___x_290_;
v___x_290_ = lp_limen_Limen_Bpf_Operation_shifts(v_operation_285_);
if (v___x_290_ == 0)
{
v___y_221_ = v___x_290_;
goto v___jp_220_;
}
else
{
uint32_t v___x_291_; uint8_t v___x_292_;
v___x_291_ = 32;
v___x_292_ = lean_uint32_dec_le(v___x_291_, v___y_288_);
v___y_221_ = v___x_292_;
goto v___jp_220_;
}
}
else
{
uint8_t v___x_293_; lean_object* v___x_294_; lean_object* v___x_295_;
v___x_293_ = 6;
v___x_294_ = lean_box(v___x_293_);
v___x_295_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_295_, 0, v___x_294_);
return v___x_295_;
}
}
v___jp_296_:
{
if (lean_obj_tag(v_operand_286_) == 0)
{
uint32_t v_value_297_; uint8_t v___x_298_;
v_value_297_ = lean_ctor_get_uint32(v_operand_286_, 0);
v___x_298_ = lp_limen_Limen_Bpf_Operation_divides(v_operation_285_);
if (v___x_298_ == 0)
{
v___y_288_ = v_value_297_;
v___y_289_ = v___x_298_;
goto v___jp_287_;
}
else
{
uint32_t v___x_299_; uint8_t v___x_300_;
v___x_299_ = 0;
v___x_300_ = lean_uint32_dec_eq(v_value_297_, v___x_299_);
v___y_288_ = v_value_297_;
v___y_289_ = v___x_300_;
goto v___jp_287_;
}
}
else
{
lean_object* v___x_301_;
v___x_301_ = lean_box(0);
return v___x_301_;
}
}
}
case 11:
{
uint32_t v_skip_305_; uint32_t v___x_306_; uint8_t v___x_307_;
v_skip_305_ = lean_ctor_get_uint32(v_x_219_, 0);
v___x_306_ = 4096;
v___x_307_ = lean_uint32_dec_lt(v_skip_305_, v___x_306_);
if (v___x_307_ == 0)
{
goto v___jp_242_;
}
else
{
lean_object* v___x_308_; uint8_t v___x_309_;
v___x_308_ = lean_uint32_to_nat(v_skip_305_);
v___x_309_ = lean_nat_dec_lt(v___x_308_, v_following_218_);
lean_dec(v___x_308_);
if (v___x_309_ == 0)
{
goto v___jp_242_;
}
else
{
lean_object* v___x_310_;
v___x_310_ = lean_box(0);
return v___x_310_;
}
}
}
case 12:
{
uint8_t v_ifTrue_311_; uint8_t v_ifFalse_312_; lean_object* v___x_313_; uint8_t v___x_314_;
v_ifTrue_311_ = lean_ctor_get_uint8(v_x_219_, sizeof(void*)*1 + 1);
v_ifFalse_312_ = lean_ctor_get_uint8(v_x_219_, sizeof(void*)*1 + 2);
v___x_313_ = lean_uint8_to_nat(v_ifTrue_311_);
v___x_314_ = lean_nat_dec_lt(v___x_313_, v_following_218_);
if (v___x_314_ == 0)
{
goto v___jp_246_;
}
else
{
lean_object* v___x_315_; uint8_t v___x_316_;
v___x_315_ = lean_uint8_to_nat(v_ifFalse_312_);
v___x_316_ = lean_nat_dec_lt(v___x_315_, v_following_218_);
if (v___x_316_ == 0)
{
goto v___jp_246_;
}
else
{
lean_object* v___x_317_;
v___x_317_ = lean_box(0);
return v___x_317_;
}
}
}
default:
{
lean_object* v___x_318_;
v___x_318_ = lean_box(0);
return v___x_318_;
}
}
v___jp_220_:
{
if (v___y_221_ == 0)
{
lean_object* v___x_222_;
v___x_222_ = lean_box(0);
return v___x_222_;
}
else
{
uint8_t v___x_223_; lean_object* v___x_224_; lean_object* v___x_225_;
v___x_223_ = 7;
v___x_224_ = lean_box(v___x_223_);
v___x_225_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_225_, 0, v___x_224_);
return v___x_225_;
}
}
v___jp_226_:
{
uint8_t v___x_227_; lean_object* v___x_228_; lean_object* v___x_229_;
v___x_227_ = 3;
v___x_228_ = lean_box(v___x_227_);
v___x_229_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_229_, 0, v___x_228_);
return v___x_229_;
}
v___jp_230_:
{
uint8_t v___x_231_; lean_object* v___x_232_; lean_object* v___x_233_;
v___x_231_ = 3;
v___x_232_ = lean_box(v___x_231_);
v___x_233_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_233_, 0, v___x_232_);
return v___x_233_;
}
v___jp_234_:
{
uint32_t v___x_236_; uint8_t v___x_237_;
v___x_236_ = 16;
v___x_237_ = lean_uint32_dec_lt(v_slot_235_, v___x_236_);
if (v___x_237_ == 0)
{
uint8_t v___x_238_; lean_object* v___x_239_; lean_object* v___x_240_;
v___x_238_ = 4;
v___x_239_ = lean_box(v___x_238_);
v___x_240_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_240_, 0, v___x_239_);
return v___x_240_;
}
else
{
lean_object* v___x_241_;
v___x_241_ = lean_box(0);
return v___x_241_;
}
}
v___jp_242_:
{
uint8_t v___x_243_; lean_object* v___x_244_; lean_object* v___x_245_;
v___x_243_ = 8;
v___x_244_ = lean_box(v___x_243_);
v___x_245_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_245_, 0, v___x_244_);
return v___x_245_;
}
v___jp_246_:
{
uint8_t v___x_247_; lean_object* v___x_248_; lean_object* v___x_249_;
v___x_247_ = 8;
v___x_248_ = lean_box(v___x_247_);
v___x_249_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_249_, 0, v___x_248_);
return v___x_249_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_writtenBefore_meet(lean_object* v_written_350_, lean_object* v_pc_351_, uint32_t v_slots_352_){
_start:
{
uint32_t v___y_354_; lean_object* v___x_360_; uint8_t v___x_361_;
v___x_360_ = lean_array_get_size(v_written_350_);
v___x_361_ = lean_nat_dec_lt(v_pc_351_, v___x_360_);
if (v___x_361_ == 0)
{
uint32_t v___x_362_;
v___x_362_ = 0;
v___y_354_ = v___x_362_;
goto v___jp_353_;
}
else
{
lean_object* v___x_363_; uint32_t v___x_364_;
v___x_363_ = lean_array_fget_borrowed(v_written_350_, v_pc_351_);
v___x_364_ = lean_unbox_uint32(v___x_363_);
v___y_354_ = v___x_364_;
goto v___jp_353_;
}
v___jp_353_:
{
lean_object* v___x_355_; uint8_t v___x_356_;
v___x_355_ = lean_array_get_size(v_written_350_);
v___x_356_ = lean_nat_dec_lt(v_pc_351_, v___x_355_);
if (v___x_356_ == 0)
{
return v_written_350_;
}
else
{
uint32_t v___x_357_; lean_object* v___x_358_; lean_object* v___x_359_;
v___x_357_ = lean_uint32_land(v___y_354_, v_slots_352_);
v___x_358_ = lean_box_uint32(v___x_357_);
v___x_359_ = lean_array_fset(v_written_350_, v_pc_351_, v___x_358_);
return v___x_359_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_writtenBefore_go(lean_object* v_program_370_, lean_object* v_pc_371_, lean_object* v_written_372_){
_start:
{
lean_object* v___x_373_; uint8_t v___x_374_;
v___x_373_ = lean_array_get_size(v_program_370_);
v___x_374_ = lean_nat_dec_lt(v_pc_371_, v___x_373_);
if (v___x_374_ == 0)
{
lean_dec(v_pc_371_);
return v_written_372_;
}
else
{
uint8_t v___x_375_; lean_object* v___x_376_; lean_object* v___x_377_; uint32_t v___y_379_; lean_object* v_fst_380_; lean_object* v_snd_381_; lean_object* v___x_388_; lean_object* v___x_389_; uint32_t v___y_391_; uint32_t v___y_400_; lean_object* v___x_407_;
v___x_375_ = 1;
v___x_376_ = lean_nat_sub(v___x_373_, v_pc_371_);
v___x_377_ = lean_unsigned_to_nat(1u);
v___x_388_ = lean_nat_sub(v___x_376_, v___x_377_);
lean_dec(v___x_376_);
v___x_389_ = lean_array_fget_borrowed(v_program_370_, v_pc_371_);
v___x_407_ = lp_limen_Limen_Bpf_Instruction_flaw(v___x_375_, v___x_388_, v___x_389_);
lean_dec(v___x_388_);
if (lean_obj_tag(v___x_407_) == 0)
{
lean_object* v___x_408_; uint8_t v___x_409_;
v___x_408_ = lean_array_get_size(v_written_372_);
v___x_409_ = lean_nat_dec_lt(v_pc_371_, v___x_408_);
if (v___x_409_ == 0)
{
uint32_t v___x_410_;
v___x_410_ = 0;
v___y_400_ = v___x_410_;
goto v___jp_399_;
}
else
{
lean_object* v___x_411_; uint32_t v___x_412_;
v___x_411_ = lean_array_fget_borrowed(v_written_372_, v_pc_371_);
v___x_412_ = lean_unbox_uint32(v___x_411_);
v___y_400_ = v___x_412_;
goto v___jp_399_;
}
}
else
{
lean_object* v___x_413_;
lean_dec_ref_known(v___x_407_, 1);
v___x_413_ = lean_nat_add(v_pc_371_, v___x_377_);
lean_dec(v_pc_371_);
v_pc_371_ = v___x_413_;
goto _start;
}
v___jp_378_:
{
lean_object* v___x_382_; lean_object* v___x_383_; lean_object* v___x_384_; lean_object* v___x_385_; lean_object* v___x_386_;
v___x_382_ = lean_nat_add(v_pc_371_, v___x_377_);
lean_dec(v_pc_371_);
v___x_383_ = lean_nat_add(v___x_382_, v_fst_380_);
lean_dec(v_fst_380_);
v___x_384_ = lp_limen_Limen_Bpf_writtenBefore_meet(v_written_372_, v___x_383_, v___y_379_);
lean_dec(v___x_383_);
v___x_385_ = lean_nat_add(v___x_382_, v_snd_381_);
lean_dec(v_snd_381_);
v___x_386_ = lp_limen_Limen_Bpf_writtenBefore_meet(v___x_384_, v___x_385_, v___y_379_);
lean_dec(v___x_385_);
v_pc_371_ = v___x_382_;
v_written_372_ = v___x_386_;
goto _start;
}
v___jp_390_:
{
switch(lean_obj_tag(v___x_389_))
{
case 11:
{
uint32_t v_skip_392_; lean_object* v___x_393_;
v_skip_392_ = lean_ctor_get_uint32(v___x_389_, 0);
v___x_393_ = lean_uint32_to_nat(v_skip_392_);
lean_inc(v___x_393_);
v___y_379_ = v___y_391_;
v_fst_380_ = v___x_393_;
v_snd_381_ = v___x_393_;
goto v___jp_378_;
}
case 12:
{
uint8_t v_ifTrue_394_; uint8_t v_ifFalse_395_; lean_object* v___x_396_; lean_object* v___x_397_;
v_ifTrue_394_ = lean_ctor_get_uint8(v___x_389_, sizeof(void*)*1 + 1);
v_ifFalse_395_ = lean_ctor_get_uint8(v___x_389_, sizeof(void*)*1 + 2);
v___x_396_ = lean_uint8_to_nat(v_ifTrue_394_);
v___x_397_ = lean_uint8_to_nat(v_ifFalse_395_);
v___y_379_ = v___y_391_;
v_fst_380_ = v___x_396_;
v_snd_381_ = v___x_397_;
goto v___jp_378_;
}
default:
{
lean_object* v___x_398_;
v___x_398_ = lean_unsigned_to_nat(0u);
v___y_379_ = v___y_391_;
v_fst_380_ = v___x_398_;
v_snd_381_ = v___x_398_;
goto v___jp_378_;
}
}
}
v___jp_399_:
{
if (lean_obj_tag(v___x_389_) == 6)
{
uint32_t v_slot_401_; lean_object* v___x_402_; uint32_t v___x_403_; uint32_t v___x_404_; uint32_t v___x_405_; uint32_t v___x_406_;
v_slot_401_ = lean_ctor_get_uint32(v___x_389_, 0);
v___x_402_ = lean_uint32_to_nat(v_slot_401_);
v___x_403_ = 1;
v___x_404_ = lean_uint32_of_nat(v___x_402_);
lean_dec(v___x_402_);
v___x_405_ = lean_uint32_shift_left(v___x_403_, v___x_404_);
v___x_406_ = lean_uint32_lor(v___y_400_, v___x_405_);
v___y_391_ = v___x_406_;
goto v___jp_390_;
}
else
{
v___y_391_ = v___y_400_;
goto v___jp_390_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_writtenBefore(lean_object* v_program_430_){
_start:
{
lean_object* v___x_431_; lean_object* v___x_432_; uint32_t v___x_433_; lean_object* v___x_434_; uint32_t v___x_435_; lean_object* v___x_436_; lean_object* v___x_437_;
v___x_431_ = lean_unsigned_to_nat(0u);
v___x_432_ = lean_array_get_size(v_program_430_);
v___x_433_ = 65535;
v___x_434_ = lp_limen_Limen_filled(v___x_432_, v___x_433_);
v___x_435_ = 0;
v___x_436_ = lp_limen_Limen_Bpf_writtenBefore_meet(v___x_434_, v___x_431_, v___x_435_);
v___x_437_ = lp_limen_Limen_Bpf_writtenBefore_go(v_program_430_, v___x_431_, v___x_436_);
return v___x_437_;
}
}
static lean_object* lp_limen_Limen_Bpf_flawFrom(uint8_t v_use_561_, lean_object* v_program_562_, lean_object* v_written_563_, lean_object* v_pc_564_){
_start:
{
uint8_t v_val_566_; lean_object* v___y_571_; lean_object* v___x_579_; uint8_t v___x_580_;
v___x_579_ = lean_array_get_size(v_program_562_);
v___x_580_ = lean_nat_dec_lt(v_pc_564_, v___x_579_);
if (v___x_580_ == 0)
{
lean_object* v___x_581_;
lean_dec(v_pc_564_);
v___x_581_ = lean_box(0);
return v___x_581_;
}
else
{
lean_object* v___x_582_; lean_object* v___x_583_; lean_object* v___x_584_; lean_object* v___x_585_; lean_object* v___x_586_; uint32_t v___y_588_; uint32_t v___y_589_; uint32_t v___y_593_; uint32_t v___y_594_; uint32_t v___y_595_; uint32_t v___y_596_; uint32_t v___y_606_; uint32_t v___y_607_; uint32_t v___y_608_;
v___x_582_ = lean_array_fget_borrowed(v_program_562_, v_pc_564_);
v___x_583_ = lean_nat_sub(v___x_579_, v_pc_564_);
v___x_584_ = lean_unsigned_to_nat(1u);
v___x_585_ = lean_nat_sub(v___x_583_, v___x_584_);
lean_dec(v___x_583_);
v___x_586_ = lp_limen_Limen_Bpf_Instruction_flaw(v_use_561_, v___x_585_, v___x_582_);
lean_dec(v___x_585_);
if (lean_obj_tag(v___x_586_) == 0)
{
uint32_t v___x_615_; uint32_t v___y_617_; uint32_t v___y_618_; uint32_t v___y_619_; uint32_t v___y_628_; lean_object* v___y_629_; uint32_t v___y_630_; uint32_t v___y_631_; uint32_t v___y_635_; lean_object* v___y_636_; lean_object* v_snd_637_; uint32_t v___y_638_; uint32_t v___y_645_; lean_object* v___y_646_; lean_object* v_fst_647_; lean_object* v_snd_648_; uint32_t v___y_655_; lean_object* v___x_664_; uint8_t v___x_665_;
v___x_615_ = 0;
v___x_664_ = lean_array_get_size(v_written_563_);
v___x_665_ = lean_nat_dec_lt(v_pc_564_, v___x_664_);
if (v___x_665_ == 0)
{
v___y_655_ = v___x_615_;
goto v___jp_654_;
}
else
{
lean_object* v___x_666_; uint32_t v___x_667_;
v___x_666_ = lean_array_fget_borrowed(v_written_563_, v_pc_564_);
v___x_667_ = lean_unbox_uint32(v___x_666_);
v___y_655_ = v___x_667_;
goto v___jp_654_;
}
v___jp_616_:
{
if (lean_obj_tag(v___x_582_) == 5)
{
uint32_t v_slot_620_; lean_object* v___x_621_; uint32_t v___x_622_; uint32_t v___x_623_; uint32_t v___x_624_; uint32_t v___x_625_; uint8_t v___x_626_;
v_slot_620_ = lean_ctor_get_uint32(v___x_582_, 0);
v___x_621_ = lean_uint32_to_nat(v_slot_620_);
v___x_622_ = lean_uint32_of_nat(v___x_621_);
lean_dec(v___x_621_);
v___x_623_ = lean_uint32_shift_right(v___y_617_, v___x_622_);
v___x_624_ = 1;
v___x_625_ = lean_uint32_land(v___x_623_, v___x_624_);
v___x_626_ = lean_uint32_dec_eq(v___x_625_, v___x_615_);
if (v___x_626_ == 0)
{
v___y_606_ = v___y_617_;
v___y_607_ = v___y_618_;
v___y_608_ = v___y_619_;
goto v___jp_605_;
}
else
{
goto v___jp_577_;
}
}
else
{
v___y_606_ = v___y_617_;
v___y_607_ = v___y_618_;
v___y_608_ = v___y_619_;
goto v___jp_605_;
}
}
v___jp_627_:
{
uint8_t v___x_632_;
v___x_632_ = lean_nat_dec_eq(v___y_629_, v___x_579_);
lean_dec(v___y_629_);
if (v___x_632_ == 0)
{
v___y_617_ = v___y_628_;
v___y_618_ = v___y_631_;
v___y_619_ = v___y_630_;
goto v___jp_616_;
}
else
{
switch(lean_obj_tag(v___x_582_))
{
case 13:
{
v___y_617_ = v___y_628_;
v___y_618_ = v___y_631_;
v___y_619_ = v___y_630_;
goto v___jp_616_;
}
case 14:
{
v___y_617_ = v___y_628_;
v___y_618_ = v___y_631_;
v___y_619_ = v___y_630_;
goto v___jp_616_;
}
default:
{
uint8_t v___x_633_;
v___x_633_ = 9;
v_val_566_ = v___x_633_;
goto v___jp_565_;
}
}
}
}
v___jp_634_:
{
lean_object* v___x_639_; lean_object* v___x_640_; uint8_t v___x_641_;
v___x_639_ = lean_nat_add(v___y_636_, v_snd_637_);
lean_dec(v_snd_637_);
v___x_640_ = lean_array_get_size(v_written_563_);
v___x_641_ = lean_nat_dec_lt(v___x_639_, v___x_640_);
if (v___x_641_ == 0)
{
lean_dec(v___x_639_);
v___y_628_ = v___y_635_;
v___y_629_ = v___y_636_;
v___y_630_ = v___y_638_;
v___y_631_ = v___x_615_;
goto v___jp_627_;
}
else
{
lean_object* v___x_642_; uint32_t v___x_643_;
v___x_642_ = lean_array_fget_borrowed(v_written_563_, v___x_639_);
lean_dec(v___x_639_);
v___x_643_ = lean_unbox_uint32(v___x_642_);
v___y_628_ = v___y_635_;
v___y_629_ = v___y_636_;
v___y_630_ = v___y_638_;
v___y_631_ = v___x_643_;
goto v___jp_627_;
}
}
v___jp_644_:
{
lean_object* v___x_649_; lean_object* v___x_650_; uint8_t v___x_651_;
v___x_649_ = lean_nat_add(v___y_646_, v_fst_647_);
lean_dec(v_fst_647_);
v___x_650_ = lean_array_get_size(v_written_563_);
v___x_651_ = lean_nat_dec_lt(v___x_649_, v___x_650_);
if (v___x_651_ == 0)
{
lean_dec(v___x_649_);
v___y_635_ = v___y_645_;
v___y_636_ = v___y_646_;
v_snd_637_ = v_snd_648_;
v___y_638_ = v___x_615_;
goto v___jp_634_;
}
else
{
lean_object* v___x_652_; uint32_t v___x_653_;
v___x_652_ = lean_array_fget_borrowed(v_written_563_, v___x_649_);
lean_dec(v___x_649_);
v___x_653_ = lean_unbox_uint32(v___x_652_);
v___y_635_ = v___y_645_;
v___y_636_ = v___y_646_;
v_snd_637_ = v_snd_648_;
v___y_638_ = v___x_653_;
goto v___jp_634_;
}
}
v___jp_654_:
{
lean_object* v___x_656_;
v___x_656_ = lean_nat_add(v_pc_564_, v___x_584_);
switch(lean_obj_tag(v___x_582_))
{
case 11:
{
uint32_t v_skip_657_; lean_object* v___x_658_;
v_skip_657_ = lean_ctor_get_uint32(v___x_582_, 0);
v___x_658_ = lean_uint32_to_nat(v_skip_657_);
lean_inc(v___x_658_);
v___y_645_ = v___y_655_;
v___y_646_ = v___x_656_;
v_fst_647_ = v___x_658_;
v_snd_648_ = v___x_658_;
goto v___jp_644_;
}
case 12:
{
uint8_t v_ifTrue_659_; uint8_t v_ifFalse_660_; lean_object* v___x_661_; lean_object* v___x_662_;
v_ifTrue_659_ = lean_ctor_get_uint8(v___x_582_, sizeof(void*)*1 + 1);
v_ifFalse_660_ = lean_ctor_get_uint8(v___x_582_, sizeof(void*)*1 + 2);
v___x_661_ = lean_uint8_to_nat(v_ifTrue_659_);
v___x_662_ = lean_uint8_to_nat(v_ifFalse_660_);
v___y_645_ = v___y_655_;
v___y_646_ = v___x_656_;
v_fst_647_ = v___x_661_;
v_snd_648_ = v___x_662_;
goto v___jp_644_;
}
default:
{
lean_object* v___x_663_;
v___x_663_ = lean_unsigned_to_nat(0u);
v___y_645_ = v___y_655_;
v___y_646_ = v___x_656_;
v_fst_647_ = v___x_663_;
v_snd_648_ = v___x_663_;
goto v___jp_644_;
}
}
}
}
else
{
v___y_571_ = v___x_586_;
goto v___jp_570_;
}
v___jp_587_:
{
uint32_t v___x_590_; uint8_t v___x_591_;
v___x_590_ = lean_uint32_land(v___y_588_, v___y_589_);
v___x_591_ = lean_uint32_dec_eq(v___x_590_, v___y_588_);
if (v___x_591_ == 0)
{
lean_dec(v___x_586_);
goto v___jp_577_;
}
else
{
v___y_571_ = v___x_586_;
goto v___jp_570_;
}
}
v___jp_592_:
{
uint32_t v___x_597_; uint8_t v___x_598_;
v___x_597_ = lean_uint32_land(v___y_595_, v___y_596_);
v___x_598_ = lean_uint32_dec_eq(v___x_597_, v___y_595_);
if (v___x_598_ == 0)
{
lean_dec(v___x_586_);
goto v___jp_577_;
}
else
{
if (lean_obj_tag(v___x_582_) == 6)
{
uint32_t v_slot_599_; lean_object* v___x_600_; uint32_t v___x_601_; uint32_t v___x_602_; uint32_t v___x_603_; uint32_t v___x_604_;
v_slot_599_ = lean_ctor_get_uint32(v___x_582_, 0);
v___x_600_ = lean_uint32_to_nat(v_slot_599_);
v___x_601_ = 1;
v___x_602_ = lean_uint32_of_nat(v___x_600_);
lean_dec(v___x_600_);
v___x_603_ = lean_uint32_shift_left(v___x_601_, v___x_602_);
v___x_604_ = lean_uint32_lor(v___y_593_, v___x_603_);
v___y_588_ = v___y_594_;
v___y_589_ = v___x_604_;
goto v___jp_587_;
}
else
{
v___y_588_ = v___y_594_;
v___y_589_ = v___y_593_;
goto v___jp_587_;
}
}
}
v___jp_605_:
{
if (lean_obj_tag(v___x_582_) == 6)
{
uint32_t v_slot_609_; lean_object* v___x_610_; uint32_t v___x_611_; uint32_t v___x_612_; uint32_t v___x_613_; uint32_t v___x_614_;
v_slot_609_ = lean_ctor_get_uint32(v___x_582_, 0);
v___x_610_ = lean_uint32_to_nat(v_slot_609_);
v___x_611_ = 1;
v___x_612_ = lean_uint32_of_nat(v___x_610_);
lean_dec(v___x_610_);
v___x_613_ = lean_uint32_shift_left(v___x_611_, v___x_612_);
v___x_614_ = lean_uint32_lor(v___y_606_, v___x_613_);
v___y_593_ = v___y_606_;
v___y_594_ = v___y_607_;
v___y_595_ = v___y_608_;
v___y_596_ = v___x_614_;
goto v___jp_592_;
}
else
{
v___y_593_ = v___y_606_;
v___y_594_ = v___y_607_;
v___y_595_ = v___y_608_;
v___y_596_ = v___y_606_;
goto v___jp_592_;
}
}
}
v___jp_565_:
{
lean_object* v___x_567_; lean_object* v___x_568_; lean_object* v___x_569_;
v___x_567_ = lean_box(v_val_566_);
v___x_568_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_568_, 0, v_pc_564_);
lean_ctor_set(v___x_568_, 1, v___x_567_);
v___x_569_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_569_, 0, v___x_568_);
return v___x_569_;
}
v___jp_570_:
{
if (lean_obj_tag(v___y_571_) == 0)
{
lean_object* v___x_572_; lean_object* v___x_573_;
v___x_572_ = lean_unsigned_to_nat(1u);
v___x_573_ = lean_nat_add(v_pc_564_, v___x_572_);
lean_dec(v_pc_564_);
v_pc_564_ = v___x_573_;
goto _start;
}
else
{
lean_object* v_val_575_; uint8_t v___x_576_;
v_val_575_ = lean_ctor_get(v___y_571_, 0);
lean_inc(v_val_575_);
lean_dec_ref_known(v___y_571_, 1);
v___x_576_ = lean_unbox(v_val_575_);
lean_dec(v_val_575_);
v_val_566_ = v___x_576_;
goto v___jp_565_;
}
}
v___jp_577_:
{
uint8_t v___x_578_;
v___x_578_ = 5;
v_val_566_ = v___x_578_;
goto v___jp_565_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_firstFlaw(uint8_t v_use_689_, lean_object* v_program_690_){
_start:
{
lean_object* v___x_691_; lean_object* v___x_692_; uint8_t v___x_698_;
v___x_691_ = lean_array_get_size(v_program_690_);
v___x_692_ = lean_unsigned_to_nat(0u);
v___x_698_ = lean_nat_dec_eq(v___x_691_, v___x_692_);
if (v___x_698_ == 0)
{
lean_object* v___x_699_; uint8_t v___x_700_;
v___x_699_ = lean_unsigned_to_nat(4096u);
v___x_700_ = lean_nat_dec_lt(v___x_699_, v___x_691_);
if (v___x_700_ == 0)
{
lean_object* v_written_701_; uint32_t v___x_702_; uint32_t v___y_704_; lean_object* v___x_707_; uint8_t v___x_708_;
v_written_701_ = lp_limen_Limen_Bpf_writtenBefore(v_program_690_);
v___x_702_ = 0;
v___x_707_ = lean_array_get_size(v_written_701_);
v___x_708_ = lean_nat_dec_lt(v___x_692_, v___x_707_);
if (v___x_708_ == 0)
{
v___y_704_ = v___x_702_;
goto v___jp_703_;
}
else
{
lean_object* v___x_709_; uint32_t v___x_710_;
v___x_709_ = lean_array_fget(v_written_701_, v___x_692_);
v___x_710_ = lean_unbox_uint32(v___x_709_);
lean_dec(v___x_709_);
v___y_704_ = v___x_710_;
goto v___jp_703_;
}
v___jp_703_:
{
uint8_t v___x_705_;
v___x_705_ = lean_uint32_dec_eq(v___y_704_, v___x_702_);
if (v___x_705_ == 0)
{
lean_dec_ref(v_written_701_);
goto v___jp_693_;
}
else
{
if (v___x_700_ == 0)
{
lean_object* v___x_706_;
v___x_706_ = lp_limen_Limen_Bpf_flawFrom(v_use_689_, v_program_690_, v_written_701_, v___x_692_);
lean_dec_ref(v_written_701_);
return v___x_706_;
}
else
{
lean_dec_ref(v_written_701_);
goto v___jp_693_;
}
}
}
}
else
{
goto v___jp_693_;
}
}
else
{
goto v___jp_693_;
}
v___jp_693_:
{
uint8_t v___x_694_; lean_object* v___x_695_; lean_object* v___x_696_; lean_object* v___x_697_;
v___x_694_ = 0;
v___x_695_ = lean_box(v___x_694_);
v___x_696_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_696_, 0, v___x_692_);
lean_ctor_set(v___x_696_, 1, v___x_695_);
v___x_697_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_697_, 0, v___x_696_);
return v___x_697_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_admit(uint8_t v_use_715_, lean_object* v_bytes_716_){
_start:
{
lean_object* v___x_717_; lean_object* v___x_718_; lean_object* v___x_719_; lean_object* v___x_720_; uint8_t v___x_721_;
v___x_717_ = lean_array_get_size(v_bytes_716_);
v___x_718_ = lean_unsigned_to_nat(8u);
v___x_719_ = lean_nat_mod(v___x_717_, v___x_718_);
v___x_720_ = lean_unsigned_to_nat(0u);
v___x_721_ = lean_nat_dec_eq(v___x_719_, v___x_720_);
lean_dec(v___x_719_);
if (v___x_721_ == 0)
{
uint8_t v___x_722_; lean_object* v___x_723_; lean_object* v___x_724_; lean_object* v___x_725_;
v___x_722_ = 0;
v___x_723_ = lean_box(v___x_722_);
v___x_724_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_724_, 0, v___x_720_);
lean_ctor_set(v___x_724_, 1, v___x_723_);
v___x_725_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_725_, 0, v___x_724_);
return v___x_725_;
}
else
{
lean_object* v___x_726_; lean_object* v___x_727_;
v___x_726_ = lean_mk_empty_array_with_capacity(v___x_720_);
v___x_727_ = lp_limen_Limen_Bpf_decode(v_bytes_716_, v___x_726_);
if (lean_obj_tag(v___x_727_) == 0)
{
lean_object* v_a_728_; lean_object* v___x_730_; uint8_t v_isShared_731_; uint8_t v_isSharedCheck_738_;
v_a_728_ = lean_ctor_get(v___x_727_, 0);
v_isSharedCheck_738_ = !lean_is_exclusive(v___x_727_);
if (v_isSharedCheck_738_ == 0)
{
v___x_730_ = v___x_727_;
v_isShared_731_ = v_isSharedCheck_738_;
goto v_resetjp_729_;
}
else
{
lean_inc(v_a_728_);
lean_dec(v___x_727_);
v___x_730_ = lean_box(0);
v_isShared_731_ = v_isSharedCheck_738_;
goto v_resetjp_729_;
}
v_resetjp_729_:
{
uint8_t v___x_732_; lean_object* v___x_733_; lean_object* v___x_734_; lean_object* v___x_736_;
v___x_732_ = 1;
v___x_733_ = lean_box(v___x_732_);
v___x_734_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_734_, 0, v_a_728_);
lean_ctor_set(v___x_734_, 1, v___x_733_);
if (v_isShared_731_ == 0)
{
lean_ctor_set(v___x_730_, 0, v___x_734_);
v___x_736_ = v___x_730_;
goto v_reusejp_735_;
}
else
{
lean_object* v_reuseFailAlloc_737_;
v_reuseFailAlloc_737_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_737_, 0, v___x_734_);
v___x_736_ = v_reuseFailAlloc_737_;
goto v_reusejp_735_;
}
v_reusejp_735_:
{
return v___x_736_;
}
}
}
else
{
lean_object* v_a_739_; lean_object* v___x_741_; uint8_t v_isShared_742_; uint8_t v_isSharedCheck_751_;
v_a_739_ = lean_ctor_get(v___x_727_, 0);
v_isSharedCheck_751_ = !lean_is_exclusive(v___x_727_);
if (v_isSharedCheck_751_ == 0)
{
v___x_741_ = v___x_727_;
v_isShared_742_ = v_isSharedCheck_751_;
goto v_resetjp_740_;
}
else
{
lean_inc(v_a_739_);
lean_dec(v___x_727_);
v___x_741_ = lean_box(0);
v_isShared_742_ = v_isSharedCheck_751_;
goto v_resetjp_740_;
}
v_resetjp_740_:
{
lean_object* v___x_743_;
v___x_743_ = lp_limen_Limen_Bpf_firstFlaw(v_use_715_, v_a_739_);
if (lean_obj_tag(v___x_743_) == 0)
{
lean_object* v___x_745_;
if (v_isShared_742_ == 0)
{
v___x_745_ = v___x_741_;
goto v_reusejp_744_;
}
else
{
lean_object* v_reuseFailAlloc_746_;
v_reuseFailAlloc_746_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_746_, 0, v_a_739_);
v___x_745_ = v_reuseFailAlloc_746_;
goto v_reusejp_744_;
}
v_reusejp_744_:
{
return v___x_745_;
}
}
else
{
lean_object* v_val_747_; lean_object* v___x_749_;
lean_dec(v_a_739_);
v_val_747_ = lean_ctor_get(v___x_743_, 0);
lean_inc(v_val_747_);
lean_dec_ref_known(v___x_743_, 1);
if (v_isShared_742_ == 0)
{
lean_ctor_set_tag(v___x_741_, 0);
lean_ctor_set(v___x_741_, 0, v_val_747_);
v___x_749_ = v___x_741_;
goto v_reusejp_748_;
}
else
{
lean_object* v_reuseFailAlloc_750_;
v_reuseFailAlloc_750_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_750_, 0, v_val_747_);
v___x_749_ = v_reuseFailAlloc_750_;
goto v_reusejp_748_;
}
v_reusejp_748_:
{
return v___x_749_;
}
}
}
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_sameSlots(lean_object* v_x_1_, lean_object* v_x_2_){
_start:
{
if (lean_obj_tag(v_x_1_) == 0)
{
if (lean_obj_tag(v_x_2_) == 0)
{
uint8_t v___x_3_;
v___x_3_ = 1;
return v___x_3_;
}
else
{
uint8_t v___x_4_;
v___x_4_ = 0;
return v___x_4_;
}
}
else
{
if (lean_obj_tag(v_x_2_) == 1)
{
lean_object* v_head_5_; lean_object* v_tail_6_; lean_object* v_head_7_; lean_object* v_tail_8_; uint8_t v___y_10_; uint32_t v_number_12_; lean_object* v_value_13_; uint32_t v_number_14_; lean_object* v_value_15_; uint8_t v___x_16_;
v_head_5_ = lean_ctor_get(v_x_1_, 0);
v_tail_6_ = lean_ctor_get(v_x_1_, 1);
v_head_7_ = lean_ctor_get(v_x_2_, 0);
v_tail_8_ = lean_ctor_get(v_x_2_, 1);
v_number_12_ = lean_ctor_get_uint32(v_head_5_, sizeof(void*)*1);
v_value_13_ = lean_ctor_get(v_head_5_, 0);
v_number_14_ = lean_ctor_get_uint32(v_head_7_, sizeof(void*)*1);
v_value_15_ = lean_ctor_get(v_head_7_, 0);
v___x_16_ = lean_uint32_dec_eq(v_number_12_, v_number_14_);
if (v___x_16_ == 0)
{
v___y_10_ = v___x_16_;
goto v___jp_9_;
}
else
{
uint8_t v___x_17_;
v___x_17_ = lp_limen_Limen_Bpf_Value_same(v_value_13_, v_value_15_);
v___y_10_ = v___x_17_;
goto v___jp_9_;
}
v___jp_9_:
{
if (v___y_10_ == 0)
{
return v___y_10_;
}
else
{
v_x_1_ = v_tail_6_;
v_x_2_ = v_tail_8_;
goto _start;
}
}
}
else
{
uint8_t v___x_18_;
v___x_18_ = 0;
return v___x_18_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Symbolic_same(lean_object* v_s_23_, lean_object* v_t_24_){
_start:
{
lean_object* v_a_25_; lean_object* v_x_26_; lean_object* v_scratch_27_; lean_object* v_a_28_; lean_object* v_x_29_; lean_object* v_scratch_30_; uint8_t v___y_32_; uint8_t v___x_34_;
v_a_25_ = lean_ctor_get(v_s_23_, 0);
v_x_26_ = lean_ctor_get(v_s_23_, 1);
v_scratch_27_ = lean_ctor_get(v_s_23_, 2);
v_a_28_ = lean_ctor_get(v_t_24_, 0);
v_x_29_ = lean_ctor_get(v_t_24_, 1);
v_scratch_30_ = lean_ctor_get(v_t_24_, 2);
v___x_34_ = lp_limen_Limen_Bpf_Value_same(v_a_25_, v_a_28_);
if (v___x_34_ == 0)
{
v___y_32_ = v___x_34_;
goto v___jp_31_;
}
else
{
uint8_t v___x_35_;
v___x_35_ = lp_limen_Limen_Bpf_Value_same(v_x_26_, v_x_29_);
v___y_32_ = v___x_35_;
goto v___jp_31_;
}
v___jp_31_:
{
if (v___y_32_ == 0)
{
return v___y_32_;
}
else
{
uint8_t v___x_33_;
v___x_33_ = lp_limen_Limen_Bpf_sameSlots(v_scratch_27_, v_scratch_30_);
return v___x_33_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_insert(lean_object* v_new_103_, lean_object* v_x_104_){
_start:
{
if (lean_obj_tag(v_x_104_) == 0)
{
lean_object* v___x_105_;
v___x_105_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_105_, 0, v_new_103_);
lean_ctor_set(v___x_105_, 1, v_x_104_);
return v___x_105_;
}
else
{
lean_object* v_head_106_; lean_object* v_tail_107_; uint32_t v_number_108_; uint32_t v_number_109_; uint8_t v___x_110_;
v_head_106_ = lean_ctor_get(v_x_104_, 0);
v_tail_107_ = lean_ctor_get(v_x_104_, 1);
v_number_108_ = lean_ctor_get_uint32(v_new_103_, sizeof(void*)*1);
v_number_109_ = lean_ctor_get_uint32(v_head_106_, sizeof(void*)*1);
v___x_110_ = lean_uint32_dec_lt(v_number_108_, v_number_109_);
if (v___x_110_ == 0)
{
lean_object* v___x_112_; uint8_t v_isShared_113_; uint8_t v_isSharedCheck_118_;
lean_inc(v_tail_107_);
lean_inc(v_head_106_);
v_isSharedCheck_118_ = !lean_is_exclusive(v_x_104_);
if (v_isSharedCheck_118_ == 0)
{
lean_object* v_unused_119_; lean_object* v_unused_120_;
v_unused_119_ = lean_ctor_get(v_x_104_, 1);
lean_dec(v_unused_119_);
v_unused_120_ = lean_ctor_get(v_x_104_, 0);
lean_dec(v_unused_120_);
v___x_112_ = v_x_104_;
v_isShared_113_ = v_isSharedCheck_118_;
goto v_resetjp_111_;
}
else
{
lean_dec(v_x_104_);
v___x_112_ = lean_box(0);
v_isShared_113_ = v_isSharedCheck_118_;
goto v_resetjp_111_;
}
v_resetjp_111_:
{
lean_object* v___x_114_; lean_object* v___x_116_;
v___x_114_ = lp_limen_Limen_Bpf_insert(v_new_103_, v_tail_107_);
if (v_isShared_113_ == 0)
{
lean_ctor_set(v___x_112_, 1, v___x_114_);
v___x_116_ = v___x_112_;
goto v_reusejp_115_;
}
else
{
lean_object* v_reuseFailAlloc_117_;
v_reuseFailAlloc_117_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_117_, 0, v_head_106_);
lean_ctor_set(v_reuseFailAlloc_117_, 1, v___x_114_);
v___x_116_ = v_reuseFailAlloc_117_;
goto v_reusejp_115_;
}
v_reusejp_115_:
{
return v___x_116_;
}
}
}
else
{
lean_object* v___x_121_;
v___x_121_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_121_, 0, v_new_103_);
lean_ctor_set(v___x_121_, 1, v_x_104_);
return v___x_121_;
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_liveness_go___redArg___lam__0(uint32_t v_after_217_, lean_object* v_00___218_){
_start:
{
uint32_t v___x_219_; uint32_t v___x_220_;
v___x_219_ = 65535;
v___x_220_ = lean_uint32_land(v_after_217_, v___x_219_);
return v___x_220_;
}
}
static lean_object* lp_limen_Limen_Bpf_liveness_go___redArg(lean_object* v_program_226_, lean_object* v_count_227_, lean_object* v_a_228_){
_start:
{
lean_object* v_zero_229_; uint8_t v_isZero_230_;
v_zero_229_ = lean_unsigned_to_nat(0u);
v_isZero_230_ = lean_nat_dec_eq(v_count_227_, v_zero_229_);
if (v_isZero_230_ == 1)
{
lean_dec(v_count_227_);
return v_a_228_;
}
else
{
lean_object* v_one_231_; lean_object* v_n_232_; uint32_t v___y_234_; lean_object* v_i_241_; uint32_t v___y_243_; uint32_t v___y_244_; uint32_t v___y_245_; lean_object* v___x_295_; lean_object* v___y_297_; uint32_t v___y_298_; uint32_t v___y_299_; lean_object* v_fst_306_; lean_object* v_snd_307_;
v_one_231_ = lean_unsigned_to_nat(1u);
v_n_232_ = lean_nat_sub(v_count_227_, v_one_231_);
lean_dec(v_count_227_);
v_i_241_ = lean_array_fget_borrowed(v_program_226_, v_n_232_);
v___x_295_ = lean_nat_add(v_n_232_, v_one_231_);
switch(lean_obj_tag(v_i_241_))
{
case 11:
{
uint32_t v_skip_314_; lean_object* v___x_315_;
v_skip_314_ = lean_ctor_get_uint32(v_i_241_, 0);
v___x_315_ = lean_uint32_to_nat(v_skip_314_);
lean_inc(v___x_315_);
v_fst_306_ = v___x_315_;
v_snd_307_ = v___x_315_;
goto v___jp_305_;
}
case 12:
{
uint8_t v_ifTrue_316_; uint8_t v_ifFalse_317_; lean_object* v___x_318_; lean_object* v___x_319_;
v_ifTrue_316_ = lean_ctor_get_uint8(v_i_241_, sizeof(void*)*1 + 1);
v_ifFalse_317_ = lean_ctor_get_uint8(v_i_241_, sizeof(void*)*1 + 2);
v___x_318_ = lean_uint8_to_nat(v_ifTrue_316_);
v___x_319_ = lean_uint8_to_nat(v_ifFalse_317_);
v_fst_306_ = v___x_318_;
v_snd_307_ = v___x_319_;
goto v___jp_305_;
}
default:
{
v_fst_306_ = v_zero_229_;
v_snd_307_ = v_zero_229_;
goto v___jp_305_;
}
}
v___jp_233_:
{
lean_object* v___x_235_; uint8_t v___x_236_;
v___x_235_ = lean_array_get_size(v_a_228_);
v___x_236_ = lean_nat_dec_lt(v_n_232_, v___x_235_);
if (v___x_236_ == 0)
{
v_count_227_ = v_n_232_;
goto _start;
}
else
{
lean_object* v___x_238_; lean_object* v___x_239_;
v___x_238_ = lean_box_uint32(v___y_234_);
v___x_239_ = lean_array_fset(v_a_228_, v_n_232_, v___x_238_);
v_count_227_ = v_n_232_;
v_a_228_ = v___x_239_;
goto _start;
}
}
v___jp_242_:
{
uint32_t v_after_246_;
v_after_246_ = lean_uint32_lor(v___y_244_, v___y_245_);
switch(lean_obj_tag(v_i_241_))
{
case 13:
{
v___y_234_ = v___y_243_;
goto v___jp_233_;
}
case 14:
{
v___y_234_ = v___y_243_;
goto v___jp_233_;
}
case 5:
{
uint8_t v_to_247_;
v_to_247_ = lean_ctor_get_uint8(v_i_241_, 4);
if (v_to_247_ == 0)
{
uint32_t v_slot_248_; lean_object* v___x_249_; uint32_t v___x_250_; uint32_t v___x_251_; uint32_t v___x_252_; uint32_t v___x_253_;
v_slot_248_ = lean_ctor_get_uint32(v_i_241_, 0);
v___x_249_ = lean_uint32_to_nat(v_slot_248_);
v___x_250_ = 1;
v___x_251_ = lean_uint32_of_nat(v___x_249_);
lean_dec(v___x_249_);
v___x_252_ = lean_uint32_shift_left(v___x_250_, v___x_251_);
v___x_253_ = lean_uint32_lor(v_after_246_, v___x_252_);
v___y_234_ = v___x_253_;
goto v___jp_233_;
}
else
{
uint32_t v_slot_254_; uint32_t v___x_255_; uint32_t v___x_256_; lean_object* v___x_257_; uint32_t v___x_258_; uint32_t v___x_259_; uint32_t v___x_260_; uint32_t v___x_261_;
v_slot_254_ = lean_ctor_get_uint32(v_i_241_, 0);
v___x_255_ = 65535;
v___x_256_ = lean_uint32_land(v_after_246_, v___x_255_);
v___x_257_ = lean_uint32_to_nat(v_slot_254_);
v___x_258_ = 1;
v___x_259_ = lean_uint32_of_nat(v___x_257_);
lean_dec(v___x_257_);
v___x_260_ = lean_uint32_shift_left(v___x_258_, v___x_259_);
v___x_261_ = lean_uint32_lor(v___x_256_, v___x_260_);
v___y_234_ = v___x_261_;
goto v___jp_233_;
}
}
case 6:
{
uint8_t v_source_262_;
v_source_262_ = lean_ctor_get_uint8(v_i_241_, 4);
if (v_source_262_ == 0)
{
uint32_t v_slot_263_; lean_object* v___x_264_; uint32_t v___x_265_; uint32_t v___x_266_; uint32_t v___x_267_; uint32_t v___x_268_; uint32_t v___x_269_;
v_slot_263_ = lean_ctor_get_uint32(v_i_241_, 0);
v___x_264_ = lean_uint32_to_nat(v_slot_263_);
v___x_265_ = 1;
v___x_266_ = lean_uint32_of_nat(v___x_264_);
lean_dec(v___x_264_);
v___x_267_ = lean_uint32_shift_left(v___x_265_, v___x_266_);
v___x_268_ = lean_uint32_complement(v___x_267_);
v___x_269_ = lean_uint32_land(v_after_246_, v___x_268_);
v___y_234_ = v___x_269_;
goto v___jp_233_;
}
else
{
uint32_t v_slot_270_; lean_object* v___x_271_; uint32_t v___x_272_; uint32_t v___x_273_; uint32_t v___x_274_; uint32_t v___x_275_; uint32_t v___x_276_; uint32_t v___x_277_; uint32_t v___x_278_;
v_slot_270_ = lean_ctor_get_uint32(v_i_241_, 0);
v___x_271_ = lean_uint32_to_nat(v_slot_270_);
v___x_272_ = 1;
v___x_273_ = lean_uint32_of_nat(v___x_271_);
lean_dec(v___x_271_);
v___x_274_ = lean_uint32_shift_left(v___x_272_, v___x_273_);
v___x_275_ = lean_uint32_complement(v___x_274_);
v___x_276_ = lean_uint32_land(v_after_246_, v___x_275_);
v___x_277_ = 65536;
v___x_278_ = lean_uint32_lor(v___x_276_, v___x_277_);
v___y_234_ = v___x_278_;
goto v___jp_233_;
}
}
case 3:
{
uint8_t v_to_279_;
v_to_279_ = lean_ctor_get_uint8(v_i_241_, 4);
if (v_to_279_ == 1)
{
uint32_t v___x_280_; uint32_t v___x_281_;
v___x_280_ = 65535;
v___x_281_ = lean_uint32_land(v_after_246_, v___x_280_);
v___y_234_ = v___x_281_;
goto v___jp_233_;
}
else
{
v___y_234_ = v_after_246_;
goto v___jp_233_;
}
}
case 4:
{
uint8_t v_to_282_;
v_to_282_ = lean_ctor_get_uint8(v_i_241_, 0);
if (v_to_282_ == 1)
{
lean_object* v___x_283_; uint32_t v___x_284_;
v___x_283_ = lean_box(0);
v___x_284_ = lp_limen_Limen_Bpf_liveness_go___redArg___lam__0(v_after_246_, v___x_283_);
v___y_234_ = v___x_284_;
goto v___jp_233_;
}
else
{
v___y_234_ = v_after_246_;
goto v___jp_233_;
}
}
case 9:
{
lean_object* v___x_285_; uint32_t v___x_286_;
v___x_285_ = lean_box(0);
v___x_286_ = lp_limen_Limen_Bpf_liveness_go___redArg___lam__0(v_after_246_, v___x_285_);
v___y_234_ = v___x_286_;
goto v___jp_233_;
}
case 7:
{
lean_object* v_operand_287_;
v_operand_287_ = lean_ctor_get(v_i_241_, 0);
if (lean_obj_tag(v_operand_287_) == 1)
{
uint32_t v___x_288_; uint32_t v___x_289_;
v___x_288_ = 65536;
v___x_289_ = lean_uint32_lor(v_after_246_, v___x_288_);
v___y_234_ = v___x_289_;
goto v___jp_233_;
}
else
{
v___y_234_ = v_after_246_;
goto v___jp_233_;
}
}
case 12:
{
lean_object* v_operand_290_;
v_operand_290_ = lean_ctor_get(v_i_241_, 0);
if (lean_obj_tag(v_operand_290_) == 1)
{
uint32_t v___x_291_; uint32_t v___x_292_;
v___x_291_ = 65536;
v___x_292_ = lean_uint32_lor(v_after_246_, v___x_291_);
v___y_234_ = v___x_292_;
goto v___jp_233_;
}
else
{
v___y_234_ = v_after_246_;
goto v___jp_233_;
}
}
case 10:
{
uint32_t v___x_293_; uint32_t v___x_294_;
v___x_293_ = 65536;
v___x_294_ = lean_uint32_lor(v_after_246_, v___x_293_);
v___y_234_ = v___x_294_;
goto v___jp_233_;
}
default:
{
v___y_234_ = v_after_246_;
goto v___jp_233_;
}
}
}
v___jp_296_:
{
lean_object* v___x_300_; lean_object* v___x_301_; uint8_t v___x_302_;
v___x_300_ = lean_nat_add(v___x_295_, v___y_297_);
lean_dec(v___y_297_);
lean_dec(v___x_295_);
v___x_301_ = lean_array_get_size(v_a_228_);
v___x_302_ = lean_nat_dec_lt(v___x_300_, v___x_301_);
if (v___x_302_ == 0)
{
lean_dec(v___x_300_);
v___y_243_ = v___y_298_;
v___y_244_ = v___y_299_;
v___y_245_ = v___y_298_;
goto v___jp_242_;
}
else
{
lean_object* v___x_303_; uint32_t v___x_304_;
v___x_303_ = lean_array_fget_borrowed(v_a_228_, v___x_300_);
lean_dec(v___x_300_);
v___x_304_ = lean_unbox_uint32(v___x_303_);
v___y_243_ = v___y_298_;
v___y_244_ = v___y_299_;
v___y_245_ = v___x_304_;
goto v___jp_242_;
}
}
v___jp_305_:
{
lean_object* v___x_308_; uint32_t v___x_309_; lean_object* v___x_310_; uint8_t v___x_311_;
v___x_308_ = lean_nat_add(v___x_295_, v_fst_306_);
lean_dec(v_fst_306_);
v___x_309_ = 0;
v___x_310_ = lean_array_get_size(v_a_228_);
v___x_311_ = lean_nat_dec_lt(v___x_308_, v___x_310_);
if (v___x_311_ == 0)
{
lean_dec(v___x_308_);
v___y_297_ = v_snd_307_;
v___y_298_ = v___x_309_;
v___y_299_ = v___x_309_;
goto v___jp_296_;
}
else
{
lean_object* v___x_312_; uint32_t v___x_313_;
v___x_312_ = lean_array_fget_borrowed(v_a_228_, v___x_308_);
lean_dec(v___x_308_);
v___x_313_ = lean_unbox_uint32(v___x_312_);
v___y_297_ = v_snd_307_;
v___y_298_ = v___x_309_;
v___y_299_ = v___x_313_;
goto v___jp_296_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_liveness(lean_object* v_program_334_){
_start:
{
lean_object* v___x_335_; uint32_t v___x_336_; lean_object* v___x_337_; lean_object* v___x_338_;
v___x_335_ = lean_array_get_size(v_program_334_);
v___x_336_ = 0;
v___x_337_ = lp_limen_Limen_filled(v___x_335_, v___x_336_);
v___x_338_ = lp_limen_Limen_Bpf_liveness_go___redArg(v_program_334_, v___x_335_, v___x_337_);
return v___x_338_;
}
}
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_fetch_spec__0(uint32_t v_number_592_, lean_object* v_x_593_){
_start:
{
if (lean_obj_tag(v_x_593_) == 0)
{
return v_x_593_;
}
else
{
lean_object* v_head_594_; lean_object* v_tail_595_; lean_object* v___x_597_; uint8_t v_isShared_598_; uint8_t v_isSharedCheck_606_;
v_head_594_ = lean_ctor_get(v_x_593_, 0);
v_tail_595_ = lean_ctor_get(v_x_593_, 1);
v_isSharedCheck_606_ = !lean_is_exclusive(v_x_593_);
if (v_isSharedCheck_606_ == 0)
{
v___x_597_ = v_x_593_;
v_isShared_598_ = v_isSharedCheck_606_;
goto v_resetjp_596_;
}
else
{
lean_inc(v_tail_595_);
lean_inc(v_head_594_);
lean_dec(v_x_593_);
v___x_597_ = lean_box(0);
v_isShared_598_ = v_isSharedCheck_606_;
goto v_resetjp_596_;
}
v_resetjp_596_:
{
uint32_t v_number_599_; uint8_t v___x_600_;
v_number_599_ = lean_ctor_get_uint32(v_head_594_, sizeof(void*)*1);
v___x_600_ = lean_uint32_dec_eq(v_number_599_, v_number_592_);
if (v___x_600_ == 0)
{
lean_del_object(v___x_597_);
lean_dec(v_head_594_);
v_x_593_ = v_tail_595_;
goto _start;
}
else
{
lean_object* v___x_602_; lean_object* v___x_604_;
v___x_602_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_fetch_spec__0(v_number_592_, v_tail_595_);
if (v_isShared_598_ == 0)
{
lean_ctor_set(v___x_597_, 1, v___x_602_);
v___x_604_ = v___x_597_;
goto v_reusejp_603_;
}
else
{
lean_object* v_reuseFailAlloc_605_;
v_reuseFailAlloc_605_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_605_, 0, v_head_594_);
lean_ctor_set(v_reuseFailAlloc_605_, 1, v___x_602_);
v___x_604_ = v_reuseFailAlloc_605_;
goto v_reusejp_603_;
}
v_reusejp_603_:
{
return v___x_604_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Symbolic_fetch(lean_object* v_s_611_, uint8_t v_to_612_, uint32_t v_number_613_){
_start:
{
lean_object* v_a_614_; lean_object* v_x_615_; lean_object* v_scratch_616_; lean_object* v___x_618_; uint8_t v_isShared_619_; uint8_t v_isSharedCheck_642_;
v_a_614_ = lean_ctor_get(v_s_611_, 0);
v_x_615_ = lean_ctor_get(v_s_611_, 1);
v_scratch_616_ = lean_ctor_get(v_s_611_, 2);
v_isSharedCheck_642_ = !lean_is_exclusive(v_s_611_);
if (v_isSharedCheck_642_ == 0)
{
v___x_618_ = v_s_611_;
v_isShared_619_ = v_isSharedCheck_642_;
goto v_resetjp_617_;
}
else
{
lean_inc(v_scratch_616_);
lean_inc(v_x_615_);
lean_inc(v_a_614_);
lean_dec(v_s_611_);
v___x_618_ = lean_box(0);
v_isShared_619_ = v_isSharedCheck_642_;
goto v_resetjp_617_;
}
v_resetjp_617_:
{
lean_object* v___x_620_;
lean_inc(v_scratch_616_);
v___x_620_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_fetch_spec__0(v_number_613_, v_scratch_616_);
if (lean_obj_tag(v___x_620_) == 0)
{
lean_object* v___x_621_;
lean_del_object(v___x_618_);
lean_dec(v_scratch_616_);
lean_dec(v_x_615_);
lean_dec(v_a_614_);
v___x_621_ = lean_box(2);
return v___x_621_;
}
else
{
lean_object* v_head_622_; lean_object* v___x_624_; uint8_t v_isShared_625_; uint8_t v_isSharedCheck_640_;
v_head_622_ = lean_ctor_get(v___x_620_, 0);
v_isSharedCheck_640_ = !lean_is_exclusive(v___x_620_);
if (v_isSharedCheck_640_ == 0)
{
lean_object* v_unused_641_;
v_unused_641_ = lean_ctor_get(v___x_620_, 1);
lean_dec(v_unused_641_);
v___x_624_ = v___x_620_;
v_isShared_625_ = v_isSharedCheck_640_;
goto v_resetjp_623_;
}
else
{
lean_inc(v_head_622_);
lean_dec(v___x_620_);
v___x_624_ = lean_box(0);
v_isShared_625_ = v_isSharedCheck_640_;
goto v_resetjp_623_;
}
v_resetjp_623_:
{
lean_object* v_value_626_; lean_object* v___x_627_;
v_value_626_ = lean_ctor_get(v_head_622_, 0);
lean_inc(v_value_626_);
lean_dec(v_head_622_);
v___x_627_ = lean_unsigned_to_nat(0u);
if (v_to_612_ == 0)
{
lean_object* v___x_629_;
lean_dec(v_a_614_);
if (v_isShared_619_ == 0)
{
lean_ctor_set(v___x_618_, 0, v_value_626_);
v___x_629_ = v___x_618_;
goto v_reusejp_628_;
}
else
{
lean_object* v_reuseFailAlloc_633_;
v_reuseFailAlloc_633_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_633_, 0, v_value_626_);
lean_ctor_set(v_reuseFailAlloc_633_, 1, v_x_615_);
lean_ctor_set(v_reuseFailAlloc_633_, 2, v_scratch_616_);
v___x_629_ = v_reuseFailAlloc_633_;
goto v_reusejp_628_;
}
v_reusejp_628_:
{
lean_object* v___x_631_;
if (v_isShared_625_ == 0)
{
lean_ctor_set_tag(v___x_624_, 0);
lean_ctor_set(v___x_624_, 1, v___x_629_);
lean_ctor_set(v___x_624_, 0, v___x_627_);
v___x_631_ = v___x_624_;
goto v_reusejp_630_;
}
else
{
lean_object* v_reuseFailAlloc_632_;
v_reuseFailAlloc_632_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_632_, 0, v___x_627_);
lean_ctor_set(v_reuseFailAlloc_632_, 1, v___x_629_);
v___x_631_ = v_reuseFailAlloc_632_;
goto v_reusejp_630_;
}
v_reusejp_630_:
{
return v___x_631_;
}
}
}
else
{
lean_object* v___x_635_;
lean_dec(v_x_615_);
if (v_isShared_619_ == 0)
{
lean_ctor_set(v___x_618_, 1, v_value_626_);
v___x_635_ = v___x_618_;
goto v_reusejp_634_;
}
else
{
lean_object* v_reuseFailAlloc_639_;
v_reuseFailAlloc_639_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_639_, 0, v_a_614_);
lean_ctor_set(v_reuseFailAlloc_639_, 1, v_value_626_);
lean_ctor_set(v_reuseFailAlloc_639_, 2, v_scratch_616_);
v___x_635_ = v_reuseFailAlloc_639_;
goto v_reusejp_634_;
}
v_reusejp_634_:
{
lean_object* v___x_637_;
if (v_isShared_625_ == 0)
{
lean_ctor_set_tag(v___x_624_, 0);
lean_ctor_set(v___x_624_, 1, v___x_635_);
lean_ctor_set(v___x_624_, 0, v___x_627_);
v___x_637_ = v___x_624_;
goto v_reusejp_636_;
}
else
{
lean_object* v_reuseFailAlloc_638_;
v_reuseFailAlloc_638_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_638_, 0, v___x_627_);
lean_ctor_set(v_reuseFailAlloc_638_, 1, v___x_635_);
v___x_637_ = v_reuseFailAlloc_638_;
goto v_reusejp_636_;
}
v_reusejp_636_:
{
return v___x_637_;
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_store_spec__0(uint32_t v_number_649_, lean_object* v_x_650_){
_start:
{
if (lean_obj_tag(v_x_650_) == 0)
{
return v_x_650_;
}
else
{
lean_object* v_head_651_; lean_object* v_tail_652_; lean_object* v___x_654_; uint8_t v_isShared_655_; uint8_t v_isSharedCheck_663_;
v_head_651_ = lean_ctor_get(v_x_650_, 0);
v_tail_652_ = lean_ctor_get(v_x_650_, 1);
v_isSharedCheck_663_ = !lean_is_exclusive(v_x_650_);
if (v_isSharedCheck_663_ == 0)
{
v___x_654_ = v_x_650_;
v_isShared_655_ = v_isSharedCheck_663_;
goto v_resetjp_653_;
}
else
{
lean_inc(v_tail_652_);
lean_inc(v_head_651_);
lean_dec(v_x_650_);
v___x_654_ = lean_box(0);
v_isShared_655_ = v_isSharedCheck_663_;
goto v_resetjp_653_;
}
v_resetjp_653_:
{
uint32_t v_number_656_; uint8_t v___x_657_;
v_number_656_ = lean_ctor_get_uint32(v_head_651_, sizeof(void*)*1);
v___x_657_ = lean_uint32_dec_eq(v_number_656_, v_number_649_);
if (v___x_657_ == 0)
{
lean_object* v___x_658_; lean_object* v___x_660_;
v___x_658_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_store_spec__0(v_number_649_, v_tail_652_);
if (v_isShared_655_ == 0)
{
lean_ctor_set(v___x_654_, 1, v___x_658_);
v___x_660_ = v___x_654_;
goto v_reusejp_659_;
}
else
{
lean_object* v_reuseFailAlloc_661_;
v_reuseFailAlloc_661_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_661_, 0, v_head_651_);
lean_ctor_set(v_reuseFailAlloc_661_, 1, v___x_658_);
v___x_660_ = v_reuseFailAlloc_661_;
goto v_reusejp_659_;
}
v_reusejp_659_:
{
return v___x_660_;
}
}
else
{
lean_del_object(v___x_654_);
lean_dec(v_head_651_);
v_x_650_ = v_tail_652_;
goto _start;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Symbolic_store(lean_object* v_s_668_, uint8_t v_source_669_, uint32_t v_number_670_){
_start:
{
lean_object* v___x_671_; lean_object* v___x_672_; uint8_t v___x_673_;
v___x_671_ = lean_uint32_to_nat(v_number_670_);
v___x_672_ = lean_unsigned_to_nat(16u);
v___x_673_ = lean_nat_dec_lt(v___x_671_, v___x_672_);
lean_dec(v___x_671_);
if (v___x_673_ == 0)
{
lean_object* v___x_674_;
lean_dec_ref(v_s_668_);
v___x_674_ = lean_box(2);
return v___x_674_;
}
else
{
lean_object* v_a_675_; lean_object* v_x_676_; lean_object* v_scratch_677_; lean_object* v___x_679_; uint8_t v_isShared_680_; uint8_t v_isSharedCheck_691_;
v_a_675_ = lean_ctor_get(v_s_668_, 0);
v_x_676_ = lean_ctor_get(v_s_668_, 1);
v_scratch_677_ = lean_ctor_get(v_s_668_, 2);
v_isSharedCheck_691_ = !lean_is_exclusive(v_s_668_);
if (v_isSharedCheck_691_ == 0)
{
v___x_679_ = v_s_668_;
v_isShared_680_ = v_isSharedCheck_691_;
goto v_resetjp_678_;
}
else
{
lean_inc(v_scratch_677_);
lean_inc(v_x_676_);
lean_inc(v_a_675_);
lean_dec(v_s_668_);
v___x_679_ = lean_box(0);
v_isShared_680_ = v_isSharedCheck_691_;
goto v_resetjp_678_;
}
v_resetjp_678_:
{
lean_object* v___x_681_; lean_object* v___y_683_;
v___x_681_ = lean_unsigned_to_nat(0u);
if (v_source_669_ == 0)
{
lean_inc(v_a_675_);
v___y_683_ = v_a_675_;
goto v___jp_682_;
}
else
{
lean_inc(v_x_676_);
v___y_683_ = v_x_676_;
goto v___jp_682_;
}
v___jp_682_:
{
lean_object* v___x_684_; lean_object* v___x_685_; lean_object* v___x_686_; lean_object* v___x_688_;
v___x_684_ = lean_alloc_ctor(0, 1, 4);
lean_ctor_set(v___x_684_, 0, v___y_683_);
lean_ctor_set_uint32(v___x_684_, sizeof(void*)*1, v_number_670_);
v___x_685_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_Symbolic_store_spec__0(v_number_670_, v_scratch_677_);
v___x_686_ = lp_limen_Limen_Bpf_insert(v___x_684_, v___x_685_);
if (v_isShared_680_ == 0)
{
lean_ctor_set(v___x_679_, 2, v___x_686_);
v___x_688_ = v___x_679_;
goto v_reusejp_687_;
}
else
{
lean_object* v_reuseFailAlloc_690_;
v_reuseFailAlloc_690_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_690_, 0, v_a_675_);
lean_ctor_set(v_reuseFailAlloc_690_, 1, v_x_676_);
lean_ctor_set(v_reuseFailAlloc_690_, 2, v___x_686_);
v___x_688_ = v_reuseFailAlloc_690_;
goto v_reusejp_687_;
}
v_reusejp_687_:
{
lean_object* v___x_689_;
v___x_689_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_689_, 0, v___x_681_);
lean_ctor_set(v___x_689_, 1, v___x_688_);
return v___x_689_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Symbolic_compute___redArg(lean_object* v_s_698_, uint8_t v_operation_699_, lean_object* v_operand_700_, lean_object* v_a_701_){
_start:
{
lean_object* v_a_702_; lean_object* v_x_703_; lean_object* v_scratch_704_; lean_object* v___x_706_; uint8_t v_isShared_707_; uint8_t v_isSharedCheck_742_;
v_a_702_ = lean_ctor_get(v_s_698_, 0);
v_x_703_ = lean_ctor_get(v_s_698_, 1);
v_scratch_704_ = lean_ctor_get(v_s_698_, 2);
v_isSharedCheck_742_ = !lean_is_exclusive(v_s_698_);
if (v_isSharedCheck_742_ == 0)
{
v___x_706_ = v_s_698_;
v_isShared_707_ = v_isSharedCheck_742_;
goto v_resetjp_705_;
}
else
{
lean_inc(v_scratch_704_);
lean_inc(v_x_703_);
lean_inc(v_a_702_);
lean_dec(v_s_698_);
v___x_706_ = lean_box(0);
v_isShared_707_ = v_isSharedCheck_742_;
goto v_resetjp_705_;
}
v_resetjp_705_:
{
lean_object* v___y_709_;
if (lean_obj_tag(v_operand_700_) == 0)
{
uint32_t v_value_734_; lean_object* v___x_736_; uint8_t v_isShared_737_; uint8_t v_isSharedCheck_741_;
v_value_734_ = lean_ctor_get_uint32(v_operand_700_, 0);
v_isSharedCheck_741_ = !lean_is_exclusive(v_operand_700_);
if (v_isSharedCheck_741_ == 0)
{
v___x_736_ = v_operand_700_;
v_isShared_737_ = v_isSharedCheck_741_;
goto v_resetjp_735_;
}
else
{
lean_dec(v_operand_700_);
v___x_736_ = lean_box(0);
v_isShared_737_ = v_isSharedCheck_741_;
goto v_resetjp_735_;
}
v_resetjp_735_:
{
lean_object* v___x_739_;
if (v_isShared_737_ == 0)
{
v___x_739_ = v___x_736_;
goto v_reusejp_738_;
}
else
{
lean_object* v_reuseFailAlloc_740_;
v_reuseFailAlloc_740_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v_reuseFailAlloc_740_, 0, v_value_734_);
v___x_739_ = v_reuseFailAlloc_740_;
goto v_reusejp_738_;
}
v_reusejp_738_:
{
v___y_709_ = v___x_739_;
goto v___jp_708_;
}
}
}
else
{
lean_inc(v_x_703_);
v___y_709_ = v_x_703_;
goto v___jp_708_;
}
v___jp_708_:
{
lean_object* v___x_710_;
v___x_710_ = lp_limen_Limen_Bpf_Operation_onValues(v_operation_699_, v_a_702_, v___y_709_, v_a_701_);
if (lean_obj_tag(v___x_710_) == 0)
{
lean_object* v_a_711_; lean_object* v_a_712_; lean_object* v___x_714_; uint8_t v_isShared_715_; uint8_t v_isSharedCheck_724_;
v_a_711_ = lean_ctor_get(v___x_710_, 0);
v_a_712_ = lean_ctor_get(v___x_710_, 1);
v_isSharedCheck_724_ = !lean_is_exclusive(v___x_710_);
if (v_isSharedCheck_724_ == 0)
{
v___x_714_ = v___x_710_;
v_isShared_715_ = v_isSharedCheck_724_;
goto v_resetjp_713_;
}
else
{
lean_inc(v_a_712_);
lean_inc(v_a_711_);
lean_dec(v___x_710_);
v___x_714_ = lean_box(0);
v_isShared_715_ = v_isSharedCheck_724_;
goto v_resetjp_713_;
}
v_resetjp_713_:
{
lean_object* v___x_716_; lean_object* v___x_718_;
v___x_716_ = lean_unsigned_to_nat(0u);
if (v_isShared_707_ == 0)
{
lean_ctor_set(v___x_706_, 0, v_a_711_);
v___x_718_ = v___x_706_;
goto v_reusejp_717_;
}
else
{
lean_object* v_reuseFailAlloc_723_;
v_reuseFailAlloc_723_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_723_, 0, v_a_711_);
lean_ctor_set(v_reuseFailAlloc_723_, 1, v_x_703_);
lean_ctor_set(v_reuseFailAlloc_723_, 2, v_scratch_704_);
v___x_718_ = v_reuseFailAlloc_723_;
goto v_reusejp_717_;
}
v_reusejp_717_:
{
lean_object* v___x_719_; lean_object* v___x_721_;
v___x_719_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_719_, 0, v___x_716_);
lean_ctor_set(v___x_719_, 1, v___x_718_);
if (v_isShared_715_ == 0)
{
lean_ctor_set(v___x_714_, 0, v___x_719_);
v___x_721_ = v___x_714_;
goto v_reusejp_720_;
}
else
{
lean_object* v_reuseFailAlloc_722_;
v_reuseFailAlloc_722_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_722_, 0, v___x_719_);
lean_ctor_set(v_reuseFailAlloc_722_, 1, v_a_712_);
v___x_721_ = v_reuseFailAlloc_722_;
goto v_reusejp_720_;
}
v_reusejp_720_:
{
return v___x_721_;
}
}
}
}
else
{
lean_object* v_a_725_; lean_object* v_a_726_; lean_object* v___x_728_; uint8_t v_isShared_729_; uint8_t v_isSharedCheck_733_;
lean_del_object(v___x_706_);
lean_dec(v_scratch_704_);
lean_dec(v_x_703_);
v_a_725_ = lean_ctor_get(v___x_710_, 0);
v_a_726_ = lean_ctor_get(v___x_710_, 1);
v_isSharedCheck_733_ = !lean_is_exclusive(v___x_710_);
if (v_isSharedCheck_733_ == 0)
{
v___x_728_ = v___x_710_;
v_isShared_729_ = v_isSharedCheck_733_;
goto v_resetjp_727_;
}
else
{
lean_inc(v_a_726_);
lean_inc(v_a_725_);
lean_dec(v___x_710_);
v___x_728_ = lean_box(0);
v_isShared_729_ = v_isSharedCheck_733_;
goto v_resetjp_727_;
}
v_resetjp_727_:
{
lean_object* v___x_731_;
if (v_isShared_729_ == 0)
{
v___x_731_ = v___x_728_;
goto v_reusejp_730_;
}
else
{
lean_object* v_reuseFailAlloc_732_;
v_reuseFailAlloc_732_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_732_, 0, v_a_725_);
lean_ctor_set(v_reuseFailAlloc_732_, 1, v_a_726_);
v___x_731_ = v_reuseFailAlloc_732_;
goto v_reusejp_730_;
}
v_reusejp_730_:
{
return v___x_731_;
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Symbolic_alu(lean_object* v_s_788_, uint8_t v_operation_789_, lean_object* v_x_790_, lean_object* v_a_791_){
_start:
{
uint8_t v___y_796_;
if (lean_obj_tag(v_x_790_) == 0)
{
uint32_t v_value_798_; uint8_t v___y_800_; uint8_t v___x_804_;
v_value_798_ = lean_ctor_get_uint32(v_x_790_, 0);
v___x_804_ = lp_limen_Limen_Bpf_Operation_divides(v_operation_789_);
if (v___x_804_ == 0)
{
v___y_800_ = v___x_804_;
goto v___jp_799_;
}
else
{
uint32_t v___x_805_; uint8_t v___x_806_;
v___x_805_ = 0;
v___x_806_ = lean_uint32_dec_eq(v_value_798_, v___x_805_);
v___y_800_ = v___x_806_;
goto v___jp_799_;
}
v___jp_799_:
{
if (v___y_800_ == 0)
{
uint8_t v___x_801_;
v___x_801_ = lp_limen_Limen_Bpf_Operation_shifts(v_operation_789_);
if (v___x_801_ == 0)
{
v___y_796_ = v___x_801_;
goto v___jp_795_;
}
else
{
uint32_t v___x_802_; uint8_t v___x_803_;
v___x_802_ = 32;
v___x_803_ = lean_uint32_dec_le(v___x_802_, v_value_798_);
v___y_796_ = v___x_803_;
goto v___jp_795_;
}
}
else
{
lean_dec_ref_known(v_x_790_, 0);
lean_dec_ref(v_s_788_);
goto v___jp_792_;
}
}
}
else
{
uint8_t v___x_807_;
v___x_807_ = lp_limen_Limen_Bpf_Operation_divides(v_operation_789_);
if (v___x_807_ == 0)
{
lean_object* v___x_808_;
v___x_808_ = lp_limen_Limen_Bpf_Symbolic_compute___redArg(v_s_788_, v_operation_789_, v_x_790_, v_a_791_);
return v___x_808_;
}
else
{
lean_object* v_x_809_;
v_x_809_ = lean_ctor_get(v_s_788_, 1);
lean_inc(v_x_809_);
if (lean_obj_tag(v_x_809_) == 0)
{
uint32_t v_k_810_; lean_object* v___x_812_; uint8_t v_isShared_813_; uint8_t v_isSharedCheck_822_;
v_k_810_ = lean_ctor_get_uint32(v_x_809_, 0);
v_isSharedCheck_822_ = !lean_is_exclusive(v_x_809_);
if (v_isSharedCheck_822_ == 0)
{
v___x_812_ = v_x_809_;
v_isShared_813_ = v_isSharedCheck_822_;
goto v_resetjp_811_;
}
else
{
lean_dec(v_x_809_);
v___x_812_ = lean_box(0);
v_isShared_813_ = v_isSharedCheck_822_;
goto v_resetjp_811_;
}
v_resetjp_811_:
{
uint32_t v___x_814_; uint8_t v___x_815_;
v___x_814_ = 0;
v___x_815_ = lean_uint32_dec_eq(v_k_810_, v___x_814_);
if (v___x_815_ == 0)
{
lean_object* v___x_816_;
lean_del_object(v___x_812_);
v___x_816_ = lp_limen_Limen_Bpf_Symbolic_compute___redArg(v_s_788_, v_operation_789_, v_x_790_, v_a_791_);
return v___x_816_;
}
else
{
lean_object* v___x_818_;
lean_dec_ref(v_s_788_);
if (v_isShared_813_ == 0)
{
v___x_818_ = v___x_812_;
goto v_reusejp_817_;
}
else
{
lean_object* v_reuseFailAlloc_821_;
v_reuseFailAlloc_821_ = lean_alloc_ctor(0, 0, 4);
v___x_818_ = v_reuseFailAlloc_821_;
goto v_reusejp_817_;
}
v_reusejp_817_:
{
lean_object* v___x_819_; lean_object* v___x_820_;
lean_ctor_set_uint32(v___x_818_, 0, v___x_814_);
v___x_819_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_819_, 0, v___x_818_);
v___x_820_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_820_, 0, v___x_819_);
lean_ctor_set(v___x_820_, 1, v_a_791_);
return v___x_820_;
}
}
}
}
else
{
lean_object* v___x_823_; lean_object* v___x_824_;
lean_dec(v_x_809_);
lean_dec_ref(v_s_788_);
v___x_823_ = lean_box(2);
v___x_824_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_824_, 0, v___x_823_);
lean_ctor_set(v___x_824_, 1, v_a_791_);
return v___x_824_;
}
}
}
v___jp_792_:
{
lean_object* v___x_793_; lean_object* v___x_794_;
v___x_793_ = lean_box(2);
v___x_794_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_794_, 0, v___x_793_);
lean_ctor_set(v___x_794_, 1, v_a_791_);
return v___x_794_;
}
v___jp_795_:
{
if (v___y_796_ == 0)
{
lean_object* v___x_797_;
v___x_797_ = lp_limen_Limen_Bpf_Symbolic_compute___redArg(v_s_788_, v_operation_789_, v_x_790_, v_a_791_);
return v___x_797_;
}
else
{
lean_dec(v_x_790_);
lean_dec_ref(v_s_788_);
goto v___jp_792_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_sameBits(lean_object* v_a_64_, lean_object* v_b_65_, lean_object* v_x_66_){
_start:
{
lean_object* v_zero_67_; uint8_t v_isZero_68_;
v_zero_67_ = lean_unsigned_to_nat(0u);
v_isZero_68_ = lean_nat_dec_eq(v_x_66_, v_zero_67_);
if (v_isZero_68_ == 1)
{
lean_dec(v_x_66_);
return v_isZero_68_;
}
else
{
lean_object* v_one_69_; lean_object* v_n_70_; uint8_t v___y_72_; lean_object* v___y_75_; lean_object* v___y_76_; lean_object* v___y_89_; lean_object* v___x_94_; uint8_t v___x_95_;
v_one_69_ = lean_unsigned_to_nat(1u);
v_n_70_ = lean_nat_sub(v_x_66_, v_one_69_);
lean_dec(v_x_66_);
v___x_94_ = lean_array_get_size(v_a_64_);
v___x_95_ = lean_nat_dec_lt(v_n_70_, v___x_94_);
if (v___x_95_ == 0)
{
lean_object* v___x_96_;
v___x_96_ = lean_box(0);
v___y_89_ = v___x_96_;
goto v___jp_88_;
}
else
{
lean_object* v___x_97_;
v___x_97_ = lean_array_fget_borrowed(v_a_64_, v_n_70_);
v___y_89_ = v___x_97_;
goto v___jp_88_;
}
v___jp_71_:
{
if (v___y_72_ == 0)
{
lean_dec(v_n_70_);
return v___y_72_;
}
else
{
v_x_66_ = v_n_70_;
goto _start;
}
}
v___jp_74_:
{
switch(lean_obj_tag(v___y_75_))
{
case 0:
{
if (lean_obj_tag(v___y_76_) == 0)
{
v_x_66_ = v_n_70_;
goto _start;
}
else
{
lean_dec(v_n_70_);
return v_isZero_68_;
}
}
case 1:
{
if (lean_obj_tag(v___y_76_) == 1)
{
uint64_t v_value_78_; uint64_t v_value_79_; uint8_t v___x_80_;
v_value_78_ = lean_ctor_get_uint64(v___y_75_, 0);
v_value_79_ = lean_ctor_get_uint64(v___y_76_, 0);
v___x_80_ = lean_uint64_dec_eq(v_value_78_, v_value_79_);
v___y_72_ = v___x_80_;
goto v___jp_71_;
}
else
{
lean_dec(v_n_70_);
return v_isZero_68_;
}
}
default:
{
if (lean_obj_tag(v___y_76_) == 2)
{
uint32_t v_serial_81_; uint32_t v_serial_82_; uint8_t v___x_83_;
v_serial_81_ = lean_ctor_get_uint32(v___y_75_, sizeof(void*)*2 + 8);
v_serial_82_ = lean_ctor_get_uint32(v___y_76_, sizeof(void*)*2 + 8);
v___x_83_ = lean_uint32_dec_eq(v_serial_81_, v_serial_82_);
if (v___x_83_ == 0)
{
v___y_72_ = v___x_83_;
goto v___jp_71_;
}
else
{
size_t v___x_84_; size_t v___x_85_; uint8_t v___x_86_;
v___x_84_ = lean_ptr_addr(v___y_75_);
v___x_85_ = lean_ptr_addr(v___y_76_);
v___x_86_ = lean_usize_dec_eq(v___x_84_, v___x_85_);
if (v___x_86_ == 0)
{
uint8_t v___x_87_;
v___x_87_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_75_, v___y_76_);
v___y_72_ = v___x_87_;
goto v___jp_71_;
}
else
{
v___y_72_ = v___x_86_;
goto v___jp_71_;
}
}
}
else
{
lean_dec(v_n_70_);
return v_isZero_68_;
}
}
}
}
v___jp_88_:
{
lean_object* v___x_90_; uint8_t v___x_91_;
v___x_90_ = lean_array_get_size(v_b_65_);
v___x_91_ = lean_nat_dec_lt(v_n_70_, v___x_90_);
if (v___x_91_ == 0)
{
lean_object* v___x_92_;
v___x_92_ = lean_box(0);
v___y_75_ = v___y_89_;
v___y_76_ = v___x_92_;
goto v___jp_74_;
}
else
{
lean_object* v___x_93_;
v___x_93_ = lean_array_fget_borrowed(v_b_65_, v_n_70_);
v___y_75_ = v___y_89_;
v___y_76_ = v___x_93_;
goto v___jp_74_;
}
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Value_same(lean_object* v_x_133_, lean_object* v_x_134_){
_start:
{
switch(lean_obj_tag(v_x_133_))
{
case 0:
{
if (lean_obj_tag(v_x_134_) == 0)
{
uint32_t v_k_135_; uint32_t v_k_136_; uint8_t v___x_137_;
v_k_135_ = lean_ctor_get_uint32(v_x_133_, 0);
v_k_136_ = lean_ctor_get_uint32(v_x_134_, 0);
v___x_137_ = lean_uint32_dec_eq(v_k_135_, v_k_136_);
return v___x_137_;
}
else
{
uint8_t v___x_138_;
v___x_138_ = 0;
return v___x_138_;
}
}
case 1:
{
if (lean_obj_tag(v_x_134_) == 1)
{
uint32_t v_word_139_; uint32_t v_mask_140_; uint32_t v_word_141_; uint32_t v_mask_142_; uint8_t v___x_143_;
v_word_139_ = lean_ctor_get_uint32(v_x_133_, 0);
v_mask_140_ = lean_ctor_get_uint32(v_x_133_, 4);
v_word_141_ = lean_ctor_get_uint32(v_x_134_, 0);
v_mask_142_ = lean_ctor_get_uint32(v_x_134_, 4);
v___x_143_ = lean_uint32_dec_eq(v_word_139_, v_word_141_);
if (v___x_143_ == 0)
{
return v___x_143_;
}
else
{
uint8_t v___x_144_;
v___x_144_ = lean_uint32_dec_eq(v_mask_140_, v_mask_142_);
return v___x_144_;
}
}
else
{
uint8_t v___x_145_;
v___x_145_ = 0;
return v___x_145_;
}
}
case 2:
{
if (lean_obj_tag(v_x_134_) == 2)
{
lean_object* v_bits_146_; lean_object* v_bits_147_; lean_object* v___x_148_; uint8_t v___x_149_;
v_bits_146_ = lean_ctor_get(v_x_133_, 0);
v_bits_147_ = lean_ctor_get(v_x_134_, 0);
v___x_148_ = lean_unsigned_to_nat(32u);
v___x_149_ = lp_limen_Limen_Bpf_sameBits(v_bits_146_, v_bits_147_, v___x_148_);
return v___x_149_;
}
else
{
uint8_t v___x_150_;
v___x_150_ = 0;
return v___x_150_;
}
}
default:
{
if (lean_obj_tag(v_x_134_) == 3)
{
uint8_t v___x_151_;
v___x_151_ = 1;
return v___x_151_;
}
else
{
uint8_t v___x_152_;
v___x_152_ = 0;
return v___x_152_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Value_toBits(lean_object* v_x_253_, lean_object* v_a_254_){
_start:
{
switch(lean_obj_tag(v_x_253_))
{
case 0:
{
uint32_t v_k_255_; lean_object* v___x_256_;
v_k_255_ = lean_ctor_get_uint32(v_x_253_, 0);
lean_dec_ref_known(v_x_253_, 0);
v___x_256_ = lp_limen_Limen_Bits_constant(v_k_255_, v_a_254_);
if (lean_obj_tag(v___x_256_) == 0)
{
lean_object* v_a_257_; lean_object* v_a_258_; lean_object* v___x_260_; uint8_t v_isShared_261_; uint8_t v_isSharedCheck_266_;
v_a_257_ = lean_ctor_get(v___x_256_, 0);
v_a_258_ = lean_ctor_get(v___x_256_, 1);
v_isSharedCheck_266_ = !lean_is_exclusive(v___x_256_);
if (v_isSharedCheck_266_ == 0)
{
v___x_260_ = v___x_256_;
v_isShared_261_ = v_isSharedCheck_266_;
goto v_resetjp_259_;
}
else
{
lean_inc(v_a_258_);
lean_inc(v_a_257_);
lean_dec(v___x_256_);
v___x_260_ = lean_box(0);
v_isShared_261_ = v_isSharedCheck_266_;
goto v_resetjp_259_;
}
v_resetjp_259_:
{
lean_object* v___x_262_; lean_object* v___x_264_;
v___x_262_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_262_, 0, v_a_257_);
if (v_isShared_261_ == 0)
{
lean_ctor_set(v___x_260_, 0, v___x_262_);
v___x_264_ = v___x_260_;
goto v_reusejp_263_;
}
else
{
lean_object* v_reuseFailAlloc_265_;
v_reuseFailAlloc_265_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_265_, 0, v___x_262_);
lean_ctor_set(v_reuseFailAlloc_265_, 1, v_a_258_);
v___x_264_ = v_reuseFailAlloc_265_;
goto v_reusejp_263_;
}
v_reusejp_263_:
{
return v___x_264_;
}
}
}
else
{
lean_object* v_a_267_; lean_object* v_a_268_; lean_object* v___x_270_; uint8_t v_isShared_271_; uint8_t v_isSharedCheck_275_;
v_a_267_ = lean_ctor_get(v___x_256_, 0);
v_a_268_ = lean_ctor_get(v___x_256_, 1);
v_isSharedCheck_275_ = !lean_is_exclusive(v___x_256_);
if (v_isSharedCheck_275_ == 0)
{
v___x_270_ = v___x_256_;
v_isShared_271_ = v_isSharedCheck_275_;
goto v_resetjp_269_;
}
else
{
lean_inc(v_a_268_);
lean_inc(v_a_267_);
lean_dec(v___x_256_);
v___x_270_ = lean_box(0);
v_isShared_271_ = v_isSharedCheck_275_;
goto v_resetjp_269_;
}
v_resetjp_269_:
{
lean_object* v___x_273_;
if (v_isShared_271_ == 0)
{
v___x_273_ = v___x_270_;
goto v_reusejp_272_;
}
else
{
lean_object* v_reuseFailAlloc_274_;
v_reuseFailAlloc_274_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_274_, 0, v_a_267_);
lean_ctor_set(v_reuseFailAlloc_274_, 1, v_a_268_);
v___x_273_ = v_reuseFailAlloc_274_;
goto v_reusejp_272_;
}
v_reusejp_272_:
{
return v___x_273_;
}
}
}
}
case 1:
{
uint32_t v_word_276_; uint32_t v_mask_277_; lean_object* v___x_278_;
v_word_276_ = lean_ctor_get_uint32(v_x_253_, 0);
v_mask_277_ = lean_ctor_get_uint32(v_x_253_, 4);
lean_dec_ref_known(v_x_253_, 0);
v___x_278_ = lp_limen_Limen_Bits_masked(v_word_276_, v_mask_277_, v_a_254_);
if (lean_obj_tag(v___x_278_) == 0)
{
lean_object* v_a_279_; lean_object* v_a_280_; lean_object* v___x_282_; uint8_t v_isShared_283_; uint8_t v_isSharedCheck_288_;
v_a_279_ = lean_ctor_get(v___x_278_, 0);
v_a_280_ = lean_ctor_get(v___x_278_, 1);
v_isSharedCheck_288_ = !lean_is_exclusive(v___x_278_);
if (v_isSharedCheck_288_ == 0)
{
v___x_282_ = v___x_278_;
v_isShared_283_ = v_isSharedCheck_288_;
goto v_resetjp_281_;
}
else
{
lean_inc(v_a_280_);
lean_inc(v_a_279_);
lean_dec(v___x_278_);
v___x_282_ = lean_box(0);
v_isShared_283_ = v_isSharedCheck_288_;
goto v_resetjp_281_;
}
v_resetjp_281_:
{
lean_object* v___x_284_; lean_object* v___x_286_;
v___x_284_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_284_, 0, v_a_279_);
if (v_isShared_283_ == 0)
{
lean_ctor_set(v___x_282_, 0, v___x_284_);
v___x_286_ = v___x_282_;
goto v_reusejp_285_;
}
else
{
lean_object* v_reuseFailAlloc_287_;
v_reuseFailAlloc_287_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_287_, 0, v___x_284_);
lean_ctor_set(v_reuseFailAlloc_287_, 1, v_a_280_);
v___x_286_ = v_reuseFailAlloc_287_;
goto v_reusejp_285_;
}
v_reusejp_285_:
{
return v___x_286_;
}
}
}
else
{
lean_object* v_a_289_; lean_object* v_a_290_; lean_object* v___x_292_; uint8_t v_isShared_293_; uint8_t v_isSharedCheck_297_;
v_a_289_ = lean_ctor_get(v___x_278_, 0);
v_a_290_ = lean_ctor_get(v___x_278_, 1);
v_isSharedCheck_297_ = !lean_is_exclusive(v___x_278_);
if (v_isSharedCheck_297_ == 0)
{
v___x_292_ = v___x_278_;
v_isShared_293_ = v_isSharedCheck_297_;
goto v_resetjp_291_;
}
else
{
lean_inc(v_a_290_);
lean_inc(v_a_289_);
lean_dec(v___x_278_);
v___x_292_ = lean_box(0);
v_isShared_293_ = v_isSharedCheck_297_;
goto v_resetjp_291_;
}
v_resetjp_291_:
{
lean_object* v___x_295_;
if (v_isShared_293_ == 0)
{
v___x_295_ = v___x_292_;
goto v_reusejp_294_;
}
else
{
lean_object* v_reuseFailAlloc_296_;
v_reuseFailAlloc_296_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_296_, 0, v_a_289_);
lean_ctor_set(v_reuseFailAlloc_296_, 1, v_a_290_);
v___x_295_ = v_reuseFailAlloc_296_;
goto v_reusejp_294_;
}
v_reusejp_294_:
{
return v___x_295_;
}
}
}
}
case 2:
{
lean_object* v_bits_298_; lean_object* v___x_300_; uint8_t v_isShared_301_; uint8_t v_isSharedCheck_306_;
v_bits_298_ = lean_ctor_get(v_x_253_, 0);
v_isSharedCheck_306_ = !lean_is_exclusive(v_x_253_);
if (v_isSharedCheck_306_ == 0)
{
v___x_300_ = v_x_253_;
v_isShared_301_ = v_isSharedCheck_306_;
goto v_resetjp_299_;
}
else
{
lean_inc(v_bits_298_);
lean_dec(v_x_253_);
v___x_300_ = lean_box(0);
v_isShared_301_ = v_isSharedCheck_306_;
goto v_resetjp_299_;
}
v_resetjp_299_:
{
lean_object* v___x_303_;
if (v_isShared_301_ == 0)
{
lean_ctor_set_tag(v___x_300_, 1);
v___x_303_ = v___x_300_;
goto v_reusejp_302_;
}
else
{
lean_object* v_reuseFailAlloc_305_;
v_reuseFailAlloc_305_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_305_, 0, v_bits_298_);
v___x_303_ = v_reuseFailAlloc_305_;
goto v_reusejp_302_;
}
v_reusejp_302_:
{
lean_object* v___x_304_;
v___x_304_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_304_, 0, v___x_303_);
lean_ctor_set(v___x_304_, 1, v_a_254_);
return v___x_304_;
}
}
}
default:
{
lean_object* v___x_307_; lean_object* v___x_308_;
v___x_307_ = lean_box(0);
v___x_308_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_308_, 0, v___x_307_);
lean_ctor_set(v___x_308_, 1, v_a_254_);
return v___x_308_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Operation_onBits(lean_object* v_a_309_, lean_object* v_b_310_, uint8_t v_x_311_, lean_object* v_a_312_){
_start:
{
switch(v_x_311_)
{
case 0:
{
lean_object* v___x_313_;
v___x_313_ = lp_limen_Limen_Bits_add(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_313_) == 0)
{
lean_object* v_a_314_; lean_object* v_a_315_; lean_object* v___x_317_; uint8_t v_isShared_318_; uint8_t v_isSharedCheck_323_;
v_a_314_ = lean_ctor_get(v___x_313_, 0);
v_a_315_ = lean_ctor_get(v___x_313_, 1);
v_isSharedCheck_323_ = !lean_is_exclusive(v___x_313_);
if (v_isSharedCheck_323_ == 0)
{
v___x_317_ = v___x_313_;
v_isShared_318_ = v_isSharedCheck_323_;
goto v_resetjp_316_;
}
else
{
lean_inc(v_a_315_);
lean_inc(v_a_314_);
lean_dec(v___x_313_);
v___x_317_ = lean_box(0);
v_isShared_318_ = v_isSharedCheck_323_;
goto v_resetjp_316_;
}
v_resetjp_316_:
{
lean_object* v___x_319_; lean_object* v___x_321_;
v___x_319_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_319_, 0, v_a_314_);
if (v_isShared_318_ == 0)
{
lean_ctor_set(v___x_317_, 0, v___x_319_);
v___x_321_ = v___x_317_;
goto v_reusejp_320_;
}
else
{
lean_object* v_reuseFailAlloc_322_;
v_reuseFailAlloc_322_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_322_, 0, v___x_319_);
lean_ctor_set(v_reuseFailAlloc_322_, 1, v_a_315_);
v___x_321_ = v_reuseFailAlloc_322_;
goto v_reusejp_320_;
}
v_reusejp_320_:
{
return v___x_321_;
}
}
}
else
{
lean_object* v_a_324_; lean_object* v_a_325_; lean_object* v___x_327_; uint8_t v_isShared_328_; uint8_t v_isSharedCheck_332_;
v_a_324_ = lean_ctor_get(v___x_313_, 0);
v_a_325_ = lean_ctor_get(v___x_313_, 1);
v_isSharedCheck_332_ = !lean_is_exclusive(v___x_313_);
if (v_isSharedCheck_332_ == 0)
{
v___x_327_ = v___x_313_;
v_isShared_328_ = v_isSharedCheck_332_;
goto v_resetjp_326_;
}
else
{
lean_inc(v_a_325_);
lean_inc(v_a_324_);
lean_dec(v___x_313_);
v___x_327_ = lean_box(0);
v_isShared_328_ = v_isSharedCheck_332_;
goto v_resetjp_326_;
}
v_resetjp_326_:
{
lean_object* v___x_330_;
if (v_isShared_328_ == 0)
{
v___x_330_ = v___x_327_;
goto v_reusejp_329_;
}
else
{
lean_object* v_reuseFailAlloc_331_;
v_reuseFailAlloc_331_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_331_, 0, v_a_324_);
lean_ctor_set(v_reuseFailAlloc_331_, 1, v_a_325_);
v___x_330_ = v_reuseFailAlloc_331_;
goto v_reusejp_329_;
}
v_reusejp_329_:
{
return v___x_330_;
}
}
}
}
case 1:
{
lean_object* v___x_333_;
v___x_333_ = lp_limen_Limen_Bits_sub(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_333_) == 0)
{
lean_object* v_a_334_; lean_object* v_a_335_; lean_object* v___x_337_; uint8_t v_isShared_338_; uint8_t v_isSharedCheck_343_;
v_a_334_ = lean_ctor_get(v___x_333_, 0);
v_a_335_ = lean_ctor_get(v___x_333_, 1);
v_isSharedCheck_343_ = !lean_is_exclusive(v___x_333_);
if (v_isSharedCheck_343_ == 0)
{
v___x_337_ = v___x_333_;
v_isShared_338_ = v_isSharedCheck_343_;
goto v_resetjp_336_;
}
else
{
lean_inc(v_a_335_);
lean_inc(v_a_334_);
lean_dec(v___x_333_);
v___x_337_ = lean_box(0);
v_isShared_338_ = v_isSharedCheck_343_;
goto v_resetjp_336_;
}
v_resetjp_336_:
{
lean_object* v___x_339_; lean_object* v___x_341_;
v___x_339_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_339_, 0, v_a_334_);
if (v_isShared_338_ == 0)
{
lean_ctor_set(v___x_337_, 0, v___x_339_);
v___x_341_ = v___x_337_;
goto v_reusejp_340_;
}
else
{
lean_object* v_reuseFailAlloc_342_;
v_reuseFailAlloc_342_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_342_, 0, v___x_339_);
lean_ctor_set(v_reuseFailAlloc_342_, 1, v_a_335_);
v___x_341_ = v_reuseFailAlloc_342_;
goto v_reusejp_340_;
}
v_reusejp_340_:
{
return v___x_341_;
}
}
}
else
{
lean_object* v_a_344_; lean_object* v_a_345_; lean_object* v___x_347_; uint8_t v_isShared_348_; uint8_t v_isSharedCheck_352_;
v_a_344_ = lean_ctor_get(v___x_333_, 0);
v_a_345_ = lean_ctor_get(v___x_333_, 1);
v_isSharedCheck_352_ = !lean_is_exclusive(v___x_333_);
if (v_isSharedCheck_352_ == 0)
{
v___x_347_ = v___x_333_;
v_isShared_348_ = v_isSharedCheck_352_;
goto v_resetjp_346_;
}
else
{
lean_inc(v_a_345_);
lean_inc(v_a_344_);
lean_dec(v___x_333_);
v___x_347_ = lean_box(0);
v_isShared_348_ = v_isSharedCheck_352_;
goto v_resetjp_346_;
}
v_resetjp_346_:
{
lean_object* v___x_350_;
if (v_isShared_348_ == 0)
{
v___x_350_ = v___x_347_;
goto v_reusejp_349_;
}
else
{
lean_object* v_reuseFailAlloc_351_;
v_reuseFailAlloc_351_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_351_, 0, v_a_344_);
lean_ctor_set(v_reuseFailAlloc_351_, 1, v_a_345_);
v___x_350_ = v_reuseFailAlloc_351_;
goto v_reusejp_349_;
}
v_reusejp_349_:
{
return v___x_350_;
}
}
}
}
case 4:
{
lean_object* v___x_353_;
v___x_353_ = lp_limen_Limen_Bits_or(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_353_) == 0)
{
lean_object* v_a_354_; lean_object* v_a_355_; lean_object* v___x_357_; uint8_t v_isShared_358_; uint8_t v_isSharedCheck_363_;
v_a_354_ = lean_ctor_get(v___x_353_, 0);
v_a_355_ = lean_ctor_get(v___x_353_, 1);
v_isSharedCheck_363_ = !lean_is_exclusive(v___x_353_);
if (v_isSharedCheck_363_ == 0)
{
v___x_357_ = v___x_353_;
v_isShared_358_ = v_isSharedCheck_363_;
goto v_resetjp_356_;
}
else
{
lean_inc(v_a_355_);
lean_inc(v_a_354_);
lean_dec(v___x_353_);
v___x_357_ = lean_box(0);
v_isShared_358_ = v_isSharedCheck_363_;
goto v_resetjp_356_;
}
v_resetjp_356_:
{
lean_object* v___x_359_; lean_object* v___x_361_;
v___x_359_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_359_, 0, v_a_354_);
if (v_isShared_358_ == 0)
{
lean_ctor_set(v___x_357_, 0, v___x_359_);
v___x_361_ = v___x_357_;
goto v_reusejp_360_;
}
else
{
lean_object* v_reuseFailAlloc_362_;
v_reuseFailAlloc_362_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_362_, 0, v___x_359_);
lean_ctor_set(v_reuseFailAlloc_362_, 1, v_a_355_);
v___x_361_ = v_reuseFailAlloc_362_;
goto v_reusejp_360_;
}
v_reusejp_360_:
{
return v___x_361_;
}
}
}
else
{
lean_object* v_a_364_; lean_object* v_a_365_; lean_object* v___x_367_; uint8_t v_isShared_368_; uint8_t v_isSharedCheck_372_;
v_a_364_ = lean_ctor_get(v___x_353_, 0);
v_a_365_ = lean_ctor_get(v___x_353_, 1);
v_isSharedCheck_372_ = !lean_is_exclusive(v___x_353_);
if (v_isSharedCheck_372_ == 0)
{
v___x_367_ = v___x_353_;
v_isShared_368_ = v_isSharedCheck_372_;
goto v_resetjp_366_;
}
else
{
lean_inc(v_a_365_);
lean_inc(v_a_364_);
lean_dec(v___x_353_);
v___x_367_ = lean_box(0);
v_isShared_368_ = v_isSharedCheck_372_;
goto v_resetjp_366_;
}
v_resetjp_366_:
{
lean_object* v___x_370_;
if (v_isShared_368_ == 0)
{
v___x_370_ = v___x_367_;
goto v_reusejp_369_;
}
else
{
lean_object* v_reuseFailAlloc_371_;
v_reuseFailAlloc_371_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_371_, 0, v_a_364_);
lean_ctor_set(v_reuseFailAlloc_371_, 1, v_a_365_);
v___x_370_ = v_reuseFailAlloc_371_;
goto v_reusejp_369_;
}
v_reusejp_369_:
{
return v___x_370_;
}
}
}
}
case 5:
{
lean_object* v___x_373_;
v___x_373_ = lp_limen_Limen_Bits_and(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_373_) == 0)
{
lean_object* v_a_374_; lean_object* v_a_375_; lean_object* v___x_377_; uint8_t v_isShared_378_; uint8_t v_isSharedCheck_383_;
v_a_374_ = lean_ctor_get(v___x_373_, 0);
v_a_375_ = lean_ctor_get(v___x_373_, 1);
v_isSharedCheck_383_ = !lean_is_exclusive(v___x_373_);
if (v_isSharedCheck_383_ == 0)
{
v___x_377_ = v___x_373_;
v_isShared_378_ = v_isSharedCheck_383_;
goto v_resetjp_376_;
}
else
{
lean_inc(v_a_375_);
lean_inc(v_a_374_);
lean_dec(v___x_373_);
v___x_377_ = lean_box(0);
v_isShared_378_ = v_isSharedCheck_383_;
goto v_resetjp_376_;
}
v_resetjp_376_:
{
lean_object* v___x_379_; lean_object* v___x_381_;
v___x_379_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_379_, 0, v_a_374_);
if (v_isShared_378_ == 0)
{
lean_ctor_set(v___x_377_, 0, v___x_379_);
v___x_381_ = v___x_377_;
goto v_reusejp_380_;
}
else
{
lean_object* v_reuseFailAlloc_382_;
v_reuseFailAlloc_382_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_382_, 0, v___x_379_);
lean_ctor_set(v_reuseFailAlloc_382_, 1, v_a_375_);
v___x_381_ = v_reuseFailAlloc_382_;
goto v_reusejp_380_;
}
v_reusejp_380_:
{
return v___x_381_;
}
}
}
else
{
lean_object* v_a_384_; lean_object* v_a_385_; lean_object* v___x_387_; uint8_t v_isShared_388_; uint8_t v_isSharedCheck_392_;
v_a_384_ = lean_ctor_get(v___x_373_, 0);
v_a_385_ = lean_ctor_get(v___x_373_, 1);
v_isSharedCheck_392_ = !lean_is_exclusive(v___x_373_);
if (v_isSharedCheck_392_ == 0)
{
v___x_387_ = v___x_373_;
v_isShared_388_ = v_isSharedCheck_392_;
goto v_resetjp_386_;
}
else
{
lean_inc(v_a_385_);
lean_inc(v_a_384_);
lean_dec(v___x_373_);
v___x_387_ = lean_box(0);
v_isShared_388_ = v_isSharedCheck_392_;
goto v_resetjp_386_;
}
v_resetjp_386_:
{
lean_object* v___x_390_;
if (v_isShared_388_ == 0)
{
v___x_390_ = v___x_387_;
goto v_reusejp_389_;
}
else
{
lean_object* v_reuseFailAlloc_391_;
v_reuseFailAlloc_391_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_391_, 0, v_a_384_);
lean_ctor_set(v_reuseFailAlloc_391_, 1, v_a_385_);
v___x_390_ = v_reuseFailAlloc_391_;
goto v_reusejp_389_;
}
v_reusejp_389_:
{
return v___x_390_;
}
}
}
}
case 6:
{
lean_object* v___x_393_;
v___x_393_ = lp_limen_Limen_Bits_shiftLeft(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_393_) == 0)
{
lean_object* v_a_394_; lean_object* v_a_395_; lean_object* v___x_397_; uint8_t v_isShared_398_; uint8_t v_isSharedCheck_403_;
v_a_394_ = lean_ctor_get(v___x_393_, 0);
v_a_395_ = lean_ctor_get(v___x_393_, 1);
v_isSharedCheck_403_ = !lean_is_exclusive(v___x_393_);
if (v_isSharedCheck_403_ == 0)
{
v___x_397_ = v___x_393_;
v_isShared_398_ = v_isSharedCheck_403_;
goto v_resetjp_396_;
}
else
{
lean_inc(v_a_395_);
lean_inc(v_a_394_);
lean_dec(v___x_393_);
v___x_397_ = lean_box(0);
v_isShared_398_ = v_isSharedCheck_403_;
goto v_resetjp_396_;
}
v_resetjp_396_:
{
lean_object* v___x_399_; lean_object* v___x_401_;
v___x_399_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_399_, 0, v_a_394_);
if (v_isShared_398_ == 0)
{
lean_ctor_set(v___x_397_, 0, v___x_399_);
v___x_401_ = v___x_397_;
goto v_reusejp_400_;
}
else
{
lean_object* v_reuseFailAlloc_402_;
v_reuseFailAlloc_402_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_402_, 0, v___x_399_);
lean_ctor_set(v_reuseFailAlloc_402_, 1, v_a_395_);
v___x_401_ = v_reuseFailAlloc_402_;
goto v_reusejp_400_;
}
v_reusejp_400_:
{
return v___x_401_;
}
}
}
else
{
lean_object* v_a_404_; lean_object* v_a_405_; lean_object* v___x_407_; uint8_t v_isShared_408_; uint8_t v_isSharedCheck_412_;
v_a_404_ = lean_ctor_get(v___x_393_, 0);
v_a_405_ = lean_ctor_get(v___x_393_, 1);
v_isSharedCheck_412_ = !lean_is_exclusive(v___x_393_);
if (v_isSharedCheck_412_ == 0)
{
v___x_407_ = v___x_393_;
v_isShared_408_ = v_isSharedCheck_412_;
goto v_resetjp_406_;
}
else
{
lean_inc(v_a_405_);
lean_inc(v_a_404_);
lean_dec(v___x_393_);
v___x_407_ = lean_box(0);
v_isShared_408_ = v_isSharedCheck_412_;
goto v_resetjp_406_;
}
v_resetjp_406_:
{
lean_object* v___x_410_;
if (v_isShared_408_ == 0)
{
v___x_410_ = v___x_407_;
goto v_reusejp_409_;
}
else
{
lean_object* v_reuseFailAlloc_411_;
v_reuseFailAlloc_411_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_411_, 0, v_a_404_);
lean_ctor_set(v_reuseFailAlloc_411_, 1, v_a_405_);
v___x_410_ = v_reuseFailAlloc_411_;
goto v_reusejp_409_;
}
v_reusejp_409_:
{
return v___x_410_;
}
}
}
}
case 7:
{
lean_object* v___x_413_;
v___x_413_ = lp_limen_Limen_Bits_shiftRight(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_413_) == 0)
{
lean_object* v_a_414_; lean_object* v_a_415_; lean_object* v___x_417_; uint8_t v_isShared_418_; uint8_t v_isSharedCheck_423_;
v_a_414_ = lean_ctor_get(v___x_413_, 0);
v_a_415_ = lean_ctor_get(v___x_413_, 1);
v_isSharedCheck_423_ = !lean_is_exclusive(v___x_413_);
if (v_isSharedCheck_423_ == 0)
{
v___x_417_ = v___x_413_;
v_isShared_418_ = v_isSharedCheck_423_;
goto v_resetjp_416_;
}
else
{
lean_inc(v_a_415_);
lean_inc(v_a_414_);
lean_dec(v___x_413_);
v___x_417_ = lean_box(0);
v_isShared_418_ = v_isSharedCheck_423_;
goto v_resetjp_416_;
}
v_resetjp_416_:
{
lean_object* v___x_419_; lean_object* v___x_421_;
v___x_419_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_419_, 0, v_a_414_);
if (v_isShared_418_ == 0)
{
lean_ctor_set(v___x_417_, 0, v___x_419_);
v___x_421_ = v___x_417_;
goto v_reusejp_420_;
}
else
{
lean_object* v_reuseFailAlloc_422_;
v_reuseFailAlloc_422_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_422_, 0, v___x_419_);
lean_ctor_set(v_reuseFailAlloc_422_, 1, v_a_415_);
v___x_421_ = v_reuseFailAlloc_422_;
goto v_reusejp_420_;
}
v_reusejp_420_:
{
return v___x_421_;
}
}
}
else
{
lean_object* v_a_424_; lean_object* v_a_425_; lean_object* v___x_427_; uint8_t v_isShared_428_; uint8_t v_isSharedCheck_432_;
v_a_424_ = lean_ctor_get(v___x_413_, 0);
v_a_425_ = lean_ctor_get(v___x_413_, 1);
v_isSharedCheck_432_ = !lean_is_exclusive(v___x_413_);
if (v_isSharedCheck_432_ == 0)
{
v___x_427_ = v___x_413_;
v_isShared_428_ = v_isSharedCheck_432_;
goto v_resetjp_426_;
}
else
{
lean_inc(v_a_425_);
lean_inc(v_a_424_);
lean_dec(v___x_413_);
v___x_427_ = lean_box(0);
v_isShared_428_ = v_isSharedCheck_432_;
goto v_resetjp_426_;
}
v_resetjp_426_:
{
lean_object* v___x_430_;
if (v_isShared_428_ == 0)
{
v___x_430_ = v___x_427_;
goto v_reusejp_429_;
}
else
{
lean_object* v_reuseFailAlloc_431_;
v_reuseFailAlloc_431_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_431_, 0, v_a_424_);
lean_ctor_set(v_reuseFailAlloc_431_, 1, v_a_425_);
v___x_430_ = v_reuseFailAlloc_431_;
goto v_reusejp_429_;
}
v_reusejp_429_:
{
return v___x_430_;
}
}
}
}
case 9:
{
lean_object* v___x_433_;
v___x_433_ = lp_limen_Limen_Bits_xor(v_a_309_, v_b_310_, v_a_312_);
if (lean_obj_tag(v___x_433_) == 0)
{
lean_object* v_a_434_; lean_object* v_a_435_; lean_object* v___x_437_; uint8_t v_isShared_438_; uint8_t v_isSharedCheck_443_;
v_a_434_ = lean_ctor_get(v___x_433_, 0);
v_a_435_ = lean_ctor_get(v___x_433_, 1);
v_isSharedCheck_443_ = !lean_is_exclusive(v___x_433_);
if (v_isSharedCheck_443_ == 0)
{
v___x_437_ = v___x_433_;
v_isShared_438_ = v_isSharedCheck_443_;
goto v_resetjp_436_;
}
else
{
lean_inc(v_a_435_);
lean_inc(v_a_434_);
lean_dec(v___x_433_);
v___x_437_ = lean_box(0);
v_isShared_438_ = v_isSharedCheck_443_;
goto v_resetjp_436_;
}
v_resetjp_436_:
{
lean_object* v___x_439_; lean_object* v___x_441_;
v___x_439_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_439_, 0, v_a_434_);
if (v_isShared_438_ == 0)
{
lean_ctor_set(v___x_437_, 0, v___x_439_);
v___x_441_ = v___x_437_;
goto v_reusejp_440_;
}
else
{
lean_object* v_reuseFailAlloc_442_;
v_reuseFailAlloc_442_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_442_, 0, v___x_439_);
lean_ctor_set(v_reuseFailAlloc_442_, 1, v_a_435_);
v___x_441_ = v_reuseFailAlloc_442_;
goto v_reusejp_440_;
}
v_reusejp_440_:
{
return v___x_441_;
}
}
}
else
{
lean_object* v_a_444_; lean_object* v_a_445_; lean_object* v___x_447_; uint8_t v_isShared_448_; uint8_t v_isSharedCheck_452_;
v_a_444_ = lean_ctor_get(v___x_433_, 0);
v_a_445_ = lean_ctor_get(v___x_433_, 1);
v_isSharedCheck_452_ = !lean_is_exclusive(v___x_433_);
if (v_isSharedCheck_452_ == 0)
{
v___x_447_ = v___x_433_;
v_isShared_448_ = v_isSharedCheck_452_;
goto v_resetjp_446_;
}
else
{
lean_inc(v_a_445_);
lean_inc(v_a_444_);
lean_dec(v___x_433_);
v___x_447_ = lean_box(0);
v_isShared_448_ = v_isSharedCheck_452_;
goto v_resetjp_446_;
}
v_resetjp_446_:
{
lean_object* v___x_450_;
if (v_isShared_448_ == 0)
{
v___x_450_ = v___x_447_;
goto v_reusejp_449_;
}
else
{
lean_object* v_reuseFailAlloc_451_;
v_reuseFailAlloc_451_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_451_, 0, v_a_444_);
lean_ctor_set(v_reuseFailAlloc_451_, 1, v_a_445_);
v___x_450_ = v_reuseFailAlloc_451_;
goto v_reusejp_449_;
}
v_reusejp_449_:
{
return v___x_450_;
}
}
}
}
default:
{
lean_object* v___x_453_; lean_object* v___x_454_;
v___x_453_ = lean_box(0);
v___x_454_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_454_, 0, v___x_453_);
lean_ctor_set(v___x_454_, 1, v_a_312_);
return v___x_454_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Operation_onValues(uint8_t v_operation_583_, lean_object* v_a_584_, lean_object* v_b_585_, lean_object* v_a_586_){
_start:
{
uint8_t v_operation_588_; lean_object* v_a_589_; lean_object* v_b_590_; lean_object* v___y_591_;
switch(lean_obj_tag(v_a_584_))
{
case 0:
{
switch(lean_obj_tag(v_b_585_))
{
case 0:
{
uint32_t v_k_676_; uint32_t v_k_677_; lean_object* v___x_679_; uint8_t v_isShared_680_; uint8_t v_isSharedCheck_686_;
v_k_676_ = lean_ctor_get_uint32(v_a_584_, 0);
lean_dec_ref_known(v_a_584_, 0);
v_k_677_ = lean_ctor_get_uint32(v_b_585_, 0);
v_isSharedCheck_686_ = !lean_is_exclusive(v_b_585_);
if (v_isSharedCheck_686_ == 0)
{
v___x_679_ = v_b_585_;
v_isShared_680_ = v_isSharedCheck_686_;
goto v_resetjp_678_;
}
else
{
lean_dec(v_b_585_);
v___x_679_ = lean_box(0);
v_isShared_680_ = v_isSharedCheck_686_;
goto v_resetjp_678_;
}
v_resetjp_678_:
{
uint32_t v___x_681_; lean_object* v___x_683_;
v___x_681_ = lp_limen_Limen_Bpf_Operation_apply(v_operation_583_, v_k_676_, v_k_677_);
if (v_isShared_680_ == 0)
{
v___x_683_ = v___x_679_;
goto v_reusejp_682_;
}
else
{
lean_object* v_reuseFailAlloc_685_;
v_reuseFailAlloc_685_ = lean_alloc_ctor(0, 0, 4);
v___x_683_ = v_reuseFailAlloc_685_;
goto v_reusejp_682_;
}
v_reusejp_682_:
{
lean_object* v___x_684_;
lean_ctor_set_uint32(v___x_683_, 0, v___x_681_);
v___x_684_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_684_, 0, v___x_683_);
lean_ctor_set(v___x_684_, 1, v_a_586_);
return v___x_684_;
}
}
}
case 1:
{
if (v_operation_583_ == 5)
{
uint32_t v_k_687_; uint32_t v_word_688_; uint32_t v_mask_689_; lean_object* v___x_691_; uint8_t v_isShared_692_; uint8_t v_isSharedCheck_698_;
v_k_687_ = lean_ctor_get_uint32(v_a_584_, 0);
lean_dec_ref_known(v_a_584_, 0);
v_word_688_ = lean_ctor_get_uint32(v_b_585_, 0);
v_mask_689_ = lean_ctor_get_uint32(v_b_585_, 4);
v_isSharedCheck_698_ = !lean_is_exclusive(v_b_585_);
if (v_isSharedCheck_698_ == 0)
{
v___x_691_ = v_b_585_;
v_isShared_692_ = v_isSharedCheck_698_;
goto v_resetjp_690_;
}
else
{
lean_dec(v_b_585_);
v___x_691_ = lean_box(0);
v_isShared_692_ = v_isSharedCheck_698_;
goto v_resetjp_690_;
}
v_resetjp_690_:
{
uint32_t v___x_693_; lean_object* v___x_695_;
v___x_693_ = lean_uint32_land(v_mask_689_, v_k_687_);
if (v_isShared_692_ == 0)
{
v___x_695_ = v___x_691_;
goto v_reusejp_694_;
}
else
{
lean_object* v_reuseFailAlloc_697_;
v_reuseFailAlloc_697_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint32(v_reuseFailAlloc_697_, 0, v_word_688_);
v___x_695_ = v_reuseFailAlloc_697_;
goto v_reusejp_694_;
}
v_reusejp_694_:
{
lean_object* v___x_696_;
lean_ctor_set_uint32(v___x_695_, 4, v___x_693_);
v___x_696_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_696_, 0, v___x_695_);
lean_ctor_set(v___x_696_, 1, v_a_586_);
return v___x_696_;
}
}
}
else
{
v_operation_588_ = v_operation_583_;
v_a_589_ = v_a_584_;
v_b_590_ = v_b_585_;
v___y_591_ = v_a_586_;
goto v___jp_587_;
}
}
default:
{
v_operation_588_ = v_operation_583_;
v_a_589_ = v_a_584_;
v_b_590_ = v_b_585_;
v___y_591_ = v_a_586_;
goto v___jp_587_;
}
}
}
case 1:
{
if (v_operation_583_ == 5)
{
if (lean_obj_tag(v_b_585_) == 0)
{
uint32_t v_word_699_; uint32_t v_mask_700_; lean_object* v___x_702_; uint8_t v_isShared_703_; uint8_t v_isSharedCheck_710_;
v_word_699_ = lean_ctor_get_uint32(v_a_584_, 0);
v_mask_700_ = lean_ctor_get_uint32(v_a_584_, 4);
v_isSharedCheck_710_ = !lean_is_exclusive(v_a_584_);
if (v_isSharedCheck_710_ == 0)
{
v___x_702_ = v_a_584_;
v_isShared_703_ = v_isSharedCheck_710_;
goto v_resetjp_701_;
}
else
{
lean_dec(v_a_584_);
v___x_702_ = lean_box(0);
v_isShared_703_ = v_isSharedCheck_710_;
goto v_resetjp_701_;
}
v_resetjp_701_:
{
uint32_t v_k_704_; uint32_t v___x_705_; lean_object* v___x_707_;
v_k_704_ = lean_ctor_get_uint32(v_b_585_, 0);
lean_dec_ref_known(v_b_585_, 0);
v___x_705_ = lean_uint32_land(v_mask_700_, v_k_704_);
if (v_isShared_703_ == 0)
{
v___x_707_ = v___x_702_;
goto v_reusejp_706_;
}
else
{
lean_object* v_reuseFailAlloc_709_;
v_reuseFailAlloc_709_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint32(v_reuseFailAlloc_709_, 0, v_word_699_);
v___x_707_ = v_reuseFailAlloc_709_;
goto v_reusejp_706_;
}
v_reusejp_706_:
{
lean_object* v___x_708_;
lean_ctor_set_uint32(v___x_707_, 4, v___x_705_);
v___x_708_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_708_, 0, v___x_707_);
lean_ctor_set(v___x_708_, 1, v_a_586_);
return v___x_708_;
}
}
}
else
{
v_operation_588_ = v_operation_583_;
v_a_589_ = v_a_584_;
v_b_590_ = v_b_585_;
v___y_591_ = v_a_586_;
goto v___jp_587_;
}
}
else
{
v_operation_588_ = v_operation_583_;
v_a_589_ = v_a_584_;
v_b_590_ = v_b_585_;
v___y_591_ = v_a_586_;
goto v___jp_587_;
}
}
default:
{
v_operation_588_ = v_operation_583_;
v_a_589_ = v_a_584_;
v_b_590_ = v_b_585_;
v___y_591_ = v_a_586_;
goto v___jp_587_;
}
}
v___jp_587_:
{
lean_object* v___x_592_;
v___x_592_ = lp_limen_Limen_Bpf_Value_toBits(v_a_589_, v___y_591_);
if (lean_obj_tag(v___x_592_) == 0)
{
lean_object* v_a_593_;
v_a_593_ = lean_ctor_get(v___x_592_, 0);
lean_inc(v_a_593_);
if (lean_obj_tag(v_a_593_) == 1)
{
lean_object* v_a_594_; lean_object* v_val_595_; lean_object* v___x_596_;
v_a_594_ = lean_ctor_get(v___x_592_, 1);
lean_inc(v_a_594_);
lean_dec_ref_known(v___x_592_, 2);
v_val_595_ = lean_ctor_get(v_a_593_, 0);
lean_inc(v_val_595_);
lean_dec_ref_known(v_a_593_, 1);
v___x_596_ = lp_limen_Limen_Bpf_Value_toBits(v_b_590_, v_a_594_);
if (lean_obj_tag(v___x_596_) == 0)
{
lean_object* v_a_597_;
v_a_597_ = lean_ctor_get(v___x_596_, 0);
lean_inc(v_a_597_);
if (lean_obj_tag(v_a_597_) == 1)
{
lean_object* v_a_598_; lean_object* v_val_599_; lean_object* v___x_600_;
v_a_598_ = lean_ctor_get(v___x_596_, 1);
lean_inc(v_a_598_);
lean_dec_ref_known(v___x_596_, 2);
v_val_599_ = lean_ctor_get(v_a_597_, 0);
lean_inc(v_val_599_);
lean_dec_ref_known(v_a_597_, 1);
v___x_600_ = lp_limen_Limen_Bpf_Operation_onBits(v_val_595_, v_val_599_, v_operation_588_, v_a_598_);
lean_dec(v_val_599_);
lean_dec(v_val_595_);
if (lean_obj_tag(v___x_600_) == 0)
{
lean_object* v_a_601_;
v_a_601_ = lean_ctor_get(v___x_600_, 0);
lean_inc(v_a_601_);
if (lean_obj_tag(v_a_601_) == 1)
{
lean_object* v_a_602_; lean_object* v___x_604_; uint8_t v_isShared_605_; uint8_t v_isSharedCheck_617_;
v_a_602_ = lean_ctor_get(v___x_600_, 1);
v_isSharedCheck_617_ = !lean_is_exclusive(v___x_600_);
if (v_isSharedCheck_617_ == 0)
{
lean_object* v_unused_618_;
v_unused_618_ = lean_ctor_get(v___x_600_, 0);
lean_dec(v_unused_618_);
v___x_604_ = v___x_600_;
v_isShared_605_ = v_isSharedCheck_617_;
goto v_resetjp_603_;
}
else
{
lean_inc(v_a_602_);
lean_dec(v___x_600_);
v___x_604_ = lean_box(0);
v_isShared_605_ = v_isSharedCheck_617_;
goto v_resetjp_603_;
}
v_resetjp_603_:
{
lean_object* v_val_606_; lean_object* v___x_608_; uint8_t v_isShared_609_; uint8_t v_isSharedCheck_616_;
v_val_606_ = lean_ctor_get(v_a_601_, 0);
v_isSharedCheck_616_ = !lean_is_exclusive(v_a_601_);
if (v_isSharedCheck_616_ == 0)
{
v___x_608_ = v_a_601_;
v_isShared_609_ = v_isSharedCheck_616_;
goto v_resetjp_607_;
}
else
{
lean_inc(v_val_606_);
lean_dec(v_a_601_);
v___x_608_ = lean_box(0);
v_isShared_609_ = v_isSharedCheck_616_;
goto v_resetjp_607_;
}
v_resetjp_607_:
{
lean_object* v___x_611_;
if (v_isShared_609_ == 0)
{
lean_ctor_set_tag(v___x_608_, 2);
v___x_611_ = v___x_608_;
goto v_reusejp_610_;
}
else
{
lean_object* v_reuseFailAlloc_615_;
v_reuseFailAlloc_615_ = lean_alloc_ctor(2, 1, 0);
lean_ctor_set(v_reuseFailAlloc_615_, 0, v_val_606_);
v___x_611_ = v_reuseFailAlloc_615_;
goto v_reusejp_610_;
}
v_reusejp_610_:
{
lean_object* v___x_613_;
if (v_isShared_605_ == 0)
{
lean_ctor_set(v___x_604_, 0, v___x_611_);
v___x_613_ = v___x_604_;
goto v_reusejp_612_;
}
else
{
lean_object* v_reuseFailAlloc_614_;
v_reuseFailAlloc_614_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_614_, 0, v___x_611_);
lean_ctor_set(v_reuseFailAlloc_614_, 1, v_a_602_);
v___x_613_ = v_reuseFailAlloc_614_;
goto v_reusejp_612_;
}
v_reusejp_612_:
{
return v___x_613_;
}
}
}
}
}
else
{
lean_object* v_a_619_; lean_object* v___x_621_; uint8_t v_isShared_622_; uint8_t v_isSharedCheck_627_;
lean_dec(v_a_601_);
v_a_619_ = lean_ctor_get(v___x_600_, 1);
v_isSharedCheck_627_ = !lean_is_exclusive(v___x_600_);
if (v_isSharedCheck_627_ == 0)
{
lean_object* v_unused_628_;
v_unused_628_ = lean_ctor_get(v___x_600_, 0);
lean_dec(v_unused_628_);
v___x_621_ = v___x_600_;
v_isShared_622_ = v_isSharedCheck_627_;
goto v_resetjp_620_;
}
else
{
lean_inc(v_a_619_);
lean_dec(v___x_600_);
v___x_621_ = lean_box(0);
v_isShared_622_ = v_isSharedCheck_627_;
goto v_resetjp_620_;
}
v_resetjp_620_:
{
lean_object* v___x_623_; lean_object* v___x_625_;
v___x_623_ = lean_box(3);
if (v_isShared_622_ == 0)
{
lean_ctor_set(v___x_621_, 0, v___x_623_);
v___x_625_ = v___x_621_;
goto v_reusejp_624_;
}
else
{
lean_object* v_reuseFailAlloc_626_;
v_reuseFailAlloc_626_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_626_, 0, v___x_623_);
lean_ctor_set(v_reuseFailAlloc_626_, 1, v_a_619_);
v___x_625_ = v_reuseFailAlloc_626_;
goto v_reusejp_624_;
}
v_reusejp_624_:
{
return v___x_625_;
}
}
}
}
else
{
lean_object* v_a_629_; lean_object* v_a_630_; lean_object* v___x_632_; uint8_t v_isShared_633_; uint8_t v_isSharedCheck_637_;
v_a_629_ = lean_ctor_get(v___x_600_, 0);
v_a_630_ = lean_ctor_get(v___x_600_, 1);
v_isSharedCheck_637_ = !lean_is_exclusive(v___x_600_);
if (v_isSharedCheck_637_ == 0)
{
v___x_632_ = v___x_600_;
v_isShared_633_ = v_isSharedCheck_637_;
goto v_resetjp_631_;
}
else
{
lean_inc(v_a_630_);
lean_inc(v_a_629_);
lean_dec(v___x_600_);
v___x_632_ = lean_box(0);
v_isShared_633_ = v_isSharedCheck_637_;
goto v_resetjp_631_;
}
v_resetjp_631_:
{
lean_object* v___x_635_;
if (v_isShared_633_ == 0)
{
v___x_635_ = v___x_632_;
goto v_reusejp_634_;
}
else
{
lean_object* v_reuseFailAlloc_636_;
v_reuseFailAlloc_636_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_636_, 0, v_a_629_);
lean_ctor_set(v_reuseFailAlloc_636_, 1, v_a_630_);
v___x_635_ = v_reuseFailAlloc_636_;
goto v_reusejp_634_;
}
v_reusejp_634_:
{
return v___x_635_;
}
}
}
}
else
{
lean_object* v_a_638_; lean_object* v___x_640_; uint8_t v_isShared_641_; uint8_t v_isSharedCheck_646_;
lean_dec(v_a_597_);
lean_dec(v_val_595_);
v_a_638_ = lean_ctor_get(v___x_596_, 1);
v_isSharedCheck_646_ = !lean_is_exclusive(v___x_596_);
if (v_isSharedCheck_646_ == 0)
{
lean_object* v_unused_647_;
v_unused_647_ = lean_ctor_get(v___x_596_, 0);
lean_dec(v_unused_647_);
v___x_640_ = v___x_596_;
v_isShared_641_ = v_isSharedCheck_646_;
goto v_resetjp_639_;
}
else
{
lean_inc(v_a_638_);
lean_dec(v___x_596_);
v___x_640_ = lean_box(0);
v_isShared_641_ = v_isSharedCheck_646_;
goto v_resetjp_639_;
}
v_resetjp_639_:
{
lean_object* v___x_642_; lean_object* v___x_644_;
v___x_642_ = lean_box(3);
if (v_isShared_641_ == 0)
{
lean_ctor_set(v___x_640_, 0, v___x_642_);
v___x_644_ = v___x_640_;
goto v_reusejp_643_;
}
else
{
lean_object* v_reuseFailAlloc_645_;
v_reuseFailAlloc_645_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_645_, 0, v___x_642_);
lean_ctor_set(v_reuseFailAlloc_645_, 1, v_a_638_);
v___x_644_ = v_reuseFailAlloc_645_;
goto v_reusejp_643_;
}
v_reusejp_643_:
{
return v___x_644_;
}
}
}
}
else
{
lean_object* v_a_648_; lean_object* v_a_649_; lean_object* v___x_651_; uint8_t v_isShared_652_; uint8_t v_isSharedCheck_656_;
lean_dec(v_val_595_);
v_a_648_ = lean_ctor_get(v___x_596_, 0);
v_a_649_ = lean_ctor_get(v___x_596_, 1);
v_isSharedCheck_656_ = !lean_is_exclusive(v___x_596_);
if (v_isSharedCheck_656_ == 0)
{
v___x_651_ = v___x_596_;
v_isShared_652_ = v_isSharedCheck_656_;
goto v_resetjp_650_;
}
else
{
lean_inc(v_a_649_);
lean_inc(v_a_648_);
lean_dec(v___x_596_);
v___x_651_ = lean_box(0);
v_isShared_652_ = v_isSharedCheck_656_;
goto v_resetjp_650_;
}
v_resetjp_650_:
{
lean_object* v___x_654_;
if (v_isShared_652_ == 0)
{
v___x_654_ = v___x_651_;
goto v_reusejp_653_;
}
else
{
lean_object* v_reuseFailAlloc_655_;
v_reuseFailAlloc_655_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_655_, 0, v_a_648_);
lean_ctor_set(v_reuseFailAlloc_655_, 1, v_a_649_);
v___x_654_ = v_reuseFailAlloc_655_;
goto v_reusejp_653_;
}
v_reusejp_653_:
{
return v___x_654_;
}
}
}
}
else
{
lean_object* v_a_657_; lean_object* v___x_659_; uint8_t v_isShared_660_; uint8_t v_isSharedCheck_665_;
lean_dec(v_a_593_);
lean_dec(v_b_590_);
v_a_657_ = lean_ctor_get(v___x_592_, 1);
v_isSharedCheck_665_ = !lean_is_exclusive(v___x_592_);
if (v_isSharedCheck_665_ == 0)
{
lean_object* v_unused_666_;
v_unused_666_ = lean_ctor_get(v___x_592_, 0);
lean_dec(v_unused_666_);
v___x_659_ = v___x_592_;
v_isShared_660_ = v_isSharedCheck_665_;
goto v_resetjp_658_;
}
else
{
lean_inc(v_a_657_);
lean_dec(v___x_592_);
v___x_659_ = lean_box(0);
v_isShared_660_ = v_isSharedCheck_665_;
goto v_resetjp_658_;
}
v_resetjp_658_:
{
lean_object* v___x_661_; lean_object* v___x_663_;
v___x_661_ = lean_box(3);
if (v_isShared_660_ == 0)
{
lean_ctor_set(v___x_659_, 0, v___x_661_);
v___x_663_ = v___x_659_;
goto v_reusejp_662_;
}
else
{
lean_object* v_reuseFailAlloc_664_;
v_reuseFailAlloc_664_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_664_, 0, v___x_661_);
lean_ctor_set(v_reuseFailAlloc_664_, 1, v_a_657_);
v___x_663_ = v_reuseFailAlloc_664_;
goto v_reusejp_662_;
}
v_reusejp_662_:
{
return v___x_663_;
}
}
}
}
else
{
lean_object* v_a_667_; lean_object* v_a_668_; lean_object* v___x_670_; uint8_t v_isShared_671_; uint8_t v_isSharedCheck_675_;
lean_dec(v_b_590_);
v_a_667_ = lean_ctor_get(v___x_592_, 0);
v_a_668_ = lean_ctor_get(v___x_592_, 1);
v_isSharedCheck_675_ = !lean_is_exclusive(v___x_592_);
if (v_isSharedCheck_675_ == 0)
{
v___x_670_ = v___x_592_;
v_isShared_671_ = v_isSharedCheck_675_;
goto v_resetjp_669_;
}
else
{
lean_inc(v_a_668_);
lean_inc(v_a_667_);
lean_dec(v___x_592_);
v___x_670_ = lean_box(0);
v_isShared_671_ = v_isSharedCheck_675_;
goto v_resetjp_669_;
}
v_resetjp_669_:
{
lean_object* v___x_673_;
if (v_isShared_671_ == 0)
{
v___x_673_ = v___x_670_;
goto v_reusejp_672_;
}
else
{
lean_object* v_reuseFailAlloc_674_;
v_reuseFailAlloc_674_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_674_, 0, v_a_667_);
lean_ctor_set(v_reuseFailAlloc_674_, 1, v_a_668_);
v___x_673_ = v_reuseFailAlloc_674_;
goto v_reusejp_672_;
}
v_reusejp_672_:
{
return v___x_673_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_onBits(lean_object* v_a_779_, lean_object* v_b_780_, uint8_t v_x_781_, lean_object* v_a_782_){
_start:
{
switch(v_x_781_)
{
case 0:
{
lean_object* v___x_783_;
v___x_783_ = lp_limen_Limen_Bits_greater(v_b_780_, v_a_779_, v_a_782_);
if (lean_obj_tag(v___x_783_) == 0)
{
lean_object* v_a_784_; lean_object* v_a_785_; lean_object* v___x_786_;
v_a_784_ = lean_ctor_get(v___x_783_, 0);
lean_inc(v_a_784_);
v_a_785_ = lean_ctor_get(v___x_783_, 1);
lean_inc(v_a_785_);
lean_dec_ref_known(v___x_783_, 2);
v___x_786_ = lp_limen_Limen_Bits_greater(v_a_779_, v_b_780_, v_a_785_);
if (lean_obj_tag(v___x_786_) == 0)
{
lean_object* v_a_787_; lean_object* v_a_788_; lean_object* v_depth_789_; uint8_t v___x_790_; lean_object* v___x_791_;
v_a_787_ = lean_ctor_get(v___x_786_, 1);
lean_inc(v_a_787_);
v_a_788_ = lean_ctor_get(v___x_786_, 0);
lean_inc(v_a_788_);
lean_dec_ref_known(v___x_786_, 2);
v_depth_789_ = lean_ctor_get(v_a_787_, 3);
lean_inc(v_depth_789_);
v___x_790_ = 0;
v___x_791_ = lp_limen_Limen_joinWithin(v___x_790_, v_depth_789_, v_a_784_, v_a_788_, v_a_787_);
lean_dec(v_depth_789_);
if (lean_obj_tag(v___x_791_) == 0)
{
lean_object* v_a_792_; lean_object* v_a_793_; lean_object* v_depth_794_; uint8_t v___x_795_; uint64_t v___x_796_; lean_object* v___x_797_; lean_object* v___x_798_;
v_a_792_ = lean_ctor_get(v___x_791_, 1);
lean_inc(v_a_792_);
v_a_793_ = lean_ctor_get(v___x_791_, 0);
lean_inc(v_a_793_);
lean_dec_ref_known(v___x_791_, 2);
v_depth_794_ = lean_ctor_get(v_a_792_, 3);
lean_inc(v_depth_794_);
v___x_795_ = 2;
v___x_796_ = 0ULL;
v___x_797_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_797_, 0, v___x_796_);
v___x_798_ = lp_limen_Limen_joinWithin(v___x_795_, v_depth_794_, v_a_793_, v___x_797_, v_a_792_);
lean_dec(v_depth_794_);
if (lean_obj_tag(v___x_798_) == 0)
{
lean_object* v_a_799_; lean_object* v_a_800_; lean_object* v___x_802_; uint8_t v_isShared_803_; uint8_t v_isSharedCheck_807_;
v_a_799_ = lean_ctor_get(v___x_798_, 0);
v_a_800_ = lean_ctor_get(v___x_798_, 1);
v_isSharedCheck_807_ = !lean_is_exclusive(v___x_798_);
if (v_isSharedCheck_807_ == 0)
{
v___x_802_ = v___x_798_;
v_isShared_803_ = v_isSharedCheck_807_;
goto v_resetjp_801_;
}
else
{
lean_inc(v_a_800_);
lean_inc(v_a_799_);
lean_dec(v___x_798_);
v___x_802_ = lean_box(0);
v_isShared_803_ = v_isSharedCheck_807_;
goto v_resetjp_801_;
}
v_resetjp_801_:
{
lean_object* v___x_805_;
if (v_isShared_803_ == 0)
{
v___x_805_ = v___x_802_;
goto v_reusejp_804_;
}
else
{
lean_object* v_reuseFailAlloc_806_;
v_reuseFailAlloc_806_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_806_, 0, v_a_799_);
lean_ctor_set(v_reuseFailAlloc_806_, 1, v_a_800_);
v___x_805_ = v_reuseFailAlloc_806_;
goto v_reusejp_804_;
}
v_reusejp_804_:
{
return v___x_805_;
}
}
}
else
{
return v___x_798_;
}
}
else
{
return v___x_791_;
}
}
else
{
lean_dec(v_a_784_);
return v___x_786_;
}
}
else
{
return v___x_783_;
}
}
case 1:
{
lean_object* v___x_808_;
v___x_808_ = lp_limen_Limen_Bits_greater(v_a_779_, v_b_780_, v_a_782_);
return v___x_808_;
}
case 2:
{
lean_object* v___x_809_;
v___x_809_ = lp_limen_Limen_Bits_greater(v_b_780_, v_a_779_, v_a_782_);
if (lean_obj_tag(v___x_809_) == 0)
{
lean_object* v_a_810_; lean_object* v_a_811_; lean_object* v_depth_812_; uint8_t v___x_813_; uint64_t v___x_814_; lean_object* v___x_815_; lean_object* v___x_816_;
v_a_810_ = lean_ctor_get(v___x_809_, 1);
lean_inc(v_a_810_);
v_a_811_ = lean_ctor_get(v___x_809_, 0);
lean_inc(v_a_811_);
lean_dec_ref_known(v___x_809_, 2);
v_depth_812_ = lean_ctor_get(v_a_810_, 3);
lean_inc(v_depth_812_);
v___x_813_ = 2;
v___x_814_ = 0ULL;
v___x_815_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_815_, 0, v___x_814_);
v___x_816_ = lp_limen_Limen_joinWithin(v___x_813_, v_depth_812_, v_a_811_, v___x_815_, v_a_810_);
lean_dec(v_depth_812_);
if (lean_obj_tag(v___x_816_) == 0)
{
lean_object* v_a_817_; lean_object* v_a_818_; lean_object* v___x_820_; uint8_t v_isShared_821_; uint8_t v_isSharedCheck_825_;
v_a_817_ = lean_ctor_get(v___x_816_, 0);
v_a_818_ = lean_ctor_get(v___x_816_, 1);
v_isSharedCheck_825_ = !lean_is_exclusive(v___x_816_);
if (v_isSharedCheck_825_ == 0)
{
v___x_820_ = v___x_816_;
v_isShared_821_ = v_isSharedCheck_825_;
goto v_resetjp_819_;
}
else
{
lean_inc(v_a_818_);
lean_inc(v_a_817_);
lean_dec(v___x_816_);
v___x_820_ = lean_box(0);
v_isShared_821_ = v_isSharedCheck_825_;
goto v_resetjp_819_;
}
v_resetjp_819_:
{
lean_object* v___x_823_;
if (v_isShared_821_ == 0)
{
v___x_823_ = v___x_820_;
goto v_reusejp_822_;
}
else
{
lean_object* v_reuseFailAlloc_824_;
v_reuseFailAlloc_824_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_824_, 0, v_a_817_);
lean_ctor_set(v_reuseFailAlloc_824_, 1, v_a_818_);
v___x_823_ = v_reuseFailAlloc_824_;
goto v_reusejp_822_;
}
v_reusejp_822_:
{
return v___x_823_;
}
}
}
else
{
return v___x_816_;
}
}
else
{
return v___x_809_;
}
}
default:
{
lean_object* v___x_826_;
v___x_826_ = lp_limen_Limen_Bits_and(v_a_779_, v_b_780_, v_a_782_);
if (lean_obj_tag(v___x_826_) == 0)
{
lean_object* v_a_827_; lean_object* v_a_828_; uint32_t v___x_829_; lean_object* v___x_830_;
v_a_827_ = lean_ctor_get(v___x_826_, 0);
lean_inc(v_a_827_);
v_a_828_ = lean_ctor_get(v___x_826_, 1);
lean_inc(v_a_828_);
lean_dec_ref_known(v___x_826_, 2);
v___x_829_ = 0;
v___x_830_ = lp_limen_Limen_Bits_constant(v___x_829_, v_a_828_);
if (lean_obj_tag(v___x_830_) == 0)
{
lean_object* v_a_831_; lean_object* v_a_832_; lean_object* v___x_833_;
v_a_831_ = lean_ctor_get(v___x_830_, 0);
lean_inc(v_a_831_);
v_a_832_ = lean_ctor_get(v___x_830_, 1);
lean_inc(v_a_832_);
lean_dec_ref_known(v___x_830_, 2);
v___x_833_ = lp_limen_Limen_Bits_greater(v_a_827_, v_a_831_, v_a_832_);
lean_dec(v_a_831_);
lean_dec(v_a_827_);
if (lean_obj_tag(v___x_833_) == 0)
{
lean_object* v_a_834_; lean_object* v_a_835_; lean_object* v___x_837_; uint8_t v_isShared_838_; uint8_t v_isSharedCheck_842_;
v_a_834_ = lean_ctor_get(v___x_833_, 0);
v_a_835_ = lean_ctor_get(v___x_833_, 1);
v_isSharedCheck_842_ = !lean_is_exclusive(v___x_833_);
if (v_isSharedCheck_842_ == 0)
{
v___x_837_ = v___x_833_;
v_isShared_838_ = v_isSharedCheck_842_;
goto v_resetjp_836_;
}
else
{
lean_inc(v_a_835_);
lean_inc(v_a_834_);
lean_dec(v___x_833_);
v___x_837_ = lean_box(0);
v_isShared_838_ = v_isSharedCheck_842_;
goto v_resetjp_836_;
}
v_resetjp_836_:
{
lean_object* v___x_840_;
if (v_isShared_838_ == 0)
{
v___x_840_ = v___x_837_;
goto v_reusejp_839_;
}
else
{
lean_object* v_reuseFailAlloc_841_;
v_reuseFailAlloc_841_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_841_, 0, v_a_834_);
lean_ctor_set(v_reuseFailAlloc_841_, 1, v_a_835_);
v___x_840_ = v_reuseFailAlloc_841_;
goto v_reusejp_839_;
}
v_reusejp_839_:
{
return v___x_840_;
}
}
}
else
{
return v___x_833_;
}
}
else
{
lean_object* v_a_843_; lean_object* v_a_844_; lean_object* v___x_846_; uint8_t v_isShared_847_; uint8_t v_isSharedCheck_851_;
lean_dec(v_a_827_);
v_a_843_ = lean_ctor_get(v___x_830_, 0);
v_a_844_ = lean_ctor_get(v___x_830_, 1);
v_isSharedCheck_851_ = !lean_is_exclusive(v___x_830_);
if (v_isSharedCheck_851_ == 0)
{
v___x_846_ = v___x_830_;
v_isShared_847_ = v_isSharedCheck_851_;
goto v_resetjp_845_;
}
else
{
lean_inc(v_a_844_);
lean_inc(v_a_843_);
lean_dec(v___x_830_);
v___x_846_ = lean_box(0);
v_isShared_847_ = v_isSharedCheck_851_;
goto v_resetjp_845_;
}
v_resetjp_845_:
{
lean_object* v___x_849_;
if (v_isShared_847_ == 0)
{
v___x_849_ = v___x_846_;
goto v_reusejp_848_;
}
else
{
lean_object* v_reuseFailAlloc_850_;
v_reuseFailAlloc_850_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_850_, 0, v_a_843_);
lean_ctor_set(v_reuseFailAlloc_850_, 1, v_a_844_);
v___x_849_ = v_reuseFailAlloc_850_;
goto v_reusejp_848_;
}
v_reusejp_848_:
{
return v___x_849_;
}
}
}
}
else
{
lean_object* v_a_852_; lean_object* v_a_853_; lean_object* v___x_855_; uint8_t v_isShared_856_; uint8_t v_isSharedCheck_860_;
v_a_852_ = lean_ctor_get(v___x_826_, 0);
v_a_853_ = lean_ctor_get(v___x_826_, 1);
v_isSharedCheck_860_ = !lean_is_exclusive(v___x_826_);
if (v_isSharedCheck_860_ == 0)
{
v___x_855_ = v___x_826_;
v_isShared_856_ = v_isSharedCheck_860_;
goto v_resetjp_854_;
}
else
{
lean_inc(v_a_853_);
lean_inc(v_a_852_);
lean_dec(v___x_826_);
v___x_855_ = lean_box(0);
v_isShared_856_ = v_isSharedCheck_860_;
goto v_resetjp_854_;
}
v_resetjp_854_:
{
lean_object* v___x_858_;
if (v_isShared_856_ == 0)
{
v___x_858_ = v___x_855_;
goto v_reusejp_857_;
}
else
{
lean_object* v_reuseFailAlloc_859_;
v_reuseFailAlloc_859_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_859_, 0, v_a_852_);
lean_ctor_set(v_reuseFailAlloc_859_, 1, v_a_853_);
v___x_858_ = v_reuseFailAlloc_859_;
goto v_reusejp_857_;
}
v_reusejp_857_:
{
return v___x_858_;
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_onWord(uint32_t v_word_867_, uint32_t v_mask_868_, uint32_t v_k_869_, lean_object* v_yes_870_, lean_object* v_no_871_, uint8_t v_x_872_, lean_object* v_a_873_){
_start:
{
switch(v_x_872_)
{
case 0:
{
lean_object* v___x_874_;
lean_inc(v_no_871_);
v___x_874_ = lp_limen_Limen_compare(v_word_867_, v_mask_868_, v_k_869_, v_no_871_, v_yes_870_, v_no_871_, v_a_873_);
if (lean_obj_tag(v___x_874_) == 0)
{
lean_object* v_a_875_; lean_object* v_a_876_; lean_object* v___x_878_; uint8_t v_isShared_879_; uint8_t v_isSharedCheck_883_;
v_a_875_ = lean_ctor_get(v___x_874_, 0);
v_a_876_ = lean_ctor_get(v___x_874_, 1);
v_isSharedCheck_883_ = !lean_is_exclusive(v___x_874_);
if (v_isSharedCheck_883_ == 0)
{
v___x_878_ = v___x_874_;
v_isShared_879_ = v_isSharedCheck_883_;
goto v_resetjp_877_;
}
else
{
lean_inc(v_a_876_);
lean_inc(v_a_875_);
lean_dec(v___x_874_);
v___x_878_ = lean_box(0);
v_isShared_879_ = v_isSharedCheck_883_;
goto v_resetjp_877_;
}
v_resetjp_877_:
{
lean_object* v___x_881_;
if (v_isShared_879_ == 0)
{
v___x_881_ = v___x_878_;
goto v_reusejp_880_;
}
else
{
lean_object* v_reuseFailAlloc_882_;
v_reuseFailAlloc_882_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_882_, 0, v_a_875_);
lean_ctor_set(v_reuseFailAlloc_882_, 1, v_a_876_);
v___x_881_ = v_reuseFailAlloc_882_;
goto v_reusejp_880_;
}
v_reusejp_880_:
{
return v___x_881_;
}
}
}
else
{
return v___x_874_;
}
}
case 1:
{
lean_object* v___x_884_;
v___x_884_ = lp_limen_Limen_ifAtMost(v_word_867_, v_mask_868_, v_k_869_, v_no_871_, v_yes_870_, v_a_873_);
if (lean_obj_tag(v___x_884_) == 0)
{
lean_object* v_a_885_; lean_object* v_a_886_; lean_object* v___x_888_; uint8_t v_isShared_889_; uint8_t v_isSharedCheck_893_;
v_a_885_ = lean_ctor_get(v___x_884_, 0);
v_a_886_ = lean_ctor_get(v___x_884_, 1);
v_isSharedCheck_893_ = !lean_is_exclusive(v___x_884_);
if (v_isSharedCheck_893_ == 0)
{
v___x_888_ = v___x_884_;
v_isShared_889_ = v_isSharedCheck_893_;
goto v_resetjp_887_;
}
else
{
lean_inc(v_a_886_);
lean_inc(v_a_885_);
lean_dec(v___x_884_);
v___x_888_ = lean_box(0);
v_isShared_889_ = v_isSharedCheck_893_;
goto v_resetjp_887_;
}
v_resetjp_887_:
{
lean_object* v___x_891_;
if (v_isShared_889_ == 0)
{
v___x_891_ = v___x_888_;
goto v_reusejp_890_;
}
else
{
lean_object* v_reuseFailAlloc_892_;
v_reuseFailAlloc_892_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_892_, 0, v_a_885_);
lean_ctor_set(v_reuseFailAlloc_892_, 1, v_a_886_);
v___x_891_ = v_reuseFailAlloc_892_;
goto v_reusejp_890_;
}
v_reusejp_890_:
{
return v___x_891_;
}
}
}
else
{
return v___x_884_;
}
}
case 2:
{
lean_object* v___x_894_;
v___x_894_ = lp_limen_Limen_ifBelow(v_word_867_, v_mask_868_, v_k_869_, v_no_871_, v_yes_870_, v_a_873_);
if (lean_obj_tag(v___x_894_) == 0)
{
lean_object* v_a_895_; lean_object* v_a_896_; lean_object* v___x_898_; uint8_t v_isShared_899_; uint8_t v_isSharedCheck_903_;
v_a_895_ = lean_ctor_get(v___x_894_, 0);
v_a_896_ = lean_ctor_get(v___x_894_, 1);
v_isSharedCheck_903_ = !lean_is_exclusive(v___x_894_);
if (v_isSharedCheck_903_ == 0)
{
v___x_898_ = v___x_894_;
v_isShared_899_ = v_isSharedCheck_903_;
goto v_resetjp_897_;
}
else
{
lean_inc(v_a_896_);
lean_inc(v_a_895_);
lean_dec(v___x_894_);
v___x_898_ = lean_box(0);
v_isShared_899_ = v_isSharedCheck_903_;
goto v_resetjp_897_;
}
v_resetjp_897_:
{
lean_object* v___x_901_;
if (v_isShared_899_ == 0)
{
v___x_901_ = v___x_898_;
goto v_reusejp_900_;
}
else
{
lean_object* v_reuseFailAlloc_902_;
v_reuseFailAlloc_902_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_902_, 0, v_a_895_);
lean_ctor_set(v_reuseFailAlloc_902_, 1, v_a_896_);
v___x_901_ = v_reuseFailAlloc_902_;
goto v_reusejp_900_;
}
v_reusejp_900_:
{
return v___x_901_;
}
}
}
else
{
return v___x_894_;
}
}
default:
{
uint32_t v___x_904_; uint32_t v___x_905_; lean_object* v___x_906_;
v___x_904_ = lean_uint32_land(v_mask_868_, v_k_869_);
v___x_905_ = 1;
v___x_906_ = lp_limen_Limen_ifBelow(v_word_867_, v___x_904_, v___x_905_, v_no_871_, v_yes_870_, v_a_873_);
if (lean_obj_tag(v___x_906_) == 0)
{
lean_object* v_a_907_; lean_object* v_a_908_; lean_object* v___x_910_; uint8_t v_isShared_911_; uint8_t v_isSharedCheck_915_;
v_a_907_ = lean_ctor_get(v___x_906_, 0);
v_a_908_ = lean_ctor_get(v___x_906_, 1);
v_isSharedCheck_915_ = !lean_is_exclusive(v___x_906_);
if (v_isSharedCheck_915_ == 0)
{
v___x_910_ = v___x_906_;
v_isShared_911_ = v_isSharedCheck_915_;
goto v_resetjp_909_;
}
else
{
lean_inc(v_a_908_);
lean_inc(v_a_907_);
lean_dec(v___x_906_);
v___x_910_ = lean_box(0);
v_isShared_911_ = v_isSharedCheck_915_;
goto v_resetjp_909_;
}
v_resetjp_909_:
{
lean_object* v___x_913_;
if (v_isShared_911_ == 0)
{
v___x_913_ = v___x_910_;
goto v_reusejp_912_;
}
else
{
lean_object* v_reuseFailAlloc_914_;
v_reuseFailAlloc_914_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_914_, 0, v_a_907_);
lean_ctor_set(v_reuseFailAlloc_914_, 1, v_a_908_);
v___x_913_ = v_reuseFailAlloc_914_;
goto v_reusejp_912_;
}
v_reusejp_912_:
{
return v___x_913_;
}
}
}
else
{
return v___x_906_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_onValues(uint8_t v_comparison_928_, lean_object* v_a_929_, lean_object* v_b_930_, lean_object* v_yes_931_, lean_object* v_a_932_){
_start:
{
lean_object* v_a_934_; lean_object* v_b_935_; lean_object* v___y_936_; lean_object* v___y_1024_;
switch(lean_obj_tag(v_a_929_))
{
case 0:
{
if (lean_obj_tag(v_b_930_) == 0)
{
uint32_t v_k_1027_; uint32_t v_k_1028_; uint8_t v___x_1029_;
v_k_1027_ = lean_ctor_get_uint32(v_a_929_, 0);
lean_dec_ref_known(v_a_929_, 0);
v_k_1028_ = lean_ctor_get_uint32(v_b_930_, 0);
lean_dec_ref_known(v_b_930_, 0);
v___x_1029_ = lp_limen_Limen_Bpf_Comparison_holds(v_comparison_928_, v_k_1027_, v_k_1028_);
if (v___x_1029_ == 0)
{
lean_object* v___x_1030_;
lean_dec(v_yes_931_);
v___x_1030_ = lean_box(0);
v___y_1024_ = v___x_1030_;
goto v___jp_1023_;
}
else
{
v___y_1024_ = v_yes_931_;
goto v___jp_1023_;
}
}
else
{
v_a_934_ = v_a_929_;
v_b_935_ = v_b_930_;
v___y_936_ = v_a_932_;
goto v___jp_933_;
}
}
case 1:
{
if (lean_obj_tag(v_b_930_) == 0)
{
uint32_t v_word_1031_; uint32_t v_mask_1032_; uint32_t v_k_1033_; lean_object* v___x_1034_; lean_object* v___x_1035_;
v_word_1031_ = lean_ctor_get_uint32(v_a_929_, 0);
v_mask_1032_ = lean_ctor_get_uint32(v_a_929_, 4);
lean_dec_ref_known(v_a_929_, 0);
v_k_1033_ = lean_ctor_get_uint32(v_b_930_, 0);
lean_dec_ref_known(v_b_930_, 0);
v___x_1034_ = lean_box(0);
v___x_1035_ = lp_limen_Limen_Bpf_Comparison_onWord(v_word_1031_, v_mask_1032_, v_k_1033_, v_yes_931_, v___x_1034_, v_comparison_928_, v_a_932_);
if (lean_obj_tag(v___x_1035_) == 0)
{
lean_object* v_a_1036_; lean_object* v_a_1037_; lean_object* v___x_1039_; uint8_t v_isShared_1040_; uint8_t v_isSharedCheck_1045_;
v_a_1036_ = lean_ctor_get(v___x_1035_, 0);
v_a_1037_ = lean_ctor_get(v___x_1035_, 1);
v_isSharedCheck_1045_ = !lean_is_exclusive(v___x_1035_);
if (v_isSharedCheck_1045_ == 0)
{
v___x_1039_ = v___x_1035_;
v_isShared_1040_ = v_isSharedCheck_1045_;
goto v_resetjp_1038_;
}
else
{
lean_inc(v_a_1037_);
lean_inc(v_a_1036_);
lean_dec(v___x_1035_);
v___x_1039_ = lean_box(0);
v_isShared_1040_ = v_isSharedCheck_1045_;
goto v_resetjp_1038_;
}
v_resetjp_1038_:
{
lean_object* v___x_1041_; lean_object* v___x_1043_;
v___x_1041_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1041_, 0, v_a_1036_);
if (v_isShared_1040_ == 0)
{
lean_ctor_set(v___x_1039_, 0, v___x_1041_);
v___x_1043_ = v___x_1039_;
goto v_reusejp_1042_;
}
else
{
lean_object* v_reuseFailAlloc_1044_;
v_reuseFailAlloc_1044_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1044_, 0, v___x_1041_);
lean_ctor_set(v_reuseFailAlloc_1044_, 1, v_a_1037_);
v___x_1043_ = v_reuseFailAlloc_1044_;
goto v_reusejp_1042_;
}
v_reusejp_1042_:
{
return v___x_1043_;
}
}
}
else
{
lean_object* v_a_1046_; lean_object* v_a_1047_; lean_object* v___x_1049_; uint8_t v_isShared_1050_; uint8_t v_isSharedCheck_1054_;
v_a_1046_ = lean_ctor_get(v___x_1035_, 0);
v_a_1047_ = lean_ctor_get(v___x_1035_, 1);
v_isSharedCheck_1054_ = !lean_is_exclusive(v___x_1035_);
if (v_isSharedCheck_1054_ == 0)
{
v___x_1049_ = v___x_1035_;
v_isShared_1050_ = v_isSharedCheck_1054_;
goto v_resetjp_1048_;
}
else
{
lean_inc(v_a_1047_);
lean_inc(v_a_1046_);
lean_dec(v___x_1035_);
v___x_1049_ = lean_box(0);
v_isShared_1050_ = v_isSharedCheck_1054_;
goto v_resetjp_1048_;
}
v_resetjp_1048_:
{
lean_object* v___x_1052_;
if (v_isShared_1050_ == 0)
{
v___x_1052_ = v___x_1049_;
goto v_reusejp_1051_;
}
else
{
lean_object* v_reuseFailAlloc_1053_;
v_reuseFailAlloc_1053_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1053_, 0, v_a_1046_);
lean_ctor_set(v_reuseFailAlloc_1053_, 1, v_a_1047_);
v___x_1052_ = v_reuseFailAlloc_1053_;
goto v_reusejp_1051_;
}
v_reusejp_1051_:
{
return v___x_1052_;
}
}
}
}
else
{
v_a_934_ = v_a_929_;
v_b_935_ = v_b_930_;
v___y_936_ = v_a_932_;
goto v___jp_933_;
}
}
default:
{
v_a_934_ = v_a_929_;
v_b_935_ = v_b_930_;
v___y_936_ = v_a_932_;
goto v___jp_933_;
}
}
v___jp_933_:
{
lean_object* v___x_937_;
v___x_937_ = lp_limen_Limen_Bpf_Value_toBits(v_a_934_, v___y_936_);
if (lean_obj_tag(v___x_937_) == 0)
{
lean_object* v_a_938_;
v_a_938_ = lean_ctor_get(v___x_937_, 0);
lean_inc(v_a_938_);
if (lean_obj_tag(v_a_938_) == 1)
{
lean_object* v_a_939_; lean_object* v_val_940_; lean_object* v___x_941_;
v_a_939_ = lean_ctor_get(v___x_937_, 1);
lean_inc(v_a_939_);
lean_dec_ref_known(v___x_937_, 2);
v_val_940_ = lean_ctor_get(v_a_938_, 0);
lean_inc(v_val_940_);
lean_dec_ref_known(v_a_938_, 1);
v___x_941_ = lp_limen_Limen_Bpf_Value_toBits(v_b_935_, v_a_939_);
if (lean_obj_tag(v___x_941_) == 0)
{
lean_object* v_a_942_;
v_a_942_ = lean_ctor_get(v___x_941_, 0);
lean_inc(v_a_942_);
if (lean_obj_tag(v_a_942_) == 1)
{
lean_object* v_a_943_; lean_object* v_val_944_; lean_object* v___x_946_; uint8_t v_isShared_947_; uint8_t v_isSharedCheck_984_;
v_a_943_ = lean_ctor_get(v___x_941_, 1);
lean_inc(v_a_943_);
lean_dec_ref_known(v___x_941_, 2);
v_val_944_ = lean_ctor_get(v_a_942_, 0);
v_isSharedCheck_984_ = !lean_is_exclusive(v_a_942_);
if (v_isSharedCheck_984_ == 0)
{
v___x_946_ = v_a_942_;
v_isShared_947_ = v_isSharedCheck_984_;
goto v_resetjp_945_;
}
else
{
lean_inc(v_val_944_);
lean_dec(v_a_942_);
v___x_946_ = lean_box(0);
v_isShared_947_ = v_isSharedCheck_984_;
goto v_resetjp_945_;
}
v_resetjp_945_:
{
lean_object* v___x_948_;
v___x_948_ = lp_limen_Limen_Bpf_Comparison_onBits(v_val_940_, v_val_944_, v_comparison_928_, v_a_943_);
lean_dec(v_val_944_);
lean_dec(v_val_940_);
if (lean_obj_tag(v___x_948_) == 0)
{
lean_object* v_a_949_; lean_object* v_a_950_; lean_object* v_depth_951_; uint8_t v___x_952_; lean_object* v___x_953_;
v_a_949_ = lean_ctor_get(v___x_948_, 1);
lean_inc(v_a_949_);
v_a_950_ = lean_ctor_get(v___x_948_, 0);
lean_inc(v_a_950_);
lean_dec_ref_known(v___x_948_, 2);
v_depth_951_ = lean_ctor_get(v_a_949_, 3);
lean_inc(v_depth_951_);
v___x_952_ = 1;
v___x_953_ = lp_limen_Limen_joinWithin(v___x_952_, v_depth_951_, v_a_950_, v_yes_931_, v_a_949_);
lean_dec(v_depth_951_);
if (lean_obj_tag(v___x_953_) == 0)
{
lean_object* v_a_954_; lean_object* v_a_955_; lean_object* v___x_957_; uint8_t v_isShared_958_; uint8_t v_isSharedCheck_965_;
v_a_954_ = lean_ctor_get(v___x_953_, 0);
v_a_955_ = lean_ctor_get(v___x_953_, 1);
v_isSharedCheck_965_ = !lean_is_exclusive(v___x_953_);
if (v_isSharedCheck_965_ == 0)
{
v___x_957_ = v___x_953_;
v_isShared_958_ = v_isSharedCheck_965_;
goto v_resetjp_956_;
}
else
{
lean_inc(v_a_955_);
lean_inc(v_a_954_);
lean_dec(v___x_953_);
v___x_957_ = lean_box(0);
v_isShared_958_ = v_isSharedCheck_965_;
goto v_resetjp_956_;
}
v_resetjp_956_:
{
lean_object* v___x_960_;
if (v_isShared_947_ == 0)
{
lean_ctor_set(v___x_946_, 0, v_a_954_);
v___x_960_ = v___x_946_;
goto v_reusejp_959_;
}
else
{
lean_object* v_reuseFailAlloc_964_;
v_reuseFailAlloc_964_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_964_, 0, v_a_954_);
v___x_960_ = v_reuseFailAlloc_964_;
goto v_reusejp_959_;
}
v_reusejp_959_:
{
lean_object* v___x_962_;
if (v_isShared_958_ == 0)
{
lean_ctor_set(v___x_957_, 0, v___x_960_);
v___x_962_ = v___x_957_;
goto v_reusejp_961_;
}
else
{
lean_object* v_reuseFailAlloc_963_;
v_reuseFailAlloc_963_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_963_, 0, v___x_960_);
lean_ctor_set(v_reuseFailAlloc_963_, 1, v_a_955_);
v___x_962_ = v_reuseFailAlloc_963_;
goto v_reusejp_961_;
}
v_reusejp_961_:
{
return v___x_962_;
}
}
}
}
else
{
lean_object* v_a_966_; lean_object* v_a_967_; lean_object* v___x_969_; uint8_t v_isShared_970_; uint8_t v_isSharedCheck_974_;
lean_del_object(v___x_946_);
v_a_966_ = lean_ctor_get(v___x_953_, 0);
v_a_967_ = lean_ctor_get(v___x_953_, 1);
v_isSharedCheck_974_ = !lean_is_exclusive(v___x_953_);
if (v_isSharedCheck_974_ == 0)
{
v___x_969_ = v___x_953_;
v_isShared_970_ = v_isSharedCheck_974_;
goto v_resetjp_968_;
}
else
{
lean_inc(v_a_967_);
lean_inc(v_a_966_);
lean_dec(v___x_953_);
v___x_969_ = lean_box(0);
v_isShared_970_ = v_isSharedCheck_974_;
goto v_resetjp_968_;
}
v_resetjp_968_:
{
lean_object* v___x_972_;
if (v_isShared_970_ == 0)
{
v___x_972_ = v___x_969_;
goto v_reusejp_971_;
}
else
{
lean_object* v_reuseFailAlloc_973_;
v_reuseFailAlloc_973_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_973_, 0, v_a_966_);
lean_ctor_set(v_reuseFailAlloc_973_, 1, v_a_967_);
v___x_972_ = v_reuseFailAlloc_973_;
goto v_reusejp_971_;
}
v_reusejp_971_:
{
return v___x_972_;
}
}
}
}
else
{
lean_object* v_a_975_; lean_object* v_a_976_; lean_object* v___x_978_; uint8_t v_isShared_979_; uint8_t v_isSharedCheck_983_;
lean_del_object(v___x_946_);
lean_dec(v_yes_931_);
v_a_975_ = lean_ctor_get(v___x_948_, 0);
v_a_976_ = lean_ctor_get(v___x_948_, 1);
v_isSharedCheck_983_ = !lean_is_exclusive(v___x_948_);
if (v_isSharedCheck_983_ == 0)
{
v___x_978_ = v___x_948_;
v_isShared_979_ = v_isSharedCheck_983_;
goto v_resetjp_977_;
}
else
{
lean_inc(v_a_976_);
lean_inc(v_a_975_);
lean_dec(v___x_948_);
v___x_978_ = lean_box(0);
v_isShared_979_ = v_isSharedCheck_983_;
goto v_resetjp_977_;
}
v_resetjp_977_:
{
lean_object* v___x_981_;
if (v_isShared_979_ == 0)
{
v___x_981_ = v___x_978_;
goto v_reusejp_980_;
}
else
{
lean_object* v_reuseFailAlloc_982_;
v_reuseFailAlloc_982_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_982_, 0, v_a_975_);
lean_ctor_set(v_reuseFailAlloc_982_, 1, v_a_976_);
v___x_981_ = v_reuseFailAlloc_982_;
goto v_reusejp_980_;
}
v_reusejp_980_:
{
return v___x_981_;
}
}
}
}
}
else
{
lean_object* v_a_985_; lean_object* v___x_987_; uint8_t v_isShared_988_; uint8_t v_isSharedCheck_993_;
lean_dec(v_a_942_);
lean_dec(v_val_940_);
lean_dec(v_yes_931_);
v_a_985_ = lean_ctor_get(v___x_941_, 1);
v_isSharedCheck_993_ = !lean_is_exclusive(v___x_941_);
if (v_isSharedCheck_993_ == 0)
{
lean_object* v_unused_994_;
v_unused_994_ = lean_ctor_get(v___x_941_, 0);
lean_dec(v_unused_994_);
v___x_987_ = v___x_941_;
v_isShared_988_ = v_isSharedCheck_993_;
goto v_resetjp_986_;
}
else
{
lean_inc(v_a_985_);
lean_dec(v___x_941_);
v___x_987_ = lean_box(0);
v_isShared_988_ = v_isSharedCheck_993_;
goto v_resetjp_986_;
}
v_resetjp_986_:
{
lean_object* v___x_989_; lean_object* v___x_991_;
v___x_989_ = lean_box(0);
if (v_isShared_988_ == 0)
{
lean_ctor_set(v___x_987_, 0, v___x_989_);
v___x_991_ = v___x_987_;
goto v_reusejp_990_;
}
else
{
lean_object* v_reuseFailAlloc_992_;
v_reuseFailAlloc_992_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_992_, 0, v___x_989_);
lean_ctor_set(v_reuseFailAlloc_992_, 1, v_a_985_);
v___x_991_ = v_reuseFailAlloc_992_;
goto v_reusejp_990_;
}
v_reusejp_990_:
{
return v___x_991_;
}
}
}
}
else
{
lean_object* v_a_995_; lean_object* v_a_996_; lean_object* v___x_998_; uint8_t v_isShared_999_; uint8_t v_isSharedCheck_1003_;
lean_dec(v_val_940_);
lean_dec(v_yes_931_);
v_a_995_ = lean_ctor_get(v___x_941_, 0);
v_a_996_ = lean_ctor_get(v___x_941_, 1);
v_isSharedCheck_1003_ = !lean_is_exclusive(v___x_941_);
if (v_isSharedCheck_1003_ == 0)
{
v___x_998_ = v___x_941_;
v_isShared_999_ = v_isSharedCheck_1003_;
goto v_resetjp_997_;
}
else
{
lean_inc(v_a_996_);
lean_inc(v_a_995_);
lean_dec(v___x_941_);
v___x_998_ = lean_box(0);
v_isShared_999_ = v_isSharedCheck_1003_;
goto v_resetjp_997_;
}
v_resetjp_997_:
{
lean_object* v___x_1001_;
if (v_isShared_999_ == 0)
{
v___x_1001_ = v___x_998_;
goto v_reusejp_1000_;
}
else
{
lean_object* v_reuseFailAlloc_1002_;
v_reuseFailAlloc_1002_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1002_, 0, v_a_995_);
lean_ctor_set(v_reuseFailAlloc_1002_, 1, v_a_996_);
v___x_1001_ = v_reuseFailAlloc_1002_;
goto v_reusejp_1000_;
}
v_reusejp_1000_:
{
return v___x_1001_;
}
}
}
}
else
{
lean_object* v_a_1004_; lean_object* v___x_1006_; uint8_t v_isShared_1007_; uint8_t v_isSharedCheck_1012_;
lean_dec(v_a_938_);
lean_dec(v_b_935_);
lean_dec(v_yes_931_);
v_a_1004_ = lean_ctor_get(v___x_937_, 1);
v_isSharedCheck_1012_ = !lean_is_exclusive(v___x_937_);
if (v_isSharedCheck_1012_ == 0)
{
lean_object* v_unused_1013_;
v_unused_1013_ = lean_ctor_get(v___x_937_, 0);
lean_dec(v_unused_1013_);
v___x_1006_ = v___x_937_;
v_isShared_1007_ = v_isSharedCheck_1012_;
goto v_resetjp_1005_;
}
else
{
lean_inc(v_a_1004_);
lean_dec(v___x_937_);
v___x_1006_ = lean_box(0);
v_isShared_1007_ = v_isSharedCheck_1012_;
goto v_resetjp_1005_;
}
v_resetjp_1005_:
{
lean_object* v___x_1008_; lean_object* v___x_1010_;
v___x_1008_ = lean_box(0);
if (v_isShared_1007_ == 0)
{
lean_ctor_set(v___x_1006_, 0, v___x_1008_);
v___x_1010_ = v___x_1006_;
goto v_reusejp_1009_;
}
else
{
lean_object* v_reuseFailAlloc_1011_;
v_reuseFailAlloc_1011_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1011_, 0, v___x_1008_);
lean_ctor_set(v_reuseFailAlloc_1011_, 1, v_a_1004_);
v___x_1010_ = v_reuseFailAlloc_1011_;
goto v_reusejp_1009_;
}
v_reusejp_1009_:
{
return v___x_1010_;
}
}
}
}
else
{
lean_object* v_a_1014_; lean_object* v_a_1015_; lean_object* v___x_1017_; uint8_t v_isShared_1018_; uint8_t v_isSharedCheck_1022_;
lean_dec(v_b_935_);
lean_dec(v_yes_931_);
v_a_1014_ = lean_ctor_get(v___x_937_, 0);
v_a_1015_ = lean_ctor_get(v___x_937_, 1);
v_isSharedCheck_1022_ = !lean_is_exclusive(v___x_937_);
if (v_isSharedCheck_1022_ == 0)
{
v___x_1017_ = v___x_937_;
v_isShared_1018_ = v_isSharedCheck_1022_;
goto v_resetjp_1016_;
}
else
{
lean_inc(v_a_1015_);
lean_inc(v_a_1014_);
lean_dec(v___x_937_);
v___x_1017_ = lean_box(0);
v_isShared_1018_ = v_isSharedCheck_1022_;
goto v_resetjp_1016_;
}
v_resetjp_1016_:
{
lean_object* v___x_1020_;
if (v_isShared_1018_ == 0)
{
v___x_1020_ = v___x_1017_;
goto v_reusejp_1019_;
}
else
{
lean_object* v_reuseFailAlloc_1021_;
v_reuseFailAlloc_1021_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1021_, 0, v_a_1014_);
lean_ctor_set(v_reuseFailAlloc_1021_, 1, v_a_1015_);
v___x_1020_ = v_reuseFailAlloc_1021_;
goto v_reusejp_1019_;
}
v_reusejp_1019_:
{
return v___x_1020_;
}
}
}
}
v___jp_1023_:
{
lean_object* v___x_1025_; lean_object* v___x_1026_;
v___x_1025_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1025_, 0, v___y_1024_);
v___x_1026_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1026_, 0, v___x_1025_);
lean_ctor_set(v___x_1026_, 1, v_a_932_);
return v___x_1026_;
}
}
}
static uint8_t lp_limen_Limen_instDecidableEqDiagram_decEq(lean_object* v_x_61_, lean_object* v_x_62_){
_start:
{
switch(lean_obj_tag(v_x_61_))
{
case 0:
{
if (lean_obj_tag(v_x_62_) == 0)
{
uint8_t v___x_63_;
v___x_63_ = 1;
return v___x_63_;
}
else
{
uint8_t v___x_64_;
v___x_64_ = 0;
return v___x_64_;
}
}
case 1:
{
uint64_t v_value_65_; uint8_t v___x_66_;
v_value_65_ = lean_ctor_get_uint64(v_x_61_, 0);
v___x_66_ = 0;
if (lean_obj_tag(v_x_62_) == 1)
{
uint64_t v_value_67_; uint8_t v___x_68_;
v_value_67_ = lean_ctor_get_uint64(v_x_62_, 0);
v___x_68_ = lean_uint64_dec_eq(v_value_65_, v_value_67_);
if (v___x_68_ == 0)
{
return v___x_66_;
}
else
{
return v___x_68_;
}
}
else
{
return v___x_66_;
}
}
default:
{
uint64_t v_rank_69_; uint32_t v_serial_70_; uint32_t v_word_71_; uint32_t v_mask_72_; uint32_t v_bound_73_; lean_object* v_below_74_; lean_object* v_above_75_; uint8_t v___x_76_;
v_rank_69_ = lean_ctor_get_uint64(v_x_61_, sizeof(void*)*2);
v_serial_70_ = lean_ctor_get_uint32(v_x_61_, sizeof(void*)*2 + 8);
v_word_71_ = lean_ctor_get_uint32(v_x_61_, sizeof(void*)*2 + 12);
v_mask_72_ = lean_ctor_get_uint32(v_x_61_, sizeof(void*)*2 + 16);
v_bound_73_ = lean_ctor_get_uint32(v_x_61_, sizeof(void*)*2 + 20);
v_below_74_ = lean_ctor_get(v_x_61_, 0);
v_above_75_ = lean_ctor_get(v_x_61_, 1);
v___x_76_ = 0;
if (lean_obj_tag(v_x_62_) == 2)
{
uint64_t v_rank_77_; uint32_t v_serial_78_; uint32_t v_word_79_; uint32_t v_mask_80_; uint32_t v_bound_81_; lean_object* v_below_82_; lean_object* v_above_83_; uint8_t v___x_84_;
v_rank_77_ = lean_ctor_get_uint64(v_x_62_, sizeof(void*)*2);
v_serial_78_ = lean_ctor_get_uint32(v_x_62_, sizeof(void*)*2 + 8);
v_word_79_ = lean_ctor_get_uint32(v_x_62_, sizeof(void*)*2 + 12);
v_mask_80_ = lean_ctor_get_uint32(v_x_62_, sizeof(void*)*2 + 16);
v_bound_81_ = lean_ctor_get_uint32(v_x_62_, sizeof(void*)*2 + 20);
v_below_82_ = lean_ctor_get(v_x_62_, 0);
v_above_83_ = lean_ctor_get(v_x_62_, 1);
v___x_84_ = lean_uint64_dec_eq(v_rank_69_, v_rank_77_);
if (v___x_84_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v___x_85_;
v___x_85_ = lean_uint32_dec_eq(v_serial_70_, v_serial_78_);
if (v___x_85_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v___x_86_;
v___x_86_ = lean_uint32_dec_eq(v_word_71_, v_word_79_);
if (v___x_86_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v___x_87_;
v___x_87_ = lean_uint32_dec_eq(v_mask_72_, v_mask_80_);
if (v___x_87_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v___x_88_;
v___x_88_ = lean_uint32_dec_eq(v_bound_73_, v_bound_81_);
if (v___x_88_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v_inst_89_;
v_inst_89_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_below_74_, v_below_82_);
if (v_inst_89_ == 0)
{
return v___x_76_;
}
else
{
uint8_t v_inst_90_;
v_inst_90_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_above_75_, v_above_83_);
if (v_inst_90_ == 0)
{
return v___x_76_;
}
else
{
return v_inst_90_;
}
}
}
}
}
}
}
}
else
{
return v___x_76_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Join_ctorIdx(uint8_t v_x_372_){
_start:
{
switch(v_x_372_)
{
case 0:
{
lean_object* v___x_373_;
v___x_373_ = lean_unsigned_to_nat(0u);
return v___x_373_;
}
case 1:
{
lean_object* v___x_374_;
v___x_374_ = lean_unsigned_to_nat(1u);
return v___x_374_;
}
case 2:
{
lean_object* v___x_375_;
v___x_375_ = lean_unsigned_to_nat(2u);
return v___x_375_;
}
case 3:
{
lean_object* v___x_376_;
v___x_376_ = lean_unsigned_to_nat(3u);
return v___x_376_;
}
default:
{
lean_object* v___x_377_;
v___x_377_ = lean_unsigned_to_nat(4u);
return v___x_377_;
}
}
}
}
static uint8_t lp_limen_Limen_instDecidableEqJoin(uint8_t v_x_483_, uint8_t v_y_484_){
_start:
{
lean_object* v___x_485_; lean_object* v___x_486_; uint8_t v___x_487_;
v___x_485_ = lp_limen_Limen_Join_ctorIdx(v_x_483_);
v___x_486_ = lp_limen_Limen_Join_ctorIdx(v_y_484_);
v___x_487_ = lean_nat_dec_eq(v___x_485_, v___x_486_);
lean_dec(v___x_486_);
lean_dec(v___x_485_);
return v___x_487_;
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(uint32_t v_k_106_, lean_object* v_count_107_, lean_object* v_lower_108_, lean_object* v_a_109_){
_start:
{
lean_object* v___x_110_; uint8_t v___x_111_;
v___x_110_ = lean_array_get_size(v_lower_108_);
v___x_111_ = lean_nat_dec_lt(v___x_110_, v_count_107_);
if (v___x_111_ == 0)
{
lean_object* v___x_112_;
v___x_112_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_112_, 0, v_lower_108_);
lean_ctor_set(v___x_112_, 1, v_a_109_);
return v___x_112_;
}
else
{
lean_object* v_nodes_113_; lean_object* v_results_114_; lean_object* v_order_115_; lean_object* v_depth_116_; uint32_t v_count_117_; uint32_t v_misses_118_; uint32_t v_fuel_119_; uint32_t v___x_120_; uint8_t v___x_121_;
v_nodes_113_ = lean_ctor_get(v_a_109_, 0);
v_results_114_ = lean_ctor_get(v_a_109_, 1);
v_order_115_ = lean_ctor_get(v_a_109_, 2);
v_depth_116_ = lean_ctor_get(v_a_109_, 3);
v_count_117_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*4);
v_misses_118_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*4 + 4);
v_fuel_119_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*4 + 8);
v___x_120_ = 1;
v___x_121_ = lean_uint32_dec_lt(v_fuel_119_, v___x_120_);
if (v___x_121_ == 0)
{
lean_object* v___x_123_; uint8_t v_isShared_124_; uint8_t v_isSharedCheck_141_;
lean_inc(v_depth_116_);
lean_inc_ref(v_order_115_);
lean_inc_ref(v_results_114_);
lean_inc_ref(v_nodes_113_);
v_isSharedCheck_141_ = !lean_is_exclusive(v_a_109_);
if (v_isSharedCheck_141_ == 0)
{
lean_object* v_unused_142_; lean_object* v_unused_143_; lean_object* v_unused_144_; lean_object* v_unused_145_;
v_unused_142_ = lean_ctor_get(v_a_109_, 3);
lean_dec(v_unused_142_);
v_unused_143_ = lean_ctor_get(v_a_109_, 2);
lean_dec(v_unused_143_);
v_unused_144_ = lean_ctor_get(v_a_109_, 1);
lean_dec(v_unused_144_);
v_unused_145_ = lean_ctor_get(v_a_109_, 0);
lean_dec(v_unused_145_);
v___x_123_ = v_a_109_;
v_isShared_124_ = v_isSharedCheck_141_;
goto v_resetjp_122_;
}
else
{
lean_dec(v_a_109_);
v___x_123_ = lean_box(0);
v_isShared_124_ = v_isSharedCheck_141_;
goto v_resetjp_122_;
}
v_resetjp_122_:
{
uint32_t v___x_125_; lean_object* v___x_127_;
v___x_125_ = lean_uint32_sub(v_fuel_119_, v___x_120_);
if (v_isShared_124_ == 0)
{
v___x_127_ = v___x_123_;
goto v_reusejp_126_;
}
else
{
lean_object* v_reuseFailAlloc_140_;
v_reuseFailAlloc_140_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_140_, 0, v_nodes_113_);
lean_ctor_set(v_reuseFailAlloc_140_, 1, v_results_114_);
lean_ctor_set(v_reuseFailAlloc_140_, 2, v_order_115_);
lean_ctor_set(v_reuseFailAlloc_140_, 3, v_depth_116_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*4, v_count_117_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*4 + 4, v_misses_118_);
v___x_127_ = v_reuseFailAlloc_140_;
goto v_reusejp_126_;
}
v_reusejp_126_:
{
lean_object* v___y_129_; uint32_t v___x_132_; uint32_t v___x_133_; uint32_t v___x_134_; uint32_t v___x_135_; uint8_t v___x_136_;
lean_ctor_set_uint32(v___x_127_, sizeof(void*)*4 + 8, v___x_125_);
v___x_132_ = lean_uint32_of_nat(v___x_110_);
v___x_133_ = lean_uint32_shift_right(v_k_106_, v___x_132_);
v___x_134_ = lean_uint32_land(v___x_133_, v___x_120_);
v___x_135_ = 0;
v___x_136_ = lean_uint32_dec_eq(v___x_134_, v___x_135_);
if (v___x_136_ == 0)
{
uint64_t v___x_137_; lean_object* v___x_138_;
v___x_137_ = 0ULL;
v___x_138_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_138_, 0, v___x_137_);
v___y_129_ = v___x_138_;
goto v___jp_128_;
}
else
{
lean_object* v___x_139_;
v___x_139_ = lean_box(0);
v___y_129_ = v___x_139_;
goto v___jp_128_;
}
v___jp_128_:
{
lean_object* v___x_130_;
v___x_130_ = lean_array_push(v_lower_108_, v___y_129_);
v_lower_108_ = v___x_130_;
v_a_109_ = v___x_127_;
goto _start;
}
}
}
}
else
{
lean_object* v___x_146_; lean_object* v___x_147_;
lean_dec_ref(v_lower_108_);
v___x_146_ = lean_box(0);
v___x_147_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_147_, 0, v___x_146_);
lean_ctor_set(v___x_147_, 1, v_a_109_);
return v___x_147_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_constant(uint32_t v_k_154_, lean_object* v_a_155_){
_start:
{
lean_object* v___x_156_; lean_object* v___x_157_; lean_object* v___x_158_; lean_object* v___x_159_;
v___x_156_ = lean_unsigned_to_nat(32u);
v___x_157_ = lean_unsigned_to_nat(0u);
v___x_158_ = lean_mk_empty_array_with_capacity(v___x_157_);
v___x_159_ = lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(v_k_154_, v___x_156_, v___x_158_, v_a_155_);
if (lean_obj_tag(v___x_159_) == 0)
{
lean_object* v_a_160_; lean_object* v_a_161_; lean_object* v___x_163_; uint8_t v_isShared_164_; uint8_t v_isSharedCheck_168_;
v_a_160_ = lean_ctor_get(v___x_159_, 0);
v_a_161_ = lean_ctor_get(v___x_159_, 1);
v_isSharedCheck_168_ = !lean_is_exclusive(v___x_159_);
if (v_isSharedCheck_168_ == 0)
{
v___x_163_ = v___x_159_;
v_isShared_164_ = v_isSharedCheck_168_;
goto v_resetjp_162_;
}
else
{
lean_inc(v_a_161_);
lean_inc(v_a_160_);
lean_dec(v___x_159_);
v___x_163_ = lean_box(0);
v_isShared_164_ = v_isSharedCheck_168_;
goto v_resetjp_162_;
}
v_resetjp_162_:
{
lean_object* v___x_166_;
if (v_isShared_164_ == 0)
{
v___x_166_ = v___x_163_;
goto v_reusejp_165_;
}
else
{
lean_object* v_reuseFailAlloc_167_;
v_reuseFailAlloc_167_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_167_, 0, v_a_160_);
lean_ctor_set(v_reuseFailAlloc_167_, 1, v_a_161_);
v___x_166_ = v_reuseFailAlloc_167_;
goto v_reusejp_165_;
}
v_reusejp_165_:
{
return v___x_166_;
}
}
}
else
{
return v___x_159_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(uint32_t v_word_204_, uint32_t v_mask_205_, lean_object* v_count_206_, lean_object* v_lower_207_, lean_object* v_a_208_){
_start:
{
lean_object* v_a_210_; lean_object* v_a_211_; lean_object* v___x_214_; uint8_t v___x_215_;
v___x_214_ = lean_array_get_size(v_lower_207_);
v___x_215_ = lean_nat_dec_lt(v___x_214_, v_count_206_);
if (v___x_215_ == 0)
{
lean_object* v___x_216_;
v___x_216_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_216_, 0, v_lower_207_);
lean_ctor_set(v___x_216_, 1, v_a_208_);
return v___x_216_;
}
else
{
lean_object* v_nodes_217_; lean_object* v_results_218_; lean_object* v_order_219_; lean_object* v_depth_220_; uint32_t v_count_221_; uint32_t v_misses_222_; uint32_t v_fuel_223_; uint32_t v___x_224_; uint8_t v___x_225_;
v_nodes_217_ = lean_ctor_get(v_a_208_, 0);
v_results_218_ = lean_ctor_get(v_a_208_, 1);
v_order_219_ = lean_ctor_get(v_a_208_, 2);
v_depth_220_ = lean_ctor_get(v_a_208_, 3);
v_count_221_ = lean_ctor_get_uint32(v_a_208_, sizeof(void*)*4);
v_misses_222_ = lean_ctor_get_uint32(v_a_208_, sizeof(void*)*4 + 4);
v_fuel_223_ = lean_ctor_get_uint32(v_a_208_, sizeof(void*)*4 + 8);
v___x_224_ = 1;
v___x_225_ = lean_uint32_dec_lt(v_fuel_223_, v___x_224_);
if (v___x_225_ == 0)
{
lean_object* v___x_227_; uint8_t v_isShared_228_; uint8_t v_isSharedCheck_250_;
lean_inc(v_depth_220_);
lean_inc_ref(v_order_219_);
lean_inc_ref(v_results_218_);
lean_inc_ref(v_nodes_217_);
v_isSharedCheck_250_ = !lean_is_exclusive(v_a_208_);
if (v_isSharedCheck_250_ == 0)
{
lean_object* v_unused_251_; lean_object* v_unused_252_; lean_object* v_unused_253_; lean_object* v_unused_254_;
v_unused_251_ = lean_ctor_get(v_a_208_, 3);
lean_dec(v_unused_251_);
v_unused_252_ = lean_ctor_get(v_a_208_, 2);
lean_dec(v_unused_252_);
v_unused_253_ = lean_ctor_get(v_a_208_, 1);
lean_dec(v_unused_253_);
v_unused_254_ = lean_ctor_get(v_a_208_, 0);
lean_dec(v_unused_254_);
v___x_227_ = v_a_208_;
v_isShared_228_ = v_isSharedCheck_250_;
goto v_resetjp_226_;
}
else
{
lean_dec(v_a_208_);
v___x_227_ = lean_box(0);
v_isShared_228_ = v_isSharedCheck_250_;
goto v_resetjp_226_;
}
v_resetjp_226_:
{
uint32_t v___x_229_; lean_object* v___x_231_;
v___x_229_ = lean_uint32_sub(v_fuel_223_, v___x_224_);
if (v_isShared_228_ == 0)
{
v___x_231_ = v___x_227_;
goto v_reusejp_230_;
}
else
{
lean_object* v_reuseFailAlloc_249_;
v_reuseFailAlloc_249_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_249_, 0, v_nodes_217_);
lean_ctor_set(v_reuseFailAlloc_249_, 1, v_results_218_);
lean_ctor_set(v_reuseFailAlloc_249_, 2, v_order_219_);
lean_ctor_set(v_reuseFailAlloc_249_, 3, v_depth_220_);
lean_ctor_set_uint32(v_reuseFailAlloc_249_, sizeof(void*)*4, v_count_221_);
lean_ctor_set_uint32(v_reuseFailAlloc_249_, sizeof(void*)*4 + 4, v_misses_222_);
v___x_231_ = v_reuseFailAlloc_249_;
goto v_reusejp_230_;
}
v_reusejp_230_:
{
uint64_t v___x_232_; lean_object* v___x_233_; lean_object* v___x_234_; lean_object* v___x_235_;
lean_ctor_set_uint32(v___x_231_, sizeof(void*)*4 + 8, v___x_229_);
v___x_232_ = 0ULL;
v___x_233_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_233_, 0, v___x_232_);
v___x_234_ = lean_box(0);
v___x_235_ = lp_limen_Limen_ifBit___redArg(v_word_204_, v_mask_205_, v___x_214_, v___x_233_, v___x_234_, v___x_231_);
if (lean_obj_tag(v___x_235_) == 0)
{
lean_object* v_a_236_; lean_object* v_a_237_;
v_a_236_ = lean_ctor_get(v___x_235_, 0);
lean_inc(v_a_236_);
v_a_237_ = lean_ctor_get(v___x_235_, 1);
lean_inc(v_a_237_);
lean_dec_ref_known(v___x_235_, 2);
v_a_210_ = v_a_236_;
v_a_211_ = v_a_237_;
goto v___jp_209_;
}
else
{
if (lean_obj_tag(v___x_235_) == 0)
{
lean_object* v_a_238_; lean_object* v_a_239_;
v_a_238_ = lean_ctor_get(v___x_235_, 0);
lean_inc(v_a_238_);
v_a_239_ = lean_ctor_get(v___x_235_, 1);
lean_inc(v_a_239_);
lean_dec_ref_known(v___x_235_, 2);
v_a_210_ = v_a_238_;
v_a_211_ = v_a_239_;
goto v___jp_209_;
}
else
{
lean_object* v_a_240_; lean_object* v_a_241_; lean_object* v___x_243_; uint8_t v_isShared_244_; uint8_t v_isSharedCheck_248_;
lean_dec_ref(v_lower_207_);
v_a_240_ = lean_ctor_get(v___x_235_, 0);
v_a_241_ = lean_ctor_get(v___x_235_, 1);
v_isSharedCheck_248_ = !lean_is_exclusive(v___x_235_);
if (v_isSharedCheck_248_ == 0)
{
v___x_243_ = v___x_235_;
v_isShared_244_ = v_isSharedCheck_248_;
goto v_resetjp_242_;
}
else
{
lean_inc(v_a_241_);
lean_inc(v_a_240_);
lean_dec(v___x_235_);
v___x_243_ = lean_box(0);
v_isShared_244_ = v_isSharedCheck_248_;
goto v_resetjp_242_;
}
v_resetjp_242_:
{
lean_object* v___x_246_;
if (v_isShared_244_ == 0)
{
v___x_246_ = v___x_243_;
goto v_reusejp_245_;
}
else
{
lean_object* v_reuseFailAlloc_247_;
v_reuseFailAlloc_247_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_247_, 0, v_a_240_);
lean_ctor_set(v_reuseFailAlloc_247_, 1, v_a_241_);
v___x_246_ = v_reuseFailAlloc_247_;
goto v_reusejp_245_;
}
v_reusejp_245_:
{
return v___x_246_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_255_; lean_object* v___x_256_;
lean_dec_ref(v_lower_207_);
v___x_255_ = lean_box(0);
v___x_256_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_256_, 0, v___x_255_);
lean_ctor_set(v___x_256_, 1, v_a_208_);
return v___x_256_;
}
}
v___jp_209_:
{
lean_object* v___x_212_;
v___x_212_ = lean_array_push(v_lower_207_, v_a_210_);
v_lower_207_ = v___x_212_;
v_a_208_ = v_a_211_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_masked(uint32_t v_word_265_, uint32_t v_mask_266_, lean_object* v_a_267_){
_start:
{
lean_object* v___x_268_; lean_object* v___x_269_; lean_object* v___x_270_; lean_object* v___x_271_;
v___x_268_ = lean_unsigned_to_nat(32u);
v___x_269_ = lean_unsigned_to_nat(0u);
v___x_270_ = lean_mk_empty_array_with_capacity(v___x_269_);
v___x_271_ = lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(v_word_265_, v_mask_266_, v___x_268_, v___x_270_, v_a_267_);
if (lean_obj_tag(v___x_271_) == 0)
{
lean_object* v_a_272_; lean_object* v_a_273_; lean_object* v___x_275_; uint8_t v_isShared_276_; uint8_t v_isSharedCheck_280_;
v_a_272_ = lean_ctor_get(v___x_271_, 0);
v_a_273_ = lean_ctor_get(v___x_271_, 1);
v_isSharedCheck_280_ = !lean_is_exclusive(v___x_271_);
if (v_isSharedCheck_280_ == 0)
{
v___x_275_ = v___x_271_;
v_isShared_276_ = v_isSharedCheck_280_;
goto v_resetjp_274_;
}
else
{
lean_inc(v_a_273_);
lean_inc(v_a_272_);
lean_dec(v___x_271_);
v___x_275_ = lean_box(0);
v_isShared_276_ = v_isSharedCheck_280_;
goto v_resetjp_274_;
}
v_resetjp_274_:
{
lean_object* v___x_278_;
if (v_isShared_276_ == 0)
{
v___x_278_ = v___x_275_;
goto v_reusejp_277_;
}
else
{
lean_object* v_reuseFailAlloc_279_;
v_reuseFailAlloc_279_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_279_, 0, v_a_272_);
lean_ctor_set(v_reuseFailAlloc_279_, 1, v_a_273_);
v___x_278_ = v_reuseFailAlloc_279_;
goto v_reusejp_277_;
}
v_reusejp_277_:
{
return v___x_278_;
}
}
}
else
{
return v___x_271_;
}
}
}
static lean_object* lp_limen_Limen_either(lean_object* v_a_360_, lean_object* v_b_361_, lean_object* v_a_362_){
_start:
{
lean_object* v_depth_363_; uint8_t v___x_364_; uint64_t v___x_365_; lean_object* v___x_366_; lean_object* v___x_367_;
v_depth_363_ = lean_ctor_get(v_a_362_, 3);
lean_inc(v_depth_363_);
v___x_364_ = 2;
v___x_365_ = 0ULL;
v___x_366_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_366_, 0, v___x_365_);
lean_inc(v_b_361_);
v___x_367_ = lp_limen_Limen_joinWithin(v___x_364_, v_depth_363_, v_b_361_, v___x_366_, v_a_362_);
lean_dec(v_depth_363_);
if (lean_obj_tag(v___x_367_) == 0)
{
lean_object* v_a_368_; lean_object* v_a_369_; lean_object* v___x_370_;
v_a_368_ = lean_ctor_get(v___x_367_, 0);
lean_inc(v_a_368_);
v_a_369_ = lean_ctor_get(v___x_367_, 1);
lean_inc(v_a_369_);
lean_dec_ref_known(v___x_367_, 2);
v___x_370_ = lp_limen_Limen_choose(v_a_360_, v_a_368_, v_b_361_, v_a_369_);
if (lean_obj_tag(v___x_370_) == 0)
{
lean_object* v_a_371_; lean_object* v_a_372_; lean_object* v___x_374_; uint8_t v_isShared_375_; uint8_t v_isSharedCheck_379_;
v_a_371_ = lean_ctor_get(v___x_370_, 0);
v_a_372_ = lean_ctor_get(v___x_370_, 1);
v_isSharedCheck_379_ = !lean_is_exclusive(v___x_370_);
if (v_isSharedCheck_379_ == 0)
{
v___x_374_ = v___x_370_;
v_isShared_375_ = v_isSharedCheck_379_;
goto v_resetjp_373_;
}
else
{
lean_inc(v_a_372_);
lean_inc(v_a_371_);
lean_dec(v___x_370_);
v___x_374_ = lean_box(0);
v_isShared_375_ = v_isSharedCheck_379_;
goto v_resetjp_373_;
}
v_resetjp_373_:
{
lean_object* v___x_377_;
if (v_isShared_375_ == 0)
{
v___x_377_ = v___x_374_;
goto v_reusejp_376_;
}
else
{
lean_object* v_reuseFailAlloc_378_;
v_reuseFailAlloc_378_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_378_, 0, v_a_371_);
lean_ctor_set(v_reuseFailAlloc_378_, 1, v_a_372_);
v___x_377_ = v_reuseFailAlloc_378_;
goto v_reusejp_376_;
}
v_reusejp_376_:
{
return v___x_377_;
}
}
}
else
{
return v___x_370_;
}
}
else
{
lean_dec(v_b_361_);
lean_dec(v_a_360_);
return v___x_367_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(lean_object* v_b_380_, lean_object* v_a_381_, lean_object* v_count_382_, lean_object* v_lower_383_, lean_object* v_a_384_){
_start:
{
lean_object* v_a_386_; lean_object* v_a_387_; lean_object* v___x_390_; uint8_t v___x_391_;
v___x_390_ = lean_array_get_size(v_lower_383_);
v___x_391_ = lean_nat_dec_lt(v___x_390_, v_count_382_);
if (v___x_391_ == 0)
{
lean_object* v___x_392_;
v___x_392_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_392_, 0, v_lower_383_);
lean_ctor_set(v___x_392_, 1, v_a_384_);
return v___x_392_;
}
else
{
lean_object* v_nodes_393_; lean_object* v_results_394_; lean_object* v_order_395_; lean_object* v_depth_396_; uint32_t v_count_397_; uint32_t v_misses_398_; uint32_t v_fuel_399_; uint32_t v___x_400_; uint8_t v___x_401_;
v_nodes_393_ = lean_ctor_get(v_a_384_, 0);
v_results_394_ = lean_ctor_get(v_a_384_, 1);
v_order_395_ = lean_ctor_get(v_a_384_, 2);
v_depth_396_ = lean_ctor_get(v_a_384_, 3);
v_count_397_ = lean_ctor_get_uint32(v_a_384_, sizeof(void*)*4);
v_misses_398_ = lean_ctor_get_uint32(v_a_384_, sizeof(void*)*4 + 4);
v_fuel_399_ = lean_ctor_get_uint32(v_a_384_, sizeof(void*)*4 + 8);
v___x_400_ = 1;
v___x_401_ = lean_uint32_dec_lt(v_fuel_399_, v___x_400_);
if (v___x_401_ == 0)
{
lean_object* v___x_403_; uint8_t v_isShared_404_; uint8_t v_isSharedCheck_437_;
lean_inc(v_depth_396_);
lean_inc_ref(v_order_395_);
lean_inc_ref(v_results_394_);
lean_inc_ref(v_nodes_393_);
v_isSharedCheck_437_ = !lean_is_exclusive(v_a_384_);
if (v_isSharedCheck_437_ == 0)
{
lean_object* v_unused_438_; lean_object* v_unused_439_; lean_object* v_unused_440_; lean_object* v_unused_441_;
v_unused_438_ = lean_ctor_get(v_a_384_, 3);
lean_dec(v_unused_438_);
v_unused_439_ = lean_ctor_get(v_a_384_, 2);
lean_dec(v_unused_439_);
v_unused_440_ = lean_ctor_get(v_a_384_, 1);
lean_dec(v_unused_440_);
v_unused_441_ = lean_ctor_get(v_a_384_, 0);
lean_dec(v_unused_441_);
v___x_403_ = v_a_384_;
v_isShared_404_ = v_isSharedCheck_437_;
goto v_resetjp_402_;
}
else
{
lean_dec(v_a_384_);
v___x_403_ = lean_box(0);
v_isShared_404_ = v_isSharedCheck_437_;
goto v_resetjp_402_;
}
v_resetjp_402_:
{
uint32_t v___x_405_; lean_object* v___x_407_;
v___x_405_ = lean_uint32_sub(v_fuel_399_, v___x_400_);
lean_inc(v_depth_396_);
if (v_isShared_404_ == 0)
{
v___x_407_ = v___x_403_;
goto v_reusejp_406_;
}
else
{
lean_object* v_reuseFailAlloc_436_;
v_reuseFailAlloc_436_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_436_, 0, v_nodes_393_);
lean_ctor_set(v_reuseFailAlloc_436_, 1, v_results_394_);
lean_ctor_set(v_reuseFailAlloc_436_, 2, v_order_395_);
lean_ctor_set(v_reuseFailAlloc_436_, 3, v_depth_396_);
lean_ctor_set_uint32(v_reuseFailAlloc_436_, sizeof(void*)*4, v_count_397_);
lean_ctor_set_uint32(v_reuseFailAlloc_436_, sizeof(void*)*4 + 4, v_misses_398_);
v___x_407_ = v_reuseFailAlloc_436_;
goto v_reusejp_406_;
}
v_reusejp_406_:
{
uint8_t v___x_408_; lean_object* v___y_410_; lean_object* v___y_411_; lean_object* v___y_427_; lean_object* v___x_432_; uint8_t v___x_433_;
lean_ctor_set_uint32(v___x_407_, sizeof(void*)*4 + 8, v___x_405_);
v___x_408_ = 1;
v___x_432_ = lean_array_get_size(v_a_381_);
v___x_433_ = lean_nat_dec_lt(v___x_390_, v___x_432_);
if (v___x_433_ == 0)
{
lean_object* v___x_434_;
v___x_434_ = lean_box(0);
v___y_427_ = v___x_434_;
goto v___jp_426_;
}
else
{
lean_object* v___x_435_;
v___x_435_ = lean_array_fget_borrowed(v_a_381_, v___x_390_);
lean_inc(v___x_435_);
v___y_427_ = v___x_435_;
goto v___jp_426_;
}
v___jp_409_:
{
lean_object* v___x_412_;
v___x_412_ = lp_limen_Limen_joinWithin(v___x_408_, v_depth_396_, v___y_410_, v___y_411_, v___x_407_);
lean_dec(v_depth_396_);
if (lean_obj_tag(v___x_412_) == 0)
{
lean_object* v_a_413_; lean_object* v_a_414_;
v_a_413_ = lean_ctor_get(v___x_412_, 0);
lean_inc(v_a_413_);
v_a_414_ = lean_ctor_get(v___x_412_, 1);
lean_inc(v_a_414_);
lean_dec_ref_known(v___x_412_, 2);
v_a_386_ = v_a_413_;
v_a_387_ = v_a_414_;
goto v___jp_385_;
}
else
{
if (lean_obj_tag(v___x_412_) == 0)
{
lean_object* v_a_415_; lean_object* v_a_416_;
v_a_415_ = lean_ctor_get(v___x_412_, 0);
lean_inc(v_a_415_);
v_a_416_ = lean_ctor_get(v___x_412_, 1);
lean_inc(v_a_416_);
lean_dec_ref_known(v___x_412_, 2);
v_a_386_ = v_a_415_;
v_a_387_ = v_a_416_;
goto v___jp_385_;
}
else
{
lean_object* v_a_417_; lean_object* v_a_418_; lean_object* v___x_420_; uint8_t v_isShared_421_; uint8_t v_isSharedCheck_425_;
lean_dec_ref(v_lower_383_);
v_a_417_ = lean_ctor_get(v___x_412_, 0);
v_a_418_ = lean_ctor_get(v___x_412_, 1);
v_isSharedCheck_425_ = !lean_is_exclusive(v___x_412_);
if (v_isSharedCheck_425_ == 0)
{
v___x_420_ = v___x_412_;
v_isShared_421_ = v_isSharedCheck_425_;
goto v_resetjp_419_;
}
else
{
lean_inc(v_a_418_);
lean_inc(v_a_417_);
lean_dec(v___x_412_);
v___x_420_ = lean_box(0);
v_isShared_421_ = v_isSharedCheck_425_;
goto v_resetjp_419_;
}
v_resetjp_419_:
{
lean_object* v___x_423_;
if (v_isShared_421_ == 0)
{
v___x_423_ = v___x_420_;
goto v_reusejp_422_;
}
else
{
lean_object* v_reuseFailAlloc_424_;
v_reuseFailAlloc_424_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_424_, 0, v_a_417_);
lean_ctor_set(v_reuseFailAlloc_424_, 1, v_a_418_);
v___x_423_ = v_reuseFailAlloc_424_;
goto v_reusejp_422_;
}
v_reusejp_422_:
{
return v___x_423_;
}
}
}
}
}
v___jp_426_:
{
lean_object* v___x_428_; uint8_t v___x_429_;
v___x_428_ = lean_array_get_size(v_b_380_);
v___x_429_ = lean_nat_dec_lt(v___x_390_, v___x_428_);
if (v___x_429_ == 0)
{
lean_object* v___x_430_;
v___x_430_ = lean_box(0);
v___y_410_ = v___y_427_;
v___y_411_ = v___x_430_;
goto v___jp_409_;
}
else
{
lean_object* v___x_431_;
v___x_431_ = lean_array_fget_borrowed(v_b_380_, v___x_390_);
lean_inc(v___x_431_);
v___y_410_ = v___y_427_;
v___y_411_ = v___x_431_;
goto v___jp_409_;
}
}
}
}
}
else
{
lean_object* v___x_442_; lean_object* v___x_443_;
lean_dec_ref(v_lower_383_);
v___x_442_ = lean_box(0);
v___x_443_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_443_, 0, v___x_442_);
lean_ctor_set(v___x_443_, 1, v_a_384_);
return v___x_443_;
}
}
v___jp_385_:
{
lean_object* v___x_388_;
v___x_388_ = lean_array_push(v_lower_383_, v_a_386_);
v_lower_383_ = v___x_388_;
v_a_384_ = v_a_387_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_and(lean_object* v_a_450_, lean_object* v_b_451_, lean_object* v_a_452_){
_start:
{
lean_object* v___x_453_; lean_object* v___x_454_; lean_object* v___x_455_; lean_object* v___x_456_;
v___x_453_ = lean_unsigned_to_nat(32u);
v___x_454_ = lean_unsigned_to_nat(0u);
v___x_455_ = lean_mk_empty_array_with_capacity(v___x_454_);
v___x_456_ = lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(v_b_451_, v_a_450_, v___x_453_, v___x_455_, v_a_452_);
if (lean_obj_tag(v___x_456_) == 0)
{
lean_object* v_a_457_; lean_object* v_a_458_; lean_object* v___x_460_; uint8_t v_isShared_461_; uint8_t v_isSharedCheck_465_;
v_a_457_ = lean_ctor_get(v___x_456_, 0);
v_a_458_ = lean_ctor_get(v___x_456_, 1);
v_isSharedCheck_465_ = !lean_is_exclusive(v___x_456_);
if (v_isSharedCheck_465_ == 0)
{
v___x_460_ = v___x_456_;
v_isShared_461_ = v_isSharedCheck_465_;
goto v_resetjp_459_;
}
else
{
lean_inc(v_a_458_);
lean_inc(v_a_457_);
lean_dec(v___x_456_);
v___x_460_ = lean_box(0);
v_isShared_461_ = v_isSharedCheck_465_;
goto v_resetjp_459_;
}
v_resetjp_459_:
{
lean_object* v___x_463_;
if (v_isShared_461_ == 0)
{
v___x_463_ = v___x_460_;
goto v_reusejp_462_;
}
else
{
lean_object* v_reuseFailAlloc_464_;
v_reuseFailAlloc_464_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_464_, 0, v_a_457_);
lean_ctor_set(v_reuseFailAlloc_464_, 1, v_a_458_);
v___x_463_ = v_reuseFailAlloc_464_;
goto v_reusejp_462_;
}
v_reusejp_462_:
{
return v___x_463_;
}
}
}
else
{
return v___x_456_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(lean_object* v_b_486_, lean_object* v_a_487_, lean_object* v_count_488_, lean_object* v_lower_489_, lean_object* v_a_490_){
_start:
{
lean_object* v_a_492_; lean_object* v_a_493_; lean_object* v___x_496_; uint8_t v___x_497_;
v___x_496_ = lean_array_get_size(v_lower_489_);
v___x_497_ = lean_nat_dec_lt(v___x_496_, v_count_488_);
if (v___x_497_ == 0)
{
lean_object* v___x_498_;
v___x_498_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_498_, 0, v_lower_489_);
lean_ctor_set(v___x_498_, 1, v_a_490_);
return v___x_498_;
}
else
{
lean_object* v_nodes_499_; lean_object* v_results_500_; lean_object* v_order_501_; lean_object* v_depth_502_; uint32_t v_count_503_; uint32_t v_misses_504_; uint32_t v_fuel_505_; uint32_t v___x_506_; uint8_t v___x_507_;
v_nodes_499_ = lean_ctor_get(v_a_490_, 0);
v_results_500_ = lean_ctor_get(v_a_490_, 1);
v_order_501_ = lean_ctor_get(v_a_490_, 2);
v_depth_502_ = lean_ctor_get(v_a_490_, 3);
v_count_503_ = lean_ctor_get_uint32(v_a_490_, sizeof(void*)*4);
v_misses_504_ = lean_ctor_get_uint32(v_a_490_, sizeof(void*)*4 + 4);
v_fuel_505_ = lean_ctor_get_uint32(v_a_490_, sizeof(void*)*4 + 8);
v___x_506_ = 1;
v___x_507_ = lean_uint32_dec_lt(v_fuel_505_, v___x_506_);
if (v___x_507_ == 0)
{
lean_object* v___x_509_; uint8_t v_isShared_510_; uint8_t v_isSharedCheck_543_;
lean_inc(v_depth_502_);
lean_inc_ref(v_order_501_);
lean_inc_ref(v_results_500_);
lean_inc_ref(v_nodes_499_);
v_isSharedCheck_543_ = !lean_is_exclusive(v_a_490_);
if (v_isSharedCheck_543_ == 0)
{
lean_object* v_unused_544_; lean_object* v_unused_545_; lean_object* v_unused_546_; lean_object* v_unused_547_;
v_unused_544_ = lean_ctor_get(v_a_490_, 3);
lean_dec(v_unused_544_);
v_unused_545_ = lean_ctor_get(v_a_490_, 2);
lean_dec(v_unused_545_);
v_unused_546_ = lean_ctor_get(v_a_490_, 1);
lean_dec(v_unused_546_);
v_unused_547_ = lean_ctor_get(v_a_490_, 0);
lean_dec(v_unused_547_);
v___x_509_ = v_a_490_;
v_isShared_510_ = v_isSharedCheck_543_;
goto v_resetjp_508_;
}
else
{
lean_dec(v_a_490_);
v___x_509_ = lean_box(0);
v_isShared_510_ = v_isSharedCheck_543_;
goto v_resetjp_508_;
}
v_resetjp_508_:
{
uint32_t v___x_511_; lean_object* v___x_513_;
v___x_511_ = lean_uint32_sub(v_fuel_505_, v___x_506_);
lean_inc(v_depth_502_);
if (v_isShared_510_ == 0)
{
v___x_513_ = v___x_509_;
goto v_reusejp_512_;
}
else
{
lean_object* v_reuseFailAlloc_542_;
v_reuseFailAlloc_542_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_542_, 0, v_nodes_499_);
lean_ctor_set(v_reuseFailAlloc_542_, 1, v_results_500_);
lean_ctor_set(v_reuseFailAlloc_542_, 2, v_order_501_);
lean_ctor_set(v_reuseFailAlloc_542_, 3, v_depth_502_);
lean_ctor_set_uint32(v_reuseFailAlloc_542_, sizeof(void*)*4, v_count_503_);
lean_ctor_set_uint32(v_reuseFailAlloc_542_, sizeof(void*)*4 + 4, v_misses_504_);
v___x_513_ = v_reuseFailAlloc_542_;
goto v_reusejp_512_;
}
v_reusejp_512_:
{
uint8_t v___x_514_; lean_object* v___y_516_; lean_object* v___y_517_; lean_object* v___y_533_; lean_object* v___x_538_; uint8_t v___x_539_;
lean_ctor_set_uint32(v___x_513_, sizeof(void*)*4 + 8, v___x_511_);
v___x_514_ = 0;
v___x_538_ = lean_array_get_size(v_a_487_);
v___x_539_ = lean_nat_dec_lt(v___x_496_, v___x_538_);
if (v___x_539_ == 0)
{
lean_object* v___x_540_;
v___x_540_ = lean_box(0);
v___y_533_ = v___x_540_;
goto v___jp_532_;
}
else
{
lean_object* v___x_541_;
v___x_541_ = lean_array_fget_borrowed(v_a_487_, v___x_496_);
lean_inc(v___x_541_);
v___y_533_ = v___x_541_;
goto v___jp_532_;
}
v___jp_515_:
{
lean_object* v___x_518_;
v___x_518_ = lp_limen_Limen_joinWithin(v___x_514_, v_depth_502_, v___y_516_, v___y_517_, v___x_513_);
lean_dec(v_depth_502_);
if (lean_obj_tag(v___x_518_) == 0)
{
lean_object* v_a_519_; lean_object* v_a_520_;
v_a_519_ = lean_ctor_get(v___x_518_, 0);
lean_inc(v_a_519_);
v_a_520_ = lean_ctor_get(v___x_518_, 1);
lean_inc(v_a_520_);
lean_dec_ref_known(v___x_518_, 2);
v_a_492_ = v_a_519_;
v_a_493_ = v_a_520_;
goto v___jp_491_;
}
else
{
if (lean_obj_tag(v___x_518_) == 0)
{
lean_object* v_a_521_; lean_object* v_a_522_;
v_a_521_ = lean_ctor_get(v___x_518_, 0);
lean_inc(v_a_521_);
v_a_522_ = lean_ctor_get(v___x_518_, 1);
lean_inc(v_a_522_);
lean_dec_ref_known(v___x_518_, 2);
v_a_492_ = v_a_521_;
v_a_493_ = v_a_522_;
goto v___jp_491_;
}
else
{
lean_object* v_a_523_; lean_object* v_a_524_; lean_object* v___x_526_; uint8_t v_isShared_527_; uint8_t v_isSharedCheck_531_;
lean_dec_ref(v_lower_489_);
v_a_523_ = lean_ctor_get(v___x_518_, 0);
v_a_524_ = lean_ctor_get(v___x_518_, 1);
v_isSharedCheck_531_ = !lean_is_exclusive(v___x_518_);
if (v_isSharedCheck_531_ == 0)
{
v___x_526_ = v___x_518_;
v_isShared_527_ = v_isSharedCheck_531_;
goto v_resetjp_525_;
}
else
{
lean_inc(v_a_524_);
lean_inc(v_a_523_);
lean_dec(v___x_518_);
v___x_526_ = lean_box(0);
v_isShared_527_ = v_isSharedCheck_531_;
goto v_resetjp_525_;
}
v_resetjp_525_:
{
lean_object* v___x_529_;
if (v_isShared_527_ == 0)
{
v___x_529_ = v___x_526_;
goto v_reusejp_528_;
}
else
{
lean_object* v_reuseFailAlloc_530_;
v_reuseFailAlloc_530_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_530_, 0, v_a_523_);
lean_ctor_set(v_reuseFailAlloc_530_, 1, v_a_524_);
v___x_529_ = v_reuseFailAlloc_530_;
goto v_reusejp_528_;
}
v_reusejp_528_:
{
return v___x_529_;
}
}
}
}
}
v___jp_532_:
{
lean_object* v___x_534_; uint8_t v___x_535_;
v___x_534_ = lean_array_get_size(v_b_486_);
v___x_535_ = lean_nat_dec_lt(v___x_496_, v___x_534_);
if (v___x_535_ == 0)
{
lean_object* v___x_536_;
v___x_536_ = lean_box(0);
v___y_516_ = v___y_533_;
v___y_517_ = v___x_536_;
goto v___jp_515_;
}
else
{
lean_object* v___x_537_;
v___x_537_ = lean_array_fget_borrowed(v_b_486_, v___x_496_);
lean_inc(v___x_537_);
v___y_516_ = v___y_533_;
v___y_517_ = v___x_537_;
goto v___jp_515_;
}
}
}
}
}
else
{
lean_object* v___x_548_; lean_object* v___x_549_;
lean_dec_ref(v_lower_489_);
v___x_548_ = lean_box(0);
v___x_549_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_549_, 0, v___x_548_);
lean_ctor_set(v___x_549_, 1, v_a_490_);
return v___x_549_;
}
}
v___jp_491_:
{
lean_object* v___x_494_;
v___x_494_ = lean_array_push(v_lower_489_, v_a_492_);
v_lower_489_ = v___x_494_;
v_a_490_ = v_a_493_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_or(lean_object* v_a_556_, lean_object* v_b_557_, lean_object* v_a_558_){
_start:
{
lean_object* v___x_559_; lean_object* v___x_560_; lean_object* v___x_561_; lean_object* v___x_562_;
v___x_559_ = lean_unsigned_to_nat(32u);
v___x_560_ = lean_unsigned_to_nat(0u);
v___x_561_ = lean_mk_empty_array_with_capacity(v___x_560_);
v___x_562_ = lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(v_b_557_, v_a_556_, v___x_559_, v___x_561_, v_a_558_);
if (lean_obj_tag(v___x_562_) == 0)
{
lean_object* v_a_563_; lean_object* v_a_564_; lean_object* v___x_566_; uint8_t v_isShared_567_; uint8_t v_isSharedCheck_571_;
v_a_563_ = lean_ctor_get(v___x_562_, 0);
v_a_564_ = lean_ctor_get(v___x_562_, 1);
v_isSharedCheck_571_ = !lean_is_exclusive(v___x_562_);
if (v_isSharedCheck_571_ == 0)
{
v___x_566_ = v___x_562_;
v_isShared_567_ = v_isSharedCheck_571_;
goto v_resetjp_565_;
}
else
{
lean_inc(v_a_564_);
lean_inc(v_a_563_);
lean_dec(v___x_562_);
v___x_566_ = lean_box(0);
v_isShared_567_ = v_isSharedCheck_571_;
goto v_resetjp_565_;
}
v_resetjp_565_:
{
lean_object* v___x_569_;
if (v_isShared_567_ == 0)
{
v___x_569_ = v___x_566_;
goto v_reusejp_568_;
}
else
{
lean_object* v_reuseFailAlloc_570_;
v_reuseFailAlloc_570_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_570_, 0, v_a_563_);
lean_ctor_set(v_reuseFailAlloc_570_, 1, v_a_564_);
v___x_569_ = v_reuseFailAlloc_570_;
goto v_reusejp_568_;
}
v_reusejp_568_:
{
return v___x_569_;
}
}
}
else
{
return v___x_562_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(lean_object* v_b_592_, lean_object* v_a_593_, lean_object* v_count_594_, lean_object* v_lower_595_, lean_object* v_a_596_){
_start:
{
lean_object* v_a_598_; lean_object* v_a_599_; lean_object* v___x_602_; uint8_t v___x_603_;
v___x_602_ = lean_array_get_size(v_lower_595_);
v___x_603_ = lean_nat_dec_lt(v___x_602_, v_count_594_);
if (v___x_603_ == 0)
{
lean_object* v___x_604_;
v___x_604_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_604_, 0, v_lower_595_);
lean_ctor_set(v___x_604_, 1, v_a_596_);
return v___x_604_;
}
else
{
lean_object* v_nodes_605_; lean_object* v_results_606_; lean_object* v_order_607_; lean_object* v_depth_608_; uint32_t v_count_609_; uint32_t v_misses_610_; uint32_t v_fuel_611_; uint32_t v___x_612_; uint8_t v___x_613_;
v_nodes_605_ = lean_ctor_get(v_a_596_, 0);
v_results_606_ = lean_ctor_get(v_a_596_, 1);
v_order_607_ = lean_ctor_get(v_a_596_, 2);
v_depth_608_ = lean_ctor_get(v_a_596_, 3);
v_count_609_ = lean_ctor_get_uint32(v_a_596_, sizeof(void*)*4);
v_misses_610_ = lean_ctor_get_uint32(v_a_596_, sizeof(void*)*4 + 4);
v_fuel_611_ = lean_ctor_get_uint32(v_a_596_, sizeof(void*)*4 + 8);
v___x_612_ = 1;
v___x_613_ = lean_uint32_dec_lt(v_fuel_611_, v___x_612_);
if (v___x_613_ == 0)
{
lean_object* v___x_615_; uint8_t v_isShared_616_; uint8_t v_isSharedCheck_648_;
lean_inc(v_depth_608_);
lean_inc_ref(v_order_607_);
lean_inc_ref(v_results_606_);
lean_inc_ref(v_nodes_605_);
v_isSharedCheck_648_ = !lean_is_exclusive(v_a_596_);
if (v_isSharedCheck_648_ == 0)
{
lean_object* v_unused_649_; lean_object* v_unused_650_; lean_object* v_unused_651_; lean_object* v_unused_652_;
v_unused_649_ = lean_ctor_get(v_a_596_, 3);
lean_dec(v_unused_649_);
v_unused_650_ = lean_ctor_get(v_a_596_, 2);
lean_dec(v_unused_650_);
v_unused_651_ = lean_ctor_get(v_a_596_, 1);
lean_dec(v_unused_651_);
v_unused_652_ = lean_ctor_get(v_a_596_, 0);
lean_dec(v_unused_652_);
v___x_615_ = v_a_596_;
v_isShared_616_ = v_isSharedCheck_648_;
goto v_resetjp_614_;
}
else
{
lean_dec(v_a_596_);
v___x_615_ = lean_box(0);
v_isShared_616_ = v_isSharedCheck_648_;
goto v_resetjp_614_;
}
v_resetjp_614_:
{
uint32_t v___x_617_; lean_object* v___x_619_;
v___x_617_ = lean_uint32_sub(v_fuel_611_, v___x_612_);
if (v_isShared_616_ == 0)
{
v___x_619_ = v___x_615_;
goto v_reusejp_618_;
}
else
{
lean_object* v_reuseFailAlloc_647_;
v_reuseFailAlloc_647_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_647_, 0, v_nodes_605_);
lean_ctor_set(v_reuseFailAlloc_647_, 1, v_results_606_);
lean_ctor_set(v_reuseFailAlloc_647_, 2, v_order_607_);
lean_ctor_set(v_reuseFailAlloc_647_, 3, v_depth_608_);
lean_ctor_set_uint32(v_reuseFailAlloc_647_, sizeof(void*)*4, v_count_609_);
lean_ctor_set_uint32(v_reuseFailAlloc_647_, sizeof(void*)*4 + 4, v_misses_610_);
v___x_619_ = v_reuseFailAlloc_647_;
goto v_reusejp_618_;
}
v_reusejp_618_:
{
lean_object* v___y_621_; lean_object* v___y_622_; lean_object* v___y_638_; lean_object* v___x_643_; uint8_t v___x_644_;
lean_ctor_set_uint32(v___x_619_, sizeof(void*)*4 + 8, v___x_617_);
v___x_643_ = lean_array_get_size(v_a_593_);
v___x_644_ = lean_nat_dec_lt(v___x_602_, v___x_643_);
if (v___x_644_ == 0)
{
lean_object* v___x_645_;
v___x_645_ = lean_box(0);
v___y_638_ = v___x_645_;
goto v___jp_637_;
}
else
{
lean_object* v___x_646_;
v___x_646_ = lean_array_fget_borrowed(v_a_593_, v___x_602_);
lean_inc(v___x_646_);
v___y_638_ = v___x_646_;
goto v___jp_637_;
}
v___jp_620_:
{
lean_object* v___x_623_;
v___x_623_ = lp_limen_Limen_either(v___y_621_, v___y_622_, v___x_619_);
if (lean_obj_tag(v___x_623_) == 0)
{
lean_object* v_a_624_; lean_object* v_a_625_;
v_a_624_ = lean_ctor_get(v___x_623_, 0);
lean_inc(v_a_624_);
v_a_625_ = lean_ctor_get(v___x_623_, 1);
lean_inc(v_a_625_);
lean_dec_ref_known(v___x_623_, 2);
v_a_598_ = v_a_624_;
v_a_599_ = v_a_625_;
goto v___jp_597_;
}
else
{
if (lean_obj_tag(v___x_623_) == 0)
{
lean_object* v_a_626_; lean_object* v_a_627_;
v_a_626_ = lean_ctor_get(v___x_623_, 0);
lean_inc(v_a_626_);
v_a_627_ = lean_ctor_get(v___x_623_, 1);
lean_inc(v_a_627_);
lean_dec_ref_known(v___x_623_, 2);
v_a_598_ = v_a_626_;
v_a_599_ = v_a_627_;
goto v___jp_597_;
}
else
{
lean_object* v_a_628_; lean_object* v_a_629_; lean_object* v___x_631_; uint8_t v_isShared_632_; uint8_t v_isSharedCheck_636_;
lean_dec_ref(v_lower_595_);
v_a_628_ = lean_ctor_get(v___x_623_, 0);
v_a_629_ = lean_ctor_get(v___x_623_, 1);
v_isSharedCheck_636_ = !lean_is_exclusive(v___x_623_);
if (v_isSharedCheck_636_ == 0)
{
v___x_631_ = v___x_623_;
v_isShared_632_ = v_isSharedCheck_636_;
goto v_resetjp_630_;
}
else
{
lean_inc(v_a_629_);
lean_inc(v_a_628_);
lean_dec(v___x_623_);
v___x_631_ = lean_box(0);
v_isShared_632_ = v_isSharedCheck_636_;
goto v_resetjp_630_;
}
v_resetjp_630_:
{
lean_object* v___x_634_;
if (v_isShared_632_ == 0)
{
v___x_634_ = v___x_631_;
goto v_reusejp_633_;
}
else
{
lean_object* v_reuseFailAlloc_635_;
v_reuseFailAlloc_635_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_635_, 0, v_a_628_);
lean_ctor_set(v_reuseFailAlloc_635_, 1, v_a_629_);
v___x_634_ = v_reuseFailAlloc_635_;
goto v_reusejp_633_;
}
v_reusejp_633_:
{
return v___x_634_;
}
}
}
}
}
v___jp_637_:
{
lean_object* v___x_639_; uint8_t v___x_640_;
v___x_639_ = lean_array_get_size(v_b_592_);
v___x_640_ = lean_nat_dec_lt(v___x_602_, v___x_639_);
if (v___x_640_ == 0)
{
lean_object* v___x_641_;
v___x_641_ = lean_box(0);
v___y_621_ = v___y_638_;
v___y_622_ = v___x_641_;
goto v___jp_620_;
}
else
{
lean_object* v___x_642_;
v___x_642_ = lean_array_fget_borrowed(v_b_592_, v___x_602_);
lean_inc(v___x_642_);
v___y_621_ = v___y_638_;
v___y_622_ = v___x_642_;
goto v___jp_620_;
}
}
}
}
}
else
{
lean_object* v___x_653_; lean_object* v___x_654_;
lean_dec_ref(v_lower_595_);
v___x_653_ = lean_box(0);
v___x_654_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_654_, 0, v___x_653_);
lean_ctor_set(v___x_654_, 1, v_a_596_);
return v___x_654_;
}
}
v___jp_597_:
{
lean_object* v___x_600_;
v___x_600_ = lean_array_push(v_lower_595_, v_a_598_);
v_lower_595_ = v___x_600_;
v_a_596_ = v_a_599_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_xor(lean_object* v_a_661_, lean_object* v_b_662_, lean_object* v_a_663_){
_start:
{
lean_object* v___x_664_; lean_object* v___x_665_; lean_object* v___x_666_; lean_object* v___x_667_;
v___x_664_ = lean_unsigned_to_nat(32u);
v___x_665_ = lean_unsigned_to_nat(0u);
v___x_666_ = lean_mk_empty_array_with_capacity(v___x_665_);
v___x_667_ = lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(v_b_662_, v_a_661_, v___x_664_, v___x_666_, v_a_663_);
if (lean_obj_tag(v___x_667_) == 0)
{
lean_object* v_a_668_; lean_object* v_a_669_; lean_object* v___x_671_; uint8_t v_isShared_672_; uint8_t v_isSharedCheck_676_;
v_a_668_ = lean_ctor_get(v___x_667_, 0);
v_a_669_ = lean_ctor_get(v___x_667_, 1);
v_isSharedCheck_676_ = !lean_is_exclusive(v___x_667_);
if (v_isSharedCheck_676_ == 0)
{
v___x_671_ = v___x_667_;
v_isShared_672_ = v_isSharedCheck_676_;
goto v_resetjp_670_;
}
else
{
lean_inc(v_a_669_);
lean_inc(v_a_668_);
lean_dec(v___x_667_);
v___x_671_ = lean_box(0);
v_isShared_672_ = v_isSharedCheck_676_;
goto v_resetjp_670_;
}
v_resetjp_670_:
{
lean_object* v___x_674_;
if (v_isShared_672_ == 0)
{
v___x_674_ = v___x_671_;
goto v_reusejp_673_;
}
else
{
lean_object* v_reuseFailAlloc_675_;
v_reuseFailAlloc_675_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_675_, 0, v_a_668_);
lean_ctor_set(v_reuseFailAlloc_675_, 1, v_a_669_);
v___x_674_ = v_reuseFailAlloc_675_;
goto v_reusejp_673_;
}
v_reusejp_673_:
{
return v___x_674_;
}
}
}
else
{
return v___x_667_;
}
}
}
static lean_object* lp_limen_Limen_Bits_not(lean_object* v_a_697_, lean_object* v_a_698_){
_start:
{
uint32_t v___x_699_; uint32_t v___x_700_; lean_object* v___x_701_;
v___x_699_ = 1;
v___x_700_ = lean_uint32_neg(v___x_699_);
v___x_701_ = lp_limen_Limen_Bits_constant(v___x_700_, v_a_698_);
if (lean_obj_tag(v___x_701_) == 0)
{
lean_object* v_a_702_; lean_object* v_a_703_; lean_object* v___x_704_;
v_a_702_ = lean_ctor_get(v___x_701_, 0);
lean_inc(v_a_702_);
v_a_703_ = lean_ctor_get(v___x_701_, 1);
lean_inc(v_a_703_);
lean_dec_ref_known(v___x_701_, 2);
v___x_704_ = lp_limen_Limen_Bits_xor(v_a_697_, v_a_702_, v_a_703_);
lean_dec(v_a_702_);
if (lean_obj_tag(v___x_704_) == 0)
{
lean_object* v_a_705_; lean_object* v_a_706_; lean_object* v___x_708_; uint8_t v_isShared_709_; uint8_t v_isSharedCheck_713_;
v_a_705_ = lean_ctor_get(v___x_704_, 0);
v_a_706_ = lean_ctor_get(v___x_704_, 1);
v_isSharedCheck_713_ = !lean_is_exclusive(v___x_704_);
if (v_isSharedCheck_713_ == 0)
{
v___x_708_ = v___x_704_;
v_isShared_709_ = v_isSharedCheck_713_;
goto v_resetjp_707_;
}
else
{
lean_inc(v_a_706_);
lean_inc(v_a_705_);
lean_dec(v___x_704_);
v___x_708_ = lean_box(0);
v_isShared_709_ = v_isSharedCheck_713_;
goto v_resetjp_707_;
}
v_resetjp_707_:
{
lean_object* v___x_711_;
if (v_isShared_709_ == 0)
{
v___x_711_ = v___x_708_;
goto v_reusejp_710_;
}
else
{
lean_object* v_reuseFailAlloc_712_;
v_reuseFailAlloc_712_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_712_, 0, v_a_705_);
lean_ctor_set(v_reuseFailAlloc_712_, 1, v_a_706_);
v___x_711_ = v_reuseFailAlloc_712_;
goto v_reusejp_710_;
}
v_reusejp_710_:
{
return v___x_711_;
}
}
}
else
{
return v___x_704_;
}
}
else
{
return v___x_701_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(lean_object* v_b_717_, lean_object* v_a_718_, lean_object* v_count_719_, lean_object* v_lower_720_, lean_object* v_a_721_){
_start:
{
lean_object* v_a_723_; lean_object* v_a_724_; lean_object* v___y_728_; lean_object* v___y_741_; lean_object* v___y_742_; lean_object* v___y_743_; lean_object* v___y_744_; lean_object* v___x_748_; uint8_t v___x_749_;
v___x_748_ = lean_array_get_size(v_lower_720_);
v___x_749_ = lean_nat_dec_lt(v___x_748_, v_count_719_);
if (v___x_749_ == 0)
{
lean_object* v___x_750_;
v___x_750_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_750_, 0, v_lower_720_);
lean_ctor_set(v___x_750_, 1, v_a_721_);
return v___x_750_;
}
else
{
lean_object* v_nodes_751_; lean_object* v_results_752_; lean_object* v_order_753_; lean_object* v_depth_754_; uint32_t v_count_755_; uint32_t v_misses_756_; uint32_t v_fuel_757_; uint32_t v___x_758_; uint8_t v___x_759_;
v_nodes_751_ = lean_ctor_get(v_a_721_, 0);
v_results_752_ = lean_ctor_get(v_a_721_, 1);
v_order_753_ = lean_ctor_get(v_a_721_, 2);
v_depth_754_ = lean_ctor_get(v_a_721_, 3);
v_count_755_ = lean_ctor_get_uint32(v_a_721_, sizeof(void*)*4);
v_misses_756_ = lean_ctor_get_uint32(v_a_721_, sizeof(void*)*4 + 4);
v_fuel_757_ = lean_ctor_get_uint32(v_a_721_, sizeof(void*)*4 + 8);
v___x_758_ = 1;
v___x_759_ = lean_uint32_dec_lt(v_fuel_757_, v___x_758_);
if (v___x_759_ == 0)
{
lean_object* v___x_761_; uint8_t v_isShared_762_; uint8_t v_isSharedCheck_791_;
lean_inc(v_depth_754_);
lean_inc_ref(v_order_753_);
lean_inc_ref(v_results_752_);
lean_inc_ref(v_nodes_751_);
v_isSharedCheck_791_ = !lean_is_exclusive(v_a_721_);
if (v_isSharedCheck_791_ == 0)
{
lean_object* v_unused_792_; lean_object* v_unused_793_; lean_object* v_unused_794_; lean_object* v_unused_795_;
v_unused_792_ = lean_ctor_get(v_a_721_, 3);
lean_dec(v_unused_792_);
v_unused_793_ = lean_ctor_get(v_a_721_, 2);
lean_dec(v_unused_793_);
v_unused_794_ = lean_ctor_get(v_a_721_, 1);
lean_dec(v_unused_794_);
v_unused_795_ = lean_ctor_get(v_a_721_, 0);
lean_dec(v_unused_795_);
v___x_761_ = v_a_721_;
v_isShared_762_ = v_isSharedCheck_791_;
goto v_resetjp_760_;
}
else
{
lean_dec(v_a_721_);
v___x_761_ = lean_box(0);
v_isShared_762_ = v_isSharedCheck_791_;
goto v_resetjp_760_;
}
v_resetjp_760_:
{
uint32_t v___x_763_; lean_object* v___x_765_;
v___x_763_ = lean_uint32_sub(v_fuel_757_, v___x_758_);
if (v_isShared_762_ == 0)
{
v___x_765_ = v___x_761_;
goto v_reusejp_764_;
}
else
{
lean_object* v_reuseFailAlloc_790_;
v_reuseFailAlloc_790_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_790_, 0, v_nodes_751_);
lean_ctor_set(v_reuseFailAlloc_790_, 1, v_results_752_);
lean_ctor_set(v_reuseFailAlloc_790_, 2, v_order_753_);
lean_ctor_set(v_reuseFailAlloc_790_, 3, v_depth_754_);
lean_ctor_set_uint32(v_reuseFailAlloc_790_, sizeof(void*)*4, v_count_755_);
lean_ctor_set_uint32(v_reuseFailAlloc_790_, sizeof(void*)*4 + 4, v_misses_756_);
v___x_765_ = v_reuseFailAlloc_790_;
goto v_reusejp_764_;
}
v_reusejp_764_:
{
lean_object* v_zero_766_; uint8_t v_isZero_767_;
lean_ctor_set_uint32(v___x_765_, sizeof(void*)*4 + 8, v___x_763_);
v_zero_766_ = lean_unsigned_to_nat(0u);
v_isZero_767_ = lean_nat_dec_eq(v___x_748_, v_zero_766_);
if (v_isZero_767_ == 1)
{
lean_object* v___x_768_;
v___x_768_ = lean_box(0);
v_a_723_ = v___x_768_;
v_a_724_ = v___x_765_;
goto v___jp_722_;
}
else
{
lean_object* v_one_769_; lean_object* v_n_770_; lean_object* v___y_772_; lean_object* v___y_773_; lean_object* v___y_781_; lean_object* v___x_786_; uint8_t v___x_787_;
v_one_769_ = lean_unsigned_to_nat(1u);
v_n_770_ = lean_nat_sub(v___x_748_, v_one_769_);
v___x_786_ = lean_array_get_size(v_a_718_);
v___x_787_ = lean_nat_dec_lt(v_n_770_, v___x_786_);
if (v___x_787_ == 0)
{
lean_object* v___x_788_;
v___x_788_ = lean_box(0);
v___y_781_ = v___x_788_;
goto v___jp_780_;
}
else
{
lean_object* v___x_789_;
v___x_789_ = lean_array_fget_borrowed(v_a_718_, v_n_770_);
lean_inc(v___x_789_);
v___y_781_ = v___x_789_;
goto v___jp_780_;
}
v___jp_771_:
{
lean_object* v___x_774_;
lean_inc(v___y_772_);
v___x_774_ = lp_limen_Limen_either(v___y_772_, v___y_773_, v___x_765_);
if (lean_obj_tag(v___x_774_) == 0)
{
lean_object* v_a_775_; lean_object* v_a_776_; uint8_t v___x_777_;
v_a_775_ = lean_ctor_get(v___x_774_, 0);
lean_inc(v_a_775_);
v_a_776_ = lean_ctor_get(v___x_774_, 1);
lean_inc(v_a_776_);
lean_dec_ref_known(v___x_774_, 2);
v___x_777_ = lean_nat_dec_lt(v_n_770_, v___x_748_);
if (v___x_777_ == 0)
{
lean_object* v___x_778_;
lean_dec(v_n_770_);
v___x_778_ = lean_box(0);
v___y_741_ = v___y_772_;
v___y_742_ = v_a_776_;
v___y_743_ = v_a_775_;
v___y_744_ = v___x_778_;
goto v___jp_740_;
}
else
{
lean_object* v___x_779_;
v___x_779_ = lean_array_fget_borrowed(v_lower_720_, v_n_770_);
lean_dec(v_n_770_);
lean_inc(v___x_779_);
v___y_741_ = v___y_772_;
v___y_742_ = v_a_776_;
v___y_743_ = v_a_775_;
v___y_744_ = v___x_779_;
goto v___jp_740_;
}
}
else
{
lean_dec(v___y_772_);
lean_dec(v_n_770_);
v___y_728_ = v___x_774_;
goto v___jp_727_;
}
}
v___jp_780_:
{
lean_object* v___x_782_; uint8_t v___x_783_;
v___x_782_ = lean_array_get_size(v_b_717_);
v___x_783_ = lean_nat_dec_lt(v_n_770_, v___x_782_);
if (v___x_783_ == 0)
{
lean_object* v___x_784_;
v___x_784_ = lean_box(0);
v___y_772_ = v___y_781_;
v___y_773_ = v___x_784_;
goto v___jp_771_;
}
else
{
lean_object* v___x_785_;
v___x_785_ = lean_array_fget_borrowed(v_b_717_, v_n_770_);
lean_inc(v___x_785_);
v___y_772_ = v___y_781_;
v___y_773_ = v___x_785_;
goto v___jp_771_;
}
}
}
}
}
}
else
{
lean_object* v___x_796_; lean_object* v___x_797_;
lean_dec_ref(v_lower_720_);
v___x_796_ = lean_box(0);
v___x_797_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_797_, 0, v___x_796_);
lean_ctor_set(v___x_797_, 1, v_a_721_);
return v___x_797_;
}
}
v___jp_722_:
{
lean_object* v___x_725_;
v___x_725_ = lean_array_push(v_lower_720_, v_a_723_);
v_lower_720_ = v___x_725_;
v_a_721_ = v_a_724_;
goto _start;
}
v___jp_727_:
{
if (lean_obj_tag(v___y_728_) == 0)
{
lean_object* v_a_729_; lean_object* v_a_730_;
v_a_729_ = lean_ctor_get(v___y_728_, 0);
lean_inc(v_a_729_);
v_a_730_ = lean_ctor_get(v___y_728_, 1);
lean_inc(v_a_730_);
lean_dec_ref_known(v___y_728_, 2);
v_a_723_ = v_a_729_;
v_a_724_ = v_a_730_;
goto v___jp_722_;
}
else
{
lean_object* v_a_731_; lean_object* v_a_732_; lean_object* v___x_734_; uint8_t v_isShared_735_; uint8_t v_isSharedCheck_739_;
lean_dec_ref(v_lower_720_);
v_a_731_ = lean_ctor_get(v___y_728_, 0);
v_a_732_ = lean_ctor_get(v___y_728_, 1);
v_isSharedCheck_739_ = !lean_is_exclusive(v___y_728_);
if (v_isSharedCheck_739_ == 0)
{
v___x_734_ = v___y_728_;
v_isShared_735_ = v_isSharedCheck_739_;
goto v_resetjp_733_;
}
else
{
lean_inc(v_a_732_);
lean_inc(v_a_731_);
lean_dec(v___y_728_);
v___x_734_ = lean_box(0);
v_isShared_735_ = v_isSharedCheck_739_;
goto v_resetjp_733_;
}
v_resetjp_733_:
{
lean_object* v___x_737_;
if (v_isShared_735_ == 0)
{
v___x_737_ = v___x_734_;
goto v_reusejp_736_;
}
else
{
lean_object* v_reuseFailAlloc_738_;
v_reuseFailAlloc_738_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_738_, 0, v_a_731_);
lean_ctor_set(v_reuseFailAlloc_738_, 1, v_a_732_);
v___x_737_ = v_reuseFailAlloc_738_;
goto v_reusejp_736_;
}
v_reusejp_736_:
{
return v___x_737_;
}
}
}
}
v___jp_740_:
{
lean_object* v___x_745_;
v___x_745_ = lp_limen_Limen_choose(v___y_743_, v___y_744_, v___y_741_, v___y_742_);
if (lean_obj_tag(v___x_745_) == 0)
{
lean_object* v_a_746_; lean_object* v_a_747_;
v_a_746_ = lean_ctor_get(v___x_745_, 0);
lean_inc(v_a_746_);
v_a_747_ = lean_ctor_get(v___x_745_, 1);
lean_inc(v_a_747_);
lean_dec_ref_known(v___x_745_, 2);
v_a_723_ = v_a_746_;
v_a_724_ = v_a_747_;
goto v___jp_722_;
}
else
{
v___y_728_ = v___x_745_;
goto v___jp_727_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_carries(lean_object* v_a_804_, lean_object* v_b_805_, lean_object* v_a_806_){
_start:
{
lean_object* v___x_807_; lean_object* v___x_808_; lean_object* v___x_809_; lean_object* v___x_810_;
v___x_807_ = lean_unsigned_to_nat(33u);
v___x_808_ = lean_unsigned_to_nat(0u);
v___x_809_ = lean_mk_empty_array_with_capacity(v___x_808_);
v___x_810_ = lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(v_b_805_, v_a_804_, v___x_807_, v___x_809_, v_a_806_);
return v___x_810_;
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(lean_object* v_a_831_, lean_object* v_a_832_, lean_object* v_b_833_, lean_object* v_count_834_, lean_object* v_lower_835_, lean_object* v_a_836_){
_start:
{
lean_object* v_a_838_; lean_object* v_a_839_; lean_object* v___y_843_; lean_object* v___y_856_; lean_object* v___y_857_; lean_object* v___y_858_; lean_object* v___x_862_; uint8_t v___x_863_;
v___x_862_ = lean_array_get_size(v_lower_835_);
v___x_863_ = lean_nat_dec_lt(v___x_862_, v_count_834_);
if (v___x_863_ == 0)
{
lean_object* v___x_864_;
v___x_864_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_864_, 0, v_lower_835_);
lean_ctor_set(v___x_864_, 1, v_a_836_);
return v___x_864_;
}
else
{
lean_object* v_nodes_865_; lean_object* v_results_866_; lean_object* v_order_867_; lean_object* v_depth_868_; uint32_t v_count_869_; uint32_t v_misses_870_; uint32_t v_fuel_871_; uint32_t v___x_872_; uint8_t v___x_873_;
v_nodes_865_ = lean_ctor_get(v_a_836_, 0);
v_results_866_ = lean_ctor_get(v_a_836_, 1);
v_order_867_ = lean_ctor_get(v_a_836_, 2);
v_depth_868_ = lean_ctor_get(v_a_836_, 3);
v_count_869_ = lean_ctor_get_uint32(v_a_836_, sizeof(void*)*4);
v_misses_870_ = lean_ctor_get_uint32(v_a_836_, sizeof(void*)*4 + 4);
v_fuel_871_ = lean_ctor_get_uint32(v_a_836_, sizeof(void*)*4 + 8);
v___x_872_ = 1;
v___x_873_ = lean_uint32_dec_lt(v_fuel_871_, v___x_872_);
if (v___x_873_ == 0)
{
lean_object* v___x_875_; uint8_t v_isShared_876_; uint8_t v_isSharedCheck_901_;
lean_inc(v_depth_868_);
lean_inc_ref(v_order_867_);
lean_inc_ref(v_results_866_);
lean_inc_ref(v_nodes_865_);
v_isSharedCheck_901_ = !lean_is_exclusive(v_a_836_);
if (v_isSharedCheck_901_ == 0)
{
lean_object* v_unused_902_; lean_object* v_unused_903_; lean_object* v_unused_904_; lean_object* v_unused_905_;
v_unused_902_ = lean_ctor_get(v_a_836_, 3);
lean_dec(v_unused_902_);
v_unused_903_ = lean_ctor_get(v_a_836_, 2);
lean_dec(v_unused_903_);
v_unused_904_ = lean_ctor_get(v_a_836_, 1);
lean_dec(v_unused_904_);
v_unused_905_ = lean_ctor_get(v_a_836_, 0);
lean_dec(v_unused_905_);
v___x_875_ = v_a_836_;
v_isShared_876_ = v_isSharedCheck_901_;
goto v_resetjp_874_;
}
else
{
lean_dec(v_a_836_);
v___x_875_ = lean_box(0);
v_isShared_876_ = v_isSharedCheck_901_;
goto v_resetjp_874_;
}
v_resetjp_874_:
{
uint32_t v___x_877_; lean_object* v___x_879_;
v___x_877_ = lean_uint32_sub(v_fuel_871_, v___x_872_);
if (v_isShared_876_ == 0)
{
v___x_879_ = v___x_875_;
goto v_reusejp_878_;
}
else
{
lean_object* v_reuseFailAlloc_900_;
v_reuseFailAlloc_900_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_900_, 0, v_nodes_865_);
lean_ctor_set(v_reuseFailAlloc_900_, 1, v_results_866_);
lean_ctor_set(v_reuseFailAlloc_900_, 2, v_order_867_);
lean_ctor_set(v_reuseFailAlloc_900_, 3, v_depth_868_);
lean_ctor_set_uint32(v_reuseFailAlloc_900_, sizeof(void*)*4, v_count_869_);
lean_ctor_set_uint32(v_reuseFailAlloc_900_, sizeof(void*)*4 + 4, v_misses_870_);
v___x_879_ = v_reuseFailAlloc_900_;
goto v_reusejp_878_;
}
v_reusejp_878_:
{
lean_object* v___y_881_; lean_object* v___y_882_; lean_object* v___y_891_; lean_object* v___x_896_; uint8_t v___x_897_;
lean_ctor_set_uint32(v___x_879_, sizeof(void*)*4 + 8, v___x_877_);
v___x_896_ = lean_array_get_size(v_b_833_);
v___x_897_ = lean_nat_dec_lt(v___x_862_, v___x_896_);
if (v___x_897_ == 0)
{
lean_object* v___x_898_;
v___x_898_ = lean_box(0);
v___y_891_ = v___x_898_;
goto v___jp_890_;
}
else
{
lean_object* v___x_899_;
v___x_899_ = lean_array_fget_borrowed(v_b_833_, v___x_862_);
lean_inc(v___x_899_);
v___y_891_ = v___x_899_;
goto v___jp_890_;
}
v___jp_880_:
{
lean_object* v___x_883_;
v___x_883_ = lp_limen_Limen_either(v___y_881_, v___y_882_, v___x_879_);
if (lean_obj_tag(v___x_883_) == 0)
{
lean_object* v_a_884_; lean_object* v_a_885_; lean_object* v___x_886_; uint8_t v___x_887_;
v_a_884_ = lean_ctor_get(v___x_883_, 0);
lean_inc(v_a_884_);
v_a_885_ = lean_ctor_get(v___x_883_, 1);
lean_inc(v_a_885_);
lean_dec_ref_known(v___x_883_, 2);
v___x_886_ = lean_array_get_size(v_a_831_);
v___x_887_ = lean_nat_dec_lt(v___x_862_, v___x_886_);
if (v___x_887_ == 0)
{
lean_object* v___x_888_;
v___x_888_ = lean_box(0);
v___y_856_ = v_a_884_;
v___y_857_ = v_a_885_;
v___y_858_ = v___x_888_;
goto v___jp_855_;
}
else
{
lean_object* v___x_889_;
v___x_889_ = lean_array_fget_borrowed(v_a_831_, v___x_862_);
lean_inc(v___x_889_);
v___y_856_ = v_a_884_;
v___y_857_ = v_a_885_;
v___y_858_ = v___x_889_;
goto v___jp_855_;
}
}
else
{
v___y_843_ = v___x_883_;
goto v___jp_842_;
}
}
v___jp_890_:
{
lean_object* v___x_892_; uint8_t v___x_893_;
v___x_892_ = lean_array_get_size(v_a_832_);
v___x_893_ = lean_nat_dec_lt(v___x_862_, v___x_892_);
if (v___x_893_ == 0)
{
lean_object* v___x_894_;
v___x_894_ = lean_box(0);
v___y_881_ = v___y_891_;
v___y_882_ = v___x_894_;
goto v___jp_880_;
}
else
{
lean_object* v___x_895_;
v___x_895_ = lean_array_fget_borrowed(v_a_832_, v___x_862_);
lean_inc(v___x_895_);
v___y_881_ = v___y_891_;
v___y_882_ = v___x_895_;
goto v___jp_880_;
}
}
}
}
}
else
{
lean_object* v___x_906_; lean_object* v___x_907_;
lean_dec_ref(v_lower_835_);
v___x_906_ = lean_box(0);
v___x_907_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_907_, 0, v___x_906_);
lean_ctor_set(v___x_907_, 1, v_a_836_);
return v___x_907_;
}
}
v___jp_837_:
{
lean_object* v___x_840_;
v___x_840_ = lean_array_push(v_lower_835_, v_a_838_);
v_lower_835_ = v___x_840_;
v_a_836_ = v_a_839_;
goto _start;
}
v___jp_842_:
{
if (lean_obj_tag(v___y_843_) == 0)
{
lean_object* v_a_844_; lean_object* v_a_845_;
v_a_844_ = lean_ctor_get(v___y_843_, 0);
lean_inc(v_a_844_);
v_a_845_ = lean_ctor_get(v___y_843_, 1);
lean_inc(v_a_845_);
lean_dec_ref_known(v___y_843_, 2);
v_a_838_ = v_a_844_;
v_a_839_ = v_a_845_;
goto v___jp_837_;
}
else
{
lean_object* v_a_846_; lean_object* v_a_847_; lean_object* v___x_849_; uint8_t v_isShared_850_; uint8_t v_isSharedCheck_854_;
lean_dec_ref(v_lower_835_);
v_a_846_ = lean_ctor_get(v___y_843_, 0);
v_a_847_ = lean_ctor_get(v___y_843_, 1);
v_isSharedCheck_854_ = !lean_is_exclusive(v___y_843_);
if (v_isSharedCheck_854_ == 0)
{
v___x_849_ = v___y_843_;
v_isShared_850_ = v_isSharedCheck_854_;
goto v_resetjp_848_;
}
else
{
lean_inc(v_a_847_);
lean_inc(v_a_846_);
lean_dec(v___y_843_);
v___x_849_ = lean_box(0);
v_isShared_850_ = v_isSharedCheck_854_;
goto v_resetjp_848_;
}
v_resetjp_848_:
{
lean_object* v___x_852_;
if (v_isShared_850_ == 0)
{
v___x_852_ = v___x_849_;
goto v_reusejp_851_;
}
else
{
lean_object* v_reuseFailAlloc_853_;
v_reuseFailAlloc_853_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_853_, 0, v_a_846_);
lean_ctor_set(v_reuseFailAlloc_853_, 1, v_a_847_);
v___x_852_ = v_reuseFailAlloc_853_;
goto v_reusejp_851_;
}
v_reusejp_851_:
{
return v___x_852_;
}
}
}
}
v___jp_855_:
{
lean_object* v___x_859_;
v___x_859_ = lp_limen_Limen_either(v___y_858_, v___y_856_, v___y_857_);
if (lean_obj_tag(v___x_859_) == 0)
{
lean_object* v_a_860_; lean_object* v_a_861_;
v_a_860_ = lean_ctor_get(v___x_859_, 0);
lean_inc(v_a_860_);
v_a_861_ = lean_ctor_get(v___x_859_, 1);
lean_inc(v_a_861_);
lean_dec_ref_known(v___x_859_, 2);
v_a_838_ = v_a_860_;
v_a_839_ = v_a_861_;
goto v___jp_837_;
}
else
{
v___y_843_ = v___x_859_;
goto v___jp_842_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_add(lean_object* v_a_915_, lean_object* v_b_916_, lean_object* v_a_917_){
_start:
{
lean_object* v___x_918_;
v___x_918_ = lp_limen_Limen_Bits_carries(v_a_915_, v_b_916_, v_a_917_);
if (lean_obj_tag(v___x_918_) == 0)
{
lean_object* v_a_919_; lean_object* v_a_920_; lean_object* v___x_921_; lean_object* v___x_922_; lean_object* v___x_923_; lean_object* v___x_924_;
v_a_919_ = lean_ctor_get(v___x_918_, 0);
lean_inc(v_a_919_);
v_a_920_ = lean_ctor_get(v___x_918_, 1);
lean_inc(v_a_920_);
lean_dec_ref_known(v___x_918_, 2);
v___x_921_ = lean_unsigned_to_nat(32u);
v___x_922_ = lean_unsigned_to_nat(0u);
v___x_923_ = lean_mk_empty_array_with_capacity(v___x_922_);
v___x_924_ = lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(v_a_915_, v_a_919_, v_b_916_, v___x_921_, v___x_923_, v_a_920_);
lean_dec(v_a_919_);
if (lean_obj_tag(v___x_924_) == 0)
{
lean_object* v_a_925_; lean_object* v_a_926_; lean_object* v___x_928_; uint8_t v_isShared_929_; uint8_t v_isSharedCheck_933_;
v_a_925_ = lean_ctor_get(v___x_924_, 0);
v_a_926_ = lean_ctor_get(v___x_924_, 1);
v_isSharedCheck_933_ = !lean_is_exclusive(v___x_924_);
if (v_isSharedCheck_933_ == 0)
{
v___x_928_ = v___x_924_;
v_isShared_929_ = v_isSharedCheck_933_;
goto v_resetjp_927_;
}
else
{
lean_inc(v_a_926_);
lean_inc(v_a_925_);
lean_dec(v___x_924_);
v___x_928_ = lean_box(0);
v_isShared_929_ = v_isSharedCheck_933_;
goto v_resetjp_927_;
}
v_resetjp_927_:
{
lean_object* v___x_931_;
if (v_isShared_929_ == 0)
{
v___x_931_ = v___x_928_;
goto v_reusejp_930_;
}
else
{
lean_object* v_reuseFailAlloc_932_;
v_reuseFailAlloc_932_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_932_, 0, v_a_925_);
lean_ctor_set(v_reuseFailAlloc_932_, 1, v_a_926_);
v___x_931_ = v_reuseFailAlloc_932_;
goto v_reusejp_930_;
}
v_reusejp_930_:
{
return v___x_931_;
}
}
}
else
{
return v___x_924_;
}
}
else
{
return v___x_918_;
}
}
}
static lean_object* lp_limen_Limen_Bits_sub(lean_object* v_a_956_, lean_object* v_b_957_, lean_object* v_a_958_){
_start:
{
lean_object* v___x_959_;
v___x_959_ = lp_limen_Limen_Bits_not(v_a_956_, v_a_958_);
if (lean_obj_tag(v___x_959_) == 0)
{
lean_object* v_a_960_; lean_object* v_a_961_; lean_object* v___x_962_;
v_a_960_ = lean_ctor_get(v___x_959_, 0);
lean_inc(v_a_960_);
v_a_961_ = lean_ctor_get(v___x_959_, 1);
lean_inc(v_a_961_);
lean_dec_ref_known(v___x_959_, 2);
v___x_962_ = lp_limen_Limen_Bits_add(v_a_960_, v_b_957_, v_a_961_);
lean_dec(v_a_960_);
if (lean_obj_tag(v___x_962_) == 0)
{
lean_object* v_a_963_; lean_object* v_a_964_; lean_object* v___x_965_;
v_a_963_ = lean_ctor_get(v___x_962_, 0);
lean_inc(v_a_963_);
v_a_964_ = lean_ctor_get(v___x_962_, 1);
lean_inc(v_a_964_);
lean_dec_ref_known(v___x_962_, 2);
v___x_965_ = lp_limen_Limen_Bits_not(v_a_963_, v_a_964_);
lean_dec(v_a_963_);
if (lean_obj_tag(v___x_965_) == 0)
{
lean_object* v_a_966_; lean_object* v_a_967_; lean_object* v___x_969_; uint8_t v_isShared_970_; uint8_t v_isSharedCheck_974_;
v_a_966_ = lean_ctor_get(v___x_965_, 0);
v_a_967_ = lean_ctor_get(v___x_965_, 1);
v_isSharedCheck_974_ = !lean_is_exclusive(v___x_965_);
if (v_isSharedCheck_974_ == 0)
{
v___x_969_ = v___x_965_;
v_isShared_970_ = v_isSharedCheck_974_;
goto v_resetjp_968_;
}
else
{
lean_inc(v_a_967_);
lean_inc(v_a_966_);
lean_dec(v___x_965_);
v___x_969_ = lean_box(0);
v_isShared_970_ = v_isSharedCheck_974_;
goto v_resetjp_968_;
}
v_resetjp_968_:
{
lean_object* v___x_972_;
if (v_isShared_970_ == 0)
{
v___x_972_ = v___x_969_;
goto v_reusejp_971_;
}
else
{
lean_object* v_reuseFailAlloc_973_;
v_reuseFailAlloc_973_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_973_, 0, v_a_966_);
lean_ctor_set(v_reuseFailAlloc_973_, 1, v_a_967_);
v___x_972_ = v_reuseFailAlloc_973_;
goto v_reusejp_971_;
}
v_reusejp_971_:
{
return v___x_972_;
}
}
}
else
{
return v___x_965_;
}
}
else
{
return v___x_962_;
}
}
else
{
return v___x_959_;
}
}
}
static lean_object* lp_limen_Limen_Bits_greater(lean_object* v_a_979_, lean_object* v_b_980_, lean_object* v_a_981_){
_start:
{
lean_object* v___x_982_;
v___x_982_ = lp_limen_Limen_Bits_not(v_b_980_, v_a_981_);
if (lean_obj_tag(v___x_982_) == 0)
{
lean_object* v_a_983_; lean_object* v_a_984_; lean_object* v___x_985_;
v_a_983_ = lean_ctor_get(v___x_982_, 0);
lean_inc(v_a_983_);
v_a_984_ = lean_ctor_get(v___x_982_, 1);
lean_inc(v_a_984_);
lean_dec_ref_known(v___x_982_, 2);
v___x_985_ = lp_limen_Limen_Bits_carries(v_a_979_, v_a_983_, v_a_984_);
lean_dec(v_a_983_);
if (lean_obj_tag(v___x_985_) == 0)
{
lean_object* v_a_986_; lean_object* v_a_987_; lean_object* v___x_989_; uint8_t v_isShared_990_; uint8_t v_isSharedCheck_1002_;
v_a_986_ = lean_ctor_get(v___x_985_, 0);
v_a_987_ = lean_ctor_get(v___x_985_, 1);
v_isSharedCheck_1002_ = !lean_is_exclusive(v___x_985_);
if (v_isSharedCheck_1002_ == 0)
{
v___x_989_ = v___x_985_;
v_isShared_990_ = v_isSharedCheck_1002_;
goto v_resetjp_988_;
}
else
{
lean_inc(v_a_987_);
lean_inc(v_a_986_);
lean_dec(v___x_985_);
v___x_989_ = lean_box(0);
v_isShared_990_ = v_isSharedCheck_1002_;
goto v_resetjp_988_;
}
v_resetjp_988_:
{
lean_object* v___x_991_; lean_object* v___x_992_; uint8_t v___x_993_;
v___x_991_ = lean_unsigned_to_nat(32u);
v___x_992_ = lean_array_get_size(v_a_986_);
v___x_993_ = lean_nat_dec_lt(v___x_991_, v___x_992_);
if (v___x_993_ == 0)
{
lean_object* v___x_994_; lean_object* v___x_996_;
lean_dec(v_a_986_);
v___x_994_ = lean_box(0);
if (v_isShared_990_ == 0)
{
lean_ctor_set(v___x_989_, 0, v___x_994_);
v___x_996_ = v___x_989_;
goto v_reusejp_995_;
}
else
{
lean_object* v_reuseFailAlloc_997_;
v_reuseFailAlloc_997_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_997_, 0, v___x_994_);
lean_ctor_set(v_reuseFailAlloc_997_, 1, v_a_987_);
v___x_996_ = v_reuseFailAlloc_997_;
goto v_reusejp_995_;
}
v_reusejp_995_:
{
return v___x_996_;
}
}
else
{
lean_object* v___x_998_; lean_object* v___x_1000_;
v___x_998_ = lean_array_fget(v_a_986_, v___x_991_);
lean_dec(v_a_986_);
if (v_isShared_990_ == 0)
{
lean_ctor_set(v___x_989_, 0, v___x_998_);
v___x_1000_ = v___x_989_;
goto v_reusejp_999_;
}
else
{
lean_object* v_reuseFailAlloc_1001_;
v_reuseFailAlloc_1001_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1001_, 0, v___x_998_);
lean_ctor_set(v_reuseFailAlloc_1001_, 1, v_a_987_);
v___x_1000_ = v_reuseFailAlloc_1001_;
goto v_reusejp_999_;
}
v_reusejp_999_:
{
return v___x_1000_;
}
}
}
}
else
{
lean_object* v_a_1003_; lean_object* v_a_1004_; lean_object* v___x_1006_; uint8_t v_isShared_1007_; uint8_t v_isSharedCheck_1011_;
v_a_1003_ = lean_ctor_get(v___x_985_, 0);
v_a_1004_ = lean_ctor_get(v___x_985_, 1);
v_isSharedCheck_1011_ = !lean_is_exclusive(v___x_985_);
if (v_isSharedCheck_1011_ == 0)
{
v___x_1006_ = v___x_985_;
v_isShared_1007_ = v_isSharedCheck_1011_;
goto v_resetjp_1005_;
}
else
{
lean_inc(v_a_1004_);
lean_inc(v_a_1003_);
lean_dec(v___x_985_);
v___x_1006_ = lean_box(0);
v_isShared_1007_ = v_isSharedCheck_1011_;
goto v_resetjp_1005_;
}
v_resetjp_1005_:
{
lean_object* v___x_1009_;
if (v_isShared_1007_ == 0)
{
v___x_1009_ = v___x_1006_;
goto v_reusejp_1008_;
}
else
{
lean_object* v_reuseFailAlloc_1010_;
v_reuseFailAlloc_1010_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1010_, 0, v_a_1003_);
lean_ctor_set(v_reuseFailAlloc_1010_, 1, v_a_1004_);
v___x_1009_ = v_reuseFailAlloc_1010_;
goto v_reusejp_1008_;
}
v_reusejp_1008_:
{
return v___x_1009_;
}
}
}
}
else
{
lean_object* v_a_1012_; lean_object* v_a_1013_; lean_object* v___x_1015_; uint8_t v_isShared_1016_; uint8_t v_isSharedCheck_1020_;
v_a_1012_ = lean_ctor_get(v___x_982_, 0);
v_a_1013_ = lean_ctor_get(v___x_982_, 1);
v_isSharedCheck_1020_ = !lean_is_exclusive(v___x_982_);
if (v_isSharedCheck_1020_ == 0)
{
v___x_1015_ = v___x_982_;
v_isShared_1016_ = v_isSharedCheck_1020_;
goto v_resetjp_1014_;
}
else
{
lean_inc(v_a_1013_);
lean_inc(v_a_1012_);
lean_dec(v___x_982_);
v___x_1015_ = lean_box(0);
v_isShared_1016_ = v_isSharedCheck_1020_;
goto v_resetjp_1014_;
}
v_resetjp_1014_:
{
lean_object* v___x_1018_;
if (v_isShared_1016_ == 0)
{
v___x_1018_ = v___x_1015_;
goto v_reusejp_1017_;
}
else
{
lean_object* v_reuseFailAlloc_1019_;
v_reuseFailAlloc_1019_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1019_, 0, v_a_1012_);
lean_ctor_set(v_reuseFailAlloc_1019_, 1, v_a_1013_);
v___x_1018_ = v_reuseFailAlloc_1019_;
goto v_reusejp_1017_;
}
v_reusejp_1017_:
{
return v___x_1018_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(lean_object* v_i_1105_, lean_object* v_a_1106_, lean_object* v_bits_1107_, lean_object* v_start_1108_, lean_object* v_x_1109_, lean_object* v_a_1110_){
_start:
{
lean_object* v_zero_1111_; uint8_t v_isZero_1112_;
v_zero_1111_ = lean_unsigned_to_nat(0u);
v_isZero_1112_ = lean_nat_dec_eq(v_x_1109_, v_zero_1111_);
if (v_isZero_1112_ == 1)
{
uint8_t v___x_1113_;
v___x_1113_ = lean_nat_dec_le(v_start_1108_, v_i_1105_);
if (v___x_1113_ == 0)
{
lean_object* v___x_1114_; lean_object* v___x_1115_;
v___x_1114_ = lean_box(0);
v___x_1115_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1115_, 0, v___x_1114_);
lean_ctor_set(v___x_1115_, 1, v_a_1110_);
return v___x_1115_;
}
else
{
lean_object* v___x_1116_; lean_object* v___x_1117_; uint8_t v___x_1118_;
v___x_1116_ = lean_nat_sub(v_i_1105_, v_start_1108_);
v___x_1117_ = lean_array_get_size(v_a_1106_);
v___x_1118_ = lean_nat_dec_lt(v___x_1116_, v___x_1117_);
if (v___x_1118_ == 0)
{
lean_object* v___x_1119_; lean_object* v___x_1120_;
lean_dec(v___x_1116_);
v___x_1119_ = lean_box(0);
v___x_1120_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1120_, 0, v___x_1119_);
lean_ctor_set(v___x_1120_, 1, v_a_1110_);
return v___x_1120_;
}
else
{
lean_object* v___x_1121_; lean_object* v___x_1122_;
v___x_1121_ = lean_array_fget_borrowed(v_a_1106_, v___x_1116_);
lean_dec(v___x_1116_);
lean_inc(v___x_1121_);
v___x_1122_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1122_, 0, v___x_1121_);
lean_ctor_set(v___x_1122_, 1, v_a_1110_);
return v___x_1122_;
}
}
}
else
{
lean_object* v_nodes_1123_; lean_object* v_results_1124_; lean_object* v_order_1125_; lean_object* v_depth_1126_; uint32_t v_count_1127_; uint32_t v_misses_1128_; uint32_t v_fuel_1129_; uint32_t v___x_1130_; uint8_t v___x_1131_;
v_nodes_1123_ = lean_ctor_get(v_a_1110_, 0);
v_results_1124_ = lean_ctor_get(v_a_1110_, 1);
v_order_1125_ = lean_ctor_get(v_a_1110_, 2);
v_depth_1126_ = lean_ctor_get(v_a_1110_, 3);
v_count_1127_ = lean_ctor_get_uint32(v_a_1110_, sizeof(void*)*4);
v_misses_1128_ = lean_ctor_get_uint32(v_a_1110_, sizeof(void*)*4 + 4);
v_fuel_1129_ = lean_ctor_get_uint32(v_a_1110_, sizeof(void*)*4 + 8);
v___x_1130_ = 1;
v___x_1131_ = lean_uint32_dec_lt(v_fuel_1129_, v___x_1130_);
if (v___x_1131_ == 0)
{
lean_object* v___x_1133_; uint8_t v_isShared_1134_; uint8_t v_isSharedCheck_1167_;
lean_inc(v_depth_1126_);
lean_inc_ref(v_order_1125_);
lean_inc_ref(v_results_1124_);
lean_inc_ref(v_nodes_1123_);
v_isSharedCheck_1167_ = !lean_is_exclusive(v_a_1110_);
if (v_isSharedCheck_1167_ == 0)
{
lean_object* v_unused_1168_; lean_object* v_unused_1169_; lean_object* v_unused_1170_; lean_object* v_unused_1171_;
v_unused_1168_ = lean_ctor_get(v_a_1110_, 3);
lean_dec(v_unused_1168_);
v_unused_1169_ = lean_ctor_get(v_a_1110_, 2);
lean_dec(v_unused_1169_);
v_unused_1170_ = lean_ctor_get(v_a_1110_, 1);
lean_dec(v_unused_1170_);
v_unused_1171_ = lean_ctor_get(v_a_1110_, 0);
lean_dec(v_unused_1171_);
v___x_1133_ = v_a_1110_;
v_isShared_1134_ = v_isSharedCheck_1167_;
goto v_resetjp_1132_;
}
else
{
lean_dec(v_a_1110_);
v___x_1133_ = lean_box(0);
v_isShared_1134_ = v_isSharedCheck_1167_;
goto v_resetjp_1132_;
}
v_resetjp_1132_:
{
lean_object* v_one_1135_; lean_object* v_n_1136_; uint32_t v___x_1137_; lean_object* v___x_1139_;
v_one_1135_ = lean_unsigned_to_nat(1u);
v_n_1136_ = lean_nat_sub(v_x_1109_, v_one_1135_);
v___x_1137_ = lean_uint32_sub(v_fuel_1129_, v___x_1130_);
if (v_isShared_1134_ == 0)
{
v___x_1139_ = v___x_1133_;
goto v_reusejp_1138_;
}
else
{
lean_object* v_reuseFailAlloc_1166_;
v_reuseFailAlloc_1166_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_1166_, 0, v_nodes_1123_);
lean_ctor_set(v_reuseFailAlloc_1166_, 1, v_results_1124_);
lean_ctor_set(v_reuseFailAlloc_1166_, 2, v_order_1125_);
lean_ctor_set(v_reuseFailAlloc_1166_, 3, v_depth_1126_);
lean_ctor_set_uint32(v_reuseFailAlloc_1166_, sizeof(void*)*4, v_count_1127_);
lean_ctor_set_uint32(v_reuseFailAlloc_1166_, sizeof(void*)*4 + 4, v_misses_1128_);
v___x_1139_ = v_reuseFailAlloc_1166_;
goto v_reusejp_1138_;
}
v_reusejp_1138_:
{
uint32_t v___x_1140_; uint32_t v___x_1141_; lean_object* v___x_1142_; lean_object* v___x_1143_; lean_object* v___x_1144_;
lean_ctor_set_uint32(v___x_1139_, sizeof(void*)*4 + 8, v___x_1137_);
v___x_1140_ = lean_uint32_of_nat(v_n_1136_);
v___x_1141_ = lean_uint32_shift_left(v___x_1130_, v___x_1140_);
v___x_1142_ = lean_uint32_to_nat(v___x_1141_);
v___x_1143_ = lean_nat_add(v_start_1108_, v___x_1142_);
lean_dec(v___x_1142_);
v___x_1144_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v_i_1105_, v_a_1106_, v_bits_1107_, v___x_1143_, v_n_1136_, v___x_1139_);
lean_dec(v___x_1143_);
if (lean_obj_tag(v___x_1144_) == 0)
{
lean_object* v_a_1145_; lean_object* v_a_1146_; lean_object* v___x_1147_;
v_a_1145_ = lean_ctor_get(v___x_1144_, 0);
lean_inc(v_a_1145_);
v_a_1146_ = lean_ctor_get(v___x_1144_, 1);
lean_inc(v_a_1146_);
lean_dec_ref_known(v___x_1144_, 2);
v___x_1147_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v_i_1105_, v_a_1106_, v_bits_1107_, v_start_1108_, v_n_1136_, v_a_1146_);
if (lean_obj_tag(v___x_1147_) == 0)
{
lean_object* v_a_1148_; lean_object* v_a_1149_; lean_object* v___y_1151_; lean_object* v___x_1162_; uint8_t v___x_1163_;
v_a_1148_ = lean_ctor_get(v___x_1147_, 0);
lean_inc(v_a_1148_);
v_a_1149_ = lean_ctor_get(v___x_1147_, 1);
lean_inc(v_a_1149_);
lean_dec_ref_known(v___x_1147_, 2);
v___x_1162_ = lean_array_get_size(v_bits_1107_);
v___x_1163_ = lean_nat_dec_lt(v_n_1136_, v___x_1162_);
if (v___x_1163_ == 0)
{
lean_object* v___x_1164_;
lean_dec(v_n_1136_);
v___x_1164_ = lean_box(0);
v___y_1151_ = v___x_1164_;
goto v___jp_1150_;
}
else
{
lean_object* v___x_1165_;
v___x_1165_ = lean_array_fget_borrowed(v_bits_1107_, v_n_1136_);
lean_dec(v_n_1136_);
lean_inc(v___x_1165_);
v___y_1151_ = v___x_1165_;
goto v___jp_1150_;
}
v___jp_1150_:
{
lean_object* v___x_1152_;
v___x_1152_ = lp_limen_Limen_choose(v___y_1151_, v_a_1145_, v_a_1148_, v_a_1149_);
if (lean_obj_tag(v___x_1152_) == 0)
{
lean_object* v_a_1153_; lean_object* v_a_1154_; lean_object* v___x_1156_; uint8_t v_isShared_1157_; uint8_t v_isSharedCheck_1161_;
v_a_1153_ = lean_ctor_get(v___x_1152_, 0);
v_a_1154_ = lean_ctor_get(v___x_1152_, 1);
v_isSharedCheck_1161_ = !lean_is_exclusive(v___x_1152_);
if (v_isSharedCheck_1161_ == 0)
{
v___x_1156_ = v___x_1152_;
v_isShared_1157_ = v_isSharedCheck_1161_;
goto v_resetjp_1155_;
}
else
{
lean_inc(v_a_1154_);
lean_inc(v_a_1153_);
lean_dec(v___x_1152_);
v___x_1156_ = lean_box(0);
v_isShared_1157_ = v_isSharedCheck_1161_;
goto v_resetjp_1155_;
}
v_resetjp_1155_:
{
lean_object* v___x_1159_;
if (v_isShared_1157_ == 0)
{
v___x_1159_ = v___x_1156_;
goto v_reusejp_1158_;
}
else
{
lean_object* v_reuseFailAlloc_1160_;
v_reuseFailAlloc_1160_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1160_, 0, v_a_1153_);
lean_ctor_set(v_reuseFailAlloc_1160_, 1, v_a_1154_);
v___x_1159_ = v_reuseFailAlloc_1160_;
goto v_reusejp_1158_;
}
v_reusejp_1158_:
{
return v___x_1159_;
}
}
}
else
{
return v___x_1152_;
}
}
}
else
{
lean_dec(v_a_1145_);
lean_dec(v_n_1136_);
return v___x_1147_;
}
}
else
{
lean_dec(v_n_1136_);
return v___x_1144_;
}
}
}
}
else
{
lean_object* v___x_1172_; lean_object* v___x_1173_;
v___x_1172_ = lean_box(0);
v___x_1173_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1173_, 0, v___x_1172_);
lean_ctor_set(v___x_1173_, 1, v_a_1110_);
return v___x_1173_;
}
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(lean_object* v_a_1181_, lean_object* v_b_1182_, lean_object* v_count_1183_, lean_object* v_lower_1184_, lean_object* v_a_1185_){
_start:
{
lean_object* v_a_1187_; lean_object* v_a_1188_; lean_object* v___x_1191_; uint8_t v___x_1192_;
v___x_1191_ = lean_array_get_size(v_lower_1184_);
v___x_1192_ = lean_nat_dec_lt(v___x_1191_, v_count_1183_);
if (v___x_1192_ == 0)
{
lean_object* v___x_1193_;
v___x_1193_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1193_, 0, v_lower_1184_);
lean_ctor_set(v___x_1193_, 1, v_a_1185_);
return v___x_1193_;
}
else
{
lean_object* v_nodes_1194_; lean_object* v_results_1195_; lean_object* v_order_1196_; lean_object* v_depth_1197_; uint32_t v_count_1198_; uint32_t v_misses_1199_; uint32_t v_fuel_1200_; uint32_t v___x_1201_; uint8_t v___x_1202_;
v_nodes_1194_ = lean_ctor_get(v_a_1185_, 0);
v_results_1195_ = lean_ctor_get(v_a_1185_, 1);
v_order_1196_ = lean_ctor_get(v_a_1185_, 2);
v_depth_1197_ = lean_ctor_get(v_a_1185_, 3);
v_count_1198_ = lean_ctor_get_uint32(v_a_1185_, sizeof(void*)*4);
v_misses_1199_ = lean_ctor_get_uint32(v_a_1185_, sizeof(void*)*4 + 4);
v_fuel_1200_ = lean_ctor_get_uint32(v_a_1185_, sizeof(void*)*4 + 8);
v___x_1201_ = 1;
v___x_1202_ = lean_uint32_dec_lt(v_fuel_1200_, v___x_1201_);
if (v___x_1202_ == 0)
{
lean_object* v___x_1204_; uint8_t v_isShared_1205_; uint8_t v_isSharedCheck_1226_;
lean_inc(v_depth_1197_);
lean_inc_ref(v_order_1196_);
lean_inc_ref(v_results_1195_);
lean_inc_ref(v_nodes_1194_);
v_isSharedCheck_1226_ = !lean_is_exclusive(v_a_1185_);
if (v_isSharedCheck_1226_ == 0)
{
lean_object* v_unused_1227_; lean_object* v_unused_1228_; lean_object* v_unused_1229_; lean_object* v_unused_1230_;
v_unused_1227_ = lean_ctor_get(v_a_1185_, 3);
lean_dec(v_unused_1227_);
v_unused_1228_ = lean_ctor_get(v_a_1185_, 2);
lean_dec(v_unused_1228_);
v_unused_1229_ = lean_ctor_get(v_a_1185_, 1);
lean_dec(v_unused_1229_);
v_unused_1230_ = lean_ctor_get(v_a_1185_, 0);
lean_dec(v_unused_1230_);
v___x_1204_ = v_a_1185_;
v_isShared_1205_ = v_isSharedCheck_1226_;
goto v_resetjp_1203_;
}
else
{
lean_dec(v_a_1185_);
v___x_1204_ = lean_box(0);
v_isShared_1205_ = v_isSharedCheck_1226_;
goto v_resetjp_1203_;
}
v_resetjp_1203_:
{
uint32_t v___x_1206_; lean_object* v___x_1208_;
v___x_1206_ = lean_uint32_sub(v_fuel_1200_, v___x_1201_);
if (v_isShared_1205_ == 0)
{
v___x_1208_ = v___x_1204_;
goto v_reusejp_1207_;
}
else
{
lean_object* v_reuseFailAlloc_1225_;
v_reuseFailAlloc_1225_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_1225_, 0, v_nodes_1194_);
lean_ctor_set(v_reuseFailAlloc_1225_, 1, v_results_1195_);
lean_ctor_set(v_reuseFailAlloc_1225_, 2, v_order_1196_);
lean_ctor_set(v_reuseFailAlloc_1225_, 3, v_depth_1197_);
lean_ctor_set_uint32(v_reuseFailAlloc_1225_, sizeof(void*)*4, v_count_1198_);
lean_ctor_set_uint32(v_reuseFailAlloc_1225_, sizeof(void*)*4 + 4, v_misses_1199_);
v___x_1208_ = v_reuseFailAlloc_1225_;
goto v_reusejp_1207_;
}
v_reusejp_1207_:
{
lean_object* v___x_1209_; lean_object* v___x_1210_; lean_object* v___x_1211_;
lean_ctor_set_uint32(v___x_1208_, sizeof(void*)*4 + 8, v___x_1206_);
v___x_1209_ = lean_unsigned_to_nat(0u);
v___x_1210_ = lean_unsigned_to_nat(5u);
v___x_1211_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v___x_1191_, v_a_1181_, v_b_1182_, v___x_1209_, v___x_1210_, v___x_1208_);
if (lean_obj_tag(v___x_1211_) == 0)
{
lean_object* v_a_1212_; lean_object* v_a_1213_;
v_a_1212_ = lean_ctor_get(v___x_1211_, 0);
lean_inc(v_a_1212_);
v_a_1213_ = lean_ctor_get(v___x_1211_, 1);
lean_inc(v_a_1213_);
lean_dec_ref_known(v___x_1211_, 2);
v_a_1187_ = v_a_1212_;
v_a_1188_ = v_a_1213_;
goto v___jp_1186_;
}
else
{
if (lean_obj_tag(v___x_1211_) == 0)
{
lean_object* v_a_1214_; lean_object* v_a_1215_;
v_a_1214_ = lean_ctor_get(v___x_1211_, 0);
lean_inc(v_a_1214_);
v_a_1215_ = lean_ctor_get(v___x_1211_, 1);
lean_inc(v_a_1215_);
lean_dec_ref_known(v___x_1211_, 2);
v_a_1187_ = v_a_1214_;
v_a_1188_ = v_a_1215_;
goto v___jp_1186_;
}
else
{
lean_object* v_a_1216_; lean_object* v_a_1217_; lean_object* v___x_1219_; uint8_t v_isShared_1220_; uint8_t v_isSharedCheck_1224_;
lean_dec_ref(v_lower_1184_);
v_a_1216_ = lean_ctor_get(v___x_1211_, 0);
v_a_1217_ = lean_ctor_get(v___x_1211_, 1);
v_isSharedCheck_1224_ = !lean_is_exclusive(v___x_1211_);
if (v_isSharedCheck_1224_ == 0)
{
v___x_1219_ = v___x_1211_;
v_isShared_1220_ = v_isSharedCheck_1224_;
goto v_resetjp_1218_;
}
else
{
lean_inc(v_a_1217_);
lean_inc(v_a_1216_);
lean_dec(v___x_1211_);
v___x_1219_ = lean_box(0);
v_isShared_1220_ = v_isSharedCheck_1224_;
goto v_resetjp_1218_;
}
v_resetjp_1218_:
{
lean_object* v___x_1222_;
if (v_isShared_1220_ == 0)
{
v___x_1222_ = v___x_1219_;
goto v_reusejp_1221_;
}
else
{
lean_object* v_reuseFailAlloc_1223_;
v_reuseFailAlloc_1223_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1223_, 0, v_a_1216_);
lean_ctor_set(v_reuseFailAlloc_1223_, 1, v_a_1217_);
v___x_1222_ = v_reuseFailAlloc_1223_;
goto v_reusejp_1221_;
}
v_reusejp_1221_:
{
return v___x_1222_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_1231_; lean_object* v___x_1232_;
lean_dec_ref(v_lower_1184_);
v___x_1231_ = lean_box(0);
v___x_1232_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1232_, 0, v___x_1231_);
lean_ctor_set(v___x_1232_, 1, v_a_1185_);
return v___x_1232_;
}
}
v___jp_1186_:
{
lean_object* v___x_1189_;
v___x_1189_ = lean_array_push(v_lower_1184_, v_a_1187_);
v_lower_1184_ = v___x_1189_;
v_a_1185_ = v_a_1188_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_shiftLeft(lean_object* v_a_1239_, lean_object* v_b_1240_, lean_object* v_a_1241_){
_start:
{
lean_object* v___x_1242_; lean_object* v___x_1243_; lean_object* v___x_1244_; lean_object* v___x_1245_;
v___x_1242_ = lean_unsigned_to_nat(32u);
v___x_1243_ = lean_unsigned_to_nat(0u);
v___x_1244_ = lean_mk_empty_array_with_capacity(v___x_1243_);
v___x_1245_ = lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(v_a_1239_, v_b_1240_, v___x_1242_, v___x_1244_, v_a_1241_);
if (lean_obj_tag(v___x_1245_) == 0)
{
lean_object* v_a_1246_; lean_object* v_a_1247_; lean_object* v___x_1249_; uint8_t v_isShared_1250_; uint8_t v_isSharedCheck_1254_;
v_a_1246_ = lean_ctor_get(v___x_1245_, 0);
v_a_1247_ = lean_ctor_get(v___x_1245_, 1);
v_isSharedCheck_1254_ = !lean_is_exclusive(v___x_1245_);
if (v_isSharedCheck_1254_ == 0)
{
v___x_1249_ = v___x_1245_;
v_isShared_1250_ = v_isSharedCheck_1254_;
goto v_resetjp_1248_;
}
else
{
lean_inc(v_a_1247_);
lean_inc(v_a_1246_);
lean_dec(v___x_1245_);
v___x_1249_ = lean_box(0);
v_isShared_1250_ = v_isSharedCheck_1254_;
goto v_resetjp_1248_;
}
v_resetjp_1248_:
{
lean_object* v___x_1252_;
if (v_isShared_1250_ == 0)
{
v___x_1252_ = v___x_1249_;
goto v_reusejp_1251_;
}
else
{
lean_object* v_reuseFailAlloc_1253_;
v_reuseFailAlloc_1253_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1253_, 0, v_a_1246_);
lean_ctor_set(v_reuseFailAlloc_1253_, 1, v_a_1247_);
v___x_1252_ = v_reuseFailAlloc_1253_;
goto v_reusejp_1251_;
}
v_reusejp_1251_:
{
return v___x_1252_;
}
}
}
else
{
return v___x_1245_;
}
}
}
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(lean_object* v_i_1291_, lean_object* v_a_1292_, lean_object* v_bits_1293_, lean_object* v_start_1294_, lean_object* v_x_1295_, lean_object* v_a_1296_){
_start:
{
lean_object* v_zero_1297_; uint8_t v_isZero_1298_;
v_zero_1297_ = lean_unsigned_to_nat(0u);
v_isZero_1298_ = lean_nat_dec_eq(v_x_1295_, v_zero_1297_);
if (v_isZero_1298_ == 1)
{
lean_object* v___x_1299_; lean_object* v___x_1300_; uint8_t v___x_1301_;
v___x_1299_ = lean_nat_add(v_start_1294_, v_i_1291_);
v___x_1300_ = lean_unsigned_to_nat(32u);
v___x_1301_ = lean_nat_dec_lt(v___x_1299_, v___x_1300_);
if (v___x_1301_ == 0)
{
lean_object* v___x_1302_; lean_object* v___x_1303_;
lean_dec(v___x_1299_);
v___x_1302_ = lean_box(0);
v___x_1303_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1303_, 0, v___x_1302_);
lean_ctor_set(v___x_1303_, 1, v_a_1296_);
return v___x_1303_;
}
else
{
lean_object* v___x_1304_; uint8_t v___x_1305_;
v___x_1304_ = lean_array_get_size(v_a_1292_);
v___x_1305_ = lean_nat_dec_lt(v___x_1299_, v___x_1304_);
if (v___x_1305_ == 0)
{
lean_object* v___x_1306_; lean_object* v___x_1307_;
lean_dec(v___x_1299_);
v___x_1306_ = lean_box(0);
v___x_1307_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1307_, 0, v___x_1306_);
lean_ctor_set(v___x_1307_, 1, v_a_1296_);
return v___x_1307_;
}
else
{
lean_object* v___x_1308_; lean_object* v___x_1309_;
v___x_1308_ = lean_array_fget_borrowed(v_a_1292_, v___x_1299_);
lean_dec(v___x_1299_);
lean_inc(v___x_1308_);
v___x_1309_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1309_, 0, v___x_1308_);
lean_ctor_set(v___x_1309_, 1, v_a_1296_);
return v___x_1309_;
}
}
}
else
{
lean_object* v_nodes_1310_; lean_object* v_results_1311_; lean_object* v_order_1312_; lean_object* v_depth_1313_; uint32_t v_count_1314_; uint32_t v_misses_1315_; uint32_t v_fuel_1316_; uint32_t v___x_1317_; uint8_t v___x_1318_;
v_nodes_1310_ = lean_ctor_get(v_a_1296_, 0);
v_results_1311_ = lean_ctor_get(v_a_1296_, 1);
v_order_1312_ = lean_ctor_get(v_a_1296_, 2);
v_depth_1313_ = lean_ctor_get(v_a_1296_, 3);
v_count_1314_ = lean_ctor_get_uint32(v_a_1296_, sizeof(void*)*4);
v_misses_1315_ = lean_ctor_get_uint32(v_a_1296_, sizeof(void*)*4 + 4);
v_fuel_1316_ = lean_ctor_get_uint32(v_a_1296_, sizeof(void*)*4 + 8);
v___x_1317_ = 1;
v___x_1318_ = lean_uint32_dec_lt(v_fuel_1316_, v___x_1317_);
if (v___x_1318_ == 0)
{
lean_object* v___x_1320_; uint8_t v_isShared_1321_; uint8_t v_isSharedCheck_1354_;
lean_inc(v_depth_1313_);
lean_inc_ref(v_order_1312_);
lean_inc_ref(v_results_1311_);
lean_inc_ref(v_nodes_1310_);
v_isSharedCheck_1354_ = !lean_is_exclusive(v_a_1296_);
if (v_isSharedCheck_1354_ == 0)
{
lean_object* v_unused_1355_; lean_object* v_unused_1356_; lean_object* v_unused_1357_; lean_object* v_unused_1358_;
v_unused_1355_ = lean_ctor_get(v_a_1296_, 3);
lean_dec(v_unused_1355_);
v_unused_1356_ = lean_ctor_get(v_a_1296_, 2);
lean_dec(v_unused_1356_);
v_unused_1357_ = lean_ctor_get(v_a_1296_, 1);
lean_dec(v_unused_1357_);
v_unused_1358_ = lean_ctor_get(v_a_1296_, 0);
lean_dec(v_unused_1358_);
v___x_1320_ = v_a_1296_;
v_isShared_1321_ = v_isSharedCheck_1354_;
goto v_resetjp_1319_;
}
else
{
lean_dec(v_a_1296_);
v___x_1320_ = lean_box(0);
v_isShared_1321_ = v_isSharedCheck_1354_;
goto v_resetjp_1319_;
}
v_resetjp_1319_:
{
lean_object* v_one_1322_; lean_object* v_n_1323_; uint32_t v___x_1324_; lean_object* v___x_1326_;
v_one_1322_ = lean_unsigned_to_nat(1u);
v_n_1323_ = lean_nat_sub(v_x_1295_, v_one_1322_);
v___x_1324_ = lean_uint32_sub(v_fuel_1316_, v___x_1317_);
if (v_isShared_1321_ == 0)
{
v___x_1326_ = v___x_1320_;
goto v_reusejp_1325_;
}
else
{
lean_object* v_reuseFailAlloc_1353_;
v_reuseFailAlloc_1353_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_1353_, 0, v_nodes_1310_);
lean_ctor_set(v_reuseFailAlloc_1353_, 1, v_results_1311_);
lean_ctor_set(v_reuseFailAlloc_1353_, 2, v_order_1312_);
lean_ctor_set(v_reuseFailAlloc_1353_, 3, v_depth_1313_);
lean_ctor_set_uint32(v_reuseFailAlloc_1353_, sizeof(void*)*4, v_count_1314_);
lean_ctor_set_uint32(v_reuseFailAlloc_1353_, sizeof(void*)*4 + 4, v_misses_1315_);
v___x_1326_ = v_reuseFailAlloc_1353_;
goto v_reusejp_1325_;
}
v_reusejp_1325_:
{
uint32_t v___x_1327_; uint32_t v___x_1328_; lean_object* v___x_1329_; lean_object* v___x_1330_; lean_object* v___x_1331_;
lean_ctor_set_uint32(v___x_1326_, sizeof(void*)*4 + 8, v___x_1324_);
v___x_1327_ = lean_uint32_of_nat(v_n_1323_);
v___x_1328_ = lean_uint32_shift_left(v___x_1317_, v___x_1327_);
v___x_1329_ = lean_uint32_to_nat(v___x_1328_);
v___x_1330_ = lean_nat_add(v_start_1294_, v___x_1329_);
lean_dec(v___x_1329_);
v___x_1331_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v_i_1291_, v_a_1292_, v_bits_1293_, v___x_1330_, v_n_1323_, v___x_1326_);
lean_dec(v___x_1330_);
if (lean_obj_tag(v___x_1331_) == 0)
{
lean_object* v_a_1332_; lean_object* v_a_1333_; lean_object* v___x_1334_;
v_a_1332_ = lean_ctor_get(v___x_1331_, 0);
lean_inc(v_a_1332_);
v_a_1333_ = lean_ctor_get(v___x_1331_, 1);
lean_inc(v_a_1333_);
lean_dec_ref_known(v___x_1331_, 2);
v___x_1334_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v_i_1291_, v_a_1292_, v_bits_1293_, v_start_1294_, v_n_1323_, v_a_1333_);
if (lean_obj_tag(v___x_1334_) == 0)
{
lean_object* v_a_1335_; lean_object* v_a_1336_; lean_object* v___y_1338_; lean_object* v___x_1349_; uint8_t v___x_1350_;
v_a_1335_ = lean_ctor_get(v___x_1334_, 0);
lean_inc(v_a_1335_);
v_a_1336_ = lean_ctor_get(v___x_1334_, 1);
lean_inc(v_a_1336_);
lean_dec_ref_known(v___x_1334_, 2);
v___x_1349_ = lean_array_get_size(v_bits_1293_);
v___x_1350_ = lean_nat_dec_lt(v_n_1323_, v___x_1349_);
if (v___x_1350_ == 0)
{
lean_object* v___x_1351_;
lean_dec(v_n_1323_);
v___x_1351_ = lean_box(0);
v___y_1338_ = v___x_1351_;
goto v___jp_1337_;
}
else
{
lean_object* v___x_1352_;
v___x_1352_ = lean_array_fget_borrowed(v_bits_1293_, v_n_1323_);
lean_dec(v_n_1323_);
lean_inc(v___x_1352_);
v___y_1338_ = v___x_1352_;
goto v___jp_1337_;
}
v___jp_1337_:
{
lean_object* v___x_1339_;
v___x_1339_ = lp_limen_Limen_choose(v___y_1338_, v_a_1332_, v_a_1335_, v_a_1336_);
if (lean_obj_tag(v___x_1339_) == 0)
{
lean_object* v_a_1340_; lean_object* v_a_1341_; lean_object* v___x_1343_; uint8_t v_isShared_1344_; uint8_t v_isSharedCheck_1348_;
v_a_1340_ = lean_ctor_get(v___x_1339_, 0);
v_a_1341_ = lean_ctor_get(v___x_1339_, 1);
v_isSharedCheck_1348_ = !lean_is_exclusive(v___x_1339_);
if (v_isSharedCheck_1348_ == 0)
{
v___x_1343_ = v___x_1339_;
v_isShared_1344_ = v_isSharedCheck_1348_;
goto v_resetjp_1342_;
}
else
{
lean_inc(v_a_1341_);
lean_inc(v_a_1340_);
lean_dec(v___x_1339_);
v___x_1343_ = lean_box(0);
v_isShared_1344_ = v_isSharedCheck_1348_;
goto v_resetjp_1342_;
}
v_resetjp_1342_:
{
lean_object* v___x_1346_;
if (v_isShared_1344_ == 0)
{
v___x_1346_ = v___x_1343_;
goto v_reusejp_1345_;
}
else
{
lean_object* v_reuseFailAlloc_1347_;
v_reuseFailAlloc_1347_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1347_, 0, v_a_1340_);
lean_ctor_set(v_reuseFailAlloc_1347_, 1, v_a_1341_);
v___x_1346_ = v_reuseFailAlloc_1347_;
goto v_reusejp_1345_;
}
v_reusejp_1345_:
{
return v___x_1346_;
}
}
}
else
{
return v___x_1339_;
}
}
}
else
{
lean_dec(v_a_1332_);
lean_dec(v_n_1323_);
return v___x_1334_;
}
}
else
{
lean_dec(v_n_1323_);
return v___x_1331_;
}
}
}
}
else
{
lean_object* v___x_1359_; lean_object* v___x_1360_;
v___x_1359_ = lean_box(0);
v___x_1360_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1360_, 0, v___x_1359_);
lean_ctor_set(v___x_1360_, 1, v_a_1296_);
return v___x_1360_;
}
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(lean_object* v_a_1368_, lean_object* v_b_1369_, lean_object* v_count_1370_, lean_object* v_lower_1371_, lean_object* v_a_1372_){
_start:
{
lean_object* v_a_1374_; lean_object* v_a_1375_; lean_object* v___x_1378_; uint8_t v___x_1379_;
v___x_1378_ = lean_array_get_size(v_lower_1371_);
v___x_1379_ = lean_nat_dec_lt(v___x_1378_, v_count_1370_);
if (v___x_1379_ == 0)
{
lean_object* v___x_1380_;
v___x_1380_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1380_, 0, v_lower_1371_);
lean_ctor_set(v___x_1380_, 1, v_a_1372_);
return v___x_1380_;
}
else
{
lean_object* v_nodes_1381_; lean_object* v_results_1382_; lean_object* v_order_1383_; lean_object* v_depth_1384_; uint32_t v_count_1385_; uint32_t v_misses_1386_; uint32_t v_fuel_1387_; uint32_t v___x_1388_; uint8_t v___x_1389_;
v_nodes_1381_ = lean_ctor_get(v_a_1372_, 0);
v_results_1382_ = lean_ctor_get(v_a_1372_, 1);
v_order_1383_ = lean_ctor_get(v_a_1372_, 2);
v_depth_1384_ = lean_ctor_get(v_a_1372_, 3);
v_count_1385_ = lean_ctor_get_uint32(v_a_1372_, sizeof(void*)*4);
v_misses_1386_ = lean_ctor_get_uint32(v_a_1372_, sizeof(void*)*4 + 4);
v_fuel_1387_ = lean_ctor_get_uint32(v_a_1372_, sizeof(void*)*4 + 8);
v___x_1388_ = 1;
v___x_1389_ = lean_uint32_dec_lt(v_fuel_1387_, v___x_1388_);
if (v___x_1389_ == 0)
{
lean_object* v___x_1391_; uint8_t v_isShared_1392_; uint8_t v_isSharedCheck_1413_;
lean_inc(v_depth_1384_);
lean_inc_ref(v_order_1383_);
lean_inc_ref(v_results_1382_);
lean_inc_ref(v_nodes_1381_);
v_isSharedCheck_1413_ = !lean_is_exclusive(v_a_1372_);
if (v_isSharedCheck_1413_ == 0)
{
lean_object* v_unused_1414_; lean_object* v_unused_1415_; lean_object* v_unused_1416_; lean_object* v_unused_1417_;
v_unused_1414_ = lean_ctor_get(v_a_1372_, 3);
lean_dec(v_unused_1414_);
v_unused_1415_ = lean_ctor_get(v_a_1372_, 2);
lean_dec(v_unused_1415_);
v_unused_1416_ = lean_ctor_get(v_a_1372_, 1);
lean_dec(v_unused_1416_);
v_unused_1417_ = lean_ctor_get(v_a_1372_, 0);
lean_dec(v_unused_1417_);
v___x_1391_ = v_a_1372_;
v_isShared_1392_ = v_isSharedCheck_1413_;
goto v_resetjp_1390_;
}
else
{
lean_dec(v_a_1372_);
v___x_1391_ = lean_box(0);
v_isShared_1392_ = v_isSharedCheck_1413_;
goto v_resetjp_1390_;
}
v_resetjp_1390_:
{
uint32_t v___x_1393_; lean_object* v___x_1395_;
v___x_1393_ = lean_uint32_sub(v_fuel_1387_, v___x_1388_);
if (v_isShared_1392_ == 0)
{
v___x_1395_ = v___x_1391_;
goto v_reusejp_1394_;
}
else
{
lean_object* v_reuseFailAlloc_1412_;
v_reuseFailAlloc_1412_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_1412_, 0, v_nodes_1381_);
lean_ctor_set(v_reuseFailAlloc_1412_, 1, v_results_1382_);
lean_ctor_set(v_reuseFailAlloc_1412_, 2, v_order_1383_);
lean_ctor_set(v_reuseFailAlloc_1412_, 3, v_depth_1384_);
lean_ctor_set_uint32(v_reuseFailAlloc_1412_, sizeof(void*)*4, v_count_1385_);
lean_ctor_set_uint32(v_reuseFailAlloc_1412_, sizeof(void*)*4 + 4, v_misses_1386_);
v___x_1395_ = v_reuseFailAlloc_1412_;
goto v_reusejp_1394_;
}
v_reusejp_1394_:
{
lean_object* v___x_1396_; lean_object* v___x_1397_; lean_object* v___x_1398_;
lean_ctor_set_uint32(v___x_1395_, sizeof(void*)*4 + 8, v___x_1393_);
v___x_1396_ = lean_unsigned_to_nat(0u);
v___x_1397_ = lean_unsigned_to_nat(5u);
v___x_1398_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v___x_1378_, v_a_1368_, v_b_1369_, v___x_1396_, v___x_1397_, v___x_1395_);
if (lean_obj_tag(v___x_1398_) == 0)
{
lean_object* v_a_1399_; lean_object* v_a_1400_;
v_a_1399_ = lean_ctor_get(v___x_1398_, 0);
lean_inc(v_a_1399_);
v_a_1400_ = lean_ctor_get(v___x_1398_, 1);
lean_inc(v_a_1400_);
lean_dec_ref_known(v___x_1398_, 2);
v_a_1374_ = v_a_1399_;
v_a_1375_ = v_a_1400_;
goto v___jp_1373_;
}
else
{
if (lean_obj_tag(v___x_1398_) == 0)
{
lean_object* v_a_1401_; lean_object* v_a_1402_;
v_a_1401_ = lean_ctor_get(v___x_1398_, 0);
lean_inc(v_a_1401_);
v_a_1402_ = lean_ctor_get(v___x_1398_, 1);
lean_inc(v_a_1402_);
lean_dec_ref_known(v___x_1398_, 2);
v_a_1374_ = v_a_1401_;
v_a_1375_ = v_a_1402_;
goto v___jp_1373_;
}
else
{
lean_object* v_a_1403_; lean_object* v_a_1404_; lean_object* v___x_1406_; uint8_t v_isShared_1407_; uint8_t v_isSharedCheck_1411_;
lean_dec_ref(v_lower_1371_);
v_a_1403_ = lean_ctor_get(v___x_1398_, 0);
v_a_1404_ = lean_ctor_get(v___x_1398_, 1);
v_isSharedCheck_1411_ = !lean_is_exclusive(v___x_1398_);
if (v_isSharedCheck_1411_ == 0)
{
v___x_1406_ = v___x_1398_;
v_isShared_1407_ = v_isSharedCheck_1411_;
goto v_resetjp_1405_;
}
else
{
lean_inc(v_a_1404_);
lean_inc(v_a_1403_);
lean_dec(v___x_1398_);
v___x_1406_ = lean_box(0);
v_isShared_1407_ = v_isSharedCheck_1411_;
goto v_resetjp_1405_;
}
v_resetjp_1405_:
{
lean_object* v___x_1409_;
if (v_isShared_1407_ == 0)
{
v___x_1409_ = v___x_1406_;
goto v_reusejp_1408_;
}
else
{
lean_object* v_reuseFailAlloc_1410_;
v_reuseFailAlloc_1410_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1410_, 0, v_a_1403_);
lean_ctor_set(v_reuseFailAlloc_1410_, 1, v_a_1404_);
v___x_1409_ = v_reuseFailAlloc_1410_;
goto v_reusejp_1408_;
}
v_reusejp_1408_:
{
return v___x_1409_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_1418_; lean_object* v___x_1419_;
lean_dec_ref(v_lower_1371_);
v___x_1418_ = lean_box(0);
v___x_1419_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1419_, 0, v___x_1418_);
lean_ctor_set(v___x_1419_, 1, v_a_1372_);
return v___x_1419_;
}
}
v___jp_1373_:
{
lean_object* v___x_1376_;
v___x_1376_ = lean_array_push(v_lower_1371_, v_a_1374_);
v_lower_1371_ = v___x_1376_;
v_a_1372_ = v_a_1375_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_shiftRight(lean_object* v_a_1426_, lean_object* v_b_1427_, lean_object* v_a_1428_){
_start:
{
lean_object* v___x_1429_; lean_object* v___x_1430_; lean_object* v___x_1431_; lean_object* v___x_1432_;
v___x_1429_ = lean_unsigned_to_nat(32u);
v___x_1430_ = lean_unsigned_to_nat(0u);
v___x_1431_ = lean_mk_empty_array_with_capacity(v___x_1430_);
v___x_1432_ = lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(v_a_1426_, v_b_1427_, v___x_1429_, v___x_1431_, v_a_1428_);
if (lean_obj_tag(v___x_1432_) == 0)
{
lean_object* v_a_1433_; lean_object* v_a_1434_; lean_object* v___x_1436_; uint8_t v_isShared_1437_; uint8_t v_isSharedCheck_1441_;
v_a_1433_ = lean_ctor_get(v___x_1432_, 0);
v_a_1434_ = lean_ctor_get(v___x_1432_, 1);
v_isSharedCheck_1441_ = !lean_is_exclusive(v___x_1432_);
if (v_isSharedCheck_1441_ == 0)
{
v___x_1436_ = v___x_1432_;
v_isShared_1437_ = v_isSharedCheck_1441_;
goto v_resetjp_1435_;
}
else
{
lean_inc(v_a_1434_);
lean_inc(v_a_1433_);
lean_dec(v___x_1432_);
v___x_1436_ = lean_box(0);
v_isShared_1437_ = v_isSharedCheck_1441_;
goto v_resetjp_1435_;
}
v_resetjp_1435_:
{
lean_object* v___x_1439_;
if (v_isShared_1437_ == 0)
{
v___x_1439_ = v___x_1436_;
goto v_reusejp_1438_;
}
else
{
lean_object* v_reuseFailAlloc_1440_;
v_reuseFailAlloc_1440_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1440_, 0, v_a_1433_);
lean_ctor_set(v_reuseFailAlloc_1440_, 1, v_a_1434_);
v___x_1439_ = v_reuseFailAlloc_1440_;
goto v_reusejp_1438_;
}
v_reusejp_1438_:
{
return v___x_1439_;
}
}
}
else
{
return v___x_1432_;
}
}
}
static lean_object* lp_limen_Limen_ifBit___redArg(uint32_t v_word_1_, uint32_t v_mask_2_, lean_object* v_index_3_, lean_object* v_set_4_, lean_object* v_clear_5_, lean_object* v_a_6_){
_start:
{
uint32_t v___x_7_; uint32_t v___x_8_; uint32_t v___x_9_; uint32_t v___x_10_; uint32_t v___x_11_; uint8_t v___x_12_;
v___x_7_ = lean_uint32_of_nat(v_index_3_);
v___x_8_ = lean_uint32_shift_right(v_mask_2_, v___x_7_);
v___x_9_ = 1;
v___x_10_ = lean_uint32_land(v___x_8_, v___x_9_);
v___x_11_ = 0;
v___x_12_ = lean_uint32_dec_eq(v___x_10_, v___x_11_);
if (v___x_12_ == 0)
{
uint32_t v___x_13_; lean_object* v___x_14_;
v___x_13_ = lean_uint32_shift_left(v___x_9_, v___x_7_);
v___x_14_ = lp_limen_Limen_ifBelow(v_word_1_, v___x_13_, v___x_9_, v_clear_5_, v_set_4_, v_a_6_);
if (lean_obj_tag(v___x_14_) == 0)
{
lean_object* v_a_15_; lean_object* v_a_16_; lean_object* v___x_18_; uint8_t v_isShared_19_; uint8_t v_isSharedCheck_23_;
v_a_15_ = lean_ctor_get(v___x_14_, 0);
v_a_16_ = lean_ctor_get(v___x_14_, 1);
v_isSharedCheck_23_ = !lean_is_exclusive(v___x_14_);
if (v_isSharedCheck_23_ == 0)
{
v___x_18_ = v___x_14_;
v_isShared_19_ = v_isSharedCheck_23_;
goto v_resetjp_17_;
}
else
{
lean_inc(v_a_16_);
lean_inc(v_a_15_);
lean_dec(v___x_14_);
v___x_18_ = lean_box(0);
v_isShared_19_ = v_isSharedCheck_23_;
goto v_resetjp_17_;
}
v_resetjp_17_:
{
lean_object* v___x_21_;
if (v_isShared_19_ == 0)
{
v___x_21_ = v___x_18_;
goto v_reusejp_20_;
}
else
{
lean_object* v_reuseFailAlloc_22_;
v_reuseFailAlloc_22_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_22_, 0, v_a_15_);
lean_ctor_set(v_reuseFailAlloc_22_, 1, v_a_16_);
v___x_21_ = v_reuseFailAlloc_22_;
goto v_reusejp_20_;
}
v_reusejp_20_:
{
return v___x_21_;
}
}
}
else
{
return v___x_14_;
}
}
else
{
lean_object* v___x_24_;
lean_dec(v_set_4_);
v___x_24_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_24_, 0, v_clear_5_);
lean_ctor_set(v___x_24_, 1, v_a_6_);
return v___x_24_;
}
}
}
static lean_object* lp_limen_Limen_belowByBits___redArg(uint32_t v_word_52_, uint32_t v_mask_53_, uint32_t v_bound_54_, lean_object* v_x_55_, lean_object* v_a_56_){
_start:
{
lean_object* v_zero_57_; uint8_t v_isZero_58_;
v_zero_57_ = lean_unsigned_to_nat(0u);
v_isZero_58_ = lean_nat_dec_eq(v_x_55_, v_zero_57_);
if (v_isZero_58_ == 1)
{
lean_object* v___x_59_; lean_object* v___x_60_;
v___x_59_ = lean_box(0);
v___x_60_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_60_, 0, v___x_59_);
lean_ctor_set(v___x_60_, 1, v_a_56_);
return v___x_60_;
}
else
{
lean_object* v_one_61_; lean_object* v_n_62_; lean_object* v___x_63_;
v_one_61_ = lean_unsigned_to_nat(1u);
v_n_62_ = lean_nat_sub(v_x_55_, v_one_61_);
v___x_63_ = lp_limen_Limen_belowByBits___redArg(v_word_52_, v_mask_53_, v_bound_54_, v_n_62_, v_a_56_);
if (lean_obj_tag(v___x_63_) == 0)
{
lean_object* v_a_64_; lean_object* v_a_65_; lean_object* v___y_67_; lean_object* v___y_68_; lean_object* v___y_80_; uint32_t v___x_83_; uint32_t v___x_84_; uint32_t v___x_85_; uint32_t v___x_86_; uint32_t v___x_87_; uint8_t v___x_88_;
v_a_64_ = lean_ctor_get(v___x_63_, 0);
lean_inc(v_a_64_);
v_a_65_ = lean_ctor_get(v___x_63_, 1);
lean_inc(v_a_65_);
lean_dec_ref_known(v___x_63_, 2);
v___x_83_ = lean_uint32_of_nat(v_n_62_);
v___x_84_ = lean_uint32_shift_right(v_bound_54_, v___x_83_);
v___x_85_ = 1;
v___x_86_ = lean_uint32_land(v___x_84_, v___x_85_);
v___x_87_ = 0;
v___x_88_ = lean_uint32_dec_eq(v___x_86_, v___x_87_);
if (v___x_88_ == 0)
{
v___y_80_ = v_a_64_;
goto v___jp_79_;
}
else
{
if (v_isZero_58_ == 0)
{
lean_object* v___x_89_;
v___x_89_ = lean_box(0);
v___y_67_ = v___x_89_;
v___y_68_ = v_a_64_;
goto v___jp_66_;
}
else
{
v___y_80_ = v_a_64_;
goto v___jp_79_;
}
}
v___jp_66_:
{
lean_object* v___x_69_;
v___x_69_ = lp_limen_Limen_ifBit___redArg(v_word_52_, v_mask_53_, v_n_62_, v___y_67_, v___y_68_, v_a_65_);
lean_dec(v_n_62_);
if (lean_obj_tag(v___x_69_) == 0)
{
lean_object* v_a_70_; lean_object* v_a_71_; lean_object* v___x_73_; uint8_t v_isShared_74_; uint8_t v_isSharedCheck_78_;
v_a_70_ = lean_ctor_get(v___x_69_, 0);
v_a_71_ = lean_ctor_get(v___x_69_, 1);
v_isSharedCheck_78_ = !lean_is_exclusive(v___x_69_);
if (v_isSharedCheck_78_ == 0)
{
v___x_73_ = v___x_69_;
v_isShared_74_ = v_isSharedCheck_78_;
goto v_resetjp_72_;
}
else
{
lean_inc(v_a_71_);
lean_inc(v_a_70_);
lean_dec(v___x_69_);
v___x_73_ = lean_box(0);
v_isShared_74_ = v_isSharedCheck_78_;
goto v_resetjp_72_;
}
v_resetjp_72_:
{
lean_object* v___x_76_;
if (v_isShared_74_ == 0)
{
v___x_76_ = v___x_73_;
goto v_reusejp_75_;
}
else
{
lean_object* v_reuseFailAlloc_77_;
v_reuseFailAlloc_77_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_77_, 0, v_a_70_);
lean_ctor_set(v_reuseFailAlloc_77_, 1, v_a_71_);
v___x_76_ = v_reuseFailAlloc_77_;
goto v_reusejp_75_;
}
v_reusejp_75_:
{
return v___x_76_;
}
}
}
else
{
return v___x_69_;
}
}
v___jp_79_:
{
uint64_t v___x_81_; lean_object* v___x_82_;
v___x_81_ = 0ULL;
v___x_82_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_82_, 0, v___x_81_);
v___y_67_ = v___y_80_;
v___y_68_ = v___x_82_;
goto v___jp_66_;
}
}
else
{
lean_dec(v_n_62_);
return v___x_63_;
}
}
}
}
static lean_object* lp_limen_Limen_byBits(lean_object* v_depth_116_, lean_object* v_diagram_117_, lean_object* v_a_118_){
_start:
{
if (lean_obj_tag(v_diagram_117_) == 2)
{
uint32_t v_serial_119_; uint32_t v_word_120_; uint32_t v_mask_121_; uint32_t v_bound_122_; lean_object* v_below_123_; lean_object* v_above_124_; lean_object* v_zero_125_; uint8_t v_isZero_126_;
v_serial_119_ = lean_ctor_get_uint32(v_diagram_117_, sizeof(void*)*2 + 8);
v_word_120_ = lean_ctor_get_uint32(v_diagram_117_, sizeof(void*)*2 + 12);
v_mask_121_ = lean_ctor_get_uint32(v_diagram_117_, sizeof(void*)*2 + 16);
v_bound_122_ = lean_ctor_get_uint32(v_diagram_117_, sizeof(void*)*2 + 20);
v_below_123_ = lean_ctor_get(v_diagram_117_, 0);
v_above_124_ = lean_ctor_get(v_diagram_117_, 1);
v_zero_125_ = lean_unsigned_to_nat(0u);
v_isZero_126_ = lean_nat_dec_eq(v_depth_116_, v_zero_125_);
if (v_isZero_126_ == 1)
{
lean_object* v___x_127_; lean_object* v___x_128_;
lean_dec_ref_known(v_diagram_117_, 2);
v___x_127_ = lean_box(0);
v___x_128_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_128_, 0, v___x_127_);
lean_ctor_set(v___x_128_, 1, v_a_118_);
return v___x_128_;
}
else
{
lean_object* v_nodes_129_; lean_object* v_results_130_; lean_object* v_order_131_; lean_object* v_depth_132_; uint32_t v_count_133_; uint32_t v_misses_134_; uint32_t v_fuel_135_; lean_object* v_one_136_; lean_object* v_n_137_; uint8_t v___x_178_; lean_object* v___x_179_; uint64_t v___x_180_; lean_object* v___x_181_; uint64_t v___x_182_; uint64_t v___x_183_; uint64_t v___x_184_; uint64_t v___x_185_; uint64_t v___x_186_; uint64_t v_hash_187_; uint64_t v___x_188_; uint64_t v___x_189_; uint32_t v___x_190_; uint32_t v___x_191_; uint32_t v___x_192_; uint32_t v___x_193_; uint32_t v___x_194_; lean_object* v___x_195_; uint8_t v___x_196_;
v_nodes_129_ = lean_ctor_get(v_a_118_, 0);
v_results_130_ = lean_ctor_get(v_a_118_, 1);
v_order_131_ = lean_ctor_get(v_a_118_, 2);
v_depth_132_ = lean_ctor_get(v_a_118_, 3);
v_count_133_ = lean_ctor_get_uint32(v_a_118_, sizeof(void*)*4);
v_misses_134_ = lean_ctor_get_uint32(v_a_118_, sizeof(void*)*4 + 4);
v_fuel_135_ = lean_ctor_get_uint32(v_a_118_, sizeof(void*)*4 + 8);
v_one_136_ = lean_unsigned_to_nat(1u);
v_n_137_ = lean_nat_sub(v_depth_116_, v_one_136_);
v___x_178_ = 0;
v___x_179_ = lean_array_get_size(v_results_130_);
v___x_180_ = lean_uint32_to_uint64(v_serial_119_);
v___x_181_ = lp_limen_Limen_Join_ctorIdx(v___x_178_);
v___x_182_ = lean_uint64_of_nat(v___x_181_);
lean_dec(v___x_181_);
v___x_183_ = 13787848793156543929ULL;
v___x_184_ = lean_uint64_mul(v___x_180_, v___x_183_);
v___x_185_ = lean_uint64_add(v___x_184_, v___x_182_);
v___x_186_ = 10723151780598845931ULL;
v_hash_187_ = lean_uint64_mul(v___x_185_, v___x_186_);
v___x_188_ = 36ULL;
v___x_189_ = lean_uint64_shift_right(v_hash_187_, v___x_188_);
v___x_190_ = lean_uint64_to_uint32(v___x_189_);
v___x_191_ = lean_uint32_of_nat(v___x_179_);
v___x_192_ = 1;
v___x_193_ = lean_uint32_sub(v___x_191_, v___x_192_);
v___x_194_ = lean_uint32_land(v___x_190_, v___x_193_);
v___x_195_ = lean_uint32_to_nat(v___x_194_);
v___x_196_ = lean_nat_dec_lt(v___x_195_, v___x_179_);
if (v___x_196_ == 0)
{
lean_dec(v___x_195_);
goto v___jp_138_;
}
else
{
lean_object* v___x_197_;
v___x_197_ = lean_array_fget_borrowed(v_results_130_, v___x_195_);
lean_dec(v___x_195_);
if (lean_obj_tag(v___x_197_) == 0)
{
goto v___jp_138_;
}
else
{
lean_object* v_a_198_;
v_a_198_ = lean_ctor_get(v___x_197_, 0);
if (lean_obj_tag(v_a_198_) == 0)
{
lean_object* v_b_199_;
v_b_199_ = lean_ctor_get(v___x_197_, 1);
if (lean_obj_tag(v_b_199_) == 2)
{
uint8_t v_join_200_; lean_object* v_result_201_; uint32_t v_serial_202_; uint8_t v___x_203_; uint8_t v___y_205_; uint8_t v___x_207_;
v_join_200_ = lean_ctor_get_uint8(v___x_197_, sizeof(void*)*3);
v_result_201_ = lean_ctor_get(v___x_197_, 2);
v_serial_202_ = lean_ctor_get_uint32(v_b_199_, sizeof(void*)*2 + 8);
v___x_203_ = lp_limen_Limen_instDecidableEqJoin(v_join_200_, v___x_178_);
v___x_207_ = lean_uint32_dec_eq(v_serial_202_, v_serial_119_);
if (v___x_207_ == 0)
{
v___y_205_ = v___x_207_;
goto v___jp_204_;
}
else
{
size_t v___x_208_; size_t v___x_209_; uint8_t v___x_210_;
v___x_208_ = lean_ptr_addr(v_b_199_);
v___x_209_ = lean_ptr_addr(v_diagram_117_);
v___x_210_ = lean_usize_dec_eq(v___x_208_, v___x_209_);
if (v___x_210_ == 0)
{
uint8_t v___x_211_;
v___x_211_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_b_199_, v_diagram_117_);
v___y_205_ = v___x_211_;
goto v___jp_204_;
}
else
{
v___y_205_ = v___x_210_;
goto v___jp_204_;
}
}
v___jp_204_:
{
if (v___y_205_ == 0)
{
goto v___jp_138_;
}
else
{
if (v___x_203_ == 0)
{
goto v___jp_138_;
}
else
{
lean_object* v___x_206_;
lean_inc(v_result_201_);
lean_dec(v_n_137_);
lean_dec_ref_known(v_diagram_117_, 2);
v___x_206_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_206_, 0, v_result_201_);
lean_ctor_set(v___x_206_, 1, v_a_118_);
return v___x_206_;
}
}
}
}
else
{
goto v___jp_138_;
}
}
else
{
goto v___jp_138_;
}
}
}
v___jp_138_:
{
uint32_t v___x_139_; uint8_t v___x_140_;
v___x_139_ = 32;
v___x_140_ = lean_uint32_dec_lt(v_fuel_135_, v___x_139_);
if (v___x_140_ == 0)
{
lean_object* v___x_142_; uint8_t v_isShared_143_; uint8_t v_isSharedCheck_171_;
lean_inc(v_depth_132_);
lean_inc_ref(v_order_131_);
lean_inc_ref(v_results_130_);
lean_inc_ref(v_nodes_129_);
v_isSharedCheck_171_ = !lean_is_exclusive(v_a_118_);
if (v_isSharedCheck_171_ == 0)
{
lean_object* v_unused_172_; lean_object* v_unused_173_; lean_object* v_unused_174_; lean_object* v_unused_175_;
v_unused_172_ = lean_ctor_get(v_a_118_, 3);
lean_dec(v_unused_172_);
v_unused_173_ = lean_ctor_get(v_a_118_, 2);
lean_dec(v_unused_173_);
v_unused_174_ = lean_ctor_get(v_a_118_, 1);
lean_dec(v_unused_174_);
v_unused_175_ = lean_ctor_get(v_a_118_, 0);
lean_dec(v_unused_175_);
v___x_142_ = v_a_118_;
v_isShared_143_ = v_isSharedCheck_171_;
goto v_resetjp_141_;
}
else
{
lean_dec(v_a_118_);
v___x_142_ = lean_box(0);
v_isShared_143_ = v_isSharedCheck_171_;
goto v_resetjp_141_;
}
v_resetjp_141_:
{
uint32_t v___x_144_; lean_object* v___x_146_;
v___x_144_ = lean_uint32_sub(v_fuel_135_, v___x_139_);
if (v_isShared_143_ == 0)
{
v___x_146_ = v___x_142_;
goto v_reusejp_145_;
}
else
{
lean_object* v_reuseFailAlloc_170_;
v_reuseFailAlloc_170_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_170_, 0, v_nodes_129_);
lean_ctor_set(v_reuseFailAlloc_170_, 1, v_results_130_);
lean_ctor_set(v_reuseFailAlloc_170_, 2, v_order_131_);
lean_ctor_set(v_reuseFailAlloc_170_, 3, v_depth_132_);
lean_ctor_set_uint32(v_reuseFailAlloc_170_, sizeof(void*)*4, v_count_133_);
lean_ctor_set_uint32(v_reuseFailAlloc_170_, sizeof(void*)*4 + 4, v_misses_134_);
v___x_146_ = v_reuseFailAlloc_170_;
goto v_reusejp_145_;
}
v_reusejp_145_:
{
lean_object* v___x_147_;
lean_ctor_set_uint32(v___x_146_, sizeof(void*)*4 + 8, v___x_144_);
lean_inc(v_below_123_);
v___x_147_ = lp_limen_Limen_byBits(v_n_137_, v_below_123_, v___x_146_);
if (lean_obj_tag(v___x_147_) == 0)
{
lean_object* v_a_148_; lean_object* v_a_149_; lean_object* v___x_150_;
v_a_148_ = lean_ctor_get(v___x_147_, 0);
lean_inc(v_a_148_);
v_a_149_ = lean_ctor_get(v___x_147_, 1);
lean_inc(v_a_149_);
lean_dec_ref_known(v___x_147_, 2);
lean_inc(v_above_124_);
v___x_150_ = lp_limen_Limen_byBits(v_n_137_, v_above_124_, v_a_149_);
lean_dec(v_n_137_);
if (lean_obj_tag(v___x_150_) == 0)
{
lean_object* v_a_151_; lean_object* v_a_152_; lean_object* v___x_153_; lean_object* v___x_154_;
v_a_151_ = lean_ctor_get(v___x_150_, 0);
lean_inc(v_a_151_);
v_a_152_ = lean_ctor_get(v___x_150_, 1);
lean_inc(v_a_152_);
lean_dec_ref_known(v___x_150_, 2);
v___x_153_ = lean_unsigned_to_nat(32u);
v___x_154_ = lp_limen_Limen_belowByBits___redArg(v_word_120_, v_mask_121_, v_bound_122_, v___x_153_, v_a_152_);
if (lean_obj_tag(v___x_154_) == 0)
{
lean_object* v_a_155_; lean_object* v_a_156_; lean_object* v___x_157_;
v_a_155_ = lean_ctor_get(v___x_154_, 0);
lean_inc(v_a_155_);
v_a_156_ = lean_ctor_get(v___x_154_, 1);
lean_inc(v_a_156_);
lean_dec_ref_known(v___x_154_, 2);
v___x_157_ = lp_limen_Limen_choose(v_a_155_, v_a_148_, v_a_151_, v_a_156_);
if (lean_obj_tag(v___x_157_) == 0)
{
lean_object* v_a_158_; lean_object* v_a_159_; lean_object* v___x_161_; uint8_t v_isShared_162_; uint8_t v_isSharedCheck_169_;
v_a_158_ = lean_ctor_get(v___x_157_, 0);
v_a_159_ = lean_ctor_get(v___x_157_, 1);
v_isSharedCheck_169_ = !lean_is_exclusive(v___x_157_);
if (v_isSharedCheck_169_ == 0)
{
v___x_161_ = v___x_157_;
v_isShared_162_ = v_isSharedCheck_169_;
goto v_resetjp_160_;
}
else
{
lean_inc(v_a_159_);
lean_inc(v_a_158_);
lean_dec(v___x_157_);
v___x_161_ = lean_box(0);
v_isShared_162_ = v_isSharedCheck_169_;
goto v_resetjp_160_;
}
v_resetjp_160_:
{
uint8_t v___x_163_; lean_object* v___x_164_; lean_object* v___x_165_; lean_object* v___x_167_;
v___x_163_ = 0;
v___x_164_ = lean_box(0);
lean_inc(v_a_158_);
v___x_165_ = lp_limen_Limen_Store_remember(v_a_159_, v___x_163_, v___x_164_, v_diagram_117_, v_a_158_);
if (v_isShared_162_ == 0)
{
lean_ctor_set(v___x_161_, 1, v___x_165_);
v___x_167_ = v___x_161_;
goto v_reusejp_166_;
}
else
{
lean_object* v_reuseFailAlloc_168_;
v_reuseFailAlloc_168_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_168_, 0, v_a_158_);
lean_ctor_set(v_reuseFailAlloc_168_, 1, v___x_165_);
v___x_167_ = v_reuseFailAlloc_168_;
goto v_reusejp_166_;
}
v_reusejp_166_:
{
return v___x_167_;
}
}
}
else
{
lean_dec_ref_known(v_diagram_117_, 2);
return v___x_157_;
}
}
else
{
lean_dec(v_a_151_);
lean_dec(v_a_148_);
lean_dec_ref_known(v_diagram_117_, 2);
return v___x_154_;
}
}
else
{
lean_dec(v_a_148_);
lean_dec_ref_known(v_diagram_117_, 2);
return v___x_150_;
}
}
else
{
lean_dec(v_n_137_);
lean_dec_ref_known(v_diagram_117_, 2);
return v___x_147_;
}
}
}
}
else
{
lean_object* v___x_176_; lean_object* v___x_177_;
lean_dec(v_n_137_);
lean_dec_ref_known(v_diagram_117_, 2);
v___x_176_ = lean_box(0);
v___x_177_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_177_, 0, v___x_176_);
lean_ctor_set(v___x_177_, 1, v_a_118_);
return v___x_177_;
}
}
}
}
else
{
lean_object* v___x_212_;
v___x_212_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_212_, 0, v_diagram_117_);
lean_ctor_set(v___x_212_, 1, v_a_118_);
return v___x_212_;
}
}
}
static lean_object* lp_limen_Limen_Diagram_example(lean_object* v_words_217_, lean_object* v_x_218_){
_start:
{
if (lean_obj_tag(v_x_218_) == 2)
{
uint32_t v_word_219_; uint32_t v_mask_220_; uint32_t v_bound_221_; lean_object* v_below_222_; lean_object* v_above_223_; uint32_t v___y_225_; lean_object* v___y_226_; uint32_t v___y_227_; uint32_t v___y_238_;
v_word_219_ = lean_ctor_get_uint32(v_x_218_, sizeof(void*)*2 + 12);
v_mask_220_ = lean_ctor_get_uint32(v_x_218_, sizeof(void*)*2 + 16);
v_bound_221_ = lean_ctor_get_uint32(v_x_218_, sizeof(void*)*2 + 20);
v_below_222_ = lean_ctor_get(v_x_218_, 0);
v_above_223_ = lean_ctor_get(v_x_218_, 1);
if (lean_obj_tag(v_below_222_) == 0)
{
uint32_t v___x_248_; uint32_t v___x_249_; uint8_t v___x_250_;
v___x_248_ = lean_uint32_land(v_bound_221_, v_mask_220_);
v___x_249_ = 0;
v___x_250_ = lean_uint32_dec_eq(v___x_248_, v___x_249_);
if (v___x_250_ == 0)
{
v___y_238_ = v___x_248_;
goto v___jp_237_;
}
else
{
uint32_t v___x_251_; uint32_t v___x_252_;
v___x_251_ = lean_uint32_sub(v___x_249_, v_mask_220_);
v___x_252_ = lean_uint32_land(v_mask_220_, v___x_251_);
v___y_238_ = v___x_252_;
goto v___jp_237_;
}
}
else
{
v_x_218_ = v_below_222_;
goto _start;
}
v___jp_224_:
{
lean_object* v___x_228_; uint8_t v___x_229_;
v___x_228_ = lean_array_get_size(v_words_217_);
v___x_229_ = lean_nat_dec_lt(v___y_226_, v___x_228_);
if (v___x_229_ == 0)
{
lean_dec(v___y_226_);
v_x_218_ = v_above_223_;
goto _start;
}
else
{
uint32_t v___x_231_; uint32_t v___x_232_; uint32_t v___x_233_; lean_object* v___x_234_; lean_object* v___x_235_;
v___x_231_ = lean_uint32_complement(v_mask_220_);
v___x_232_ = lean_uint32_land(v___y_227_, v___x_231_);
v___x_233_ = lean_uint32_lor(v___x_232_, v___y_225_);
v___x_234_ = lean_box_uint32(v___x_233_);
v___x_235_ = lean_array_fset(v_words_217_, v___y_226_, v___x_234_);
lean_dec(v___y_226_);
v_words_217_ = v___x_235_;
v_x_218_ = v_above_223_;
goto _start;
}
}
v___jp_237_:
{
uint32_t v___x_239_; uint8_t v___x_240_;
v___x_239_ = 65536;
v___x_240_ = lean_uint32_dec_lt(v_word_219_, v___x_239_);
if (v___x_240_ == 0)
{
return v_words_217_;
}
else
{
lean_object* v___x_241_;
v___x_241_ = lean_uint32_to_nat(v_word_219_);
if (v___x_240_ == 0)
{
uint32_t v___x_242_;
v___x_242_ = 0;
v___y_225_ = v___y_238_;
v___y_226_ = v___x_241_;
v___y_227_ = v___x_242_;
goto v___jp_224_;
}
else
{
lean_object* v___x_243_; uint8_t v___x_244_;
v___x_243_ = lean_array_get_size(v_words_217_);
v___x_244_ = lean_nat_dec_lt(v___x_241_, v___x_243_);
if (v___x_244_ == 0)
{
uint32_t v___x_245_;
v___x_245_ = 0;
v___y_225_ = v___y_238_;
v___y_226_ = v___x_241_;
v___y_227_ = v___x_245_;
goto v___jp_224_;
}
else
{
lean_object* v___x_246_; uint32_t v___x_247_;
v___x_246_ = lean_array_fget_borrowed(v_words_217_, v___x_241_);
v___x_247_ = lean_unbox_uint32(v___x_246_);
v___y_225_ = v___y_238_;
v___y_226_ = v___x_241_;
v___y_227_ = v___x_247_;
goto v___jp_224_;
}
}
}
}
}
else
{
return v_words_217_;
}
}
}
static lean_object* lp_limen_Limen_joinWithin(uint8_t v_join_360_, lean_object* v_depth_361_, lean_object* v_a_362_, lean_object* v_b_363_, lean_object* v_a_364_){
_start:
{
uint32_t v___y_366_; uint64_t v___y_367_; lean_object* v___y_368_; uint32_t v___y_369_; lean_object* v___y_370_; lean_object* v___y_371_; uint32_t v___y_372_; lean_object* v___y_373_; lean_object* v___y_374_; uint64_t v___y_390_; uint32_t v___y_391_; lean_object* v___y_392_; lean_object* v___y_393_; lean_object* v___y_394_; uint32_t v___y_395_; lean_object* v___y_396_; uint8_t v___y_397_; lean_object* v___y_398_; uint32_t v___y_399_; uint8_t v___y_400_; uint64_t v___y_402_; uint32_t v___y_403_; lean_object* v___y_404_; lean_object* v___y_405_; uint32_t v___y_406_; lean_object* v___y_407_; uint32_t v___y_408_; lean_object* v___y_409_; uint32_t v___y_418_; uint64_t v___y_419_; lean_object* v___y_420_; uint32_t v___y_421_; lean_object* v___y_422_; lean_object* v___y_423_; uint8_t v___y_424_; uint32_t v___y_425_; lean_object* v___y_426_; uint8_t v___y_427_; uint32_t v___y_429_; uint64_t v___y_430_; lean_object* v___y_431_; uint32_t v___y_432_; uint32_t v___y_433_; lean_object* v___y_434_; lean_object* v___y_435_; lean_object* v___y_436_; uint64_t v___y_450_; uint32_t v___y_451_; lean_object* v___y_452_; lean_object* v___y_453_; uint32_t v___y_454_; lean_object* v___y_455_; uint32_t v___y_456_; uint8_t v___y_457_; lean_object* v___y_458_; uint8_t v___y_459_; uint64_t v___y_461_; uint32_t v___y_462_; lean_object* v___y_463_; uint32_t v___y_464_; lean_object* v___y_465_; uint32_t v___y_466_; lean_object* v___y_467_; uint32_t v___y_476_; uint64_t v___y_477_; lean_object* v___y_478_; uint32_t v___y_479_; uint8_t v___y_480_; lean_object* v___y_481_; uint32_t v___y_482_; lean_object* v___y_483_; uint8_t v___y_484_; lean_object* v___y_486_; lean_object* v___y_487_; lean_object* v___y_525_; uint8_t v___y_526_; uint32_t v___y_528_; lean_object* v___y_529_; uint32_t v___y_530_; lean_object* v___y_533_; uint32_t v___y_534_; uint64_t v___y_538_; lean_object* v___y_539_; uint64_t v___y_540_; lean_object* v___y_545_; uint64_t v___y_546_; uint64_t v___y_550_; lean_object* v___y_551_; uint64_t v___y_552_; lean_object* v___y_557_; uint64_t v___y_558_; uint8_t v___y_571_; lean_object* v___y_572_; uint8_t v___y_575_; lean_object* v___y_576_; uint8_t v___y_577_; uint8_t v___y_579_; lean_object* v___y_580_; lean_object* v___y_581_; uint8_t v___y_593_; lean_object* v___y_594_; lean_object* v___y_595_; uint8_t v___y_596_; lean_object* v___y_598_; uint64_t v___y_599_; lean_object* v___y_600_; uint64_t v___y_601_; lean_object* v___y_638_; lean_object* v___y_639_; uint64_t v___y_640_; uint8_t v___y_667_; uint8_t v___y_680_;
switch(v_join_360_)
{
case 0:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
lean_object* v___x_698_;
v___x_698_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_698_, 0, v_b_363_);
lean_ctor_set(v___x_698_, 1, v_a_364_);
return v___x_698_;
}
case 1:
{
lean_object* v___x_699_;
lean_dec(v_b_363_);
v___x_699_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_699_, 0, v_a_362_);
lean_ctor_set(v___x_699_, 1, v_a_364_);
return v___x_699_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_700_;
v___x_700_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_700_, 0, v_a_362_);
lean_ctor_set(v___x_700_, 1, v_a_364_);
return v___x_700_;
}
else
{
goto v___jp_682_;
}
}
}
}
case 1:
{
switch(lean_obj_tag(v_a_362_))
{
case 1:
{
lean_object* v___x_701_;
lean_dec_ref_known(v_a_362_, 0);
v___x_701_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_701_, 0, v_b_363_);
lean_ctor_set(v___x_701_, 1, v_a_364_);
return v___x_701_;
}
case 0:
{
lean_dec(v_b_363_);
goto v___jp_660_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_dec(v_a_362_);
goto v___jp_660_;
}
else
{
goto v___jp_682_;
}
}
}
}
case 2:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
lean_object* v___x_702_;
v___x_702_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_702_, 0, v_b_363_);
lean_ctor_set(v___x_702_, 1, v_a_364_);
return v___x_702_;
}
case 1:
{
lean_object* v___x_703_; lean_object* v___x_704_;
lean_dec_ref_known(v_a_362_, 0);
lean_dec(v_b_363_);
v___x_703_ = lean_box(0);
v___x_704_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_704_, 0, v___x_703_);
lean_ctor_set(v___x_704_, 1, v_a_364_);
return v___x_704_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_dec(v_a_362_);
goto v___jp_660_;
}
else
{
goto v___jp_668_;
}
}
}
}
case 3:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
lean_object* v___x_705_;
v___x_705_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_705_, 0, v_b_363_);
lean_ctor_set(v___x_705_, 1, v_a_364_);
return v___x_705_;
}
case 1:
{
switch(lean_obj_tag(v_b_363_))
{
case 0:
{
lean_object* v___x_706_;
v___x_706_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_706_, 0, v_a_362_);
lean_ctor_set(v___x_706_, 1, v_a_364_);
return v___x_706_;
}
case 1:
{
uint64_t v_value_707_; uint64_t v_value_708_; uint8_t v___x_709_;
v_value_707_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_708_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_709_ = lean_uint64_dec_le(v_value_707_, v_value_708_);
if (v___x_709_ == 0)
{
lean_object* v___x_710_;
lean_dec_ref_known(v_a_362_, 0);
v___x_710_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_710_, 0, v_b_363_);
lean_ctor_set(v___x_710_, 1, v_a_364_);
return v___x_710_;
}
else
{
lean_object* v___x_711_;
lean_dec_ref_known(v_b_363_, 0);
v___x_711_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_711_, 0, v_a_362_);
lean_ctor_set(v___x_711_, 1, v_a_364_);
return v___x_711_;
}
}
default:
{
goto v___jp_682_;
}
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_712_;
v___x_712_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_712_, 0, v_a_362_);
lean_ctor_set(v___x_712_, 1, v_a_364_);
return v___x_712_;
}
else
{
goto v___jp_682_;
}
}
}
}
default:
{
switch(lean_obj_tag(v_a_362_))
{
case 1:
{
switch(lean_obj_tag(v_b_363_))
{
case 1:
{
uint64_t v_value_713_; uint64_t v_value_714_; lean_object* v___x_716_; uint8_t v_isShared_717_; uint8_t v_isSharedCheck_726_;
v_value_713_ = lean_ctor_get_uint64(v_a_362_, 0);
lean_dec_ref_known(v_a_362_, 0);
v_value_714_ = lean_ctor_get_uint64(v_b_363_, 0);
v_isSharedCheck_726_ = !lean_is_exclusive(v_b_363_);
if (v_isSharedCheck_726_ == 0)
{
v___x_716_ = v_b_363_;
v_isShared_717_ = v_isSharedCheck_726_;
goto v_resetjp_715_;
}
else
{
lean_dec(v_b_363_);
v___x_716_ = lean_box(0);
v_isShared_717_ = v_isSharedCheck_726_;
goto v_resetjp_715_;
}
v_resetjp_715_:
{
uint8_t v___x_718_;
v___x_718_ = lean_uint64_dec_eq(v_value_713_, v_value_714_);
if (v___x_718_ == 0)
{
uint64_t v___x_719_; lean_object* v___x_721_;
v___x_719_ = 0ULL;
if (v_isShared_717_ == 0)
{
v___x_721_ = v___x_716_;
goto v_reusejp_720_;
}
else
{
lean_object* v_reuseFailAlloc_723_;
v_reuseFailAlloc_723_ = lean_alloc_ctor(1, 0, 8);
v___x_721_ = v_reuseFailAlloc_723_;
goto v_reusejp_720_;
}
v_reusejp_720_:
{
lean_object* v___x_722_;
lean_ctor_set_uint64(v___x_721_, 0, v___x_719_);
v___x_722_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_722_, 0, v___x_721_);
lean_ctor_set(v___x_722_, 1, v_a_364_);
return v___x_722_;
}
}
else
{
lean_object* v___x_724_; lean_object* v___x_725_;
lean_del_object(v___x_716_);
v___x_724_ = lean_box(0);
v___x_725_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_725_, 0, v___x_724_);
lean_ctor_set(v___x_725_, 1, v_a_364_);
return v___x_725_;
}
}
}
case 0:
{
lean_dec_ref_known(v_a_362_, 0);
goto v___jp_694_;
}
default:
{
goto v___jp_668_;
}
}
}
case 0:
{
if (lean_obj_tag(v_b_363_) == 1)
{
lean_dec_ref_known(v_b_363_, 0);
goto v___jp_694_;
}
else
{
goto v___jp_668_;
}
}
default:
{
goto v___jp_668_;
}
}
}
}
v___jp_365_:
{
lean_object* v___x_375_;
v___x_375_ = lp_limen_Limen_joinWithin(v_join_360_, v___y_373_, v___y_371_, v___y_374_, v___y_370_);
lean_dec(v___y_373_);
if (lean_obj_tag(v___x_375_) == 0)
{
lean_object* v_a_376_; lean_object* v_a_377_; lean_object* v___x_378_; lean_object* v_a_379_; lean_object* v_a_380_; lean_object* v___x_382_; uint8_t v_isShared_383_; uint8_t v_isSharedCheck_388_;
v_a_376_ = lean_ctor_get(v___x_375_, 0);
lean_inc(v_a_376_);
v_a_377_ = lean_ctor_get(v___x_375_, 1);
lean_inc(v_a_377_);
lean_dec_ref_known(v___x_375_, 2);
v___x_378_ = lp_limen_Limen_node(v___y_367_, v___y_366_, v___y_372_, v___y_369_, v___y_368_, v_a_376_, v_a_377_);
v_a_379_ = lean_ctor_get(v___x_378_, 0);
v_a_380_ = lean_ctor_get(v___x_378_, 1);
v_isSharedCheck_388_ = !lean_is_exclusive(v___x_378_);
if (v_isSharedCheck_388_ == 0)
{
v___x_382_ = v___x_378_;
v_isShared_383_ = v_isSharedCheck_388_;
goto v_resetjp_381_;
}
else
{
lean_inc(v_a_380_);
lean_inc(v_a_379_);
lean_dec(v___x_378_);
v___x_382_ = lean_box(0);
v_isShared_383_ = v_isSharedCheck_388_;
goto v_resetjp_381_;
}
v_resetjp_381_:
{
lean_object* v___x_384_; lean_object* v___x_386_;
lean_inc(v_a_379_);
v___x_384_ = lp_limen_Limen_Store_remember(v_a_380_, v_join_360_, v_a_362_, v_b_363_, v_a_379_);
if (v_isShared_383_ == 0)
{
lean_ctor_set(v___x_382_, 1, v___x_384_);
v___x_386_ = v___x_382_;
goto v_reusejp_385_;
}
else
{
lean_object* v_reuseFailAlloc_387_;
v_reuseFailAlloc_387_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_387_, 0, v_a_379_);
lean_ctor_set(v_reuseFailAlloc_387_, 1, v___x_384_);
v___x_386_ = v_reuseFailAlloc_387_;
goto v_reusejp_385_;
}
v_reusejp_385_:
{
return v___x_386_;
}
}
}
else
{
lean_dec(v___y_368_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
return v___x_375_;
}
}
v___jp_389_:
{
if (v___y_400_ == 0)
{
lean_dec(v___y_393_);
lean_inc(v_b_363_);
v___y_366_ = v___y_391_;
v___y_367_ = v___y_390_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_395_;
v___y_370_ = v___y_394_;
v___y_371_ = v___y_396_;
v___y_372_ = v___y_399_;
v___y_373_ = v___y_398_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
else
{
if (v___y_397_ == 0)
{
lean_dec(v___y_393_);
lean_inc(v_b_363_);
v___y_366_ = v___y_391_;
v___y_367_ = v___y_390_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_395_;
v___y_370_ = v___y_394_;
v___y_371_ = v___y_396_;
v___y_372_ = v___y_399_;
v___y_373_ = v___y_398_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
else
{
v___y_366_ = v___y_391_;
v___y_367_ = v___y_390_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_395_;
v___y_370_ = v___y_394_;
v___y_371_ = v___y_396_;
v___y_372_ = v___y_399_;
v___y_373_ = v___y_398_;
v___y_374_ = v___y_393_;
goto v___jp_365_;
}
}
}
v___jp_401_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_word_410_; uint32_t v_mask_411_; uint32_t v_bound_412_; lean_object* v_above_413_; uint8_t v___x_414_; uint8_t v___x_415_;
v_word_410_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 12);
v_mask_411_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 16);
v_bound_412_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v_above_413_ = lean_ctor_get(v_b_363_, 1);
v___x_414_ = lean_uint32_dec_le(v_bound_412_, v___y_406_);
v___x_415_ = lean_uint32_dec_eq(v_word_410_, v___y_403_);
if (v___x_415_ == 0)
{
lean_inc(v_above_413_);
v___y_390_ = v___y_402_;
v___y_391_ = v___y_403_;
v___y_392_ = v___y_404_;
v___y_393_ = v_above_413_;
v___y_394_ = v___y_405_;
v___y_395_ = v___y_406_;
v___y_396_ = v___y_409_;
v___y_397_ = v___x_414_;
v___y_398_ = v___y_407_;
v___y_399_ = v___y_408_;
v___y_400_ = v___x_415_;
goto v___jp_389_;
}
else
{
uint8_t v___x_416_;
v___x_416_ = lean_uint32_dec_eq(v_mask_411_, v___y_408_);
lean_inc(v_above_413_);
v___y_390_ = v___y_402_;
v___y_391_ = v___y_403_;
v___y_392_ = v___y_404_;
v___y_393_ = v_above_413_;
v___y_394_ = v___y_405_;
v___y_395_ = v___y_406_;
v___y_396_ = v___y_409_;
v___y_397_ = v___x_414_;
v___y_398_ = v___y_407_;
v___y_399_ = v___y_408_;
v___y_400_ = v___x_416_;
goto v___jp_389_;
}
}
else
{
lean_inc(v_b_363_);
v___y_366_ = v___y_403_;
v___y_367_ = v___y_402_;
v___y_368_ = v___y_404_;
v___y_369_ = v___y_406_;
v___y_370_ = v___y_405_;
v___y_371_ = v___y_409_;
v___y_372_ = v___y_408_;
v___y_373_ = v___y_407_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
}
v___jp_417_:
{
if (v___y_427_ == 0)
{
lean_dec(v___y_423_);
lean_inc(v_a_362_);
v___y_402_ = v___y_419_;
v___y_403_ = v___y_418_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_422_;
v___y_406_ = v___y_421_;
v___y_407_ = v___y_426_;
v___y_408_ = v___y_425_;
v___y_409_ = v_a_362_;
goto v___jp_401_;
}
else
{
if (v___y_424_ == 0)
{
lean_dec(v___y_423_);
lean_inc(v_a_362_);
v___y_402_ = v___y_419_;
v___y_403_ = v___y_418_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_422_;
v___y_406_ = v___y_421_;
v___y_407_ = v___y_426_;
v___y_408_ = v___y_425_;
v___y_409_ = v_a_362_;
goto v___jp_401_;
}
else
{
v___y_402_ = v___y_419_;
v___y_403_ = v___y_418_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_422_;
v___y_406_ = v___y_421_;
v___y_407_ = v___y_426_;
v___y_408_ = v___y_425_;
v___y_409_ = v___y_423_;
goto v___jp_401_;
}
}
}
v___jp_428_:
{
lean_object* v___x_437_;
v___x_437_ = lp_limen_Limen_joinWithin(v_join_360_, v___y_434_, v___y_435_, v___y_436_, v___y_431_);
if (lean_obj_tag(v___x_437_) == 0)
{
if (lean_obj_tag(v_a_362_) == 2)
{
lean_object* v_a_438_; lean_object* v_a_439_; uint32_t v_word_440_; uint32_t v_mask_441_; uint32_t v_bound_442_; lean_object* v_above_443_; uint8_t v___x_444_; uint8_t v___x_445_;
v_a_438_ = lean_ctor_get(v___x_437_, 0);
lean_inc(v_a_438_);
v_a_439_ = lean_ctor_get(v___x_437_, 1);
lean_inc(v_a_439_);
lean_dec_ref_known(v___x_437_, 2);
v_word_440_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 12);
v_mask_441_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 16);
v_bound_442_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v_above_443_ = lean_ctor_get(v_a_362_, 1);
v___x_444_ = lean_uint32_dec_le(v_bound_442_, v___y_432_);
v___x_445_ = lean_uint32_dec_eq(v_word_440_, v___y_429_);
if (v___x_445_ == 0)
{
lean_inc(v_above_443_);
v___y_418_ = v___y_429_;
v___y_419_ = v___y_430_;
v___y_420_ = v_a_438_;
v___y_421_ = v___y_432_;
v___y_422_ = v_a_439_;
v___y_423_ = v_above_443_;
v___y_424_ = v___x_444_;
v___y_425_ = v___y_433_;
v___y_426_ = v___y_434_;
v___y_427_ = v___x_445_;
goto v___jp_417_;
}
else
{
uint8_t v___x_446_;
v___x_446_ = lean_uint32_dec_eq(v_mask_441_, v___y_433_);
lean_inc(v_above_443_);
v___y_418_ = v___y_429_;
v___y_419_ = v___y_430_;
v___y_420_ = v_a_438_;
v___y_421_ = v___y_432_;
v___y_422_ = v_a_439_;
v___y_423_ = v_above_443_;
v___y_424_ = v___x_444_;
v___y_425_ = v___y_433_;
v___y_426_ = v___y_434_;
v___y_427_ = v___x_446_;
goto v___jp_417_;
}
}
else
{
lean_object* v_a_447_; lean_object* v_a_448_;
v_a_447_ = lean_ctor_get(v___x_437_, 0);
lean_inc(v_a_447_);
v_a_448_ = lean_ctor_get(v___x_437_, 1);
lean_inc(v_a_448_);
lean_dec_ref_known(v___x_437_, 2);
lean_inc(v_a_362_);
v___y_402_ = v___y_430_;
v___y_403_ = v___y_429_;
v___y_404_ = v_a_447_;
v___y_405_ = v_a_448_;
v___y_406_ = v___y_432_;
v___y_407_ = v___y_434_;
v___y_408_ = v___y_433_;
v___y_409_ = v_a_362_;
goto v___jp_401_;
}
}
else
{
lean_dec(v___y_434_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
return v___x_437_;
}
}
v___jp_449_:
{
if (v___y_459_ == 0)
{
lean_dec(v___y_452_);
lean_inc(v_b_363_);
v___y_429_ = v___y_451_;
v___y_430_ = v___y_450_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_456_;
v___y_434_ = v___y_455_;
v___y_435_ = v___y_458_;
v___y_436_ = v_b_363_;
goto v___jp_428_;
}
else
{
if (v___y_457_ == 0)
{
lean_dec(v___y_452_);
lean_inc(v_b_363_);
v___y_429_ = v___y_451_;
v___y_430_ = v___y_450_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_456_;
v___y_434_ = v___y_455_;
v___y_435_ = v___y_458_;
v___y_436_ = v_b_363_;
goto v___jp_428_;
}
else
{
v___y_429_ = v___y_451_;
v___y_430_ = v___y_450_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_456_;
v___y_434_ = v___y_455_;
v___y_435_ = v___y_458_;
v___y_436_ = v___y_452_;
goto v___jp_428_;
}
}
}
v___jp_460_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_word_468_; uint32_t v_mask_469_; uint32_t v_bound_470_; lean_object* v_below_471_; uint8_t v___x_472_; uint8_t v___x_473_;
v_word_468_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 12);
v_mask_469_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 16);
v_bound_470_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v_below_471_ = lean_ctor_get(v_b_363_, 0);
v___x_472_ = lean_uint32_dec_le(v___y_464_, v_bound_470_);
v___x_473_ = lean_uint32_dec_eq(v_word_468_, v___y_462_);
if (v___x_473_ == 0)
{
lean_inc(v_below_471_);
v___y_450_ = v___y_461_;
v___y_451_ = v___y_462_;
v___y_452_ = v_below_471_;
v___y_453_ = v___y_463_;
v___y_454_ = v___y_464_;
v___y_455_ = v___y_465_;
v___y_456_ = v___y_466_;
v___y_457_ = v___x_472_;
v___y_458_ = v___y_467_;
v___y_459_ = v___x_473_;
goto v___jp_449_;
}
else
{
uint8_t v___x_474_;
v___x_474_ = lean_uint32_dec_eq(v_mask_469_, v___y_466_);
lean_inc(v_below_471_);
v___y_450_ = v___y_461_;
v___y_451_ = v___y_462_;
v___y_452_ = v_below_471_;
v___y_453_ = v___y_463_;
v___y_454_ = v___y_464_;
v___y_455_ = v___y_465_;
v___y_456_ = v___y_466_;
v___y_457_ = v___x_472_;
v___y_458_ = v___y_467_;
v___y_459_ = v___x_474_;
goto v___jp_449_;
}
}
else
{
lean_inc(v_b_363_);
v___y_429_ = v___y_462_;
v___y_430_ = v___y_461_;
v___y_431_ = v___y_463_;
v___y_432_ = v___y_464_;
v___y_433_ = v___y_466_;
v___y_434_ = v___y_465_;
v___y_435_ = v___y_467_;
v___y_436_ = v_b_363_;
goto v___jp_428_;
}
}
v___jp_475_:
{
if (v___y_484_ == 0)
{
lean_dec(v___y_481_);
lean_inc(v_a_362_);
v___y_461_ = v___y_477_;
v___y_462_ = v___y_476_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_479_;
v___y_465_ = v___y_483_;
v___y_466_ = v___y_482_;
v___y_467_ = v_a_362_;
goto v___jp_460_;
}
else
{
if (v___y_480_ == 0)
{
lean_dec(v___y_481_);
lean_inc(v_a_362_);
v___y_461_ = v___y_477_;
v___y_462_ = v___y_476_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_479_;
v___y_465_ = v___y_483_;
v___y_466_ = v___y_482_;
v___y_467_ = v_a_362_;
goto v___jp_460_;
}
else
{
v___y_461_ = v___y_477_;
v___y_462_ = v___y_476_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_479_;
v___y_465_ = v___y_483_;
v___y_466_ = v___y_482_;
v___y_467_ = v___y_481_;
goto v___jp_460_;
}
}
}
v___jp_485_:
{
if (lean_obj_tag(v___y_487_) == 2)
{
uint64_t v_rank_488_; uint32_t v_word_489_; uint32_t v_mask_490_; uint32_t v_bound_491_; lean_object* v_nodes_492_; lean_object* v_results_493_; lean_object* v_order_494_; lean_object* v_depth_495_; uint32_t v_count_496_; uint32_t v_misses_497_; uint32_t v_fuel_498_; uint32_t v___x_499_; uint8_t v___x_500_;
v_rank_488_ = lean_ctor_get_uint64(v___y_487_, sizeof(void*)*2);
v_word_489_ = lean_ctor_get_uint32(v___y_487_, sizeof(void*)*2 + 12);
v_mask_490_ = lean_ctor_get_uint32(v___y_487_, sizeof(void*)*2 + 16);
v_bound_491_ = lean_ctor_get_uint32(v___y_487_, sizeof(void*)*2 + 20);
lean_dec_ref_known(v___y_487_, 2);
v_nodes_492_ = lean_ctor_get(v_a_364_, 0);
v_results_493_ = lean_ctor_get(v_a_364_, 1);
v_order_494_ = lean_ctor_get(v_a_364_, 2);
v_depth_495_ = lean_ctor_get(v_a_364_, 3);
v_count_496_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*4);
v_misses_497_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*4 + 4);
v_fuel_498_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*4 + 8);
v___x_499_ = 1;
v___x_500_ = lean_uint32_dec_lt(v_fuel_498_, v___x_499_);
if (v___x_500_ == 0)
{
lean_object* v___x_502_; uint8_t v_isShared_503_; uint8_t v_isSharedCheck_515_;
lean_inc(v_depth_495_);
lean_inc_ref(v_order_494_);
lean_inc_ref(v_results_493_);
lean_inc_ref(v_nodes_492_);
v_isSharedCheck_515_ = !lean_is_exclusive(v_a_364_);
if (v_isSharedCheck_515_ == 0)
{
lean_object* v_unused_516_; lean_object* v_unused_517_; lean_object* v_unused_518_; lean_object* v_unused_519_;
v_unused_516_ = lean_ctor_get(v_a_364_, 3);
lean_dec(v_unused_516_);
v_unused_517_ = lean_ctor_get(v_a_364_, 2);
lean_dec(v_unused_517_);
v_unused_518_ = lean_ctor_get(v_a_364_, 1);
lean_dec(v_unused_518_);
v_unused_519_ = lean_ctor_get(v_a_364_, 0);
lean_dec(v_unused_519_);
v___x_502_ = v_a_364_;
v_isShared_503_ = v_isSharedCheck_515_;
goto v_resetjp_501_;
}
else
{
lean_dec(v_a_364_);
v___x_502_ = lean_box(0);
v_isShared_503_ = v_isSharedCheck_515_;
goto v_resetjp_501_;
}
v_resetjp_501_:
{
uint32_t v___x_504_; lean_object* v___x_506_;
v___x_504_ = lean_uint32_sub(v_fuel_498_, v___x_499_);
if (v_isShared_503_ == 0)
{
v___x_506_ = v___x_502_;
goto v_reusejp_505_;
}
else
{
lean_object* v_reuseFailAlloc_514_;
v_reuseFailAlloc_514_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_514_, 0, v_nodes_492_);
lean_ctor_set(v_reuseFailAlloc_514_, 1, v_results_493_);
lean_ctor_set(v_reuseFailAlloc_514_, 2, v_order_494_);
lean_ctor_set(v_reuseFailAlloc_514_, 3, v_depth_495_);
lean_ctor_set_uint32(v_reuseFailAlloc_514_, sizeof(void*)*4, v_count_496_);
lean_ctor_set_uint32(v_reuseFailAlloc_514_, sizeof(void*)*4 + 4, v_misses_497_);
v___x_506_ = v_reuseFailAlloc_514_;
goto v_reusejp_505_;
}
v_reusejp_505_:
{
lean_ctor_set_uint32(v___x_506_, sizeof(void*)*4 + 8, v___x_504_);
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_word_507_; uint32_t v_mask_508_; uint32_t v_bound_509_; lean_object* v_below_510_; uint8_t v___x_511_; uint8_t v___x_512_;
v_word_507_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 12);
v_mask_508_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 16);
v_bound_509_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v_below_510_ = lean_ctor_get(v_a_362_, 0);
v___x_511_ = lean_uint32_dec_le(v_bound_491_, v_bound_509_);
v___x_512_ = lean_uint32_dec_eq(v_word_507_, v_word_489_);
if (v___x_512_ == 0)
{
lean_inc(v_below_510_);
v___y_476_ = v_word_489_;
v___y_477_ = v_rank_488_;
v___y_478_ = v___x_506_;
v___y_479_ = v_bound_491_;
v___y_480_ = v___x_511_;
v___y_481_ = v_below_510_;
v___y_482_ = v_mask_490_;
v___y_483_ = v___y_486_;
v___y_484_ = v___x_512_;
goto v___jp_475_;
}
else
{
uint8_t v___x_513_;
v___x_513_ = lean_uint32_dec_eq(v_mask_508_, v_mask_490_);
lean_inc(v_below_510_);
v___y_476_ = v_word_489_;
v___y_477_ = v_rank_488_;
v___y_478_ = v___x_506_;
v___y_479_ = v_bound_491_;
v___y_480_ = v___x_511_;
v___y_481_ = v_below_510_;
v___y_482_ = v_mask_490_;
v___y_483_ = v___y_486_;
v___y_484_ = v___x_513_;
goto v___jp_475_;
}
}
else
{
lean_inc(v_a_362_);
v___y_461_ = v_rank_488_;
v___y_462_ = v_word_489_;
v___y_463_ = v___x_506_;
v___y_464_ = v_bound_491_;
v___y_465_ = v___y_486_;
v___y_466_ = v_mask_490_;
v___y_467_ = v_a_362_;
goto v___jp_460_;
}
}
}
}
else
{
lean_object* v___x_520_; lean_object* v___x_521_;
lean_dec(v___y_486_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_520_ = lean_box(0);
v___x_521_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_521_, 0, v___x_520_);
lean_ctor_set(v___x_521_, 1, v_a_364_);
return v___x_521_;
}
}
else
{
lean_object* v___x_522_; lean_object* v___x_523_;
lean_dec(v___y_487_);
lean_dec(v___y_486_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_522_ = lean_box(0);
v___x_523_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_523_, 0, v___x_522_);
lean_ctor_set(v___x_523_, 1, v_a_364_);
return v___x_523_;
}
}
v___jp_524_:
{
if (v___y_526_ == 0)
{
lean_inc(v_b_363_);
v___y_486_ = v___y_525_;
v___y_487_ = v_b_363_;
goto v___jp_485_;
}
else
{
lean_inc(v_a_362_);
v___y_486_ = v___y_525_;
v___y_487_ = v_a_362_;
goto v___jp_485_;
}
}
v___jp_527_:
{
uint8_t v___x_531_;
v___x_531_ = lean_uint32_dec_le(v___y_528_, v___y_530_);
v___y_525_ = v___y_529_;
v___y_526_ = v___x_531_;
goto v___jp_524_;
}
v___jp_532_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_bound_535_;
v_bound_535_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v___y_528_ = v___y_534_;
v___y_529_ = v___y_533_;
v___y_530_ = v_bound_535_;
goto v___jp_527_;
}
else
{
uint32_t v___x_536_;
v___x_536_ = 4294967295;
v___y_528_ = v___y_534_;
v___y_529_ = v___y_533_;
v___y_530_ = v___x_536_;
goto v___jp_527_;
}
}
v___jp_537_:
{
uint8_t v___x_541_;
v___x_541_ = lean_uint64_dec_eq(v___y_538_, v___y_540_);
if (v___x_541_ == 0)
{
v___y_525_ = v___y_539_;
v___y_526_ = v___x_541_;
goto v___jp_524_;
}
else
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_bound_542_;
v_bound_542_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v___y_533_ = v___y_539_;
v___y_534_ = v_bound_542_;
goto v___jp_532_;
}
else
{
uint32_t v___x_543_;
v___x_543_ = 4294967295;
v___y_533_ = v___y_539_;
v___y_534_ = v___x_543_;
goto v___jp_532_;
}
}
}
v___jp_544_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint64_t v_rank_547_;
v_rank_547_ = lean_ctor_get_uint64(v_b_363_, sizeof(void*)*2);
v___y_538_ = v___y_546_;
v___y_539_ = v___y_545_;
v___y_540_ = v_rank_547_;
goto v___jp_537_;
}
else
{
uint64_t v___x_548_;
v___x_548_ = 18446744073709551615ULL;
v___y_538_ = v___y_546_;
v___y_539_ = v___y_545_;
v___y_540_ = v___x_548_;
goto v___jp_537_;
}
}
v___jp_549_:
{
uint8_t v___x_553_;
v___x_553_ = lean_uint64_dec_lt(v___y_550_, v___y_552_);
if (v___x_553_ == 0)
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint64_t v_rank_554_;
v_rank_554_ = lean_ctor_get_uint64(v_a_362_, sizeof(void*)*2);
v___y_545_ = v___y_551_;
v___y_546_ = v_rank_554_;
goto v___jp_544_;
}
else
{
uint64_t v___x_555_;
v___x_555_ = 18446744073709551615ULL;
v___y_545_ = v___y_551_;
v___y_546_ = v___x_555_;
goto v___jp_544_;
}
}
else
{
v___y_525_ = v___y_551_;
v___y_526_ = v___x_553_;
goto v___jp_524_;
}
}
v___jp_556_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint64_t v_rank_559_;
v_rank_559_ = lean_ctor_get_uint64(v_b_363_, sizeof(void*)*2);
v___y_550_ = v___y_558_;
v___y_551_ = v___y_557_;
v___y_552_ = v_rank_559_;
goto v___jp_549_;
}
else
{
uint64_t v___x_560_;
v___x_560_ = 18446744073709551615ULL;
v___y_550_ = v___y_558_;
v___y_551_ = v___y_557_;
v___y_552_ = v___x_560_;
goto v___jp_549_;
}
}
v___jp_561_:
{
lean_object* v_zero_562_; uint8_t v_isZero_563_;
v_zero_562_ = lean_unsigned_to_nat(0u);
v_isZero_563_ = lean_nat_dec_eq(v_depth_361_, v_zero_562_);
if (v_isZero_563_ == 0)
{
lean_object* v_one_564_; lean_object* v_n_565_;
v_one_564_ = lean_unsigned_to_nat(1u);
v_n_565_ = lean_nat_sub(v_depth_361_, v_one_564_);
if (lean_obj_tag(v_a_362_) == 2)
{
uint64_t v_rank_566_;
v_rank_566_ = lean_ctor_get_uint64(v_a_362_, sizeof(void*)*2);
v___y_557_ = v_n_565_;
v___y_558_ = v_rank_566_;
goto v___jp_556_;
}
else
{
uint64_t v___x_567_;
v___x_567_ = 18446744073709551615ULL;
v___y_557_ = v_n_565_;
v___y_558_ = v___x_567_;
goto v___jp_556_;
}
}
else
{
lean_object* v___x_568_; lean_object* v___x_569_;
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_568_ = lean_box(0);
v___x_569_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_569_, 0, v___x_568_);
lean_ctor_set(v___x_569_, 1, v_a_364_);
return v___x_569_;
}
}
v___jp_570_:
{
if (v___y_571_ == 0)
{
lean_dec(v___y_572_);
goto v___jp_561_;
}
else
{
lean_object* v___x_573_;
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_573_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_573_, 0, v___y_572_);
lean_ctor_set(v___x_573_, 1, v_a_364_);
return v___x_573_;
}
}
v___jp_574_:
{
if (v___y_577_ == 0)
{
lean_dec(v___y_576_);
goto v___jp_561_;
}
else
{
v___y_571_ = v___y_575_;
v___y_572_ = v___y_576_;
goto v___jp_570_;
}
}
v___jp_578_:
{
switch(lean_obj_tag(v___y_580_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
v___y_571_ = v___y_579_;
v___y_572_ = v___y_581_;
goto v___jp_570_;
}
else
{
lean_dec(v___y_581_);
goto v___jp_561_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_582_; uint64_t v_value_583_; uint8_t v___x_584_;
v_value_582_ = lean_ctor_get_uint64(v___y_580_, 0);
lean_dec_ref_known(v___y_580_, 0);
v_value_583_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_584_ = lean_uint64_dec_eq(v_value_582_, v_value_583_);
v___y_575_ = v___y_579_;
v___y_576_ = v___y_581_;
v___y_577_ = v___x_584_;
goto v___jp_574_;
}
else
{
lean_dec_ref_known(v___y_580_, 0);
lean_dec(v___y_581_);
goto v___jp_561_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_585_; uint32_t v_serial_586_; uint8_t v___x_587_;
v_serial_585_ = lean_ctor_get_uint32(v___y_580_, sizeof(void*)*2 + 8);
v_serial_586_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_587_ = lean_uint32_dec_eq(v_serial_585_, v_serial_586_);
if (v___x_587_ == 0)
{
lean_dec_ref_known(v___y_580_, 2);
v___y_575_ = v___y_579_;
v___y_576_ = v___y_581_;
v___y_577_ = v___x_587_;
goto v___jp_574_;
}
else
{
size_t v___x_588_; size_t v___x_589_; uint8_t v___x_590_;
v___x_588_ = lean_ptr_addr(v___y_580_);
v___x_589_ = lean_ptr_addr(v_b_363_);
v___x_590_ = lean_usize_dec_eq(v___x_588_, v___x_589_);
if (v___x_590_ == 0)
{
uint8_t v___x_591_;
v___x_591_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_580_, v_b_363_);
lean_dec_ref_known(v___y_580_, 2);
v___y_575_ = v___y_579_;
v___y_576_ = v___y_581_;
v___y_577_ = v___x_591_;
goto v___jp_574_;
}
else
{
lean_dec_ref_known(v___y_580_, 2);
v___y_575_ = v___y_579_;
v___y_576_ = v___y_581_;
v___y_577_ = v___x_590_;
goto v___jp_574_;
}
}
}
else
{
lean_dec_ref_known(v___y_580_, 2);
lean_dec(v___y_581_);
goto v___jp_561_;
}
}
}
}
v___jp_592_:
{
if (v___y_596_ == 0)
{
lean_dec(v___y_595_);
lean_dec(v___y_594_);
goto v___jp_561_;
}
else
{
v___y_579_ = v___y_593_;
v___y_580_ = v___y_594_;
v___y_581_ = v___y_595_;
goto v___jp_578_;
}
}
v___jp_597_:
{
lean_object* v___x_602_; uint64_t v___x_603_; uint64_t v___x_604_; uint64_t v___x_605_; uint64_t v___x_606_; uint64_t v___x_607_; uint64_t v___x_608_; uint64_t v___x_609_; uint64_t v___x_610_; uint64_t v_hash_611_; uint64_t v___x_612_; uint64_t v___x_613_; uint32_t v___x_614_; uint32_t v___x_615_; uint32_t v___x_616_; uint32_t v___x_617_; uint32_t v___x_618_; lean_object* v___x_619_; uint8_t v___x_620_;
v___x_602_ = lp_limen_Limen_Join_ctorIdx(v_join_360_);
v___x_603_ = lean_uint64_of_nat(v___x_602_);
lean_dec(v___x_602_);
v___x_604_ = 11400714819323198485ULL;
v___x_605_ = lean_uint64_mul(v___y_599_, v___x_604_);
v___x_606_ = lean_uint64_add(v___x_605_, v___y_601_);
v___x_607_ = 13787848793156543929ULL;
v___x_608_ = lean_uint64_mul(v___x_606_, v___x_607_);
v___x_609_ = lean_uint64_add(v___x_608_, v___x_603_);
v___x_610_ = 10723151780598845931ULL;
v_hash_611_ = lean_uint64_mul(v___x_609_, v___x_610_);
v___x_612_ = 36ULL;
v___x_613_ = lean_uint64_shift_right(v_hash_611_, v___x_612_);
v___x_614_ = lean_uint64_to_uint32(v___x_613_);
v___x_615_ = lean_uint32_of_nat(v___y_600_);
v___x_616_ = 1;
v___x_617_ = lean_uint32_sub(v___x_615_, v___x_616_);
v___x_618_ = lean_uint32_land(v___x_614_, v___x_617_);
v___x_619_ = lean_uint32_to_nat(v___x_618_);
v___x_620_ = lean_nat_dec_lt(v___x_619_, v___y_600_);
lean_dec(v___y_600_);
if (v___x_620_ == 0)
{
lean_dec(v___x_619_);
lean_dec_ref(v___y_598_);
goto v___jp_561_;
}
else
{
lean_object* v___x_621_;
v___x_621_ = lean_array_fget(v___y_598_, v___x_619_);
lean_dec(v___x_619_);
lean_dec_ref(v___y_598_);
if (lean_obj_tag(v___x_621_) == 0)
{
goto v___jp_561_;
}
else
{
uint8_t v_join_622_; lean_object* v_a_623_; lean_object* v_b_624_; lean_object* v_result_625_; uint8_t v___x_626_;
v_join_622_ = lean_ctor_get_uint8(v___x_621_, sizeof(void*)*3);
v_a_623_ = lean_ctor_get(v___x_621_, 0);
lean_inc(v_a_623_);
v_b_624_ = lean_ctor_get(v___x_621_, 1);
lean_inc(v_b_624_);
v_result_625_ = lean_ctor_get(v___x_621_, 2);
lean_inc(v_result_625_);
lean_dec_ref_known(v___x_621_, 3);
v___x_626_ = lp_limen_Limen_instDecidableEqJoin(v_join_622_, v_join_360_);
switch(lean_obj_tag(v_a_623_))
{
case 0:
{
if (lean_obj_tag(v_a_362_) == 0)
{
v___y_579_ = v___x_626_;
v___y_580_ = v_b_624_;
v___y_581_ = v_result_625_;
goto v___jp_578_;
}
else
{
lean_dec(v_result_625_);
lean_dec(v_b_624_);
goto v___jp_561_;
}
}
case 1:
{
if (lean_obj_tag(v_a_362_) == 1)
{
uint64_t v_value_627_; uint64_t v_value_628_; uint8_t v___x_629_;
v_value_627_ = lean_ctor_get_uint64(v_a_623_, 0);
lean_dec_ref_known(v_a_623_, 0);
v_value_628_ = lean_ctor_get_uint64(v_a_362_, 0);
v___x_629_ = lean_uint64_dec_eq(v_value_627_, v_value_628_);
v___y_593_ = v___x_626_;
v___y_594_ = v_b_624_;
v___y_595_ = v_result_625_;
v___y_596_ = v___x_629_;
goto v___jp_592_;
}
else
{
lean_dec_ref_known(v_a_623_, 0);
lean_dec(v_result_625_);
lean_dec(v_b_624_);
goto v___jp_561_;
}
}
default:
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_serial_630_; uint32_t v_serial_631_; uint8_t v___x_632_;
v_serial_630_ = lean_ctor_get_uint32(v_a_623_, sizeof(void*)*2 + 8);
v_serial_631_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v___x_632_ = lean_uint32_dec_eq(v_serial_630_, v_serial_631_);
if (v___x_632_ == 0)
{
lean_dec_ref_known(v_a_623_, 2);
v___y_593_ = v___x_626_;
v___y_594_ = v_b_624_;
v___y_595_ = v_result_625_;
v___y_596_ = v___x_632_;
goto v___jp_592_;
}
else
{
size_t v___x_633_; size_t v___x_634_; uint8_t v___x_635_;
v___x_633_ = lean_ptr_addr(v_a_623_);
v___x_634_ = lean_ptr_addr(v_a_362_);
v___x_635_ = lean_usize_dec_eq(v___x_633_, v___x_634_);
if (v___x_635_ == 0)
{
uint8_t v___x_636_;
v___x_636_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_623_, v_a_362_);
lean_dec_ref_known(v_a_623_, 2);
v___y_593_ = v___x_626_;
v___y_594_ = v_b_624_;
v___y_595_ = v_result_625_;
v___y_596_ = v___x_636_;
goto v___jp_592_;
}
else
{
lean_dec_ref_known(v_a_623_, 2);
v___y_593_ = v___x_626_;
v___y_594_ = v_b_624_;
v___y_595_ = v_result_625_;
v___y_596_ = v___x_635_;
goto v___jp_592_;
}
}
}
else
{
lean_dec_ref_known(v_a_623_, 2);
lean_dec(v_result_625_);
lean_dec(v_b_624_);
goto v___jp_561_;
}
}
}
}
}
}
v___jp_637_:
{
switch(lean_obj_tag(v_b_363_))
{
case 0:
{
uint64_t v___x_641_;
v___x_641_ = 0ULL;
v___y_598_ = v___y_638_;
v___y_599_ = v___y_640_;
v___y_600_ = v___y_639_;
v___y_601_ = v___x_641_;
goto v___jp_597_;
}
case 1:
{
uint64_t v_value_642_; uint64_t v___x_643_; uint64_t v___x_644_; uint64_t v___x_645_; uint64_t v___x_646_;
v_value_642_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_643_ = 2685821657736338717ULL;
v___x_644_ = lean_uint64_mul(v_value_642_, v___x_643_);
v___x_645_ = 1481765933ULL;
v___x_646_ = lean_uint64_add(v___x_644_, v___x_645_);
v___y_598_ = v___y_638_;
v___y_599_ = v___y_640_;
v___y_600_ = v___y_639_;
v___y_601_ = v___x_646_;
goto v___jp_597_;
}
default:
{
uint32_t v_serial_647_; uint64_t v___x_648_;
v_serial_647_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_648_ = lean_uint32_to_uint64(v_serial_647_);
v___y_598_ = v___y_638_;
v___y_599_ = v___y_640_;
v___y_600_ = v___y_639_;
v___y_601_ = v___x_648_;
goto v___jp_597_;
}
}
}
v___jp_649_:
{
lean_object* v_results_650_; lean_object* v___x_651_;
v_results_650_ = lean_ctor_get(v_a_364_, 1);
v___x_651_ = lean_array_get_size(v_results_650_);
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
uint64_t v___x_652_;
v___x_652_ = 0ULL;
lean_inc_ref(v_results_650_);
v___y_638_ = v_results_650_;
v___y_639_ = v___x_651_;
v___y_640_ = v___x_652_;
goto v___jp_637_;
}
case 1:
{
uint64_t v_value_653_; uint64_t v___x_654_; uint64_t v___x_655_; uint64_t v___x_656_; uint64_t v___x_657_;
v_value_653_ = lean_ctor_get_uint64(v_a_362_, 0);
v___x_654_ = 2685821657736338717ULL;
v___x_655_ = lean_uint64_mul(v_value_653_, v___x_654_);
v___x_656_ = 1481765933ULL;
v___x_657_ = lean_uint64_add(v___x_655_, v___x_656_);
lean_inc_ref(v_results_650_);
v___y_638_ = v_results_650_;
v___y_639_ = v___x_651_;
v___y_640_ = v___x_657_;
goto v___jp_637_;
}
default:
{
uint32_t v_serial_658_; uint64_t v___x_659_;
v_serial_658_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v___x_659_ = lean_uint32_to_uint64(v_serial_658_);
lean_inc_ref(v_results_650_);
v___y_638_ = v_results_650_;
v___y_639_ = v___x_651_;
v___y_640_ = v___x_659_;
goto v___jp_637_;
}
}
}
v___jp_660_:
{
lean_object* v___x_661_; lean_object* v___x_662_;
v___x_661_ = lean_box(0);
v___x_662_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_662_, 0, v___x_661_);
lean_ctor_set(v___x_662_, 1, v_a_364_);
return v___x_662_;
}
v___jp_663_:
{
lean_object* v___x_664_; lean_object* v___x_665_;
v___x_664_ = lean_box(0);
v___x_665_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_665_, 0, v___x_664_);
lean_ctor_set(v___x_665_, 1, v_a_364_);
return v___x_665_;
}
v___jp_666_:
{
if (v___y_667_ == 0)
{
goto v___jp_649_;
}
else
{
lean_dec(v_b_363_);
lean_dec(v_a_362_);
goto v___jp_663_;
}
}
v___jp_668_:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
goto v___jp_663_;
}
else
{
goto v___jp_649_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_669_; uint64_t v_value_670_; uint8_t v___x_671_;
v_value_669_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_670_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_671_ = lean_uint64_dec_eq(v_value_669_, v_value_670_);
v___y_667_ = v___x_671_;
goto v___jp_666_;
}
else
{
goto v___jp_649_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_672_; uint32_t v_serial_673_; uint8_t v___x_674_;
v_serial_672_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v_serial_673_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_674_ = lean_uint32_dec_eq(v_serial_672_, v_serial_673_);
if (v___x_674_ == 0)
{
v___y_667_ = v___x_674_;
goto v___jp_666_;
}
else
{
size_t v___x_675_; size_t v___x_676_; uint8_t v___x_677_;
v___x_675_ = lean_ptr_addr(v_a_362_);
v___x_676_ = lean_ptr_addr(v_b_363_);
v___x_677_ = lean_usize_dec_eq(v___x_675_, v___x_676_);
if (v___x_677_ == 0)
{
uint8_t v___x_678_;
v___x_678_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_362_, v_b_363_);
v___y_667_ = v___x_678_;
goto v___jp_666_;
}
else
{
v___y_667_ = v___x_677_;
goto v___jp_666_;
}
}
}
else
{
goto v___jp_649_;
}
}
}
}
v___jp_679_:
{
if (v___y_680_ == 0)
{
goto v___jp_649_;
}
else
{
lean_object* v___x_681_;
lean_dec(v_b_363_);
v___x_681_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_681_, 0, v_a_362_);
lean_ctor_set(v___x_681_, 1, v_a_364_);
return v___x_681_;
}
}
v___jp_682_:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_683_;
v___x_683_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_683_, 0, v_a_362_);
lean_ctor_set(v___x_683_, 1, v_a_364_);
return v___x_683_;
}
else
{
goto v___jp_649_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_684_; uint64_t v_value_685_; uint8_t v___x_686_;
v_value_684_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_685_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_686_ = lean_uint64_dec_eq(v_value_684_, v_value_685_);
v___y_680_ = v___x_686_;
goto v___jp_679_;
}
else
{
goto v___jp_649_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_687_; uint32_t v_serial_688_; uint8_t v___x_689_;
v_serial_687_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v_serial_688_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_689_ = lean_uint32_dec_eq(v_serial_687_, v_serial_688_);
if (v___x_689_ == 0)
{
v___y_680_ = v___x_689_;
goto v___jp_679_;
}
else
{
size_t v___x_690_; size_t v___x_691_; uint8_t v___x_692_;
v___x_690_ = lean_ptr_addr(v_a_362_);
v___x_691_ = lean_ptr_addr(v_b_363_);
v___x_692_ = lean_usize_dec_eq(v___x_690_, v___x_691_);
if (v___x_692_ == 0)
{
uint8_t v___x_693_;
v___x_693_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_362_, v_b_363_);
v___y_680_ = v___x_693_;
goto v___jp_679_;
}
else
{
v___y_680_ = v___x_692_;
goto v___jp_679_;
}
}
}
else
{
goto v___jp_649_;
}
}
}
}
v___jp_694_:
{
uint64_t v___x_695_; lean_object* v___x_696_; lean_object* v___x_697_;
v___x_695_ = 0ULL;
v___x_696_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_696_, 0, v___x_695_);
v___x_697_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_697_, 0, v___x_696_);
lean_ctor_set(v___x_697_, 1, v_a_364_);
return v___x_697_;
}
}
}
static lean_object* lp_limen_Limen_choose(lean_object* v_condition_746_, lean_object* v_yes_747_, lean_object* v_no_748_, lean_object* v_a_749_){
_start:
{
lean_object* v_depth_750_; uint8_t v___x_751_; lean_object* v___x_752_;
v_depth_750_ = lean_ctor_get(v_a_749_, 3);
lean_inc(v_depth_750_);
v___x_751_ = 1;
lean_inc(v_condition_746_);
v___x_752_ = lp_limen_Limen_joinWithin(v___x_751_, v_depth_750_, v_condition_746_, v_yes_747_, v_a_749_);
lean_dec(v_depth_750_);
if (lean_obj_tag(v___x_752_) == 0)
{
lean_object* v_a_753_; lean_object* v_a_754_; lean_object* v_depth_755_; uint8_t v___x_756_; lean_object* v___x_757_;
v_a_753_ = lean_ctor_get(v___x_752_, 1);
lean_inc(v_a_753_);
v_a_754_ = lean_ctor_get(v___x_752_, 0);
lean_inc(v_a_754_);
lean_dec_ref_known(v___x_752_, 2);
v_depth_755_ = lean_ctor_get(v_a_753_, 3);
lean_inc(v_depth_755_);
v___x_756_ = 2;
v___x_757_ = lp_limen_Limen_joinWithin(v___x_756_, v_depth_755_, v_condition_746_, v_no_748_, v_a_753_);
lean_dec(v_depth_755_);
if (lean_obj_tag(v___x_757_) == 0)
{
lean_object* v_a_758_; lean_object* v_a_759_; lean_object* v_depth_760_; uint8_t v___x_761_; lean_object* v___x_762_;
v_a_758_ = lean_ctor_get(v___x_757_, 1);
lean_inc(v_a_758_);
v_a_759_ = lean_ctor_get(v___x_757_, 0);
lean_inc(v_a_759_);
lean_dec_ref_known(v___x_757_, 2);
v_depth_760_ = lean_ctor_get(v_a_758_, 3);
lean_inc(v_depth_760_);
v___x_761_ = 0;
v___x_762_ = lp_limen_Limen_joinWithin(v___x_761_, v_depth_760_, v_a_754_, v_a_759_, v_a_758_);
lean_dec(v_depth_760_);
if (lean_obj_tag(v___x_762_) == 0)
{
lean_object* v_a_763_; lean_object* v_a_764_; lean_object* v___x_766_; uint8_t v_isShared_767_; uint8_t v_isSharedCheck_771_;
v_a_763_ = lean_ctor_get(v___x_762_, 0);
v_a_764_ = lean_ctor_get(v___x_762_, 1);
v_isSharedCheck_771_ = !lean_is_exclusive(v___x_762_);
if (v_isSharedCheck_771_ == 0)
{
v___x_766_ = v___x_762_;
v_isShared_767_ = v_isSharedCheck_771_;
goto v_resetjp_765_;
}
else
{
lean_inc(v_a_764_);
lean_inc(v_a_763_);
lean_dec(v___x_762_);
v___x_766_ = lean_box(0);
v_isShared_767_ = v_isSharedCheck_771_;
goto v_resetjp_765_;
}
v_resetjp_765_:
{
lean_object* v___x_769_;
if (v_isShared_767_ == 0)
{
v___x_769_ = v___x_766_;
goto v_reusejp_768_;
}
else
{
lean_object* v_reuseFailAlloc_770_;
v_reuseFailAlloc_770_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_770_, 0, v_a_763_);
lean_ctor_set(v_reuseFailAlloc_770_, 1, v_a_764_);
v___x_769_ = v_reuseFailAlloc_770_;
goto v_reusejp_768_;
}
v_reusejp_768_:
{
return v___x_769_;
}
}
}
else
{
return v___x_762_;
}
}
else
{
lean_dec(v_a_754_);
return v___x_757_;
}
}
else
{
lean_dec(v_no_748_);
lean_dec(v_condition_746_);
return v___x_752_;
}
}
}
static lean_object* lp_limen_Limen_onwards(uint32_t v_word_772_, uint32_t v_mask_773_, uint32_t v_bound_774_, lean_object* v_diagram_775_, lean_object* v_a_776_){
_start:
{
if (lean_obj_tag(v_diagram_775_) == 2)
{
uint32_t v_word_777_; uint32_t v_mask_778_; uint32_t v_bound_779_; lean_object* v_above_780_; uint8_t v___x_781_;
v_word_777_ = lean_ctor_get_uint32(v_diagram_775_, sizeof(void*)*2 + 12);
v_mask_778_ = lean_ctor_get_uint32(v_diagram_775_, sizeof(void*)*2 + 16);
v_bound_779_ = lean_ctor_get_uint32(v_diagram_775_, sizeof(void*)*2 + 20);
v_above_780_ = lean_ctor_get(v_diagram_775_, 1);
v___x_781_ = lean_uint32_dec_eq(v_word_777_, v_word_772_);
if (v___x_781_ == 0)
{
lean_object* v___x_782_;
v___x_782_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_782_, 0, v_diagram_775_);
lean_ctor_set(v___x_782_, 1, v_a_776_);
return v___x_782_;
}
else
{
uint8_t v___x_783_;
v___x_783_ = lean_uint32_dec_eq(v_mask_778_, v_mask_773_);
if (v___x_783_ == 0)
{
lean_object* v___x_784_;
v___x_784_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_784_, 0, v_diagram_775_);
lean_ctor_set(v___x_784_, 1, v_a_776_);
return v___x_784_;
}
else
{
uint8_t v___x_785_;
v___x_785_ = lean_uint32_dec_le(v_bound_779_, v_bound_774_);
if (v___x_785_ == 0)
{
lean_object* v___x_786_;
v___x_786_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_786_, 0, v_diagram_775_);
lean_ctor_set(v___x_786_, 1, v_a_776_);
return v___x_786_;
}
else
{
lean_object* v_nodes_787_; lean_object* v_results_788_; lean_object* v_order_789_; lean_object* v_depth_790_; uint32_t v_count_791_; uint32_t v_misses_792_; uint32_t v_fuel_793_; uint32_t v___x_794_; uint8_t v___x_795_;
lean_inc(v_above_780_);
lean_dec_ref_known(v_diagram_775_, 2);
v_nodes_787_ = lean_ctor_get(v_a_776_, 0);
v_results_788_ = lean_ctor_get(v_a_776_, 1);
v_order_789_ = lean_ctor_get(v_a_776_, 2);
v_depth_790_ = lean_ctor_get(v_a_776_, 3);
v_count_791_ = lean_ctor_get_uint32(v_a_776_, sizeof(void*)*4);
v_misses_792_ = lean_ctor_get_uint32(v_a_776_, sizeof(void*)*4 + 4);
v_fuel_793_ = lean_ctor_get_uint32(v_a_776_, sizeof(void*)*4 + 8);
v___x_794_ = 1;
v___x_795_ = lean_uint32_dec_lt(v_fuel_793_, v___x_794_);
if (v___x_795_ == 0)
{
lean_object* v___x_797_; uint8_t v_isShared_798_; uint8_t v_isSharedCheck_813_;
lean_inc(v_depth_790_);
lean_inc_ref(v_order_789_);
lean_inc_ref(v_results_788_);
lean_inc_ref(v_nodes_787_);
v_isSharedCheck_813_ = !lean_is_exclusive(v_a_776_);
if (v_isSharedCheck_813_ == 0)
{
lean_object* v_unused_814_; lean_object* v_unused_815_; lean_object* v_unused_816_; lean_object* v_unused_817_;
v_unused_814_ = lean_ctor_get(v_a_776_, 3);
lean_dec(v_unused_814_);
v_unused_815_ = lean_ctor_get(v_a_776_, 2);
lean_dec(v_unused_815_);
v_unused_816_ = lean_ctor_get(v_a_776_, 1);
lean_dec(v_unused_816_);
v_unused_817_ = lean_ctor_get(v_a_776_, 0);
lean_dec(v_unused_817_);
v___x_797_ = v_a_776_;
v_isShared_798_ = v_isSharedCheck_813_;
goto v_resetjp_796_;
}
else
{
lean_dec(v_a_776_);
v___x_797_ = lean_box(0);
v_isShared_798_ = v_isSharedCheck_813_;
goto v_resetjp_796_;
}
v_resetjp_796_:
{
uint32_t v___x_799_; lean_object* v___x_801_;
v___x_799_ = lean_uint32_sub(v_fuel_793_, v___x_794_);
if (v_isShared_798_ == 0)
{
v___x_801_ = v___x_797_;
goto v_reusejp_800_;
}
else
{
lean_object* v_reuseFailAlloc_812_;
v_reuseFailAlloc_812_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_812_, 0, v_nodes_787_);
lean_ctor_set(v_reuseFailAlloc_812_, 1, v_results_788_);
lean_ctor_set(v_reuseFailAlloc_812_, 2, v_order_789_);
lean_ctor_set(v_reuseFailAlloc_812_, 3, v_depth_790_);
lean_ctor_set_uint32(v_reuseFailAlloc_812_, sizeof(void*)*4, v_count_791_);
lean_ctor_set_uint32(v_reuseFailAlloc_812_, sizeof(void*)*4 + 4, v_misses_792_);
v___x_801_ = v_reuseFailAlloc_812_;
goto v_reusejp_800_;
}
v_reusejp_800_:
{
lean_object* v___x_802_;
lean_ctor_set_uint32(v___x_801_, sizeof(void*)*4 + 8, v___x_799_);
v___x_802_ = lp_limen_Limen_onwards(v_word_772_, v_mask_773_, v_bound_774_, v_above_780_, v___x_801_);
if (lean_obj_tag(v___x_802_) == 0)
{
lean_object* v_a_803_; lean_object* v_a_804_; lean_object* v___x_806_; uint8_t v_isShared_807_; uint8_t v_isSharedCheck_811_;
v_a_803_ = lean_ctor_get(v___x_802_, 0);
v_a_804_ = lean_ctor_get(v___x_802_, 1);
v_isSharedCheck_811_ = !lean_is_exclusive(v___x_802_);
if (v_isSharedCheck_811_ == 0)
{
v___x_806_ = v___x_802_;
v_isShared_807_ = v_isSharedCheck_811_;
goto v_resetjp_805_;
}
else
{
lean_inc(v_a_804_);
lean_inc(v_a_803_);
lean_dec(v___x_802_);
v___x_806_ = lean_box(0);
v_isShared_807_ = v_isSharedCheck_811_;
goto v_resetjp_805_;
}
v_resetjp_805_:
{
lean_object* v___x_809_;
if (v_isShared_807_ == 0)
{
v___x_809_ = v___x_806_;
goto v_reusejp_808_;
}
else
{
lean_object* v_reuseFailAlloc_810_;
v_reuseFailAlloc_810_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_810_, 0, v_a_803_);
lean_ctor_set(v_reuseFailAlloc_810_, 1, v_a_804_);
v___x_809_ = v_reuseFailAlloc_810_;
goto v_reusejp_808_;
}
v_reusejp_808_:
{
return v___x_809_;
}
}
}
else
{
return v___x_802_;
}
}
}
}
else
{
lean_object* v___x_818_; lean_object* v___x_819_;
lean_dec(v_above_780_);
v___x_818_ = lean_box(0);
v___x_819_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_819_, 0, v___x_818_);
lean_ctor_set(v___x_819_, 1, v_a_776_);
return v___x_819_;
}
}
}
}
}
else
{
lean_object* v___x_820_;
v___x_820_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_820_, 0, v_diagram_775_);
lean_ctor_set(v___x_820_, 1, v_a_776_);
return v___x_820_;
}
}
}
static lean_object* lp_limen_Limen_splice(uint64_t v_rank_830_, uint32_t v_word_831_, uint32_t v_mask_832_, uint32_t v_bound_833_, lean_object* v_above_834_, lean_object* v_x_835_, lean_object* v_x_836_, lean_object* v_a_837_){
_start:
{
lean_object* v_zero_838_; uint8_t v_isZero_839_;
v_zero_838_ = lean_unsigned_to_nat(0u);
v_isZero_839_ = lean_nat_dec_eq(v_x_835_, v_zero_838_);
if (v_isZero_839_ == 1)
{
lean_object* v___x_840_; lean_object* v___x_841_;
lean_dec(v_x_836_);
lean_dec(v_above_834_);
v___x_840_ = lean_box(0);
v___x_841_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_841_, 0, v___x_840_);
lean_ctor_set(v___x_841_, 1, v_a_837_);
return v___x_841_;
}
else
{
lean_object* v_nodes_842_; lean_object* v_results_843_; lean_object* v_order_844_; lean_object* v_depth_845_; uint32_t v_count_846_; uint32_t v_misses_847_; uint32_t v_fuel_848_; uint32_t v___x_849_; uint8_t v___x_850_;
v_nodes_842_ = lean_ctor_get(v_a_837_, 0);
v_results_843_ = lean_ctor_get(v_a_837_, 1);
v_order_844_ = lean_ctor_get(v_a_837_, 2);
v_depth_845_ = lean_ctor_get(v_a_837_, 3);
v_count_846_ = lean_ctor_get_uint32(v_a_837_, sizeof(void*)*4);
v_misses_847_ = lean_ctor_get_uint32(v_a_837_, sizeof(void*)*4 + 4);
v_fuel_848_ = lean_ctor_get_uint32(v_a_837_, sizeof(void*)*4 + 8);
v___x_849_ = 1;
v___x_850_ = lean_uint32_dec_lt(v_fuel_848_, v___x_849_);
if (v___x_850_ == 0)
{
lean_object* v___x_852_; uint8_t v_isShared_853_; uint8_t v_isSharedCheck_894_;
lean_inc(v_depth_845_);
lean_inc_ref(v_order_844_);
lean_inc_ref(v_results_843_);
lean_inc_ref(v_nodes_842_);
v_isSharedCheck_894_ = !lean_is_exclusive(v_a_837_);
if (v_isSharedCheck_894_ == 0)
{
lean_object* v_unused_895_; lean_object* v_unused_896_; lean_object* v_unused_897_; lean_object* v_unused_898_;
v_unused_895_ = lean_ctor_get(v_a_837_, 3);
lean_dec(v_unused_895_);
v_unused_896_ = lean_ctor_get(v_a_837_, 2);
lean_dec(v_unused_896_);
v_unused_897_ = lean_ctor_get(v_a_837_, 1);
lean_dec(v_unused_897_);
v_unused_898_ = lean_ctor_get(v_a_837_, 0);
lean_dec(v_unused_898_);
v___x_852_ = v_a_837_;
v_isShared_853_ = v_isSharedCheck_894_;
goto v_resetjp_851_;
}
else
{
lean_dec(v_a_837_);
v___x_852_ = lean_box(0);
v_isShared_853_ = v_isSharedCheck_894_;
goto v_resetjp_851_;
}
v_resetjp_851_:
{
uint32_t v___x_854_; lean_object* v___x_856_;
v___x_854_ = lean_uint32_sub(v_fuel_848_, v___x_849_);
if (v_isShared_853_ == 0)
{
v___x_856_ = v___x_852_;
goto v_reusejp_855_;
}
else
{
lean_object* v_reuseFailAlloc_893_;
v_reuseFailAlloc_893_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_893_, 0, v_nodes_842_);
lean_ctor_set(v_reuseFailAlloc_893_, 1, v_results_843_);
lean_ctor_set(v_reuseFailAlloc_893_, 2, v_order_844_);
lean_ctor_set(v_reuseFailAlloc_893_, 3, v_depth_845_);
lean_ctor_set_uint32(v_reuseFailAlloc_893_, sizeof(void*)*4, v_count_846_);
lean_ctor_set_uint32(v_reuseFailAlloc_893_, sizeof(void*)*4 + 4, v_misses_847_);
v___x_856_ = v_reuseFailAlloc_893_;
goto v_reusejp_855_;
}
v_reusejp_855_:
{
lean_ctor_set_uint32(v___x_856_, sizeof(void*)*4 + 8, v___x_854_);
if (lean_obj_tag(v_x_836_) == 2)
{
uint32_t v_word_857_; uint32_t v_mask_858_; uint32_t v_bound_859_; lean_object* v_below_860_; lean_object* v_above_861_; uint8_t v___x_862_;
v_word_857_ = lean_ctor_get_uint32(v_x_836_, sizeof(void*)*2 + 12);
v_mask_858_ = lean_ctor_get_uint32(v_x_836_, sizeof(void*)*2 + 16);
v_bound_859_ = lean_ctor_get_uint32(v_x_836_, sizeof(void*)*2 + 20);
v_below_860_ = lean_ctor_get(v_x_836_, 0);
v_above_861_ = lean_ctor_get(v_x_836_, 1);
v___x_862_ = lean_uint32_dec_eq(v_word_857_, v_word_831_);
if (v___x_862_ == 0)
{
lean_object* v___x_863_;
v___x_863_ = lp_limen_Limen_node(v_rank_830_, v_word_831_, v_mask_832_, v_bound_833_, v_x_836_, v_above_834_, v___x_856_);
return v___x_863_;
}
else
{
uint8_t v___x_864_;
v___x_864_ = lean_uint32_dec_eq(v_mask_858_, v_mask_832_);
if (v___x_864_ == 0)
{
lean_object* v___x_865_;
v___x_865_ = lp_limen_Limen_node(v_rank_830_, v_word_831_, v_mask_832_, v_bound_833_, v_x_836_, v_above_834_, v___x_856_);
return v___x_865_;
}
else
{
uint8_t v___x_866_;
lean_inc(v_above_861_);
lean_inc(v_below_860_);
lean_dec_ref_known(v_x_836_, 2);
v___x_866_ = lean_uint32_dec_lt(v_bound_859_, v_bound_833_);
if (v___x_866_ == 0)
{
lean_object* v___x_867_; lean_object* v_a_868_; lean_object* v_a_869_; lean_object* v___x_871_; uint8_t v_isShared_872_; uint8_t v_isSharedCheck_876_;
lean_dec(v_above_861_);
v___x_867_ = lp_limen_Limen_node(v_rank_830_, v_word_831_, v_mask_832_, v_bound_833_, v_below_860_, v_above_834_, v___x_856_);
v_a_868_ = lean_ctor_get(v___x_867_, 0);
v_a_869_ = lean_ctor_get(v___x_867_, 1);
v_isSharedCheck_876_ = !lean_is_exclusive(v___x_867_);
if (v_isSharedCheck_876_ == 0)
{
v___x_871_ = v___x_867_;
v_isShared_872_ = v_isSharedCheck_876_;
goto v_resetjp_870_;
}
else
{
lean_inc(v_a_869_);
lean_inc(v_a_868_);
lean_dec(v___x_867_);
v___x_871_ = lean_box(0);
v_isShared_872_ = v_isSharedCheck_876_;
goto v_resetjp_870_;
}
v_resetjp_870_:
{
lean_object* v___x_874_;
if (v_isShared_872_ == 0)
{
v___x_874_ = v___x_871_;
goto v_reusejp_873_;
}
else
{
lean_object* v_reuseFailAlloc_875_;
v_reuseFailAlloc_875_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_875_, 0, v_a_868_);
lean_ctor_set(v_reuseFailAlloc_875_, 1, v_a_869_);
v___x_874_ = v_reuseFailAlloc_875_;
goto v_reusejp_873_;
}
v_reusejp_873_:
{
return v___x_874_;
}
}
}
else
{
lean_object* v_one_877_; lean_object* v_n_878_; lean_object* v___x_879_;
v_one_877_ = lean_unsigned_to_nat(1u);
v_n_878_ = lean_nat_sub(v_x_835_, v_one_877_);
v___x_879_ = lp_limen_Limen_splice(v_rank_830_, v_word_831_, v_mask_832_, v_bound_833_, v_above_834_, v_n_878_, v_above_861_, v___x_856_);
lean_dec(v_n_878_);
if (lean_obj_tag(v___x_879_) == 0)
{
lean_object* v_a_880_; lean_object* v_a_881_; lean_object* v___x_882_; lean_object* v_a_883_; lean_object* v_a_884_; lean_object* v___x_886_; uint8_t v_isShared_887_; uint8_t v_isSharedCheck_891_;
v_a_880_ = lean_ctor_get(v___x_879_, 0);
lean_inc(v_a_880_);
v_a_881_ = lean_ctor_get(v___x_879_, 1);
lean_inc(v_a_881_);
lean_dec_ref_known(v___x_879_, 2);
v___x_882_ = lp_limen_Limen_node(v_rank_830_, v_word_831_, v_mask_832_, v_bound_859_, v_below_860_, v_a_880_, v_a_881_);
v_a_883_ = lean_ctor_get(v___x_882_, 0);
v_a_884_ = lean_ctor_get(v___x_882_, 1);
v_isSharedCheck_891_ = !lean_is_exclusive(v___x_882_);
if (v_isSharedCheck_891_ == 0)
{
v___x_886_ = v___x_882_;
v_isShared_887_ = v_isSharedCheck_891_;
goto v_resetjp_885_;
}
else
{
lean_inc(v_a_884_);
lean_inc(v_a_883_);
lean_dec(v___x_882_);
v___x_886_ = lean_box(0);
v_isShared_887_ = v_isSharedCheck_891_;
goto v_resetjp_885_;
}
v_resetjp_885_:
{
lean_object* v___x_889_;
if (v_isShared_887_ == 0)
{
v___x_889_ = v___x_886_;
goto v_reusejp_888_;
}
else
{
lean_object* v_reuseFailAlloc_890_;
v_reuseFailAlloc_890_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_890_, 0, v_a_883_);
lean_ctor_set(v_reuseFailAlloc_890_, 1, v_a_884_);
v___x_889_ = v_reuseFailAlloc_890_;
goto v_reusejp_888_;
}
v_reusejp_888_:
{
return v___x_889_;
}
}
}
else
{
lean_dec(v_below_860_);
return v___x_879_;
}
}
}
}
}
else
{
lean_object* v___x_892_;
v___x_892_ = lp_limen_Limen_node(v_rank_830_, v_word_831_, v_mask_832_, v_bound_833_, v_x_836_, v_above_834_, v___x_856_);
return v___x_892_;
}
}
}
}
else
{
lean_object* v___x_899_; lean_object* v___x_900_;
lean_dec(v_x_836_);
lean_dec(v_above_834_);
v___x_899_ = lean_box(0);
v___x_900_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_900_, 0, v___x_899_);
lean_ctor_set(v___x_900_, 1, v_a_837_);
return v___x_900_;
}
}
}
}
static lean_object* lp_limen_Limen_ifBelow(uint32_t v_word_914_, uint32_t v_mask_915_, uint32_t v_bound_916_, lean_object* v_below_917_, lean_object* v_above_918_, lean_object* v_a_919_){
_start:
{
uint64_t v___y_921_; lean_object* v___y_922_; uint8_t v___y_923_; lean_object* v___y_978_; uint64_t v___y_979_; uint64_t v___y_980_; lean_object* v___y_983_; uint64_t v___y_984_; uint64_t v___y_985_; uint64_t v_a_990_; lean_object* v_a_991_; uint32_t v___x_994_; uint8_t v___x_995_;
v___x_994_ = 0;
v___x_995_ = lean_uint32_dec_eq(v_bound_916_, v___x_994_);
if (v___x_995_ == 0)
{
uint8_t v___x_996_;
v___x_996_ = lean_uint32_dec_lt(v_mask_915_, v_bound_916_);
if (v___x_996_ == 0)
{
lean_object* v_order_997_; uint32_t v_word_998_; uint32_t v_mask_999_; uint8_t v_interleaved_1000_; uint32_t v___x_1001_; uint64_t v_word_1002_; uint32_t v___x_1003_; uint64_t v_mask_1004_;
v_order_997_ = lean_ctor_get(v_a_919_, 2);
v_word_998_ = lean_ctor_get_uint32(v_order_997_, 0);
v_mask_999_ = lean_ctor_get_uint32(v_order_997_, 4);
v_interleaved_1000_ = lean_ctor_get_uint8(v_order_997_, 8);
v___x_1001_ = lean_uint32_xor(v_word_914_, v_word_998_);
v_word_1002_ = lean_uint32_to_uint64(v___x_1001_);
v___x_1003_ = lean_uint32_xor(v_mask_915_, v_mask_999_);
v_mask_1004_ = lean_uint32_to_uint64(v___x_1003_);
if (v_interleaved_1000_ == 0)
{
uint64_t v___x_1005_; uint64_t v___x_1006_; uint64_t v___x_1007_;
v___x_1005_ = 32ULL;
v___x_1006_ = lean_uint64_shift_left(v_word_1002_, v___x_1005_);
v___x_1007_ = lean_uint64_lor(v___x_1006_, v_mask_1004_);
v_a_990_ = v___x_1007_;
v_a_991_ = v_a_919_;
goto v___jp_989_;
}
else
{
uint64_t v___x_1008_; uint64_t v___x_1009_; uint64_t v___x_1010_;
v___x_1008_ = 31ULL;
v___x_1009_ = lean_uint64_shift_left(v_mask_1004_, v___x_1008_);
v___x_1010_ = lean_uint64_lor(v___x_1009_, v_word_1002_);
v_a_990_ = v___x_1010_;
v_a_991_ = v_a_919_;
goto v___jp_989_;
}
}
else
{
lean_object* v___x_1011_;
lean_dec(v_above_918_);
v___x_1011_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1011_, 0, v_below_917_);
lean_ctor_set(v___x_1011_, 1, v_a_919_);
return v___x_1011_;
}
}
else
{
lean_object* v___x_1012_;
lean_dec(v_below_917_);
v___x_1012_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1012_, 0, v_above_918_);
lean_ctor_set(v___x_1012_, 1, v_a_919_);
return v___x_1012_;
}
v___jp_920_:
{
if (v___y_923_ == 0)
{
lean_object* v_nodes_924_; lean_object* v_results_925_; lean_object* v_order_926_; lean_object* v_depth_927_; uint32_t v_count_928_; uint32_t v_misses_929_; uint32_t v_fuel_930_; uint32_t v___x_931_; uint8_t v___x_932_;
v_nodes_924_ = lean_ctor_get(v___y_922_, 0);
v_results_925_ = lean_ctor_get(v___y_922_, 1);
v_order_926_ = lean_ctor_get(v___y_922_, 2);
v_depth_927_ = lean_ctor_get(v___y_922_, 3);
v_count_928_ = lean_ctor_get_uint32(v___y_922_, sizeof(void*)*4);
v_misses_929_ = lean_ctor_get_uint32(v___y_922_, sizeof(void*)*4 + 4);
v_fuel_930_ = lean_ctor_get_uint32(v___y_922_, sizeof(void*)*4 + 8);
v___x_931_ = 1;
v___x_932_ = lean_uint32_dec_lt(v_fuel_930_, v___x_931_);
if (v___x_932_ == 0)
{
lean_object* v___x_934_; uint8_t v_isShared_935_; uint8_t v_isSharedCheck_956_;
lean_inc(v_depth_927_);
lean_inc_ref(v_order_926_);
lean_inc_ref(v_results_925_);
lean_inc_ref(v_nodes_924_);
v_isSharedCheck_956_ = !lean_is_exclusive(v___y_922_);
if (v_isSharedCheck_956_ == 0)
{
lean_object* v_unused_957_; lean_object* v_unused_958_; lean_object* v_unused_959_; lean_object* v_unused_960_;
v_unused_957_ = lean_ctor_get(v___y_922_, 3);
lean_dec(v_unused_957_);
v_unused_958_ = lean_ctor_get(v___y_922_, 2);
lean_dec(v_unused_958_);
v_unused_959_ = lean_ctor_get(v___y_922_, 1);
lean_dec(v_unused_959_);
v_unused_960_ = lean_ctor_get(v___y_922_, 0);
lean_dec(v_unused_960_);
v___x_934_ = v___y_922_;
v_isShared_935_ = v_isSharedCheck_956_;
goto v_resetjp_933_;
}
else
{
lean_dec(v___y_922_);
v___x_934_ = lean_box(0);
v_isShared_935_ = v_isSharedCheck_956_;
goto v_resetjp_933_;
}
v_resetjp_933_:
{
uint32_t v___x_936_; lean_object* v___x_938_;
v___x_936_ = lean_uint32_sub(v_fuel_930_, v___x_931_);
if (v_isShared_935_ == 0)
{
v___x_938_ = v___x_934_;
goto v_reusejp_937_;
}
else
{
lean_object* v_reuseFailAlloc_955_;
v_reuseFailAlloc_955_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_955_, 0, v_nodes_924_);
lean_ctor_set(v_reuseFailAlloc_955_, 1, v_results_925_);
lean_ctor_set(v_reuseFailAlloc_955_, 2, v_order_926_);
lean_ctor_set(v_reuseFailAlloc_955_, 3, v_depth_927_);
lean_ctor_set_uint32(v_reuseFailAlloc_955_, sizeof(void*)*4, v_count_928_);
lean_ctor_set_uint32(v_reuseFailAlloc_955_, sizeof(void*)*4 + 4, v_misses_929_);
v___x_938_ = v_reuseFailAlloc_955_;
goto v_reusejp_937_;
}
v_reusejp_937_:
{
uint64_t v___x_939_; lean_object* v___x_940_; lean_object* v___x_941_; lean_object* v___x_942_; lean_object* v_a_943_; lean_object* v_a_944_; lean_object* v___x_945_;
lean_ctor_set_uint32(v___x_938_, sizeof(void*)*4 + 8, v___x_936_);
v___x_939_ = 0ULL;
v___x_940_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_940_, 0, v___x_939_);
v___x_941_ = lean_box(0);
v___x_942_ = lp_limen_Limen_node(v___y_921_, v_word_914_, v_mask_915_, v_bound_916_, v___x_940_, v___x_941_, v___x_938_);
v_a_943_ = lean_ctor_get(v___x_942_, 0);
lean_inc(v_a_943_);
v_a_944_ = lean_ctor_get(v___x_942_, 1);
lean_inc(v_a_944_);
lean_dec_ref(v___x_942_);
v___x_945_ = lp_limen_Limen_choose(v_a_943_, v_below_917_, v_above_918_, v_a_944_);
if (lean_obj_tag(v___x_945_) == 0)
{
lean_object* v_a_946_; lean_object* v_a_947_; lean_object* v___x_949_; uint8_t v_isShared_950_; uint8_t v_isSharedCheck_954_;
v_a_946_ = lean_ctor_get(v___x_945_, 0);
v_a_947_ = lean_ctor_get(v___x_945_, 1);
v_isSharedCheck_954_ = !lean_is_exclusive(v___x_945_);
if (v_isSharedCheck_954_ == 0)
{
v___x_949_ = v___x_945_;
v_isShared_950_ = v_isSharedCheck_954_;
goto v_resetjp_948_;
}
else
{
lean_inc(v_a_947_);
lean_inc(v_a_946_);
lean_dec(v___x_945_);
v___x_949_ = lean_box(0);
v_isShared_950_ = v_isSharedCheck_954_;
goto v_resetjp_948_;
}
v_resetjp_948_:
{
lean_object* v___x_952_;
if (v_isShared_950_ == 0)
{
v___x_952_ = v___x_949_;
goto v_reusejp_951_;
}
else
{
lean_object* v_reuseFailAlloc_953_;
v_reuseFailAlloc_953_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_953_, 0, v_a_946_);
lean_ctor_set(v_reuseFailAlloc_953_, 1, v_a_947_);
v___x_952_ = v_reuseFailAlloc_953_;
goto v_reusejp_951_;
}
v_reusejp_951_:
{
return v___x_952_;
}
}
}
else
{
return v___x_945_;
}
}
}
}
else
{
lean_object* v___x_961_; lean_object* v___x_962_;
lean_dec(v_above_918_);
lean_dec(v_below_917_);
v___x_961_ = lean_box(0);
v___x_962_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_962_, 0, v___x_961_);
lean_ctor_set(v___x_962_, 1, v___y_922_);
return v___x_962_;
}
}
else
{
lean_object* v___x_963_;
v___x_963_ = lp_limen_Limen_onwards(v_word_914_, v_mask_915_, v_bound_916_, v_above_918_, v___y_922_);
if (lean_obj_tag(v___x_963_) == 0)
{
lean_object* v_a_964_; lean_object* v_a_965_; lean_object* v_depth_966_; lean_object* v___x_967_;
v_a_964_ = lean_ctor_get(v___x_963_, 1);
lean_inc(v_a_964_);
v_a_965_ = lean_ctor_get(v___x_963_, 0);
lean_inc(v_a_965_);
lean_dec_ref_known(v___x_963_, 2);
v_depth_966_ = lean_ctor_get(v_a_964_, 3);
lean_inc(v_depth_966_);
v___x_967_ = lp_limen_Limen_splice(v___y_921_, v_word_914_, v_mask_915_, v_bound_916_, v_a_965_, v_depth_966_, v_below_917_, v_a_964_);
lean_dec(v_depth_966_);
if (lean_obj_tag(v___x_967_) == 0)
{
lean_object* v_a_968_; lean_object* v_a_969_; lean_object* v___x_971_; uint8_t v_isShared_972_; uint8_t v_isSharedCheck_976_;
v_a_968_ = lean_ctor_get(v___x_967_, 0);
v_a_969_ = lean_ctor_get(v___x_967_, 1);
v_isSharedCheck_976_ = !lean_is_exclusive(v___x_967_);
if (v_isSharedCheck_976_ == 0)
{
v___x_971_ = v___x_967_;
v_isShared_972_ = v_isSharedCheck_976_;
goto v_resetjp_970_;
}
else
{
lean_inc(v_a_969_);
lean_inc(v_a_968_);
lean_dec(v___x_967_);
v___x_971_ = lean_box(0);
v_isShared_972_ = v_isSharedCheck_976_;
goto v_resetjp_970_;
}
v_resetjp_970_:
{
lean_object* v___x_974_;
if (v_isShared_972_ == 0)
{
v___x_974_ = v___x_971_;
goto v_reusejp_973_;
}
else
{
lean_object* v_reuseFailAlloc_975_;
v_reuseFailAlloc_975_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_975_, 0, v_a_968_);
lean_ctor_set(v_reuseFailAlloc_975_, 1, v_a_969_);
v___x_974_ = v_reuseFailAlloc_975_;
goto v_reusejp_973_;
}
v_reusejp_973_:
{
return v___x_974_;
}
}
}
else
{
return v___x_967_;
}
}
else
{
lean_dec(v_below_917_);
return v___x_963_;
}
}
}
v___jp_977_:
{
uint8_t v___x_981_;
v___x_981_ = lean_uint64_dec_le(v___y_979_, v___y_980_);
v___y_921_ = v___y_979_;
v___y_922_ = v___y_978_;
v___y_923_ = v___x_981_;
goto v___jp_920_;
}
v___jp_982_:
{
uint8_t v___x_986_;
v___x_986_ = lean_uint64_dec_le(v___y_984_, v___y_985_);
if (v___x_986_ == 0)
{
v___y_921_ = v___y_984_;
v___y_922_ = v___y_983_;
v___y_923_ = v___x_986_;
goto v___jp_920_;
}
else
{
if (lean_obj_tag(v_above_918_) == 2)
{
uint64_t v_rank_987_;
v_rank_987_ = lean_ctor_get_uint64(v_above_918_, sizeof(void*)*2);
v___y_978_ = v___y_983_;
v___y_979_ = v___y_984_;
v___y_980_ = v_rank_987_;
goto v___jp_977_;
}
else
{
uint64_t v___x_988_;
v___x_988_ = 18446744073709551615ULL;
v___y_978_ = v___y_983_;
v___y_979_ = v___y_984_;
v___y_980_ = v___x_988_;
goto v___jp_977_;
}
}
}
v___jp_989_:
{
if (lean_obj_tag(v_below_917_) == 2)
{
uint64_t v_rank_992_;
v_rank_992_ = lean_ctor_get_uint64(v_below_917_, sizeof(void*)*2);
v___y_983_ = v_a_991_;
v___y_984_ = v_a_990_;
v___y_985_ = v_rank_992_;
goto v___jp_982_;
}
else
{
uint64_t v___x_993_;
v___x_993_ = 18446744073709551615ULL;
v___y_983_ = v_a_991_;
v___y_984_ = v_a_990_;
v___y_985_ = v___x_993_;
goto v___jp_982_;
}
}
}
}
static lean_object* lp_limen_Limen_ifAtMost(uint32_t v_word_1023_, uint32_t v_mask_1024_, uint32_t v_most_1025_, lean_object* v_below_1026_, lean_object* v_above_1027_, lean_object* v_a_1028_){
_start:
{
uint8_t v___x_1029_;
v___x_1029_ = lean_uint32_dec_le(v_mask_1024_, v_most_1025_);
if (v___x_1029_ == 0)
{
uint32_t v___x_1030_; uint32_t v___x_1031_; lean_object* v___x_1032_;
v___x_1030_ = 1;
v___x_1031_ = lean_uint32_add(v_most_1025_, v___x_1030_);
v___x_1032_ = lp_limen_Limen_ifBelow(v_word_1023_, v_mask_1024_, v___x_1031_, v_below_1026_, v_above_1027_, v_a_1028_);
if (lean_obj_tag(v___x_1032_) == 0)
{
lean_object* v_a_1033_; lean_object* v_a_1034_; lean_object* v___x_1036_; uint8_t v_isShared_1037_; uint8_t v_isSharedCheck_1041_;
v_a_1033_ = lean_ctor_get(v___x_1032_, 0);
v_a_1034_ = lean_ctor_get(v___x_1032_, 1);
v_isSharedCheck_1041_ = !lean_is_exclusive(v___x_1032_);
if (v_isSharedCheck_1041_ == 0)
{
v___x_1036_ = v___x_1032_;
v_isShared_1037_ = v_isSharedCheck_1041_;
goto v_resetjp_1035_;
}
else
{
lean_inc(v_a_1034_);
lean_inc(v_a_1033_);
lean_dec(v___x_1032_);
v___x_1036_ = lean_box(0);
v_isShared_1037_ = v_isSharedCheck_1041_;
goto v_resetjp_1035_;
}
v_resetjp_1035_:
{
lean_object* v___x_1039_;
if (v_isShared_1037_ == 0)
{
v___x_1039_ = v___x_1036_;
goto v_reusejp_1038_;
}
else
{
lean_object* v_reuseFailAlloc_1040_;
v_reuseFailAlloc_1040_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1040_, 0, v_a_1033_);
lean_ctor_set(v_reuseFailAlloc_1040_, 1, v_a_1034_);
v___x_1039_ = v_reuseFailAlloc_1040_;
goto v_reusejp_1038_;
}
v_reusejp_1038_:
{
return v___x_1039_;
}
}
}
else
{
return v___x_1032_;
}
}
else
{
lean_object* v___x_1042_;
lean_dec(v_above_1027_);
v___x_1042_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1042_, 0, v_below_1026_);
lean_ctor_set(v___x_1042_, 1, v_a_1028_);
return v___x_1042_;
}
}
}
static lean_object* lp_limen_Limen_compare(uint32_t v_word_1053_, uint32_t v_mask_1054_, uint32_t v_value_1055_, lean_object* v_less_1056_, lean_object* v_equal_1057_, lean_object* v_greater_1058_, lean_object* v_a_1059_){
_start:
{
lean_object* v___x_1060_;
v___x_1060_ = lp_limen_Limen_ifAtMost(v_word_1053_, v_mask_1054_, v_value_1055_, v_equal_1057_, v_greater_1058_, v_a_1059_);
if (lean_obj_tag(v___x_1060_) == 0)
{
lean_object* v_a_1061_; lean_object* v_a_1062_; lean_object* v___x_1063_;
v_a_1061_ = lean_ctor_get(v___x_1060_, 0);
lean_inc(v_a_1061_);
v_a_1062_ = lean_ctor_get(v___x_1060_, 1);
lean_inc(v_a_1062_);
lean_dec_ref_known(v___x_1060_, 2);
v___x_1063_ = lp_limen_Limen_ifBelow(v_word_1053_, v_mask_1054_, v_value_1055_, v_less_1056_, v_a_1061_, v_a_1062_);
if (lean_obj_tag(v___x_1063_) == 0)
{
lean_object* v_a_1064_; lean_object* v_a_1065_; lean_object* v___x_1067_; uint8_t v_isShared_1068_; uint8_t v_isSharedCheck_1072_;
v_a_1064_ = lean_ctor_get(v___x_1063_, 0);
v_a_1065_ = lean_ctor_get(v___x_1063_, 1);
v_isSharedCheck_1072_ = !lean_is_exclusive(v___x_1063_);
if (v_isSharedCheck_1072_ == 0)
{
v___x_1067_ = v___x_1063_;
v_isShared_1068_ = v_isSharedCheck_1072_;
goto v_resetjp_1066_;
}
else
{
lean_inc(v_a_1065_);
lean_inc(v_a_1064_);
lean_dec(v___x_1063_);
v___x_1067_ = lean_box(0);
v_isShared_1068_ = v_isSharedCheck_1072_;
goto v_resetjp_1066_;
}
v_resetjp_1066_:
{
lean_object* v___x_1070_;
if (v_isShared_1068_ == 0)
{
v___x_1070_ = v___x_1067_;
goto v_reusejp_1069_;
}
else
{
lean_object* v_reuseFailAlloc_1071_;
v_reuseFailAlloc_1071_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1071_, 0, v_a_1064_);
lean_ctor_set(v_reuseFailAlloc_1071_, 1, v_a_1065_);
v___x_1070_ = v_reuseFailAlloc_1071_;
goto v_reusejp_1069_;
}
v_reusejp_1069_:
{
return v___x_1070_;
}
}
}
else
{
return v___x_1063_;
}
}
else
{
lean_dec(v_less_1056_);
return v___x_1060_;
}
}
}
static lean_object* lp_limen_Limen_lowerAtLeast(uint64_t v_value_1_, lean_object* v_x_2_, lean_object* v_a_3_){
_start:
{
if (lean_obj_tag(v_x_2_) == 0)
{
lean_object* v___x_4_; lean_object* v___x_5_;
v___x_4_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_4_, 0, v_value_1_);
v___x_5_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_5_, 0, v___x_4_);
lean_ctor_set(v___x_5_, 1, v_a_3_);
return v___x_5_;
}
else
{
lean_object* v_head_6_; lean_object* v_tail_7_; lean_object* v___x_8_;
v_head_6_ = lean_ctor_get(v_x_2_, 0);
v_tail_7_ = lean_ctor_get(v_x_2_, 1);
v___x_8_ = lp_limen_Limen_lowerAtLeast(v_value_1_, v_tail_7_, v_a_3_);
if (lean_obj_tag(v___x_8_) == 0)
{
lean_object* v_a_9_; lean_object* v_a_10_; uint32_t v_word_11_; uint32_t v_mask_12_; uint32_t v_low_13_; lean_object* v___x_14_; lean_object* v___x_15_; lean_object* v___x_16_;
v_a_9_ = lean_ctor_get(v___x_8_, 0);
lean_inc(v_a_9_);
v_a_10_ = lean_ctor_get(v___x_8_, 1);
lean_inc(v_a_10_);
lean_dec_ref_known(v___x_8_, 2);
v_word_11_ = lean_ctor_get_uint32(v_head_6_, 0);
v_mask_12_ = lean_ctor_get_uint32(v_head_6_, 4);
v_low_13_ = lean_ctor_get_uint32(v_head_6_, 8);
v___x_14_ = lean_box(0);
v___x_15_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_15_, 0, v_value_1_);
v___x_16_ = lp_limen_Limen_compare(v_word_11_, v_mask_12_, v_low_13_, v___x_14_, v_a_9_, v___x_15_, v_a_10_);
if (lean_obj_tag(v___x_16_) == 0)
{
lean_object* v_a_17_; lean_object* v_a_18_; lean_object* v___x_20_; uint8_t v_isShared_21_; uint8_t v_isSharedCheck_25_;
v_a_17_ = lean_ctor_get(v___x_16_, 0);
v_a_18_ = lean_ctor_get(v___x_16_, 1);
v_isSharedCheck_25_ = !lean_is_exclusive(v___x_16_);
if (v_isSharedCheck_25_ == 0)
{
v___x_20_ = v___x_16_;
v_isShared_21_ = v_isSharedCheck_25_;
goto v_resetjp_19_;
}
else
{
lean_inc(v_a_18_);
lean_inc(v_a_17_);
lean_dec(v___x_16_);
v___x_20_ = lean_box(0);
v_isShared_21_ = v_isSharedCheck_25_;
goto v_resetjp_19_;
}
v_resetjp_19_:
{
lean_object* v___x_23_;
if (v_isShared_21_ == 0)
{
v___x_23_ = v___x_20_;
goto v_reusejp_22_;
}
else
{
lean_object* v_reuseFailAlloc_24_;
v_reuseFailAlloc_24_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_24_, 0, v_a_17_);
lean_ctor_set(v_reuseFailAlloc_24_, 1, v_a_18_);
v___x_23_ = v_reuseFailAlloc_24_;
goto v_reusejp_22_;
}
v_reusejp_22_:
{
return v___x_23_;
}
}
}
else
{
return v___x_16_;
}
}
else
{
return v___x_8_;
}
}
}
}
static lean_object* lp_limen_Limen_lowerAtMost(uint64_t v_value_31_, lean_object* v_x_32_, lean_object* v_a_33_){
_start:
{
if (lean_obj_tag(v_x_32_) == 0)
{
lean_object* v___x_34_; lean_object* v___x_35_;
v___x_34_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_34_, 0, v_value_31_);
v___x_35_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_35_, 0, v___x_34_);
lean_ctor_set(v___x_35_, 1, v_a_33_);
return v___x_35_;
}
else
{
lean_object* v_head_36_; lean_object* v_tail_37_; lean_object* v___x_38_;
v_head_36_ = lean_ctor_get(v_x_32_, 0);
v_tail_37_ = lean_ctor_get(v_x_32_, 1);
v___x_38_ = lp_limen_Limen_lowerAtMost(v_value_31_, v_tail_37_, v_a_33_);
if (lean_obj_tag(v___x_38_) == 0)
{
lean_object* v_a_39_; lean_object* v_a_40_; uint32_t v_word_41_; uint32_t v_mask_42_; uint32_t v_high_43_; lean_object* v___x_44_; lean_object* v___x_45_; lean_object* v___x_46_;
v_a_39_ = lean_ctor_get(v___x_38_, 0);
lean_inc(v_a_39_);
v_a_40_ = lean_ctor_get(v___x_38_, 1);
lean_inc(v_a_40_);
lean_dec_ref_known(v___x_38_, 2);
v_word_41_ = lean_ctor_get_uint32(v_head_36_, 0);
v_mask_42_ = lean_ctor_get_uint32(v_head_36_, 4);
v_high_43_ = lean_ctor_get_uint32(v_head_36_, 12);
v___x_44_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_44_, 0, v_value_31_);
v___x_45_ = lean_box(0);
v___x_46_ = lp_limen_Limen_compare(v_word_41_, v_mask_42_, v_high_43_, v___x_44_, v_a_39_, v___x_45_, v_a_40_);
if (lean_obj_tag(v___x_46_) == 0)
{
lean_object* v_a_47_; lean_object* v_a_48_; lean_object* v___x_50_; uint8_t v_isShared_51_; uint8_t v_isSharedCheck_55_;
v_a_47_ = lean_ctor_get(v___x_46_, 0);
v_a_48_ = lean_ctor_get(v___x_46_, 1);
v_isSharedCheck_55_ = !lean_is_exclusive(v___x_46_);
if (v_isSharedCheck_55_ == 0)
{
v___x_50_ = v___x_46_;
v_isShared_51_ = v_isSharedCheck_55_;
goto v_resetjp_49_;
}
else
{
lean_inc(v_a_48_);
lean_inc(v_a_47_);
lean_dec(v___x_46_);
v___x_50_ = lean_box(0);
v_isShared_51_ = v_isSharedCheck_55_;
goto v_resetjp_49_;
}
v_resetjp_49_:
{
lean_object* v___x_53_;
if (v_isShared_51_ == 0)
{
v___x_53_ = v___x_50_;
goto v_reusejp_52_;
}
else
{
lean_object* v_reuseFailAlloc_54_;
v_reuseFailAlloc_54_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_54_, 0, v_a_47_);
lean_ctor_set(v_reuseFailAlloc_54_, 1, v_a_48_);
v___x_53_ = v_reuseFailAlloc_54_;
goto v_reusejp_52_;
}
v_reusejp_52_:
{
return v___x_53_;
}
}
}
else
{
return v___x_46_;
}
}
else
{
return v___x_38_;
}
}
}
}
static lean_object* lp_limen_Limen_lowerDigit(uint64_t v_value_61_, lean_object* v_digit_62_, lean_object* v_otherwise_63_, lean_object* v_a_64_){
_start:
{
uint32_t v_word_65_; uint32_t v_mask_66_; uint32_t v_low_67_; uint32_t v_high_68_; lean_object* v___x_69_; lean_object* v___x_70_;
v_word_65_ = lean_ctor_get_uint32(v_digit_62_, 0);
v_mask_66_ = lean_ctor_get_uint32(v_digit_62_, 4);
v_low_67_ = lean_ctor_get_uint32(v_digit_62_, 8);
v_high_68_ = lean_ctor_get_uint32(v_digit_62_, 12);
v___x_69_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_69_, 0, v_value_61_);
lean_inc(v_otherwise_63_);
v___x_70_ = lp_limen_Limen_ifAtMost(v_word_65_, v_mask_66_, v_high_68_, v___x_69_, v_otherwise_63_, v_a_64_);
if (lean_obj_tag(v___x_70_) == 0)
{
lean_object* v_a_71_; lean_object* v_a_72_; lean_object* v___x_73_;
v_a_71_ = lean_ctor_get(v___x_70_, 0);
lean_inc(v_a_71_);
v_a_72_ = lean_ctor_get(v___x_70_, 1);
lean_inc(v_a_72_);
lean_dec_ref_known(v___x_70_, 2);
v___x_73_ = lp_limen_Limen_ifBelow(v_word_65_, v_mask_66_, v_low_67_, v_otherwise_63_, v_a_71_, v_a_72_);
if (lean_obj_tag(v___x_73_) == 0)
{
lean_object* v_a_74_; lean_object* v_a_75_; lean_object* v___x_77_; uint8_t v_isShared_78_; uint8_t v_isSharedCheck_82_;
v_a_74_ = lean_ctor_get(v___x_73_, 0);
v_a_75_ = lean_ctor_get(v___x_73_, 1);
v_isSharedCheck_82_ = !lean_is_exclusive(v___x_73_);
if (v_isSharedCheck_82_ == 0)
{
v___x_77_ = v___x_73_;
v_isShared_78_ = v_isSharedCheck_82_;
goto v_resetjp_76_;
}
else
{
lean_inc(v_a_75_);
lean_inc(v_a_74_);
lean_dec(v___x_73_);
v___x_77_ = lean_box(0);
v_isShared_78_ = v_isSharedCheck_82_;
goto v_resetjp_76_;
}
v_resetjp_76_:
{
lean_object* v___x_80_;
if (v_isShared_78_ == 0)
{
v___x_80_ = v___x_77_;
goto v_reusejp_79_;
}
else
{
lean_object* v_reuseFailAlloc_81_;
v_reuseFailAlloc_81_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_81_, 0, v_a_74_);
lean_ctor_set(v_reuseFailAlloc_81_, 1, v_a_75_);
v___x_80_ = v_reuseFailAlloc_81_;
goto v_reusejp_79_;
}
v_reusejp_79_:
{
return v___x_80_;
}
}
}
else
{
return v___x_73_;
}
}
else
{
lean_dec(v_otherwise_63_);
return v___x_70_;
}
}
}
static lean_object* lp_limen_Limen_lowerBetween(uint64_t v_value_89_, lean_object* v_x_90_, lean_object* v_a_91_){
_start:
{
if (lean_obj_tag(v_x_90_) == 0)
{
lean_object* v___x_92_; lean_object* v___x_93_;
v___x_92_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_92_, 0, v_value_89_);
v___x_93_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_93_, 0, v___x_92_);
lean_ctor_set(v___x_93_, 1, v_a_91_);
return v___x_93_;
}
else
{
lean_object* v_tail_94_;
v_tail_94_ = lean_ctor_get(v_x_90_, 1);
if (lean_obj_tag(v_tail_94_) == 0)
{
lean_object* v_head_95_; lean_object* v___x_96_; lean_object* v___x_97_;
v_head_95_ = lean_ctor_get(v_x_90_, 0);
v___x_96_ = lean_box(0);
v___x_97_ = lp_limen_Limen_lowerDigit(v_value_89_, v_head_95_, v___x_96_, v_a_91_);
if (lean_obj_tag(v___x_97_) == 0)
{
lean_object* v_a_98_; lean_object* v_a_99_; lean_object* v___x_101_; uint8_t v_isShared_102_; uint8_t v_isSharedCheck_106_;
v_a_98_ = lean_ctor_get(v___x_97_, 0);
v_a_99_ = lean_ctor_get(v___x_97_, 1);
v_isSharedCheck_106_ = !lean_is_exclusive(v___x_97_);
if (v_isSharedCheck_106_ == 0)
{
v___x_101_ = v___x_97_;
v_isShared_102_ = v_isSharedCheck_106_;
goto v_resetjp_100_;
}
else
{
lean_inc(v_a_99_);
lean_inc(v_a_98_);
lean_dec(v___x_97_);
v___x_101_ = lean_box(0);
v_isShared_102_ = v_isSharedCheck_106_;
goto v_resetjp_100_;
}
v_resetjp_100_:
{
lean_object* v___x_104_;
if (v_isShared_102_ == 0)
{
v___x_104_ = v___x_101_;
goto v_reusejp_103_;
}
else
{
lean_object* v_reuseFailAlloc_105_;
v_reuseFailAlloc_105_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_105_, 0, v_a_98_);
lean_ctor_set(v_reuseFailAlloc_105_, 1, v_a_99_);
v___x_104_ = v_reuseFailAlloc_105_;
goto v_reusejp_103_;
}
v_reusejp_103_:
{
return v___x_104_;
}
}
}
else
{
return v___x_97_;
}
}
else
{
lean_object* v_head_107_; uint32_t v_word_108_; uint32_t v_mask_109_; uint32_t v_low_110_; uint32_t v_high_111_; uint8_t v___x_112_;
v_head_107_ = lean_ctor_get(v_x_90_, 0);
v_word_108_ = lean_ctor_get_uint32(v_head_107_, 0);
v_mask_109_ = lean_ctor_get_uint32(v_head_107_, 4);
v_low_110_ = lean_ctor_get_uint32(v_head_107_, 8);
v_high_111_ = lean_ctor_get_uint32(v_head_107_, 12);
v___x_112_ = lean_uint32_dec_eq(v_low_110_, v_high_111_);
if (v___x_112_ == 0)
{
lean_object* v___x_113_;
v___x_113_ = lp_limen_Limen_lowerAtLeast(v_value_89_, v_x_90_, v_a_91_);
if (lean_obj_tag(v___x_113_) == 0)
{
lean_object* v_a_114_; lean_object* v_a_115_; lean_object* v___x_116_;
v_a_114_ = lean_ctor_get(v___x_113_, 0);
lean_inc(v_a_114_);
v_a_115_ = lean_ctor_get(v___x_113_, 1);
lean_inc(v_a_115_);
lean_dec_ref_known(v___x_113_, 2);
v___x_116_ = lp_limen_Limen_lowerAtMost(v_value_89_, v_x_90_, v_a_115_);
if (lean_obj_tag(v___x_116_) == 0)
{
lean_object* v_a_117_; lean_object* v_a_118_; lean_object* v_depth_119_; uint8_t v___x_120_; lean_object* v___x_121_;
v_a_117_ = lean_ctor_get(v___x_116_, 1);
lean_inc(v_a_117_);
v_a_118_ = lean_ctor_get(v___x_116_, 0);
lean_inc(v_a_118_);
lean_dec_ref_known(v___x_116_, 2);
v_depth_119_ = lean_ctor_get(v_a_117_, 3);
lean_inc(v_depth_119_);
v___x_120_ = 1;
v___x_121_ = lp_limen_Limen_joinWithin(v___x_120_, v_depth_119_, v_a_114_, v_a_118_, v_a_117_);
lean_dec(v_depth_119_);
if (lean_obj_tag(v___x_121_) == 0)
{
lean_object* v_a_122_; lean_object* v_a_123_; lean_object* v___x_125_; uint8_t v_isShared_126_; uint8_t v_isSharedCheck_130_;
v_a_122_ = lean_ctor_get(v___x_121_, 0);
v_a_123_ = lean_ctor_get(v___x_121_, 1);
v_isSharedCheck_130_ = !lean_is_exclusive(v___x_121_);
if (v_isSharedCheck_130_ == 0)
{
v___x_125_ = v___x_121_;
v_isShared_126_ = v_isSharedCheck_130_;
goto v_resetjp_124_;
}
else
{
lean_inc(v_a_123_);
lean_inc(v_a_122_);
lean_dec(v___x_121_);
v___x_125_ = lean_box(0);
v_isShared_126_ = v_isSharedCheck_130_;
goto v_resetjp_124_;
}
v_resetjp_124_:
{
lean_object* v___x_128_;
if (v_isShared_126_ == 0)
{
v___x_128_ = v___x_125_;
goto v_reusejp_127_;
}
else
{
lean_object* v_reuseFailAlloc_129_;
v_reuseFailAlloc_129_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_129_, 0, v_a_122_);
lean_ctor_set(v_reuseFailAlloc_129_, 1, v_a_123_);
v___x_128_ = v_reuseFailAlloc_129_;
goto v_reusejp_127_;
}
v_reusejp_127_:
{
return v___x_128_;
}
}
}
else
{
return v___x_121_;
}
}
else
{
lean_dec(v_a_114_);
return v___x_116_;
}
}
else
{
return v___x_113_;
}
}
else
{
lean_object* v___x_131_;
v___x_131_ = lp_limen_Limen_lowerBetween(v_value_89_, v_tail_94_, v_a_91_);
if (lean_obj_tag(v___x_131_) == 0)
{
lean_object* v_a_132_; lean_object* v_a_133_; lean_object* v___x_134_; lean_object* v___x_135_;
v_a_132_ = lean_ctor_get(v___x_131_, 0);
lean_inc(v_a_132_);
v_a_133_ = lean_ctor_get(v___x_131_, 1);
lean_inc(v_a_133_);
lean_dec_ref_known(v___x_131_, 2);
v___x_134_ = lean_box(0);
v___x_135_ = lp_limen_Limen_compare(v_word_108_, v_mask_109_, v_low_110_, v___x_134_, v_a_132_, v___x_134_, v_a_133_);
if (lean_obj_tag(v___x_135_) == 0)
{
lean_object* v_a_136_; lean_object* v_a_137_; lean_object* v___x_139_; uint8_t v_isShared_140_; uint8_t v_isSharedCheck_144_;
v_a_136_ = lean_ctor_get(v___x_135_, 0);
v_a_137_ = lean_ctor_get(v___x_135_, 1);
v_isSharedCheck_144_ = !lean_is_exclusive(v___x_135_);
if (v_isSharedCheck_144_ == 0)
{
v___x_139_ = v___x_135_;
v_isShared_140_ = v_isSharedCheck_144_;
goto v_resetjp_138_;
}
else
{
lean_inc(v_a_137_);
lean_inc(v_a_136_);
lean_dec(v___x_135_);
v___x_139_ = lean_box(0);
v_isShared_140_ = v_isSharedCheck_144_;
goto v_resetjp_138_;
}
v_resetjp_138_:
{
lean_object* v___x_142_;
if (v_isShared_140_ == 0)
{
v___x_142_ = v___x_139_;
goto v_reusejp_141_;
}
else
{
lean_object* v_reuseFailAlloc_143_;
v_reuseFailAlloc_143_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_143_, 0, v_a_136_);
lean_ctor_set(v_reuseFailAlloc_143_, 1, v_a_137_);
v___x_142_ = v_reuseFailAlloc_143_;
goto v_reusejp_141_;
}
v_reusejp_141_:
{
return v___x_142_;
}
}
}
else
{
return v___x_135_;
}
}
else
{
return v___x_131_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(uint64_t v_value_511_, lean_object* v_n_512_, uint64_t v_value_513_, lean_object* v_parts_514_, lean_object* v_pile_515_, lean_object* v_a_516_){
_start:
{
if (lean_obj_tag(v_parts_514_) == 0)
{
uint8_t v___x_517_; lean_object* v___x_518_;
v___x_517_ = 0;
v___x_518_ = lp_limen_Limen_Pile_collapse(v___x_517_, v_pile_515_, v_a_516_);
if (lean_obj_tag(v___x_518_) == 0)
{
lean_object* v_a_519_; lean_object* v_a_520_; lean_object* v___x_522_; uint8_t v_isShared_523_; uint8_t v_isSharedCheck_527_;
v_a_519_ = lean_ctor_get(v___x_518_, 0);
v_a_520_ = lean_ctor_get(v___x_518_, 1);
v_isSharedCheck_527_ = !lean_is_exclusive(v___x_518_);
if (v_isSharedCheck_527_ == 0)
{
v___x_522_ = v___x_518_;
v_isShared_523_ = v_isSharedCheck_527_;
goto v_resetjp_521_;
}
else
{
lean_inc(v_a_520_);
lean_inc(v_a_519_);
lean_dec(v___x_518_);
v___x_522_ = lean_box(0);
v_isShared_523_ = v_isSharedCheck_527_;
goto v_resetjp_521_;
}
v_resetjp_521_:
{
lean_object* v___x_525_;
if (v_isShared_523_ == 0)
{
v___x_525_ = v___x_522_;
goto v_reusejp_524_;
}
else
{
lean_object* v_reuseFailAlloc_526_;
v_reuseFailAlloc_526_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_526_, 0, v_a_519_);
lean_ctor_set(v_reuseFailAlloc_526_, 1, v_a_520_);
v___x_525_ = v_reuseFailAlloc_526_;
goto v_reusejp_524_;
}
v_reusejp_524_:
{
return v___x_525_;
}
}
}
else
{
return v___x_518_;
}
}
else
{
lean_object* v_head_528_; lean_object* v_tail_529_; lean_object* v_a_531_; lean_object* v_a_532_; lean_object* v___y_544_; lean_object* v___y_557_;
v_head_528_ = lean_ctor_get(v_parts_514_, 0);
lean_inc(v_head_528_);
v_tail_529_ = lean_ctor_get(v_parts_514_, 1);
lean_inc(v_tail_529_);
lean_dec_ref_known(v_parts_514_, 2);
if (lean_obj_tag(v_head_528_) == 1)
{
lean_object* v_digits_571_;
v_digits_571_ = lean_ctor_get(v_head_528_, 0);
if (lean_obj_tag(v_digits_571_) == 1)
{
lean_object* v_head_572_; lean_object* v_tail_573_; lean_object* v___y_575_; uint8_t v___y_576_; lean_object* v___y_577_;
v_head_572_ = lean_ctor_get(v_digits_571_, 0);
v_tail_573_ = lean_ctor_get(v_digits_571_, 1);
if (lean_obj_tag(v_tail_573_) == 0)
{
uint32_t v_word_610_; uint32_t v_mask_611_; uint32_t v_high_612_; lean_object* v___y_614_; lean_object* v___y_615_; uint64_t v___y_616_; lean_object* v___y_617_; uint64_t v_a_621_; lean_object* v_a_622_; lean_object* v_order_625_; uint32_t v_word_626_; uint32_t v_mask_627_; uint8_t v_interleaved_628_; uint32_t v___x_629_; uint64_t v_word_630_; uint32_t v___x_631_; uint64_t v_mask_632_;
lean_inc(v_head_572_);
lean_dec_ref_known(v_head_528_, 1);
v_word_610_ = lean_ctor_get_uint32(v_head_572_, 0);
v_mask_611_ = lean_ctor_get_uint32(v_head_572_, 4);
v_high_612_ = lean_ctor_get_uint32(v_head_572_, 12);
v_order_625_ = lean_ctor_get(v_a_516_, 2);
v_word_626_ = lean_ctor_get_uint32(v_order_625_, 0);
v_mask_627_ = lean_ctor_get_uint32(v_order_625_, 4);
v_interleaved_628_ = lean_ctor_get_uint8(v_order_625_, 8);
v___x_629_ = lean_uint32_xor(v_word_610_, v_word_626_);
v_word_630_ = lean_uint32_to_uint64(v___x_629_);
v___x_631_ = lean_uint32_xor(v_mask_611_, v_mask_627_);
v_mask_632_ = lean_uint32_to_uint64(v___x_631_);
if (v_interleaved_628_ == 0)
{
uint64_t v___x_633_; uint64_t v___x_634_; uint64_t v___x_635_;
v___x_633_ = 32ULL;
v___x_634_ = lean_uint64_shift_left(v_word_630_, v___x_633_);
v___x_635_ = lean_uint64_lor(v___x_634_, v_mask_632_);
v_a_621_ = v___x_635_;
v_a_622_ = v_a_516_;
goto v___jp_620_;
}
else
{
uint64_t v___x_636_; uint64_t v___x_637_; uint64_t v___x_638_;
v___x_636_ = 31ULL;
v___x_637_ = lean_uint64_shift_left(v_mask_632_, v___x_636_);
v___x_638_ = lean_uint64_lor(v___x_637_, v_word_630_);
v_a_621_ = v___x_638_;
v_a_622_ = v_a_516_;
goto v___jp_620_;
}
v___jp_613_:
{
uint8_t v___x_618_;
v___x_618_ = lp_limen_Limen_Diagram_soonPasses(v___y_616_, v_high_612_, v___y_615_, v___y_617_);
if (v___x_618_ == 0)
{
lean_object* v___x_619_;
lean_dec(v___y_617_);
v___x_619_ = lean_box(0);
v___y_575_ = v___y_614_;
v___y_576_ = v___x_618_;
v___y_577_ = v___x_619_;
goto v___jp_574_;
}
else
{
v___y_575_ = v___y_614_;
v___y_576_ = v___x_618_;
v___y_577_ = v___y_617_;
goto v___jp_574_;
}
}
v___jp_620_:
{
lean_object* v___x_623_; lean_object* v_diagram_624_;
v___x_623_ = lean_unsigned_to_nat(6u);
v_diagram_624_ = lean_ctor_get(v_pile_515_, 0);
lean_inc(v_diagram_624_);
v___y_614_ = v_a_622_;
v___y_615_ = v___x_623_;
v___y_616_ = v_a_621_;
v___y_617_ = v_diagram_624_;
goto v___jp_613_;
}
}
else
{
v___y_557_ = v_a_516_;
goto v___jp_556_;
}
v___jp_574_:
{
lean_object* v___x_578_;
v___x_578_ = lp_limen_Limen_lowerDigit(v_value_513_, v_head_572_, v___y_577_, v___y_575_);
lean_dec(v_head_572_);
if (lean_obj_tag(v___x_578_) == 0)
{
if (v___y_576_ == 0)
{
lean_object* v_a_579_; lean_object* v_a_580_; uint8_t v___x_581_; uint8_t v___x_582_; lean_object* v___x_583_;
v_a_579_ = lean_ctor_get(v___x_578_, 0);
lean_inc(v_a_579_);
v_a_580_ = lean_ctor_get(v___x_578_, 1);
lean_inc(v_a_580_);
lean_dec_ref_known(v___x_578_, 2);
v___x_581_ = 0;
v___x_582_ = 0;
v___x_583_ = lp_limen_Limen_Pile_push(v___x_581_, v___x_582_, v_a_579_, v_pile_515_, v_a_580_);
if (lean_obj_tag(v___x_583_) == 0)
{
lean_object* v_a_584_; lean_object* v_a_585_;
v_a_584_ = lean_ctor_get(v___x_583_, 0);
lean_inc(v_a_584_);
v_a_585_ = lean_ctor_get(v___x_583_, 1);
lean_inc(v_a_585_);
lean_dec_ref_known(v___x_583_, 2);
v_a_531_ = v_a_584_;
v_a_532_ = v_a_585_;
goto v___jp_530_;
}
else
{
if (lean_obj_tag(v___x_583_) == 0)
{
lean_object* v_a_586_; lean_object* v_a_587_;
v_a_586_ = lean_ctor_get(v___x_583_, 0);
lean_inc(v_a_586_);
v_a_587_ = lean_ctor_get(v___x_583_, 1);
lean_inc(v_a_587_);
lean_dec_ref_known(v___x_583_, 2);
v_a_531_ = v_a_586_;
v_a_532_ = v_a_587_;
goto v___jp_530_;
}
else
{
v___y_544_ = v___x_583_;
goto v___jp_543_;
}
}
}
else
{
if (lean_obj_tag(v_pile_515_) == 0)
{
lean_object* v_a_588_; lean_object* v_a_589_; lean_object* v___x_591_; uint8_t v_isShared_592_; uint8_t v_isSharedCheck_596_;
v_a_588_ = lean_ctor_get(v___x_578_, 0);
lean_inc(v_a_588_);
v_a_589_ = lean_ctor_get(v___x_578_, 1);
lean_inc(v_a_589_);
lean_dec_ref_known(v___x_578_, 2);
v_isSharedCheck_596_ = !lean_is_exclusive(v_pile_515_);
if (v_isSharedCheck_596_ == 0)
{
lean_object* v_unused_597_;
v_unused_597_ = lean_ctor_get(v_pile_515_, 0);
lean_dec(v_unused_597_);
v___x_591_ = v_pile_515_;
v_isShared_592_ = v_isSharedCheck_596_;
goto v_resetjp_590_;
}
else
{
lean_dec(v_pile_515_);
v___x_591_ = lean_box(0);
v_isShared_592_ = v_isSharedCheck_596_;
goto v_resetjp_590_;
}
v_resetjp_590_:
{
lean_object* v___x_594_;
if (v_isShared_592_ == 0)
{
lean_ctor_set(v___x_591_, 0, v_a_588_);
v___x_594_ = v___x_591_;
goto v_reusejp_593_;
}
else
{
lean_object* v_reuseFailAlloc_595_;
v_reuseFailAlloc_595_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_595_, 0, v_a_588_);
v___x_594_ = v_reuseFailAlloc_595_;
goto v_reusejp_593_;
}
v_reusejp_593_:
{
v_a_531_ = v___x_594_;
v_a_532_ = v_a_589_;
goto v___jp_530_;
}
}
}
else
{
lean_object* v_a_598_; lean_object* v_a_599_; uint8_t v_height_600_; lean_object* v_rest_601_; lean_object* v___x_603_; uint8_t v_isShared_604_; uint8_t v_isSharedCheck_608_;
v_a_598_ = lean_ctor_get(v___x_578_, 0);
lean_inc(v_a_598_);
v_a_599_ = lean_ctor_get(v___x_578_, 1);
lean_inc(v_a_599_);
lean_dec_ref_known(v___x_578_, 2);
v_height_600_ = lean_ctor_get_uint8(v_pile_515_, sizeof(void*)*2);
v_rest_601_ = lean_ctor_get(v_pile_515_, 1);
v_isSharedCheck_608_ = !lean_is_exclusive(v_pile_515_);
if (v_isSharedCheck_608_ == 0)
{
lean_object* v_unused_609_;
v_unused_609_ = lean_ctor_get(v_pile_515_, 0);
lean_dec(v_unused_609_);
v___x_603_ = v_pile_515_;
v_isShared_604_ = v_isSharedCheck_608_;
goto v_resetjp_602_;
}
else
{
lean_inc(v_rest_601_);
lean_dec(v_pile_515_);
v___x_603_ = lean_box(0);
v_isShared_604_ = v_isSharedCheck_608_;
goto v_resetjp_602_;
}
v_resetjp_602_:
{
lean_object* v___x_606_;
if (v_isShared_604_ == 0)
{
lean_ctor_set(v___x_603_, 0, v_a_598_);
v___x_606_ = v___x_603_;
goto v_reusejp_605_;
}
else
{
lean_object* v_reuseFailAlloc_607_;
v_reuseFailAlloc_607_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v_reuseFailAlloc_607_, 0, v_a_598_);
lean_ctor_set(v_reuseFailAlloc_607_, 1, v_rest_601_);
lean_ctor_set_uint8(v_reuseFailAlloc_607_, sizeof(void*)*2, v_height_600_);
v___x_606_ = v_reuseFailAlloc_607_;
goto v_reusejp_605_;
}
v_reusejp_605_:
{
v_a_531_ = v___x_606_;
v_a_532_ = v_a_599_;
goto v___jp_530_;
}
}
}
}
}
else
{
lean_dec(v_tail_529_);
lean_dec_ref(v_pile_515_);
return v___x_578_;
}
}
}
else
{
v___y_557_ = v_a_516_;
goto v___jp_556_;
}
}
else
{
v___y_557_ = v_a_516_;
goto v___jp_556_;
}
v___jp_530_:
{
lean_object* v___x_533_;
v___x_533_ = lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(v_value_511_, v_n_512_, v_value_513_, v_tail_529_, v_a_531_, v_a_532_);
if (lean_obj_tag(v___x_533_) == 0)
{
lean_object* v_a_534_; lean_object* v_a_535_; lean_object* v___x_537_; uint8_t v_isShared_538_; uint8_t v_isSharedCheck_542_;
v_a_534_ = lean_ctor_get(v___x_533_, 0);
v_a_535_ = lean_ctor_get(v___x_533_, 1);
v_isSharedCheck_542_ = !lean_is_exclusive(v___x_533_);
if (v_isSharedCheck_542_ == 0)
{
v___x_537_ = v___x_533_;
v_isShared_538_ = v_isSharedCheck_542_;
goto v_resetjp_536_;
}
else
{
lean_inc(v_a_535_);
lean_inc(v_a_534_);
lean_dec(v___x_533_);
v___x_537_ = lean_box(0);
v_isShared_538_ = v_isSharedCheck_542_;
goto v_resetjp_536_;
}
v_resetjp_536_:
{
lean_object* v___x_540_;
if (v_isShared_538_ == 0)
{
v___x_540_ = v___x_537_;
goto v_reusejp_539_;
}
else
{
lean_object* v_reuseFailAlloc_541_;
v_reuseFailAlloc_541_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_541_, 0, v_a_534_);
lean_ctor_set(v_reuseFailAlloc_541_, 1, v_a_535_);
v___x_540_ = v_reuseFailAlloc_541_;
goto v_reusejp_539_;
}
v_reusejp_539_:
{
return v___x_540_;
}
}
}
else
{
return v___x_533_;
}
}
v___jp_543_:
{
if (lean_obj_tag(v___y_544_) == 0)
{
lean_object* v_a_545_; lean_object* v_a_546_;
v_a_545_ = lean_ctor_get(v___y_544_, 0);
lean_inc(v_a_545_);
v_a_546_ = lean_ctor_get(v___y_544_, 1);
lean_inc(v_a_546_);
lean_dec_ref_known(v___y_544_, 2);
v_a_531_ = v_a_545_;
v_a_532_ = v_a_546_;
goto v___jp_530_;
}
else
{
lean_object* v_a_547_; lean_object* v_a_548_; lean_object* v___x_550_; uint8_t v_isShared_551_; uint8_t v_isSharedCheck_555_;
lean_dec(v_tail_529_);
v_a_547_ = lean_ctor_get(v___y_544_, 0);
v_a_548_ = lean_ctor_get(v___y_544_, 1);
v_isSharedCheck_555_ = !lean_is_exclusive(v___y_544_);
if (v_isSharedCheck_555_ == 0)
{
v___x_550_ = v___y_544_;
v_isShared_551_ = v_isSharedCheck_555_;
goto v_resetjp_549_;
}
else
{
lean_inc(v_a_548_);
lean_inc(v_a_547_);
lean_dec(v___y_544_);
v___x_550_ = lean_box(0);
v_isShared_551_ = v_isSharedCheck_555_;
goto v_resetjp_549_;
}
v_resetjp_549_:
{
lean_object* v___x_553_;
if (v_isShared_551_ == 0)
{
v___x_553_ = v___x_550_;
goto v_reusejp_552_;
}
else
{
lean_object* v_reuseFailAlloc_554_;
v_reuseFailAlloc_554_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_554_, 0, v_a_547_);
lean_ctor_set(v_reuseFailAlloc_554_, 1, v_a_548_);
v___x_553_ = v_reuseFailAlloc_554_;
goto v_reusejp_552_;
}
v_reusejp_552_:
{
return v___x_553_;
}
}
}
}
v___jp_556_:
{
lean_object* v___x_558_;
lean_inc(v_head_528_);
v___x_558_ = lp_limen_Limen_lowerWithin(v_value_511_, v_n_512_, v_head_528_, v___y_557_);
if (lean_obj_tag(v___x_558_) == 0)
{
if (lean_obj_tag(v_head_528_) == 1)
{
lean_object* v_a_559_; lean_object* v_a_560_; lean_object* v___x_561_;
lean_dec_ref_known(v_head_528_, 1);
v_a_559_ = lean_ctor_get(v___x_558_, 0);
lean_inc(v_a_559_);
v_a_560_ = lean_ctor_get(v___x_558_, 1);
lean_inc(v_a_560_);
lean_dec_ref_known(v___x_558_, 2);
v___x_561_ = lp_limen_Limen_Pile_pushRange(v_a_559_, v_pile_515_, v_a_560_);
if (lean_obj_tag(v___x_561_) == 0)
{
lean_object* v_a_562_; lean_object* v_a_563_;
v_a_562_ = lean_ctor_get(v___x_561_, 0);
lean_inc(v_a_562_);
v_a_563_ = lean_ctor_get(v___x_561_, 1);
lean_inc(v_a_563_);
lean_dec_ref_known(v___x_561_, 2);
v_a_531_ = v_a_562_;
v_a_532_ = v_a_563_;
goto v___jp_530_;
}
else
{
v___y_544_ = v___x_561_;
goto v___jp_543_;
}
}
else
{
lean_object* v_a_564_; lean_object* v_a_565_; uint8_t v___x_566_; uint8_t v___x_567_; lean_object* v___x_568_;
lean_dec(v_head_528_);
v_a_564_ = lean_ctor_get(v___x_558_, 0);
lean_inc(v_a_564_);
v_a_565_ = lean_ctor_get(v___x_558_, 1);
lean_inc(v_a_565_);
lean_dec_ref_known(v___x_558_, 2);
v___x_566_ = 0;
v___x_567_ = 0;
v___x_568_ = lp_limen_Limen_Pile_push(v___x_566_, v___x_567_, v_a_564_, v_pile_515_, v_a_565_);
if (lean_obj_tag(v___x_568_) == 0)
{
lean_object* v_a_569_; lean_object* v_a_570_;
v_a_569_ = lean_ctor_get(v___x_568_, 0);
lean_inc(v_a_569_);
v_a_570_ = lean_ctor_get(v___x_568_, 1);
lean_inc(v_a_570_);
lean_dec_ref_known(v___x_568_, 2);
v_a_531_ = v_a_569_;
v_a_532_ = v_a_570_;
goto v___jp_530_;
}
else
{
v___y_544_ = v___x_568_;
goto v___jp_543_;
}
}
}
else
{
lean_dec(v_tail_529_);
lean_dec(v_head_528_);
lean_dec_ref(v_pile_515_);
return v___x_558_;
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerWithin(uint64_t v_value_639_, lean_object* v_x_640_, lean_object* v_x_641_, lean_object* v_a_642_){
_start:
{
lean_object* v_zero_643_; uint8_t v_isZero_644_;
v_zero_643_ = lean_unsigned_to_nat(0u);
v_isZero_644_ = lean_nat_dec_eq(v_x_640_, v_zero_643_);
if (v_isZero_644_ == 1)
{
lean_object* v___x_645_; lean_object* v___x_646_;
lean_dec_ref(v_x_641_);
v___x_645_ = lean_box(0);
v___x_646_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_646_, 0, v___x_645_);
lean_ctor_set(v___x_646_, 1, v_a_642_);
return v___x_646_;
}
else
{
lean_object* v_one_647_; lean_object* v_n_648_;
v_one_647_ = lean_unsigned_to_nat(1u);
v_n_648_ = lean_nat_sub(v_x_640_, v_one_647_);
switch(lean_obj_tag(v_x_641_))
{
case 0:
{
uint8_t v_value_649_;
lean_dec(v_n_648_);
v_value_649_ = lean_ctor_get_uint8(v_x_641_, 0);
lean_dec_ref_known(v_x_641_, 0);
if (v_value_649_ == 0)
{
lean_object* v___x_650_; lean_object* v___x_651_;
v___x_650_ = lean_box(0);
v___x_651_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_651_, 0, v___x_650_);
lean_ctor_set(v___x_651_, 1, v_a_642_);
return v___x_651_;
}
else
{
lean_object* v___x_652_; lean_object* v___x_653_;
v___x_652_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_652_, 0, v_value_639_);
v___x_653_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_653_, 0, v___x_652_);
lean_ctor_set(v___x_653_, 1, v_a_642_);
return v___x_653_;
}
}
case 1:
{
lean_object* v_digits_654_; lean_object* v___x_655_;
lean_dec(v_n_648_);
v_digits_654_ = lean_ctor_get(v_x_641_, 0);
lean_inc(v_digits_654_);
lean_dec_ref_known(v_x_641_, 1);
v___x_655_ = lp_limen_Limen_lowerBetween(v_value_639_, v_digits_654_, v_a_642_);
lean_dec(v_digits_654_);
if (lean_obj_tag(v___x_655_) == 0)
{
lean_object* v_a_656_; lean_object* v_a_657_; lean_object* v___x_659_; uint8_t v_isShared_660_; uint8_t v_isSharedCheck_664_;
v_a_656_ = lean_ctor_get(v___x_655_, 0);
v_a_657_ = lean_ctor_get(v___x_655_, 1);
v_isSharedCheck_664_ = !lean_is_exclusive(v___x_655_);
if (v_isSharedCheck_664_ == 0)
{
v___x_659_ = v___x_655_;
v_isShared_660_ = v_isSharedCheck_664_;
goto v_resetjp_658_;
}
else
{
lean_inc(v_a_657_);
lean_inc(v_a_656_);
lean_dec(v___x_655_);
v___x_659_ = lean_box(0);
v_isShared_660_ = v_isSharedCheck_664_;
goto v_resetjp_658_;
}
v_resetjp_658_:
{
lean_object* v___x_662_;
if (v_isShared_660_ == 0)
{
v___x_662_ = v___x_659_;
goto v_reusejp_661_;
}
else
{
lean_object* v_reuseFailAlloc_663_;
v_reuseFailAlloc_663_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_663_, 0, v_a_656_);
lean_ctor_set(v_reuseFailAlloc_663_, 1, v_a_657_);
v___x_662_ = v_reuseFailAlloc_663_;
goto v_reusejp_661_;
}
v_reusejp_661_:
{
return v___x_662_;
}
}
}
else
{
return v___x_655_;
}
}
case 2:
{
lean_object* v_inner_665_; lean_object* v___x_666_;
v_inner_665_ = lean_ctor_get(v_x_641_, 0);
lean_inc_ref(v_inner_665_);
lean_dec_ref_known(v_x_641_, 1);
v___x_666_ = lp_limen_Limen_lowerWithin(v_value_639_, v_n_648_, v_inner_665_, v_a_642_);
lean_dec(v_n_648_);
if (lean_obj_tag(v___x_666_) == 0)
{
lean_object* v_a_667_; lean_object* v_a_668_; lean_object* v_depth_669_; uint8_t v___x_670_; lean_object* v___x_671_; lean_object* v___x_672_;
v_a_667_ = lean_ctor_get(v___x_666_, 1);
lean_inc(v_a_667_);
v_a_668_ = lean_ctor_get(v___x_666_, 0);
lean_inc(v_a_668_);
lean_dec_ref_known(v___x_666_, 2);
v_depth_669_ = lean_ctor_get(v_a_667_, 3);
lean_inc(v_depth_669_);
v___x_670_ = 2;
v___x_671_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_671_, 0, v_value_639_);
v___x_672_ = lp_limen_Limen_joinWithin(v___x_670_, v_depth_669_, v_a_668_, v___x_671_, v_a_667_);
lean_dec(v_depth_669_);
if (lean_obj_tag(v___x_672_) == 0)
{
lean_object* v_a_673_; lean_object* v_a_674_; lean_object* v___x_676_; uint8_t v_isShared_677_; uint8_t v_isSharedCheck_681_;
v_a_673_ = lean_ctor_get(v___x_672_, 0);
v_a_674_ = lean_ctor_get(v___x_672_, 1);
v_isSharedCheck_681_ = !lean_is_exclusive(v___x_672_);
if (v_isSharedCheck_681_ == 0)
{
v___x_676_ = v___x_672_;
v_isShared_677_ = v_isSharedCheck_681_;
goto v_resetjp_675_;
}
else
{
lean_inc(v_a_674_);
lean_inc(v_a_673_);
lean_dec(v___x_672_);
v___x_676_ = lean_box(0);
v_isShared_677_ = v_isSharedCheck_681_;
goto v_resetjp_675_;
}
v_resetjp_675_:
{
lean_object* v___x_679_;
if (v_isShared_677_ == 0)
{
v___x_679_ = v___x_676_;
goto v_reusejp_678_;
}
else
{
lean_object* v_reuseFailAlloc_680_;
v_reuseFailAlloc_680_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_680_, 0, v_a_673_);
lean_ctor_set(v_reuseFailAlloc_680_, 1, v_a_674_);
v___x_679_ = v_reuseFailAlloc_680_;
goto v_reusejp_678_;
}
v_reusejp_678_:
{
return v___x_679_;
}
}
}
else
{
return v___x_672_;
}
}
else
{
return v___x_666_;
}
}
case 3:
{
lean_object* v_parts_682_; lean_object* v___x_684_; uint8_t v_isShared_685_; uint8_t v_isSharedCheck_706_;
v_parts_682_ = lean_ctor_get(v_x_641_, 0);
v_isSharedCheck_706_ = !lean_is_exclusive(v_x_641_);
if (v_isSharedCheck_706_ == 0)
{
v___x_684_ = v_x_641_;
v_isShared_685_ = v_isSharedCheck_706_;
goto v_resetjp_683_;
}
else
{
lean_inc(v_parts_682_);
lean_dec(v_x_641_);
v___x_684_ = lean_box(0);
v_isShared_685_ = v_isSharedCheck_706_;
goto v_resetjp_683_;
}
v_resetjp_683_:
{
if (lean_obj_tag(v_parts_682_) == 0)
{
lean_object* v___x_686_; lean_object* v___x_687_;
lean_del_object(v___x_684_);
lean_dec(v_n_648_);
v___x_686_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_686_, 0, v_value_639_);
v___x_687_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_687_, 0, v___x_686_);
lean_ctor_set(v___x_687_, 1, v_a_642_);
return v___x_687_;
}
else
{
lean_object* v_head_688_; lean_object* v_tail_689_; lean_object* v___x_690_;
v_head_688_ = lean_ctor_get(v_parts_682_, 0);
lean_inc(v_head_688_);
v_tail_689_ = lean_ctor_get(v_parts_682_, 1);
lean_inc(v_tail_689_);
lean_dec_ref_known(v_parts_682_, 2);
v___x_690_ = lp_limen_Limen_lowerWithin(v_value_639_, v_n_648_, v_head_688_, v_a_642_);
if (lean_obj_tag(v___x_690_) == 0)
{
lean_object* v_a_691_; lean_object* v_a_692_; lean_object* v___x_694_;
v_a_691_ = lean_ctor_get(v___x_690_, 0);
lean_inc(v_a_691_);
v_a_692_ = lean_ctor_get(v___x_690_, 1);
lean_inc(v_a_692_);
lean_dec_ref_known(v___x_690_, 2);
if (v_isShared_685_ == 0)
{
lean_ctor_set_tag(v___x_684_, 0);
lean_ctor_set(v___x_684_, 0, v_a_691_);
v___x_694_ = v___x_684_;
goto v_reusejp_693_;
}
else
{
lean_object* v_reuseFailAlloc_705_;
v_reuseFailAlloc_705_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_705_, 0, v_a_691_);
v___x_694_ = v_reuseFailAlloc_705_;
goto v_reusejp_693_;
}
v_reusejp_693_:
{
lean_object* v___x_695_;
v___x_695_ = lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(v_value_639_, v_n_648_, v_tail_689_, v___x_694_, v_a_692_);
lean_dec(v_n_648_);
if (lean_obj_tag(v___x_695_) == 0)
{
lean_object* v_a_696_; lean_object* v_a_697_; lean_object* v___x_699_; uint8_t v_isShared_700_; uint8_t v_isSharedCheck_704_;
v_a_696_ = lean_ctor_get(v___x_695_, 0);
v_a_697_ = lean_ctor_get(v___x_695_, 1);
v_isSharedCheck_704_ = !lean_is_exclusive(v___x_695_);
if (v_isSharedCheck_704_ == 0)
{
v___x_699_ = v___x_695_;
v_isShared_700_ = v_isSharedCheck_704_;
goto v_resetjp_698_;
}
else
{
lean_inc(v_a_697_);
lean_inc(v_a_696_);
lean_dec(v___x_695_);
v___x_699_ = lean_box(0);
v_isShared_700_ = v_isSharedCheck_704_;
goto v_resetjp_698_;
}
v_resetjp_698_:
{
lean_object* v___x_702_;
if (v_isShared_700_ == 0)
{
v___x_702_ = v___x_699_;
goto v_reusejp_701_;
}
else
{
lean_object* v_reuseFailAlloc_703_;
v_reuseFailAlloc_703_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_703_, 0, v_a_696_);
lean_ctor_set(v_reuseFailAlloc_703_, 1, v_a_697_);
v___x_702_ = v_reuseFailAlloc_703_;
goto v_reusejp_701_;
}
v_reusejp_701_:
{
return v___x_702_;
}
}
}
else
{
return v___x_695_;
}
}
}
else
{
lean_dec(v_tail_689_);
lean_del_object(v___x_684_);
lean_dec(v_n_648_);
return v___x_690_;
}
}
}
}
default:
{
lean_object* v_parts_707_; lean_object* v___x_709_; uint8_t v_isShared_710_; uint8_t v_isSharedCheck_727_;
v_parts_707_ = lean_ctor_get(v_x_641_, 0);
v_isSharedCheck_727_ = !lean_is_exclusive(v_x_641_);
if (v_isSharedCheck_727_ == 0)
{
v___x_709_ = v_x_641_;
v_isShared_710_ = v_isSharedCheck_727_;
goto v_resetjp_708_;
}
else
{
lean_inc(v_parts_707_);
lean_dec(v_x_641_);
v___x_709_ = lean_box(0);
v_isShared_710_ = v_isSharedCheck_727_;
goto v_resetjp_708_;
}
v_resetjp_708_:
{
lean_object* v___x_711_; lean_object* v___x_712_; lean_object* v___x_713_; lean_object* v___x_715_;
v___x_711_ = lean_box(0);
v___x_712_ = lp_limen_Limen_reverse___redArg(v_parts_707_, v___x_711_);
v___x_713_ = lean_box(0);
if (v_isShared_710_ == 0)
{
lean_ctor_set_tag(v___x_709_, 0);
lean_ctor_set(v___x_709_, 0, v___x_713_);
v___x_715_ = v___x_709_;
goto v_reusejp_714_;
}
else
{
lean_object* v_reuseFailAlloc_726_;
v_reuseFailAlloc_726_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_726_, 0, v___x_713_);
v___x_715_ = v_reuseFailAlloc_726_;
goto v_reusejp_714_;
}
v_reusejp_714_:
{
lean_object* v___x_716_;
v___x_716_ = lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(v_value_639_, v_n_648_, v_value_639_, v___x_712_, v___x_715_, v_a_642_);
lean_dec(v_n_648_);
if (lean_obj_tag(v___x_716_) == 0)
{
lean_object* v_a_717_; lean_object* v_a_718_; lean_object* v___x_720_; uint8_t v_isShared_721_; uint8_t v_isSharedCheck_725_;
v_a_717_ = lean_ctor_get(v___x_716_, 0);
v_a_718_ = lean_ctor_get(v___x_716_, 1);
v_isSharedCheck_725_ = !lean_is_exclusive(v___x_716_);
if (v_isSharedCheck_725_ == 0)
{
v___x_720_ = v___x_716_;
v_isShared_721_ = v_isSharedCheck_725_;
goto v_resetjp_719_;
}
else
{
lean_inc(v_a_718_);
lean_inc(v_a_717_);
lean_dec(v___x_716_);
v___x_720_ = lean_box(0);
v_isShared_721_ = v_isSharedCheck_725_;
goto v_resetjp_719_;
}
v_resetjp_719_:
{
lean_object* v___x_723_;
if (v_isShared_721_ == 0)
{
v___x_723_ = v___x_720_;
goto v_reusejp_722_;
}
else
{
lean_object* v_reuseFailAlloc_724_;
v_reuseFailAlloc_724_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_724_, 0, v_a_717_);
lean_ctor_set(v_reuseFailAlloc_724_, 1, v_a_718_);
v___x_723_ = v_reuseFailAlloc_724_;
goto v_reusejp_722_;
}
v_reusejp_722_:
{
return v___x_723_;
}
}
}
else
{
return v___x_716_;
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(uint64_t v_value_728_, lean_object* v_n_729_, lean_object* v_parts_730_, lean_object* v_pile_731_, lean_object* v_a_732_){
_start:
{
if (lean_obj_tag(v_parts_730_) == 0)
{
uint8_t v___x_733_; lean_object* v___x_734_;
v___x_733_ = 1;
v___x_734_ = lp_limen_Limen_Pile_collapse(v___x_733_, v_pile_731_, v_a_732_);
if (lean_obj_tag(v___x_734_) == 0)
{
lean_object* v_a_735_; lean_object* v_a_736_; lean_object* v___x_738_; uint8_t v_isShared_739_; uint8_t v_isSharedCheck_743_;
v_a_735_ = lean_ctor_get(v___x_734_, 0);
v_a_736_ = lean_ctor_get(v___x_734_, 1);
v_isSharedCheck_743_ = !lean_is_exclusive(v___x_734_);
if (v_isSharedCheck_743_ == 0)
{
v___x_738_ = v___x_734_;
v_isShared_739_ = v_isSharedCheck_743_;
goto v_resetjp_737_;
}
else
{
lean_inc(v_a_736_);
lean_inc(v_a_735_);
lean_dec(v___x_734_);
v___x_738_ = lean_box(0);
v_isShared_739_ = v_isSharedCheck_743_;
goto v_resetjp_737_;
}
v_resetjp_737_:
{
lean_object* v___x_741_;
if (v_isShared_739_ == 0)
{
v___x_741_ = v___x_738_;
goto v_reusejp_740_;
}
else
{
lean_object* v_reuseFailAlloc_742_;
v_reuseFailAlloc_742_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_742_, 0, v_a_735_);
lean_ctor_set(v_reuseFailAlloc_742_, 1, v_a_736_);
v___x_741_ = v_reuseFailAlloc_742_;
goto v_reusejp_740_;
}
v_reusejp_740_:
{
return v___x_741_;
}
}
}
else
{
return v___x_734_;
}
}
else
{
lean_object* v_head_744_; lean_object* v_tail_745_; lean_object* v___x_746_;
v_head_744_ = lean_ctor_get(v_parts_730_, 0);
lean_inc(v_head_744_);
v_tail_745_ = lean_ctor_get(v_parts_730_, 1);
lean_inc(v_tail_745_);
lean_dec_ref_known(v_parts_730_, 2);
v___x_746_ = lp_limen_Limen_lowerWithin(v_value_728_, v_n_729_, v_head_744_, v_a_732_);
if (lean_obj_tag(v___x_746_) == 0)
{
lean_object* v_a_747_; lean_object* v_a_748_; uint8_t v___x_749_; uint8_t v___x_750_; lean_object* v___x_751_;
v_a_747_ = lean_ctor_get(v___x_746_, 0);
lean_inc(v_a_747_);
v_a_748_ = lean_ctor_get(v___x_746_, 1);
lean_inc(v_a_748_);
lean_dec_ref_known(v___x_746_, 2);
v___x_749_ = 1;
v___x_750_ = 0;
v___x_751_ = lp_limen_Limen_Pile_push(v___x_749_, v___x_750_, v_a_747_, v_pile_731_, v_a_748_);
if (lean_obj_tag(v___x_751_) == 0)
{
lean_object* v_a_752_; lean_object* v_a_753_; lean_object* v___x_754_;
v_a_752_ = lean_ctor_get(v___x_751_, 0);
lean_inc(v_a_752_);
v_a_753_ = lean_ctor_get(v___x_751_, 1);
lean_inc(v_a_753_);
lean_dec_ref_known(v___x_751_, 2);
v___x_754_ = lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(v_value_728_, v_n_729_, v_tail_745_, v_a_752_, v_a_753_);
if (lean_obj_tag(v___x_754_) == 0)
{
lean_object* v_a_755_; lean_object* v_a_756_; lean_object* v___x_758_; uint8_t v_isShared_759_; uint8_t v_isSharedCheck_763_;
v_a_755_ = lean_ctor_get(v___x_754_, 0);
v_a_756_ = lean_ctor_get(v___x_754_, 1);
v_isSharedCheck_763_ = !lean_is_exclusive(v___x_754_);
if (v_isSharedCheck_763_ == 0)
{
v___x_758_ = v___x_754_;
v_isShared_759_ = v_isSharedCheck_763_;
goto v_resetjp_757_;
}
else
{
lean_inc(v_a_756_);
lean_inc(v_a_755_);
lean_dec(v___x_754_);
v___x_758_ = lean_box(0);
v_isShared_759_ = v_isSharedCheck_763_;
goto v_resetjp_757_;
}
v_resetjp_757_:
{
lean_object* v___x_761_;
if (v_isShared_759_ == 0)
{
v___x_761_ = v___x_758_;
goto v_reusejp_760_;
}
else
{
lean_object* v_reuseFailAlloc_762_;
v_reuseFailAlloc_762_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_762_, 0, v_a_755_);
lean_ctor_set(v_reuseFailAlloc_762_, 1, v_a_756_);
v___x_761_ = v_reuseFailAlloc_762_;
goto v_reusejp_760_;
}
v_reusejp_760_:
{
return v___x_761_;
}
}
}
else
{
return v___x_754_;
}
}
else
{
lean_object* v_a_764_; lean_object* v_a_765_; lean_object* v___x_767_; uint8_t v_isShared_768_; uint8_t v_isSharedCheck_772_;
lean_dec(v_tail_745_);
v_a_764_ = lean_ctor_get(v___x_751_, 0);
v_a_765_ = lean_ctor_get(v___x_751_, 1);
v_isSharedCheck_772_ = !lean_is_exclusive(v___x_751_);
if (v_isSharedCheck_772_ == 0)
{
v___x_767_ = v___x_751_;
v_isShared_768_ = v_isSharedCheck_772_;
goto v_resetjp_766_;
}
else
{
lean_inc(v_a_765_);
lean_inc(v_a_764_);
lean_dec(v___x_751_);
v___x_767_ = lean_box(0);
v_isShared_768_ = v_isSharedCheck_772_;
goto v_resetjp_766_;
}
v_resetjp_766_:
{
lean_object* v___x_770_;
if (v_isShared_768_ == 0)
{
v___x_770_ = v___x_767_;
goto v_reusejp_769_;
}
else
{
lean_object* v_reuseFailAlloc_771_;
v_reuseFailAlloc_771_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_771_, 0, v_a_764_);
lean_ctor_set(v_reuseFailAlloc_771_, 1, v_a_765_);
v___x_770_ = v_reuseFailAlloc_771_;
goto v_reusejp_769_;
}
v_reusejp_769_:
{
return v___x_770_;
}
}
}
}
else
{
lean_dec(v_tail_745_);
lean_dec_ref(v_pile_731_);
return v___x_746_;
}
}
}
}
static lean_object* lp_limen_Limen_Policy_lower_go___redArg(lean_object* v_earlier_839_, lean_object* v_later_840_, lean_object* v_pile_841_, lean_object* v_a_842_){
_start:
{
if (lean_obj_tag(v_earlier_839_) == 0)
{
uint8_t v___x_843_; lean_object* v___x_844_;
lean_dec(v_later_840_);
v___x_843_ = 0;
v___x_844_ = lp_limen_Limen_Pile_collapse(v___x_843_, v_pile_841_, v_a_842_);
if (lean_obj_tag(v___x_844_) == 0)
{
lean_object* v_a_845_; lean_object* v_a_846_; lean_object* v___x_848_; uint8_t v_isShared_849_; uint8_t v_isSharedCheck_853_;
v_a_845_ = lean_ctor_get(v___x_844_, 0);
v_a_846_ = lean_ctor_get(v___x_844_, 1);
v_isSharedCheck_853_ = !lean_is_exclusive(v___x_844_);
if (v_isSharedCheck_853_ == 0)
{
v___x_848_ = v___x_844_;
v_isShared_849_ = v_isSharedCheck_853_;
goto v_resetjp_847_;
}
else
{
lean_inc(v_a_846_);
lean_inc(v_a_845_);
lean_dec(v___x_844_);
v___x_848_ = lean_box(0);
v_isShared_849_ = v_isSharedCheck_853_;
goto v_resetjp_847_;
}
v_resetjp_847_:
{
lean_object* v___x_851_;
if (v_isShared_849_ == 0)
{
v___x_851_ = v___x_848_;
goto v_reusejp_850_;
}
else
{
lean_object* v_reuseFailAlloc_852_;
v_reuseFailAlloc_852_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_852_, 0, v_a_845_);
lean_ctor_set(v_reuseFailAlloc_852_, 1, v_a_846_);
v___x_851_ = v_reuseFailAlloc_852_;
goto v_reusejp_850_;
}
v_reusejp_850_:
{
return v___x_851_;
}
}
}
else
{
return v___x_844_;
}
}
else
{
lean_object* v_head_854_; lean_object* v_tail_855_; lean_object* v___x_857_; uint8_t v_isShared_858_; uint8_t v_isSharedCheck_893_;
v_head_854_ = lean_ctor_get(v_earlier_839_, 0);
v_tail_855_ = lean_ctor_get(v_earlier_839_, 1);
v_isSharedCheck_893_ = !lean_is_exclusive(v_earlier_839_);
if (v_isSharedCheck_893_ == 0)
{
v___x_857_ = v_earlier_839_;
v_isShared_858_ = v_isSharedCheck_893_;
goto v_resetjp_856_;
}
else
{
lean_inc(v_tail_855_);
lean_inc(v_head_854_);
lean_dec(v_earlier_839_);
v___x_857_ = lean_box(0);
v_isShared_858_ = v_isSharedCheck_893_;
goto v_resetjp_856_;
}
v_resetjp_856_:
{
lean_object* v_condition_859_; uint32_t v_verdict_860_; lean_object* v_depth_861_; uint64_t v___x_862_; lean_object* v___x_863_;
v_condition_859_ = lean_ctor_get(v_head_854_, 0);
v_verdict_860_ = lean_ctor_get_uint32(v_head_854_, sizeof(void*)*1);
v_depth_861_ = lean_ctor_get(v_a_842_, 3);
lean_inc(v_depth_861_);
v___x_862_ = lean_uint32_to_uint64(v_verdict_860_);
lean_inc_ref(v_condition_859_);
v___x_863_ = lp_limen_Limen_lowerWithin(v___x_862_, v_depth_861_, v_condition_859_, v_a_842_);
lean_dec(v_depth_861_);
if (lean_obj_tag(v___x_863_) == 0)
{
lean_object* v_a_864_; lean_object* v_a_865_; uint8_t v___x_866_; uint8_t v___x_867_; lean_object* v___x_868_;
v_a_864_ = lean_ctor_get(v___x_863_, 0);
lean_inc(v_a_864_);
v_a_865_ = lean_ctor_get(v___x_863_, 1);
lean_inc(v_a_865_);
lean_dec_ref_known(v___x_863_, 2);
v___x_866_ = 0;
v___x_867_ = 0;
v___x_868_ = lp_limen_Limen_Pile_push(v___x_866_, v___x_867_, v_a_864_, v_pile_841_, v_a_865_);
if (lean_obj_tag(v___x_868_) == 0)
{
lean_object* v_a_869_; lean_object* v_a_870_; lean_object* v___x_872_;
v_a_869_ = lean_ctor_get(v___x_868_, 0);
lean_inc(v_a_869_);
v_a_870_ = lean_ctor_get(v___x_868_, 1);
lean_inc(v_a_870_);
lean_dec_ref_known(v___x_868_, 2);
if (v_isShared_858_ == 0)
{
lean_ctor_set(v___x_857_, 1, v_later_840_);
v___x_872_ = v___x_857_;
goto v_reusejp_871_;
}
else
{
lean_object* v_reuseFailAlloc_883_;
v_reuseFailAlloc_883_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_883_, 0, v_head_854_);
lean_ctor_set(v_reuseFailAlloc_883_, 1, v_later_840_);
v___x_872_ = v_reuseFailAlloc_883_;
goto v_reusejp_871_;
}
v_reusejp_871_:
{
lean_object* v___x_873_;
v___x_873_ = lp_limen_Limen_Policy_lower_go___redArg(v_tail_855_, v___x_872_, v_a_869_, v_a_870_);
if (lean_obj_tag(v___x_873_) == 0)
{
lean_object* v_a_874_; lean_object* v_a_875_; lean_object* v___x_877_; uint8_t v_isShared_878_; uint8_t v_isSharedCheck_882_;
v_a_874_ = lean_ctor_get(v___x_873_, 0);
v_a_875_ = lean_ctor_get(v___x_873_, 1);
v_isSharedCheck_882_ = !lean_is_exclusive(v___x_873_);
if (v_isSharedCheck_882_ == 0)
{
v___x_877_ = v___x_873_;
v_isShared_878_ = v_isSharedCheck_882_;
goto v_resetjp_876_;
}
else
{
lean_inc(v_a_875_);
lean_inc(v_a_874_);
lean_dec(v___x_873_);
v___x_877_ = lean_box(0);
v_isShared_878_ = v_isSharedCheck_882_;
goto v_resetjp_876_;
}
v_resetjp_876_:
{
lean_object* v___x_880_;
if (v_isShared_878_ == 0)
{
v___x_880_ = v___x_877_;
goto v_reusejp_879_;
}
else
{
lean_object* v_reuseFailAlloc_881_;
v_reuseFailAlloc_881_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_881_, 0, v_a_874_);
lean_ctor_set(v_reuseFailAlloc_881_, 1, v_a_875_);
v___x_880_ = v_reuseFailAlloc_881_;
goto v_reusejp_879_;
}
v_reusejp_879_:
{
return v___x_880_;
}
}
}
else
{
return v___x_873_;
}
}
}
else
{
lean_object* v_a_884_; lean_object* v_a_885_; lean_object* v___x_887_; uint8_t v_isShared_888_; uint8_t v_isSharedCheck_892_;
lean_del_object(v___x_857_);
lean_dec(v_tail_855_);
lean_dec(v_head_854_);
lean_dec(v_later_840_);
v_a_884_ = lean_ctor_get(v___x_868_, 0);
v_a_885_ = lean_ctor_get(v___x_868_, 1);
v_isSharedCheck_892_ = !lean_is_exclusive(v___x_868_);
if (v_isSharedCheck_892_ == 0)
{
v___x_887_ = v___x_868_;
v_isShared_888_ = v_isSharedCheck_892_;
goto v_resetjp_886_;
}
else
{
lean_inc(v_a_885_);
lean_inc(v_a_884_);
lean_dec(v___x_868_);
v___x_887_ = lean_box(0);
v_isShared_888_ = v_isSharedCheck_892_;
goto v_resetjp_886_;
}
v_resetjp_886_:
{
lean_object* v___x_890_;
if (v_isShared_888_ == 0)
{
v___x_890_ = v___x_887_;
goto v_reusejp_889_;
}
else
{
lean_object* v_reuseFailAlloc_891_;
v_reuseFailAlloc_891_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_891_, 0, v_a_884_);
lean_ctor_set(v_reuseFailAlloc_891_, 1, v_a_885_);
v___x_890_ = v_reuseFailAlloc_891_;
goto v_reusejp_889_;
}
v_reusejp_889_:
{
return v___x_890_;
}
}
}
}
else
{
lean_del_object(v___x_857_);
lean_dec(v_tail_855_);
lean_dec(v_head_854_);
lean_dec_ref(v_pile_841_);
lean_dec(v_later_840_);
return v___x_863_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Policy_lower(lean_object* v_policy_908_, lean_object* v_a_909_){
_start:
{
lean_object* v_rules_910_; uint32_t v_default_911_; lean_object* v___x_912_; lean_object* v___x_913_; uint64_t v___x_914_; lean_object* v___x_915_; lean_object* v___x_916_; lean_object* v___x_917_;
v_rules_910_ = lean_ctor_get(v_policy_908_, 0);
lean_inc(v_rules_910_);
v_default_911_ = lean_ctor_get_uint32(v_policy_908_, sizeof(void*)*1);
lean_dec_ref(v_policy_908_);
v___x_912_ = lean_box(0);
v___x_913_ = lp_limen_Limen_reverse___redArg(v_rules_910_, v___x_912_);
v___x_914_ = lean_uint32_to_uint64(v_default_911_);
v___x_915_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_915_, 0, v___x_914_);
v___x_916_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_916_, 0, v___x_915_);
v___x_917_ = lp_limen_Limen_Policy_lower_go___redArg(v___x_913_, v___x_912_, v___x_916_, v_a_909_);
if (lean_obj_tag(v___x_917_) == 0)
{
lean_object* v_a_918_; lean_object* v_a_919_; lean_object* v___x_921_; uint8_t v_isShared_922_; uint8_t v_isSharedCheck_926_;
v_a_918_ = lean_ctor_get(v___x_917_, 0);
v_a_919_ = lean_ctor_get(v___x_917_, 1);
v_isSharedCheck_926_ = !lean_is_exclusive(v___x_917_);
if (v_isSharedCheck_926_ == 0)
{
v___x_921_ = v___x_917_;
v_isShared_922_ = v_isSharedCheck_926_;
goto v_resetjp_920_;
}
else
{
lean_inc(v_a_919_);
lean_inc(v_a_918_);
lean_dec(v___x_917_);
v___x_921_ = lean_box(0);
v_isShared_922_ = v_isSharedCheck_926_;
goto v_resetjp_920_;
}
v_resetjp_920_:
{
lean_object* v___x_924_;
if (v_isShared_922_ == 0)
{
v___x_924_ = v___x_921_;
goto v_reusejp_923_;
}
else
{
lean_object* v_reuseFailAlloc_925_;
v_reuseFailAlloc_925_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_925_, 0, v_a_918_);
lean_ctor_set(v_reuseFailAlloc_925_, 1, v_a_919_);
v___x_924_ = v_reuseFailAlloc_925_;
goto v_reusejp_923_;
}
v_reusejp_923_:
{
return v___x_924_;
}
}
}
else
{
return v___x_917_;
}
}
}
static lean_object* lp_limen_Limen_Pile_push(uint8_t v_join_84_, uint8_t v_height_85_, lean_object* v_diagram_86_, lean_object* v_pile_87_, lean_object* v_a_88_){
_start:
{
if (lean_obj_tag(v_pile_87_) == 0)
{
lean_object* v___x_89_; lean_object* v___x_90_;
v___x_89_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v___x_89_, 0, v_diagram_86_);
lean_ctor_set(v___x_89_, 1, v_pile_87_);
lean_ctor_set_uint8(v___x_89_, sizeof(void*)*2, v_height_85_);
v___x_90_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_90_, 0, v___x_89_);
lean_ctor_set(v___x_90_, 1, v_a_88_);
return v___x_90_;
}
else
{
uint8_t v_height_91_; lean_object* v_diagram_92_; lean_object* v_rest_93_; uint8_t v___x_94_;
v_height_91_ = lean_ctor_get_uint8(v_pile_87_, sizeof(void*)*2);
v_diagram_92_ = lean_ctor_get(v_pile_87_, 0);
v_rest_93_ = lean_ctor_get(v_pile_87_, 1);
v___x_94_ = lean_uint8_dec_lt(v_height_85_, v_height_91_);
if (v___x_94_ == 0)
{
lean_object* v_depth_95_; lean_object* v___x_96_;
lean_inc_ref(v_rest_93_);
lean_inc(v_diagram_92_);
lean_dec_ref_known(v_pile_87_, 2);
v_depth_95_ = lean_ctor_get(v_a_88_, 3);
lean_inc(v_depth_95_);
v___x_96_ = lp_limen_Limen_joinWithin(v_join_84_, v_depth_95_, v_diagram_86_, v_diagram_92_, v_a_88_);
lean_dec(v_depth_95_);
if (lean_obj_tag(v___x_96_) == 0)
{
lean_object* v_a_97_; lean_object* v_a_98_; uint8_t v___x_99_; uint8_t v___x_100_; lean_object* v___x_101_;
v_a_97_ = lean_ctor_get(v___x_96_, 0);
lean_inc(v_a_97_);
v_a_98_ = lean_ctor_get(v___x_96_, 1);
lean_inc(v_a_98_);
lean_dec_ref_known(v___x_96_, 2);
v___x_99_ = 1;
v___x_100_ = lean_uint8_add(v_height_85_, v___x_99_);
v___x_101_ = lp_limen_Limen_Pile_push(v_join_84_, v___x_100_, v_a_97_, v_rest_93_, v_a_98_);
if (lean_obj_tag(v___x_101_) == 0)
{
lean_object* v_a_102_; lean_object* v_a_103_; lean_object* v___x_105_; uint8_t v_isShared_106_; uint8_t v_isSharedCheck_110_;
v_a_102_ = lean_ctor_get(v___x_101_, 0);
v_a_103_ = lean_ctor_get(v___x_101_, 1);
v_isSharedCheck_110_ = !lean_is_exclusive(v___x_101_);
if (v_isSharedCheck_110_ == 0)
{
v___x_105_ = v___x_101_;
v_isShared_106_ = v_isSharedCheck_110_;
goto v_resetjp_104_;
}
else
{
lean_inc(v_a_103_);
lean_inc(v_a_102_);
lean_dec(v___x_101_);
v___x_105_ = lean_box(0);
v_isShared_106_ = v_isSharedCheck_110_;
goto v_resetjp_104_;
}
v_resetjp_104_:
{
lean_object* v___x_108_;
if (v_isShared_106_ == 0)
{
v___x_108_ = v___x_105_;
goto v_reusejp_107_;
}
else
{
lean_object* v_reuseFailAlloc_109_;
v_reuseFailAlloc_109_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_109_, 0, v_a_102_);
lean_ctor_set(v_reuseFailAlloc_109_, 1, v_a_103_);
v___x_108_ = v_reuseFailAlloc_109_;
goto v_reusejp_107_;
}
v_reusejp_107_:
{
return v___x_108_;
}
}
}
else
{
return v___x_101_;
}
}
else
{
lean_object* v_a_111_; lean_object* v_a_112_; lean_object* v___x_114_; uint8_t v_isShared_115_; uint8_t v_isSharedCheck_119_;
lean_dec_ref(v_rest_93_);
v_a_111_ = lean_ctor_get(v___x_96_, 0);
v_a_112_ = lean_ctor_get(v___x_96_, 1);
v_isSharedCheck_119_ = !lean_is_exclusive(v___x_96_);
if (v_isSharedCheck_119_ == 0)
{
v___x_114_ = v___x_96_;
v_isShared_115_ = v_isSharedCheck_119_;
goto v_resetjp_113_;
}
else
{
lean_inc(v_a_112_);
lean_inc(v_a_111_);
lean_dec(v___x_96_);
v___x_114_ = lean_box(0);
v_isShared_115_ = v_isSharedCheck_119_;
goto v_resetjp_113_;
}
v_resetjp_113_:
{
lean_object* v___x_117_;
if (v_isShared_115_ == 0)
{
v___x_117_ = v___x_114_;
goto v_reusejp_116_;
}
else
{
lean_object* v_reuseFailAlloc_118_;
v_reuseFailAlloc_118_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_118_, 0, v_a_111_);
lean_ctor_set(v_reuseFailAlloc_118_, 1, v_a_112_);
v___x_117_ = v_reuseFailAlloc_118_;
goto v_reusejp_116_;
}
v_reusejp_116_:
{
return v___x_117_;
}
}
}
}
else
{
lean_object* v___x_120_; lean_object* v___x_121_;
v___x_120_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v___x_120_, 0, v_diagram_86_);
lean_ctor_set(v___x_120_, 1, v_pile_87_);
lean_ctor_set_uint8(v___x_120_, sizeof(void*)*2, v_height_85_);
v___x_121_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_121_, 0, v___x_120_);
lean_ctor_set(v___x_121_, 1, v_a_88_);
return v___x_121_;
}
}
}
}
static uint8_t lp_limen_Limen_Diagram_startsBefore(lean_object* v_a_130_, lean_object* v_b_131_){
_start:
{
if (lean_obj_tag(v_a_130_) == 2)
{
if (lean_obj_tag(v_b_131_) == 2)
{
uint64_t v_rank_132_; uint32_t v_bound_133_; lean_object* v_below_134_; lean_object* v_above_135_; uint64_t v_rank_136_; uint32_t v_bound_137_; lean_object* v_below_138_; lean_object* v_above_139_; uint8_t v___x_144_;
v_rank_132_ = lean_ctor_get_uint64(v_a_130_, sizeof(void*)*2);
v_bound_133_ = lean_ctor_get_uint32(v_a_130_, sizeof(void*)*2 + 20);
v_below_134_ = lean_ctor_get(v_a_130_, 0);
v_above_135_ = lean_ctor_get(v_a_130_, 1);
v_rank_136_ = lean_ctor_get_uint64(v_b_131_, sizeof(void*)*2);
v_bound_137_ = lean_ctor_get_uint32(v_b_131_, sizeof(void*)*2 + 20);
v_below_138_ = lean_ctor_get(v_b_131_, 0);
v_above_139_ = lean_ctor_get(v_b_131_, 1);
v___x_144_ = lean_uint64_dec_eq(v_rank_132_, v_rank_136_);
if (v___x_144_ == 0)
{
goto v___jp_140_;
}
else
{
uint8_t v___x_145_;
v___x_145_ = lean_uint32_dec_eq(v_bound_133_, v_bound_137_);
if (v___x_145_ == 0)
{
goto v___jp_140_;
}
else
{
if (lean_obj_tag(v_below_134_) == 0)
{
if (lean_obj_tag(v_below_138_) == 0)
{
v_a_130_ = v_above_135_;
v_b_131_ = v_above_139_;
goto _start;
}
else
{
uint8_t v___x_147_;
v___x_147_ = 0;
return v___x_147_;
}
}
else
{
v_a_130_ = v_below_134_;
v_b_131_ = v_below_138_;
goto _start;
}
}
}
v___jp_140_:
{
uint8_t v___x_141_;
v___x_141_ = lean_uint64_dec_lt(v_rank_132_, v_rank_136_);
if (v___x_141_ == 0)
{
uint8_t v___x_142_;
v___x_142_ = lean_uint64_dec_eq(v_rank_132_, v_rank_136_);
if (v___x_142_ == 0)
{
return v___x_142_;
}
else
{
uint8_t v___x_143_;
v___x_143_ = lean_uint32_dec_le(v_bound_133_, v_bound_137_);
return v___x_143_;
}
}
else
{
return v___x_141_;
}
}
}
else
{
uint8_t v___x_149_;
v___x_149_ = 1;
return v___x_149_;
}
}
else
{
uint8_t v___x_150_;
v___x_150_ = 1;
return v___x_150_;
}
}
}
static lean_object* lp_limen_Limen_Pile_pushRange(lean_object* v_diagram_176_, lean_object* v_pile_177_, lean_object* v_a_178_){
_start:
{
lean_object* v___y_180_; lean_object* v_diagram_233_;
v_diagram_233_ = lean_ctor_get(v_pile_177_, 0);
lean_inc(v_diagram_233_);
v___y_180_ = v_diagram_233_;
goto v___jp_179_;
v___jp_179_:
{
uint8_t v___x_181_;
v___x_181_ = lp_limen_Limen_Diagram_startsBefore(v_diagram_176_, v___y_180_);
if (v___x_181_ == 0)
{
uint8_t v___x_182_; uint8_t v___x_183_; lean_object* v___x_184_;
lean_dec(v___y_180_);
v___x_182_ = 0;
v___x_183_ = 0;
v___x_184_ = lp_limen_Limen_Pile_push(v___x_182_, v___x_183_, v_diagram_176_, v_pile_177_, v_a_178_);
return v___x_184_;
}
else
{
lean_object* v_depth_185_; uint8_t v___x_186_; lean_object* v___x_187_;
v_depth_185_ = lean_ctor_get(v_a_178_, 3);
lean_inc(v_depth_185_);
v___x_186_ = 0;
v___x_187_ = lp_limen_Limen_joinWithin(v___x_186_, v_depth_185_, v_diagram_176_, v___y_180_, v_a_178_);
lean_dec(v_depth_185_);
if (lean_obj_tag(v___x_187_) == 0)
{
if (lean_obj_tag(v_pile_177_) == 0)
{
lean_object* v_a_188_; lean_object* v_a_189_; lean_object* v___x_191_; uint8_t v_isShared_192_; uint8_t v_isSharedCheck_204_;
v_a_188_ = lean_ctor_get(v___x_187_, 0);
v_a_189_ = lean_ctor_get(v___x_187_, 1);
v_isSharedCheck_204_ = !lean_is_exclusive(v___x_187_);
if (v_isSharedCheck_204_ == 0)
{
v___x_191_ = v___x_187_;
v_isShared_192_ = v_isSharedCheck_204_;
goto v_resetjp_190_;
}
else
{
lean_inc(v_a_189_);
lean_inc(v_a_188_);
lean_dec(v___x_187_);
v___x_191_ = lean_box(0);
v_isShared_192_ = v_isSharedCheck_204_;
goto v_resetjp_190_;
}
v_resetjp_190_:
{
lean_object* v___x_194_; uint8_t v_isShared_195_; uint8_t v_isSharedCheck_202_;
v_isSharedCheck_202_ = !lean_is_exclusive(v_pile_177_);
if (v_isSharedCheck_202_ == 0)
{
lean_object* v_unused_203_;
v_unused_203_ = lean_ctor_get(v_pile_177_, 0);
lean_dec(v_unused_203_);
v___x_194_ = v_pile_177_;
v_isShared_195_ = v_isSharedCheck_202_;
goto v_resetjp_193_;
}
else
{
lean_dec(v_pile_177_);
v___x_194_ = lean_box(0);
v_isShared_195_ = v_isSharedCheck_202_;
goto v_resetjp_193_;
}
v_resetjp_193_:
{
lean_object* v___x_197_;
if (v_isShared_195_ == 0)
{
lean_ctor_set(v___x_194_, 0, v_a_188_);
v___x_197_ = v___x_194_;
goto v_reusejp_196_;
}
else
{
lean_object* v_reuseFailAlloc_201_;
v_reuseFailAlloc_201_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_201_, 0, v_a_188_);
v___x_197_ = v_reuseFailAlloc_201_;
goto v_reusejp_196_;
}
v_reusejp_196_:
{
lean_object* v___x_199_;
if (v_isShared_192_ == 0)
{
lean_ctor_set(v___x_191_, 0, v___x_197_);
v___x_199_ = v___x_191_;
goto v_reusejp_198_;
}
else
{
lean_object* v_reuseFailAlloc_200_;
v_reuseFailAlloc_200_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_200_, 0, v___x_197_);
lean_ctor_set(v_reuseFailAlloc_200_, 1, v_a_189_);
v___x_199_ = v_reuseFailAlloc_200_;
goto v_reusejp_198_;
}
v_reusejp_198_:
{
return v___x_199_;
}
}
}
}
}
else
{
lean_object* v_a_205_; lean_object* v_a_206_; lean_object* v___x_208_; uint8_t v_isShared_209_; uint8_t v_isSharedCheck_223_;
v_a_205_ = lean_ctor_get(v___x_187_, 0);
v_a_206_ = lean_ctor_get(v___x_187_, 1);
v_isSharedCheck_223_ = !lean_is_exclusive(v___x_187_);
if (v_isSharedCheck_223_ == 0)
{
v___x_208_ = v___x_187_;
v_isShared_209_ = v_isSharedCheck_223_;
goto v_resetjp_207_;
}
else
{
lean_inc(v_a_206_);
lean_inc(v_a_205_);
lean_dec(v___x_187_);
v___x_208_ = lean_box(0);
v_isShared_209_ = v_isSharedCheck_223_;
goto v_resetjp_207_;
}
v_resetjp_207_:
{
uint8_t v_height_210_; lean_object* v_rest_211_; lean_object* v___x_213_; uint8_t v_isShared_214_; uint8_t v_isSharedCheck_221_;
v_height_210_ = lean_ctor_get_uint8(v_pile_177_, sizeof(void*)*2);
v_rest_211_ = lean_ctor_get(v_pile_177_, 1);
v_isSharedCheck_221_ = !lean_is_exclusive(v_pile_177_);
if (v_isSharedCheck_221_ == 0)
{
lean_object* v_unused_222_;
v_unused_222_ = lean_ctor_get(v_pile_177_, 0);
lean_dec(v_unused_222_);
v___x_213_ = v_pile_177_;
v_isShared_214_ = v_isSharedCheck_221_;
goto v_resetjp_212_;
}
else
{
lean_inc(v_rest_211_);
lean_dec(v_pile_177_);
v___x_213_ = lean_box(0);
v_isShared_214_ = v_isSharedCheck_221_;
goto v_resetjp_212_;
}
v_resetjp_212_:
{
lean_object* v___x_216_;
if (v_isShared_214_ == 0)
{
lean_ctor_set(v___x_213_, 0, v_a_205_);
v___x_216_ = v___x_213_;
goto v_reusejp_215_;
}
else
{
lean_object* v_reuseFailAlloc_220_;
v_reuseFailAlloc_220_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v_reuseFailAlloc_220_, 0, v_a_205_);
lean_ctor_set(v_reuseFailAlloc_220_, 1, v_rest_211_);
lean_ctor_set_uint8(v_reuseFailAlloc_220_, sizeof(void*)*2, v_height_210_);
v___x_216_ = v_reuseFailAlloc_220_;
goto v_reusejp_215_;
}
v_reusejp_215_:
{
lean_object* v___x_218_;
if (v_isShared_209_ == 0)
{
lean_ctor_set(v___x_208_, 0, v___x_216_);
v___x_218_ = v___x_208_;
goto v_reusejp_217_;
}
else
{
lean_object* v_reuseFailAlloc_219_;
v_reuseFailAlloc_219_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_219_, 0, v___x_216_);
lean_ctor_set(v_reuseFailAlloc_219_, 1, v_a_206_);
v___x_218_ = v_reuseFailAlloc_219_;
goto v_reusejp_217_;
}
v_reusejp_217_:
{
return v___x_218_;
}
}
}
}
}
}
else
{
lean_object* v_a_224_; lean_object* v_a_225_; lean_object* v___x_227_; uint8_t v_isShared_228_; uint8_t v_isSharedCheck_232_;
lean_dec_ref(v_pile_177_);
v_a_224_ = lean_ctor_get(v___x_187_, 0);
v_a_225_ = lean_ctor_get(v___x_187_, 1);
v_isSharedCheck_232_ = !lean_is_exclusive(v___x_187_);
if (v_isSharedCheck_232_ == 0)
{
v___x_227_ = v___x_187_;
v_isShared_228_ = v_isSharedCheck_232_;
goto v_resetjp_226_;
}
else
{
lean_inc(v_a_225_);
lean_inc(v_a_224_);
lean_dec(v___x_187_);
v___x_227_ = lean_box(0);
v_isShared_228_ = v_isSharedCheck_232_;
goto v_resetjp_226_;
}
v_resetjp_226_:
{
lean_object* v___x_230_;
if (v_isShared_228_ == 0)
{
v___x_230_ = v___x_227_;
goto v_reusejp_229_;
}
else
{
lean_object* v_reuseFailAlloc_231_;
v_reuseFailAlloc_231_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_231_, 0, v_a_224_);
lean_ctor_set(v_reuseFailAlloc_231_, 1, v_a_225_);
v___x_230_ = v_reuseFailAlloc_231_;
goto v_reusejp_229_;
}
v_reusejp_229_:
{
return v___x_230_;
}
}
}
}
}
}
}
static uint8_t lp_limen_Limen_Diagram_soonPasses(uint64_t v_rank_234_, uint32_t v_bound_235_, lean_object* v_x_236_, lean_object* v_x_237_){
_start:
{
lean_object* v_zero_238_; uint8_t v_isZero_239_;
v_zero_238_ = lean_unsigned_to_nat(0u);
v_isZero_239_ = lean_nat_dec_eq(v_x_236_, v_zero_238_);
if (v_isZero_239_ == 1)
{
uint8_t v___x_240_;
lean_dec(v_x_236_);
v___x_240_ = 0;
return v___x_240_;
}
else
{
if (lean_obj_tag(v_x_237_) == 2)
{
uint64_t v_rank_241_; uint32_t v_bound_242_; lean_object* v_above_243_; uint8_t v___x_244_;
v_rank_241_ = lean_ctor_get_uint64(v_x_237_, sizeof(void*)*2);
v_bound_242_ = lean_ctor_get_uint32(v_x_237_, sizeof(void*)*2 + 20);
v_above_243_ = lean_ctor_get(v_x_237_, 1);
v___x_244_ = lean_uint64_dec_lt(v_rank_234_, v_rank_241_);
if (v___x_244_ == 0)
{
uint8_t v___x_245_;
v___x_245_ = lean_uint64_dec_eq(v_rank_234_, v_rank_241_);
if (v___x_245_ == 0)
{
lean_dec(v_x_236_);
return v___x_245_;
}
else
{
uint8_t v___x_246_;
v___x_246_ = lean_uint32_dec_lt(v_bound_235_, v_bound_242_);
if (v___x_246_ == 0)
{
lean_object* v_one_247_; lean_object* v_n_248_;
v_one_247_ = lean_unsigned_to_nat(1u);
v_n_248_ = lean_nat_sub(v_x_236_, v_one_247_);
lean_dec(v_x_236_);
v_x_236_ = v_n_248_;
v_x_237_ = v_above_243_;
goto _start;
}
else
{
lean_dec(v_x_236_);
return v___x_246_;
}
}
}
else
{
lean_dec(v_x_236_);
return v___x_244_;
}
}
else
{
uint8_t v___x_250_;
lean_dec(v_x_236_);
v___x_250_ = 1;
return v___x_250_;
}
}
}
}
static lean_object* lp_limen_Limen_Pile_collapse(uint8_t v_join_473_, lean_object* v_x_474_, lean_object* v_a_475_){
_start:
{
if (lean_obj_tag(v_x_474_) == 0)
{
lean_object* v_diagram_476_; lean_object* v___x_477_;
v_diagram_476_ = lean_ctor_get(v_x_474_, 0);
lean_inc(v_diagram_476_);
lean_dec_ref_known(v_x_474_, 1);
v___x_477_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_477_, 0, v_diagram_476_);
lean_ctor_set(v___x_477_, 1, v_a_475_);
return v___x_477_;
}
else
{
lean_object* v_diagram_478_; lean_object* v_rest_479_; lean_object* v___x_480_;
v_diagram_478_ = lean_ctor_get(v_x_474_, 0);
lean_inc(v_diagram_478_);
v_rest_479_ = lean_ctor_get(v_x_474_, 1);
lean_inc_ref(v_rest_479_);
lean_dec_ref_known(v_x_474_, 2);
v___x_480_ = lp_limen_Limen_Pile_collapse(v_join_473_, v_rest_479_, v_a_475_);
if (lean_obj_tag(v___x_480_) == 0)
{
lean_object* v_a_481_; lean_object* v_a_482_; lean_object* v_depth_483_; lean_object* v___x_484_;
v_a_481_ = lean_ctor_get(v___x_480_, 1);
lean_inc(v_a_481_);
v_a_482_ = lean_ctor_get(v___x_480_, 0);
lean_inc(v_a_482_);
lean_dec_ref_known(v___x_480_, 2);
v_depth_483_ = lean_ctor_get(v_a_481_, 3);
lean_inc(v_depth_483_);
v___x_484_ = lp_limen_Limen_joinWithin(v_join_473_, v_depth_483_, v_diagram_478_, v_a_482_, v_a_481_);
lean_dec(v_depth_483_);
if (lean_obj_tag(v___x_484_) == 0)
{
lean_object* v_a_485_; lean_object* v_a_486_; lean_object* v___x_488_; uint8_t v_isShared_489_; uint8_t v_isSharedCheck_493_;
v_a_485_ = lean_ctor_get(v___x_484_, 0);
v_a_486_ = lean_ctor_get(v___x_484_, 1);
v_isSharedCheck_493_ = !lean_is_exclusive(v___x_484_);
if (v_isSharedCheck_493_ == 0)
{
v___x_488_ = v___x_484_;
v_isShared_489_ = v_isSharedCheck_493_;
goto v_resetjp_487_;
}
else
{
lean_inc(v_a_486_);
lean_inc(v_a_485_);
lean_dec(v___x_484_);
v___x_488_ = lean_box(0);
v_isShared_489_ = v_isSharedCheck_493_;
goto v_resetjp_487_;
}
v_resetjp_487_:
{
lean_object* v___x_491_;
if (v_isShared_489_ == 0)
{
v___x_491_ = v___x_488_;
goto v_reusejp_490_;
}
else
{
lean_object* v_reuseFailAlloc_492_;
v_reuseFailAlloc_492_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_492_, 0, v_a_485_);
lean_ctor_set(v_reuseFailAlloc_492_, 1, v_a_486_);
v___x_491_ = v_reuseFailAlloc_492_;
goto v_reusejp_490_;
}
v_reusejp_490_:
{
return v___x_491_;
}
}
}
else
{
return v___x_484_;
}
}
else
{
lean_dec(v_diagram_478_);
return v___x_480_;
}
}
}
}
static lean_object* lp_limen_Limen_Store_new(lean_object* v_order_42_, lean_object* v_depth_43_, uint32_t v_fuel_44_){
_start:
{
lean_object* v___x_45_; lean_object* v___x_46_; lean_object* v___x_47_; lean_object* v___x_48_; lean_object* v___x_49_; lean_object* v___x_50_; uint32_t v___x_51_; lean_object* v___x_52_;
v___x_45_ = lean_unsigned_to_nat(1024u);
v___x_46_ = lean_box(0);
v___x_47_ = lean_mk_array(v___x_45_, v___x_46_);
v___x_48_ = lean_unsigned_to_nat(256u);
v___x_49_ = lean_box(0);
v___x_50_ = lean_mk_array(v___x_48_, v___x_49_);
v___x_51_ = 0;
v___x_52_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v___x_52_, 0, v___x_47_);
lean_ctor_set(v___x_52_, 1, v___x_50_);
lean_ctor_set(v___x_52_, 2, v_order_42_);
lean_ctor_set(v___x_52_, 3, v_depth_43_);
lean_ctor_set_uint32(v___x_52_, sizeof(void*)*4, v___x_51_);
lean_ctor_set_uint32(v___x_52_, sizeof(void*)*4 + 4, v___x_51_);
lean_ctor_set_uint32(v___x_52_, sizeof(void*)*4 + 8, v_fuel_44_);
return v___x_52_;
}
}
static lean_object* lp_limen_Limen_probe_go(lean_object* v_nodes_240_, uint32_t v_word_241_, uint32_t v_mask_242_, uint32_t v_bound_243_, lean_object* v_below_244_, lean_object* v_above_245_, lean_object* v_index_246_, lean_object* v_tries_247_){
_start:
{
lean_object* v_zero_248_; uint8_t v_isZero_249_;
v_zero_248_ = lean_unsigned_to_nat(0u);
v_isZero_249_ = lean_nat_dec_eq(v_tries_247_, v_zero_248_);
if (v_isZero_249_ == 1)
{
lean_dec(v_tries_247_);
return v_index_246_;
}
else
{
lean_object* v_one_250_; lean_object* v_n_251_; uint8_t v___y_256_; lean_object* v___x_257_; uint8_t v___x_258_;
v_one_250_ = lean_unsigned_to_nat(1u);
v_n_251_ = lean_nat_sub(v_tries_247_, v_one_250_);
lean_dec(v_tries_247_);
v___x_257_ = lean_array_get_size(v_nodes_240_);
v___x_258_ = lean_nat_dec_lt(v_index_246_, v___x_257_);
if (v___x_258_ == 0)
{
lean_dec(v_index_246_);
v_index_246_ = v_zero_248_;
v_tries_247_ = v_n_251_;
goto _start;
}
else
{
lean_object* v___x_260_;
v___x_260_ = lean_array_fget_borrowed(v_nodes_240_, v_index_246_);
if (lean_obj_tag(v___x_260_) == 0)
{
lean_dec(v_n_251_);
return v_index_246_;
}
else
{
if (lean_obj_tag(v___x_260_) == 2)
{
uint32_t v_word_261_; uint32_t v_mask_262_; uint32_t v_bound_263_; lean_object* v_below_264_; lean_object* v_above_265_; uint8_t v___y_267_; uint8_t v___y_279_; uint8_t v___y_280_; uint8_t v___y_282_; uint8_t v___x_294_;
v_word_261_ = lean_ctor_get_uint32(v___x_260_, sizeof(void*)*2 + 12);
v_mask_262_ = lean_ctor_get_uint32(v___x_260_, sizeof(void*)*2 + 16);
v_bound_263_ = lean_ctor_get_uint32(v___x_260_, sizeof(void*)*2 + 20);
v_below_264_ = lean_ctor_get(v___x_260_, 0);
v_above_265_ = lean_ctor_get(v___x_260_, 1);
v___x_294_ = lean_uint32_dec_eq(v_bound_263_, v_bound_243_);
if (v___x_294_ == 0)
{
v___y_282_ = v___x_294_;
goto v___jp_281_;
}
else
{
uint8_t v___x_295_;
v___x_295_ = lean_uint32_dec_eq(v_word_261_, v_word_241_);
v___y_282_ = v___x_295_;
goto v___jp_281_;
}
v___jp_266_:
{
switch(lean_obj_tag(v_above_265_))
{
case 0:
{
if (lean_obj_tag(v_above_245_) == 0)
{
v___y_256_ = v___y_267_;
goto v___jp_255_;
}
else
{
goto v___jp_252_;
}
}
case 1:
{
if (lean_obj_tag(v_above_245_) == 1)
{
uint64_t v_value_268_; uint64_t v_value_269_; uint8_t v___x_270_;
v_value_268_ = lean_ctor_get_uint64(v_above_265_, 0);
v_value_269_ = lean_ctor_get_uint64(v_above_245_, 0);
v___x_270_ = lean_uint64_dec_eq(v_value_268_, v_value_269_);
v___y_256_ = v___x_270_;
goto v___jp_255_;
}
else
{
goto v___jp_252_;
}
}
default:
{
if (lean_obj_tag(v_above_245_) == 2)
{
uint32_t v_serial_271_; uint32_t v_serial_272_; uint8_t v___x_273_;
v_serial_271_ = lean_ctor_get_uint32(v_above_265_, sizeof(void*)*2 + 8);
v_serial_272_ = lean_ctor_get_uint32(v_above_245_, sizeof(void*)*2 + 8);
v___x_273_ = lean_uint32_dec_eq(v_serial_271_, v_serial_272_);
if (v___x_273_ == 0)
{
v___y_256_ = v___x_273_;
goto v___jp_255_;
}
else
{
size_t v___x_274_; size_t v___x_275_; uint8_t v___x_276_;
v___x_274_ = lean_ptr_addr(v_above_265_);
v___x_275_ = lean_ptr_addr(v_above_245_);
v___x_276_ = lean_usize_dec_eq(v___x_274_, v___x_275_);
if (v___x_276_ == 0)
{
uint8_t v___x_277_;
v___x_277_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_above_265_, v_above_245_);
v___y_256_ = v___x_277_;
goto v___jp_255_;
}
else
{
v___y_256_ = v___x_276_;
goto v___jp_255_;
}
}
}
else
{
goto v___jp_252_;
}
}
}
}
v___jp_278_:
{
if (v___y_280_ == 0)
{
goto v___jp_252_;
}
else
{
v___y_267_ = v___y_279_;
goto v___jp_266_;
}
}
v___jp_281_:
{
if (v___y_282_ == 0)
{
goto v___jp_252_;
}
else
{
uint8_t v___x_283_;
v___x_283_ = lean_uint32_dec_eq(v_mask_262_, v_mask_242_);
if (v___x_283_ == 0)
{
v___y_256_ = v___x_283_;
goto v___jp_255_;
}
else
{
switch(lean_obj_tag(v_below_264_))
{
case 0:
{
if (lean_obj_tag(v_below_244_) == 0)
{
v___y_267_ = v___x_283_;
goto v___jp_266_;
}
else
{
goto v___jp_252_;
}
}
case 1:
{
if (lean_obj_tag(v_below_244_) == 1)
{
uint64_t v_value_284_; uint64_t v_value_285_; uint8_t v___x_286_;
v_value_284_ = lean_ctor_get_uint64(v_below_264_, 0);
v_value_285_ = lean_ctor_get_uint64(v_below_244_, 0);
v___x_286_ = lean_uint64_dec_eq(v_value_284_, v_value_285_);
v___y_279_ = v___x_283_;
v___y_280_ = v___x_286_;
goto v___jp_278_;
}
else
{
goto v___jp_252_;
}
}
default:
{
if (lean_obj_tag(v_below_244_) == 2)
{
uint32_t v_serial_287_; uint32_t v_serial_288_; uint8_t v___x_289_;
v_serial_287_ = lean_ctor_get_uint32(v_below_264_, sizeof(void*)*2 + 8);
v_serial_288_ = lean_ctor_get_uint32(v_below_244_, sizeof(void*)*2 + 8);
v___x_289_ = lean_uint32_dec_eq(v_serial_287_, v_serial_288_);
if (v___x_289_ == 0)
{
v___y_279_ = v___x_283_;
v___y_280_ = v___x_289_;
goto v___jp_278_;
}
else
{
size_t v___x_290_; size_t v___x_291_; uint8_t v___x_292_;
v___x_290_ = lean_ptr_addr(v_below_264_);
v___x_291_ = lean_ptr_addr(v_below_244_);
v___x_292_ = lean_usize_dec_eq(v___x_290_, v___x_291_);
if (v___x_292_ == 0)
{
uint8_t v___x_293_;
v___x_293_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_below_264_, v_below_244_);
v___y_279_ = v___x_283_;
v___y_280_ = v___x_293_;
goto v___jp_278_;
}
else
{
v___y_279_ = v___x_283_;
v___y_280_ = v___x_292_;
goto v___jp_278_;
}
}
}
else
{
goto v___jp_252_;
}
}
}
}
}
}
}
else
{
goto v___jp_252_;
}
}
}
v___jp_252_:
{
lean_object* v___x_253_;
v___x_253_ = lean_nat_add(v_index_246_, v_one_250_);
lean_dec(v_index_246_);
v_index_246_ = v___x_253_;
v_tries_247_ = v_n_251_;
goto _start;
}
v___jp_255_:
{
if (v___y_256_ == 0)
{
goto v___jp_252_;
}
else
{
lean_dec(v_n_251_);
return v_index_246_;
}
}
}
}
}
static lean_object* lp_limen_Limen_probe(lean_object* v_nodes_308_, uint32_t v_word_309_, uint32_t v_mask_310_, uint32_t v_bound_311_, lean_object* v_below_312_, lean_object* v_above_313_){
_start:
{
lean_object* v___x_314_; uint64_t v___x_315_; uint64_t v___x_316_; uint64_t v___x_317_; uint64_t v___x_318_; uint64_t v___x_319_; uint64_t v___x_320_; uint64_t v___x_321_; uint64_t v___x_322_; uint64_t v___x_323_; uint64_t v___y_325_; uint64_t v___y_326_; uint64_t v___y_346_;
v___x_314_ = lean_array_get_size(v_nodes_308_);
v___x_315_ = lean_uint32_to_uint64(v_word_309_);
v___x_316_ = 32ULL;
v___x_317_ = lean_uint64_shift_left(v___x_315_, v___x_316_);
v___x_318_ = lean_uint32_to_uint64(v_bound_311_);
v___x_319_ = lean_uint64_lor(v___x_317_, v___x_318_);
v___x_320_ = lean_uint32_to_uint64(v_mask_310_);
v___x_321_ = 20ULL;
v___x_322_ = lean_uint64_shift_left(v___x_320_, v___x_321_);
v___x_323_ = lean_uint64_add(v___x_319_, v___x_322_);
switch(lean_obj_tag(v_below_312_))
{
case 0:
{
uint64_t v___x_355_;
v___x_355_ = 0ULL;
v___y_346_ = v___x_355_;
goto v___jp_345_;
}
case 1:
{
uint64_t v_value_356_; uint64_t v___x_357_; uint64_t v___x_358_; uint64_t v___x_359_; uint64_t v___x_360_;
v_value_356_ = lean_ctor_get_uint64(v_below_312_, 0);
v___x_357_ = 2685821657736338717ULL;
v___x_358_ = lean_uint64_mul(v_value_356_, v___x_357_);
v___x_359_ = 1481765933ULL;
v___x_360_ = lean_uint64_add(v___x_358_, v___x_359_);
v___y_346_ = v___x_360_;
goto v___jp_345_;
}
default:
{
uint32_t v_serial_361_; uint64_t v___x_362_;
v_serial_361_ = lean_ctor_get_uint32(v_below_312_, sizeof(void*)*2 + 8);
v___x_362_ = lean_uint32_to_uint64(v_serial_361_);
v___y_346_ = v___x_362_;
goto v___jp_345_;
}
}
v___jp_324_:
{
uint64_t v___x_327_; uint64_t v___x_328_; uint64_t v___x_329_; uint64_t v___x_330_; uint64_t v___x_331_; uint64_t v___x_332_; uint64_t v___x_333_; uint64_t v_hash_334_; uint64_t v___x_335_; uint64_t v___x_336_; uint32_t v___x_337_; uint32_t v___x_338_; uint32_t v___x_339_; uint32_t v___x_340_; uint32_t v___x_341_; lean_object* v___x_342_; lean_object* v___x_343_; lean_object* v___x_344_;
v___x_327_ = 11400714819323198485ULL;
v___x_328_ = lean_uint64_mul(v___x_323_, v___x_327_);
v___x_329_ = lean_uint64_add(v___x_328_, v___y_325_);
v___x_330_ = 13787848793156543929ULL;
v___x_331_ = lean_uint64_mul(v___x_329_, v___x_330_);
v___x_332_ = lean_uint64_add(v___x_331_, v___y_326_);
v___x_333_ = 10723151780598845931ULL;
v_hash_334_ = lean_uint64_mul(v___x_332_, v___x_333_);
v___x_335_ = 36ULL;
v___x_336_ = lean_uint64_shift_right(v_hash_334_, v___x_335_);
v___x_337_ = lean_uint64_to_uint32(v___x_336_);
v___x_338_ = lean_uint32_of_nat(v___x_314_);
v___x_339_ = 1;
v___x_340_ = lean_uint32_sub(v___x_338_, v___x_339_);
v___x_341_ = lean_uint32_land(v___x_337_, v___x_340_);
v___x_342_ = lean_uint32_to_nat(v___x_341_);
v___x_343_ = lean_unsigned_to_nat(64u);
v___x_344_ = lp_limen_Limen_probe_go(v_nodes_308_, v_word_309_, v_mask_310_, v_bound_311_, v_below_312_, v_above_313_, v___x_342_, v___x_343_);
return v___x_344_;
}
v___jp_345_:
{
switch(lean_obj_tag(v_above_313_))
{
case 0:
{
uint64_t v___x_347_;
v___x_347_ = 0ULL;
v___y_325_ = v___y_346_;
v___y_326_ = v___x_347_;
goto v___jp_324_;
}
case 1:
{
uint64_t v_value_348_; uint64_t v___x_349_; uint64_t v___x_350_; uint64_t v___x_351_; uint64_t v___x_352_;
v_value_348_ = lean_ctor_get_uint64(v_above_313_, 0);
v___x_349_ = 2685821657736338717ULL;
v___x_350_ = lean_uint64_mul(v_value_348_, v___x_349_);
v___x_351_ = 1481765933ULL;
v___x_352_ = lean_uint64_add(v___x_350_, v___x_351_);
v___y_325_ = v___y_346_;
v___y_326_ = v___x_352_;
goto v___jp_324_;
}
default:
{
uint32_t v_serial_353_; uint64_t v___x_354_;
v_serial_353_ = lean_ctor_get_uint32(v_above_313_, sizeof(void*)*2 + 8);
v___x_354_ = lean_uint32_to_uint64(v_serial_353_);
v___y_325_ = v___y_346_;
v___y_326_ = v___x_354_;
goto v___jp_324_;
}
}
}
}
}
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(lean_object* v_as_373_, size_t v_i_374_, size_t v_stop_375_, lean_object* v_b_376_){
_start:
{
lean_object* v___y_378_; uint8_t v___x_382_;
v___x_382_ = lean_usize_dec_eq(v_i_374_, v_stop_375_);
if (v___x_382_ == 0)
{
lean_object* v___x_383_;
v___x_383_ = lean_array_uget_borrowed(v_as_373_, v_i_374_);
if (lean_obj_tag(v___x_383_) == 2)
{
uint32_t v_word_384_; uint32_t v_mask_385_; uint32_t v_bound_386_; lean_object* v_below_387_; lean_object* v_above_388_; lean_object* v___x_389_; lean_object* v___x_390_; uint8_t v___x_391_;
v_word_384_ = lean_ctor_get_uint32(v___x_383_, sizeof(void*)*2 + 12);
v_mask_385_ = lean_ctor_get_uint32(v___x_383_, sizeof(void*)*2 + 16);
v_bound_386_ = lean_ctor_get_uint32(v___x_383_, sizeof(void*)*2 + 20);
v_below_387_ = lean_ctor_get(v___x_383_, 0);
v_above_388_ = lean_ctor_get(v___x_383_, 1);
v___x_389_ = lp_limen_Limen_probe(v_b_376_, v_word_384_, v_mask_385_, v_bound_386_, v_below_387_, v_above_388_);
v___x_390_ = lean_array_get_size(v_b_376_);
v___x_391_ = lean_nat_dec_lt(v___x_389_, v___x_390_);
if (v___x_391_ == 0)
{
lean_dec(v___x_389_);
v___y_378_ = v_b_376_;
goto v___jp_377_;
}
else
{
lean_object* v___x_392_;
lean_inc_ref(v___x_383_);
v___x_392_ = lean_array_fset(v_b_376_, v___x_389_, v___x_383_);
lean_dec(v___x_389_);
v___y_378_ = v___x_392_;
goto v___jp_377_;
}
}
else
{
v___y_378_ = v_b_376_;
goto v___jp_377_;
}
}
else
{
return v_b_376_;
}
v___jp_377_:
{
size_t v___x_379_; size_t v___x_380_;
v___x_379_ = ((size_t)1ULL);
v___x_380_ = lean_usize_add(v_i_374_, v___x_379_);
v_i_374_ = v___x_380_;
v_b_376_ = v___y_378_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_rehashed(lean_object* v_nodes_400_){
_start:
{
lean_object* v___x_401_; lean_object* v___y_403_; lean_object* v___x_416_; uint8_t v___x_417_;
v___x_401_ = lean_array_get_size(v_nodes_400_);
v___x_416_ = lean_unsigned_to_nat(262144u);
v___x_417_ = lean_nat_dec_lt(v___x_401_, v___x_416_);
if (v___x_417_ == 0)
{
lean_object* v___x_418_;
v___x_418_ = lean_unsigned_to_nat(2u);
v___y_403_ = v___x_418_;
goto v___jp_402_;
}
else
{
lean_object* v___x_419_;
v___x_419_ = lean_unsigned_to_nat(4u);
v___y_403_ = v___x_419_;
goto v___jp_402_;
}
v___jp_402_:
{
lean_object* v___x_404_; lean_object* v___x_405_; lean_object* v___x_406_; lean_object* v___x_407_; uint8_t v___x_408_;
v___x_404_ = lean_nat_mul(v___x_401_, v___y_403_);
v___x_405_ = lean_box(0);
v___x_406_ = lean_mk_array(v___x_404_, v___x_405_);
v___x_407_ = lean_unsigned_to_nat(0u);
v___x_408_ = lean_nat_dec_lt(v___x_407_, v___x_401_);
if (v___x_408_ == 0)
{
return v___x_406_;
}
else
{
uint8_t v___x_409_;
v___x_409_ = lean_nat_dec_le(v___x_401_, v___x_401_);
if (v___x_409_ == 0)
{
if (v___x_408_ == 0)
{
return v___x_406_;
}
else
{
size_t v___x_410_; size_t v___x_411_; lean_object* v___x_412_;
v___x_410_ = ((size_t)0ULL);
v___x_411_ = lean_usize_of_nat(v___x_401_);
v___x_412_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(v_nodes_400_, v___x_410_, v___x_411_, v___x_406_);
return v___x_412_;
}
}
else
{
size_t v___x_413_; size_t v___x_414_; lean_object* v___x_415_;
v___x_413_ = ((size_t)0ULL);
v___x_414_ = lean_usize_of_nat(v___x_401_);
v___x_415_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(v_nodes_400_, v___x_413_, v___x_414_, v___x_406_);
return v___x_415_;
}
}
}
}
}
static lean_object* lp_limen_Limen_node(uint64_t v_rank_422_, uint32_t v_word_423_, uint32_t v_mask_424_, uint32_t v_bound_425_, lean_object* v_below_426_, lean_object* v_above_427_, lean_object* v_store_428_){
_start:
{
lean_object* v___y_430_; lean_object* v___y_431_; lean_object* v___y_432_; uint32_t v___y_433_; uint32_t v___y_434_; lean_object* v___y_435_; uint32_t v___y_436_; lean_object* v___y_437_; lean_object* v___y_441_; lean_object* v___y_442_; lean_object* v___y_443_; uint32_t v___y_444_; uint32_t v___y_445_; lean_object* v___y_446_; uint32_t v___y_447_; uint32_t v___y_448_; lean_object* v___y_449_; lean_object* v___y_456_; lean_object* v___y_457_; lean_object* v___y_458_; uint32_t v___y_459_; uint32_t v___y_460_; lean_object* v___y_461_; uint32_t v___y_462_; lean_object* v___y_463_; lean_object* v___y_471_; lean_object* v___y_472_; uint32_t v___y_473_; lean_object* v___y_474_; uint32_t v___y_475_; lean_object* v___y_476_; uint32_t v___y_477_; lean_object* v___y_478_; lean_object* v___y_479_; uint8_t v___y_480_; lean_object* v___y_483_; lean_object* v___y_484_; lean_object* v___y_485_; uint32_t v___y_486_; lean_object* v___y_487_; uint32_t v___y_488_; lean_object* v___y_489_; uint32_t v___y_490_; lean_object* v___y_491_; lean_object* v___y_492_; uint8_t v___y_493_; lean_object* v___y_505_; lean_object* v___y_506_; uint32_t v___y_507_; lean_object* v___y_508_; lean_object* v___y_509_; uint32_t v___y_510_; lean_object* v___y_511_; uint32_t v___y_512_; lean_object* v___y_513_; lean_object* v___y_514_; uint8_t v___y_515_; uint8_t v___y_516_; lean_object* v___y_518_; lean_object* v___y_519_; uint32_t v___y_520_; uint32_t v___y_521_; lean_object* v___y_522_; lean_object* v___y_523_; lean_object* v___y_524_; uint32_t v___y_525_; lean_object* v___y_526_; uint32_t v___y_527_; lean_object* v___y_528_; lean_object* v___y_529_; uint8_t v___y_530_; uint8_t v___y_562_; lean_object* v___y_565_; uint32_t v_serial_566_; lean_object* v___y_574_;
if (lean_obj_tag(v_above_427_) == 2)
{
uint32_t v_serial_580_; uint32_t v_word_581_; uint32_t v_mask_582_; uint32_t v_bound_583_; lean_object* v_below_584_; uint8_t v___x_585_; uint8_t v___y_587_; uint8_t v___x_588_;
v_serial_580_ = lean_ctor_get_uint32(v_above_427_, sizeof(void*)*2 + 8);
v_word_581_ = lean_ctor_get_uint32(v_above_427_, sizeof(void*)*2 + 12);
v_mask_582_ = lean_ctor_get_uint32(v_above_427_, sizeof(void*)*2 + 16);
v_bound_583_ = lean_ctor_get_uint32(v_above_427_, sizeof(void*)*2 + 20);
v_below_584_ = lean_ctor_get(v_above_427_, 0);
v___x_585_ = lean_uint32_dec_le(v_bound_425_, v_bound_583_);
v___x_588_ = lean_uint32_dec_eq(v_word_581_, v_word_423_);
if (v___x_588_ == 0)
{
v___y_587_ = v___x_588_;
goto v___jp_586_;
}
else
{
uint8_t v___x_589_;
v___x_589_ = lean_uint32_dec_eq(v_mask_582_, v_mask_424_);
v___y_587_ = v___x_589_;
goto v___jp_586_;
}
v___jp_586_:
{
if (v___y_587_ == 0)
{
lean_inc_ref(v_above_427_);
v___y_565_ = v_above_427_;
v_serial_566_ = v_serial_580_;
goto v___jp_564_;
}
else
{
if (v___x_585_ == 0)
{
lean_inc_ref(v_above_427_);
v___y_565_ = v_above_427_;
v_serial_566_ = v_serial_580_;
goto v___jp_564_;
}
else
{
lean_inc(v_below_584_);
v___y_574_ = v_below_584_;
goto v___jp_573_;
}
}
}
}
else
{
lean_inc(v_above_427_);
v___y_574_ = v_above_427_;
goto v___jp_573_;
}
v___jp_429_:
{
lean_object* v___x_438_; lean_object* v___x_439_;
v___x_438_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v___x_438_, 0, v___y_437_);
lean_ctor_set(v___x_438_, 1, v___y_432_);
lean_ctor_set(v___x_438_, 2, v___y_435_);
lean_ctor_set(v___x_438_, 3, v___y_431_);
lean_ctor_set_uint32(v___x_438_, sizeof(void*)*4, v___y_436_);
lean_ctor_set_uint32(v___x_438_, sizeof(void*)*4 + 4, v___y_434_);
lean_ctor_set_uint32(v___x_438_, sizeof(void*)*4 + 8, v___y_433_);
v___x_439_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_439_, 0, v___y_430_);
lean_ctor_set(v___x_439_, 1, v___x_438_);
return v___x_439_;
}
v___jp_440_:
{
lean_object* v___x_450_; uint32_t v___x_451_; uint32_t v___x_452_; uint8_t v___x_453_;
v___x_450_ = lean_array_get_size(v___y_449_);
v___x_451_ = lean_uint32_of_nat(v___x_450_);
v___x_452_ = lean_uint32_shift_left(v___y_448_, v___y_444_);
v___x_453_ = lean_uint32_dec_lt(v___x_451_, v___x_452_);
if (v___x_453_ == 0)
{
v___y_430_ = v___y_442_;
v___y_431_ = v___y_441_;
v___y_432_ = v___y_443_;
v___y_433_ = v___y_445_;
v___y_434_ = v___y_447_;
v___y_435_ = v___y_446_;
v___y_436_ = v___y_448_;
v___y_437_ = v___y_449_;
goto v___jp_429_;
}
else
{
lean_object* v___x_454_;
v___x_454_ = lp_limen_Limen_rehashed(v___y_449_);
lean_dec_ref(v___y_449_);
v___y_430_ = v___y_442_;
v___y_431_ = v___y_441_;
v___y_432_ = v___y_443_;
v___y_433_ = v___y_445_;
v___y_434_ = v___y_447_;
v___y_435_ = v___y_446_;
v___y_436_ = v___y_448_;
v___y_437_ = v___x_454_;
goto v___jp_429_;
}
}
v___jp_455_:
{
uint32_t v___x_464_; uint32_t v_count_465_; lean_object* v_made_466_; lean_object* v___x_467_; uint8_t v___x_468_;
v___x_464_ = 1;
v_count_465_ = lean_uint32_add(v___y_459_, v___x_464_);
v_made_466_ = lean_alloc_ctor(2, 2, 24);
lean_ctor_set(v_made_466_, 0, v_below_426_);
lean_ctor_set(v_made_466_, 1, v_above_427_);
lean_ctor_set_uint64(v_made_466_, sizeof(void*)*2, v_rank_422_);
lean_ctor_set_uint32(v_made_466_, sizeof(void*)*2 + 8, v_count_465_);
lean_ctor_set_uint32(v_made_466_, sizeof(void*)*2 + 12, v_word_423_);
lean_ctor_set_uint32(v_made_466_, sizeof(void*)*2 + 16, v_mask_424_);
lean_ctor_set_uint32(v_made_466_, sizeof(void*)*2 + 20, v_bound_425_);
v___x_467_ = lean_array_get_size(v___y_463_);
v___x_468_ = lean_nat_dec_lt(v___y_456_, v___x_467_);
if (v___x_468_ == 0)
{
lean_dec(v___y_456_);
v___y_441_ = v___y_457_;
v___y_442_ = v_made_466_;
v___y_443_ = v___y_458_;
v___y_444_ = v___x_464_;
v___y_445_ = v___y_460_;
v___y_446_ = v___y_461_;
v___y_447_ = v___y_462_;
v___y_448_ = v_count_465_;
v___y_449_ = v___y_463_;
goto v___jp_440_;
}
else
{
lean_object* v___x_469_;
lean_inc_ref(v_made_466_);
v___x_469_ = lean_array_fset(v___y_463_, v___y_456_, v_made_466_);
lean_dec(v___y_456_);
v___y_441_ = v___y_457_;
v___y_442_ = v_made_466_;
v___y_443_ = v___y_458_;
v___y_444_ = v___x_464_;
v___y_445_ = v___y_460_;
v___y_446_ = v___y_461_;
v___y_447_ = v___y_462_;
v___y_448_ = v_count_465_;
v___y_449_ = v___x_469_;
goto v___jp_440_;
}
}
v___jp_470_:
{
if (v___y_480_ == 0)
{
lean_dec(v___y_476_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_472_;
v___y_457_ = v___y_471_;
v___y_458_ = v___y_474_;
v___y_459_ = v___y_473_;
v___y_460_ = v___y_475_;
v___y_461_ = v___y_478_;
v___y_462_ = v___y_477_;
v___y_463_ = v___y_479_;
goto v___jp_455_;
}
else
{
lean_object* v___x_481_;
lean_dec_ref(v___y_479_);
lean_dec_ref(v___y_478_);
lean_dec_ref(v___y_474_);
lean_dec(v___y_472_);
lean_dec(v___y_471_);
lean_dec(v_above_427_);
lean_dec(v_below_426_);
v___x_481_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_481_, 0, v___y_476_);
lean_ctor_set(v___x_481_, 1, v_store_428_);
return v___x_481_;
}
}
v___jp_482_:
{
switch(lean_obj_tag(v___y_487_))
{
case 0:
{
if (lean_obj_tag(v_above_427_) == 0)
{
v___y_471_ = v___y_484_;
v___y_472_ = v___y_483_;
v___y_473_ = v___y_486_;
v___y_474_ = v___y_485_;
v___y_475_ = v___y_488_;
v___y_476_ = v___y_491_;
v___y_477_ = v___y_490_;
v___y_478_ = v___y_489_;
v___y_479_ = v___y_492_;
v___y_480_ = v___y_493_;
goto v___jp_470_;
}
else
{
lean_dec(v___y_491_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_483_;
v___y_457_ = v___y_484_;
v___y_458_ = v___y_485_;
v___y_459_ = v___y_486_;
v___y_460_ = v___y_488_;
v___y_461_ = v___y_489_;
v___y_462_ = v___y_490_;
v___y_463_ = v___y_492_;
goto v___jp_455_;
}
}
case 1:
{
if (lean_obj_tag(v_above_427_) == 1)
{
uint64_t v_value_494_; uint64_t v_value_495_; uint8_t v___x_496_;
v_value_494_ = lean_ctor_get_uint64(v___y_487_, 0);
lean_dec_ref_known(v___y_487_, 0);
v_value_495_ = lean_ctor_get_uint64(v_above_427_, 0);
v___x_496_ = lean_uint64_dec_eq(v_value_494_, v_value_495_);
v___y_471_ = v___y_484_;
v___y_472_ = v___y_483_;
v___y_473_ = v___y_486_;
v___y_474_ = v___y_485_;
v___y_475_ = v___y_488_;
v___y_476_ = v___y_491_;
v___y_477_ = v___y_490_;
v___y_478_ = v___y_489_;
v___y_479_ = v___y_492_;
v___y_480_ = v___x_496_;
goto v___jp_470_;
}
else
{
lean_dec_ref_known(v___y_487_, 0);
lean_dec(v___y_491_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_483_;
v___y_457_ = v___y_484_;
v___y_458_ = v___y_485_;
v___y_459_ = v___y_486_;
v___y_460_ = v___y_488_;
v___y_461_ = v___y_489_;
v___y_462_ = v___y_490_;
v___y_463_ = v___y_492_;
goto v___jp_455_;
}
}
default:
{
if (lean_obj_tag(v_above_427_) == 2)
{
uint32_t v_serial_497_; uint32_t v_serial_498_; uint8_t v___x_499_;
v_serial_497_ = lean_ctor_get_uint32(v___y_487_, sizeof(void*)*2 + 8);
v_serial_498_ = lean_ctor_get_uint32(v_above_427_, sizeof(void*)*2 + 8);
v___x_499_ = lean_uint32_dec_eq(v_serial_497_, v_serial_498_);
if (v___x_499_ == 0)
{
lean_dec_ref_known(v___y_487_, 2);
v___y_471_ = v___y_484_;
v___y_472_ = v___y_483_;
v___y_473_ = v___y_486_;
v___y_474_ = v___y_485_;
v___y_475_ = v___y_488_;
v___y_476_ = v___y_491_;
v___y_477_ = v___y_490_;
v___y_478_ = v___y_489_;
v___y_479_ = v___y_492_;
v___y_480_ = v___x_499_;
goto v___jp_470_;
}
else
{
size_t v___x_500_; size_t v___x_501_; uint8_t v___x_502_;
v___x_500_ = lean_ptr_addr(v___y_487_);
v___x_501_ = lean_ptr_addr(v_above_427_);
v___x_502_ = lean_usize_dec_eq(v___x_500_, v___x_501_);
if (v___x_502_ == 0)
{
uint8_t v___x_503_;
v___x_503_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_487_, v_above_427_);
lean_dec_ref_known(v___y_487_, 2);
v___y_471_ = v___y_484_;
v___y_472_ = v___y_483_;
v___y_473_ = v___y_486_;
v___y_474_ = v___y_485_;
v___y_475_ = v___y_488_;
v___y_476_ = v___y_491_;
v___y_477_ = v___y_490_;
v___y_478_ = v___y_489_;
v___y_479_ = v___y_492_;
v___y_480_ = v___x_503_;
goto v___jp_470_;
}
else
{
lean_dec_ref_known(v___y_487_, 2);
v___y_471_ = v___y_484_;
v___y_472_ = v___y_483_;
v___y_473_ = v___y_486_;
v___y_474_ = v___y_485_;
v___y_475_ = v___y_488_;
v___y_476_ = v___y_491_;
v___y_477_ = v___y_490_;
v___y_478_ = v___y_489_;
v___y_479_ = v___y_492_;
v___y_480_ = v___x_502_;
goto v___jp_470_;
}
}
}
else
{
lean_dec_ref_known(v___y_487_, 2);
lean_dec(v___y_491_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_483_;
v___y_457_ = v___y_484_;
v___y_458_ = v___y_485_;
v___y_459_ = v___y_486_;
v___y_460_ = v___y_488_;
v___y_461_ = v___y_489_;
v___y_462_ = v___y_490_;
v___y_463_ = v___y_492_;
goto v___jp_455_;
}
}
}
}
v___jp_504_:
{
if (v___y_516_ == 0)
{
lean_dec(v___y_511_);
lean_dec(v___y_509_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_506_;
v___y_457_ = v___y_505_;
v___y_458_ = v___y_508_;
v___y_459_ = v___y_507_;
v___y_460_ = v___y_510_;
v___y_461_ = v___y_513_;
v___y_462_ = v___y_512_;
v___y_463_ = v___y_514_;
goto v___jp_455_;
}
else
{
v___y_483_ = v___y_506_;
v___y_484_ = v___y_505_;
v___y_485_ = v___y_508_;
v___y_486_ = v___y_507_;
v___y_487_ = v___y_509_;
v___y_488_ = v___y_510_;
v___y_489_ = v___y_513_;
v___y_490_ = v___y_512_;
v___y_491_ = v___y_511_;
v___y_492_ = v___y_514_;
v___y_493_ = v___y_515_;
goto v___jp_482_;
}
}
v___jp_517_:
{
if (v___y_530_ == 0)
{
lean_dec(v___y_526_);
lean_dec(v___y_524_);
lean_dec(v___y_523_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_519_;
v___y_457_ = v___y_518_;
v___y_458_ = v___y_522_;
v___y_459_ = v___y_521_;
v___y_460_ = v___y_525_;
v___y_461_ = v___y_528_;
v___y_462_ = v___y_527_;
v___y_463_ = v___y_529_;
goto v___jp_455_;
}
else
{
uint8_t v___x_531_;
v___x_531_ = lean_uint32_dec_eq(v___y_520_, v_mask_424_);
if (v___x_531_ == 0)
{
lean_dec(v___y_524_);
lean_dec(v___y_523_);
v___y_471_ = v___y_518_;
v___y_472_ = v___y_519_;
v___y_473_ = v___y_521_;
v___y_474_ = v___y_522_;
v___y_475_ = v___y_525_;
v___y_476_ = v___y_526_;
v___y_477_ = v___y_527_;
v___y_478_ = v___y_528_;
v___y_479_ = v___y_529_;
v___y_480_ = v___x_531_;
goto v___jp_470_;
}
else
{
switch(lean_obj_tag(v___y_523_))
{
case 0:
{
if (lean_obj_tag(v_below_426_) == 0)
{
v___y_483_ = v___y_519_;
v___y_484_ = v___y_518_;
v___y_485_ = v___y_522_;
v___y_486_ = v___y_521_;
v___y_487_ = v___y_524_;
v___y_488_ = v___y_525_;
v___y_489_ = v___y_528_;
v___y_490_ = v___y_527_;
v___y_491_ = v___y_526_;
v___y_492_ = v___y_529_;
v___y_493_ = v___x_531_;
goto v___jp_482_;
}
else
{
lean_dec(v___y_526_);
lean_dec(v___y_524_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_519_;
v___y_457_ = v___y_518_;
v___y_458_ = v___y_522_;
v___y_459_ = v___y_521_;
v___y_460_ = v___y_525_;
v___y_461_ = v___y_528_;
v___y_462_ = v___y_527_;
v___y_463_ = v___y_529_;
goto v___jp_455_;
}
}
case 1:
{
if (lean_obj_tag(v_below_426_) == 1)
{
uint64_t v_value_532_; uint64_t v_value_533_; uint8_t v___x_534_;
v_value_532_ = lean_ctor_get_uint64(v___y_523_, 0);
lean_dec_ref_known(v___y_523_, 0);
v_value_533_ = lean_ctor_get_uint64(v_below_426_, 0);
v___x_534_ = lean_uint64_dec_eq(v_value_532_, v_value_533_);
v___y_505_ = v___y_518_;
v___y_506_ = v___y_519_;
v___y_507_ = v___y_521_;
v___y_508_ = v___y_522_;
v___y_509_ = v___y_524_;
v___y_510_ = v___y_525_;
v___y_511_ = v___y_526_;
v___y_512_ = v___y_527_;
v___y_513_ = v___y_528_;
v___y_514_ = v___y_529_;
v___y_515_ = v___x_531_;
v___y_516_ = v___x_534_;
goto v___jp_504_;
}
else
{
lean_dec_ref_known(v___y_523_, 0);
lean_dec(v___y_526_);
lean_dec(v___y_524_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_519_;
v___y_457_ = v___y_518_;
v___y_458_ = v___y_522_;
v___y_459_ = v___y_521_;
v___y_460_ = v___y_525_;
v___y_461_ = v___y_528_;
v___y_462_ = v___y_527_;
v___y_463_ = v___y_529_;
goto v___jp_455_;
}
}
default:
{
if (lean_obj_tag(v_below_426_) == 2)
{
uint32_t v_serial_535_; uint32_t v_serial_536_; uint8_t v___x_537_;
v_serial_535_ = lean_ctor_get_uint32(v___y_523_, sizeof(void*)*2 + 8);
v_serial_536_ = lean_ctor_get_uint32(v_below_426_, sizeof(void*)*2 + 8);
v___x_537_ = lean_uint32_dec_eq(v_serial_535_, v_serial_536_);
if (v___x_537_ == 0)
{
lean_dec_ref_known(v___y_523_, 2);
v___y_505_ = v___y_518_;
v___y_506_ = v___y_519_;
v___y_507_ = v___y_521_;
v___y_508_ = v___y_522_;
v___y_509_ = v___y_524_;
v___y_510_ = v___y_525_;
v___y_511_ = v___y_526_;
v___y_512_ = v___y_527_;
v___y_513_ = v___y_528_;
v___y_514_ = v___y_529_;
v___y_515_ = v___x_531_;
v___y_516_ = v___x_537_;
goto v___jp_504_;
}
else
{
size_t v___x_538_; size_t v___x_539_; uint8_t v___x_540_;
v___x_538_ = lean_ptr_addr(v___y_523_);
v___x_539_ = lean_ptr_addr(v_below_426_);
v___x_540_ = lean_usize_dec_eq(v___x_538_, v___x_539_);
if (v___x_540_ == 0)
{
uint8_t v___x_541_;
v___x_541_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_523_, v_below_426_);
lean_dec_ref_known(v___y_523_, 2);
v___y_505_ = v___y_518_;
v___y_506_ = v___y_519_;
v___y_507_ = v___y_521_;
v___y_508_ = v___y_522_;
v___y_509_ = v___y_524_;
v___y_510_ = v___y_525_;
v___y_511_ = v___y_526_;
v___y_512_ = v___y_527_;
v___y_513_ = v___y_528_;
v___y_514_ = v___y_529_;
v___y_515_ = v___x_531_;
v___y_516_ = v___x_541_;
goto v___jp_504_;
}
else
{
lean_dec_ref_known(v___y_523_, 2);
v___y_505_ = v___y_518_;
v___y_506_ = v___y_519_;
v___y_507_ = v___y_521_;
v___y_508_ = v___y_522_;
v___y_509_ = v___y_524_;
v___y_510_ = v___y_525_;
v___y_511_ = v___y_526_;
v___y_512_ = v___y_527_;
v___y_513_ = v___y_528_;
v___y_514_ = v___y_529_;
v___y_515_ = v___x_531_;
v___y_516_ = v___x_540_;
goto v___jp_504_;
}
}
}
else
{
lean_dec_ref_known(v___y_523_, 2);
lean_dec(v___y_526_);
lean_dec(v___y_524_);
lean_dec_ref(v_store_428_);
v___y_456_ = v___y_519_;
v___y_457_ = v___y_518_;
v___y_458_ = v___y_522_;
v___y_459_ = v___y_521_;
v___y_460_ = v___y_525_;
v___y_461_ = v___y_528_;
v___y_462_ = v___y_527_;
v___y_463_ = v___y_529_;
goto v___jp_455_;
}
}
}
}
}
}
v___jp_542_:
{
lean_object* v_nodes_543_; lean_object* v_results_544_; lean_object* v_order_545_; lean_object* v_depth_546_; uint32_t v_count_547_; uint32_t v_misses_548_; uint32_t v_fuel_549_; lean_object* v_index_550_; lean_object* v___x_551_; uint8_t v___x_552_;
v_nodes_543_ = lean_ctor_get(v_store_428_, 0);
v_results_544_ = lean_ctor_get(v_store_428_, 1);
v_order_545_ = lean_ctor_get(v_store_428_, 2);
v_depth_546_ = lean_ctor_get(v_store_428_, 3);
v_count_547_ = lean_ctor_get_uint32(v_store_428_, sizeof(void*)*4);
v_misses_548_ = lean_ctor_get_uint32(v_store_428_, sizeof(void*)*4 + 4);
v_fuel_549_ = lean_ctor_get_uint32(v_store_428_, sizeof(void*)*4 + 8);
v_index_550_ = lp_limen_Limen_probe(v_nodes_543_, v_word_423_, v_mask_424_, v_bound_425_, v_below_426_, v_above_427_);
v___x_551_ = lean_array_get_size(v_nodes_543_);
v___x_552_ = lean_nat_dec_lt(v_index_550_, v___x_551_);
if (v___x_552_ == 0)
{
lean_inc(v_depth_546_);
lean_inc_ref(v_order_545_);
lean_inc_ref(v_results_544_);
lean_inc_ref(v_nodes_543_);
lean_dec_ref(v_store_428_);
v___y_456_ = v_index_550_;
v___y_457_ = v_depth_546_;
v___y_458_ = v_results_544_;
v___y_459_ = v_count_547_;
v___y_460_ = v_fuel_549_;
v___y_461_ = v_order_545_;
v___y_462_ = v_misses_548_;
v___y_463_ = v_nodes_543_;
goto v___jp_455_;
}
else
{
lean_object* v___x_553_;
v___x_553_ = lean_array_fget_borrowed(v_nodes_543_, v_index_550_);
if (lean_obj_tag(v___x_553_) == 2)
{
uint32_t v_word_554_; uint32_t v_mask_555_; uint32_t v_bound_556_; lean_object* v_below_557_; lean_object* v_above_558_; uint8_t v___x_559_;
v_word_554_ = lean_ctor_get_uint32(v___x_553_, sizeof(void*)*2 + 12);
v_mask_555_ = lean_ctor_get_uint32(v___x_553_, sizeof(void*)*2 + 16);
v_bound_556_ = lean_ctor_get_uint32(v___x_553_, sizeof(void*)*2 + 20);
v_below_557_ = lean_ctor_get(v___x_553_, 0);
v_above_558_ = lean_ctor_get(v___x_553_, 1);
v___x_559_ = lean_uint32_dec_eq(v_bound_556_, v_bound_425_);
if (v___x_559_ == 0)
{
lean_inc_ref(v_nodes_543_);
lean_inc_ref(v_order_545_);
lean_inc_ref(v___x_553_);
lean_inc(v_above_558_);
lean_inc(v_below_557_);
lean_inc_ref(v_results_544_);
lean_inc(v_depth_546_);
v___y_518_ = v_depth_546_;
v___y_519_ = v_index_550_;
v___y_520_ = v_mask_555_;
v___y_521_ = v_count_547_;
v___y_522_ = v_results_544_;
v___y_523_ = v_below_557_;
v___y_524_ = v_above_558_;
v___y_525_ = v_fuel_549_;
v___y_526_ = v___x_553_;
v___y_527_ = v_misses_548_;
v___y_528_ = v_order_545_;
v___y_529_ = v_nodes_543_;
v___y_530_ = v___x_559_;
goto v___jp_517_;
}
else
{
uint8_t v___x_560_;
v___x_560_ = lean_uint32_dec_eq(v_word_554_, v_word_423_);
lean_inc_ref(v_nodes_543_);
lean_inc_ref(v_order_545_);
lean_inc_ref(v___x_553_);
lean_inc(v_above_558_);
lean_inc(v_below_557_);
lean_inc_ref(v_results_544_);
lean_inc(v_depth_546_);
v___y_518_ = v_depth_546_;
v___y_519_ = v_index_550_;
v___y_520_ = v_mask_555_;
v___y_521_ = v_count_547_;
v___y_522_ = v_results_544_;
v___y_523_ = v_below_557_;
v___y_524_ = v_above_558_;
v___y_525_ = v_fuel_549_;
v___y_526_ = v___x_553_;
v___y_527_ = v_misses_548_;
v___y_528_ = v_order_545_;
v___y_529_ = v_nodes_543_;
v___y_530_ = v___x_560_;
goto v___jp_517_;
}
}
else
{
lean_inc(v_depth_546_);
lean_inc_ref(v_order_545_);
lean_inc_ref(v_results_544_);
lean_inc_ref(v_nodes_543_);
lean_dec_ref(v_store_428_);
v___y_456_ = v_index_550_;
v___y_457_ = v_depth_546_;
v___y_458_ = v_results_544_;
v___y_459_ = v_count_547_;
v___y_460_ = v_fuel_549_;
v___y_461_ = v_order_545_;
v___y_462_ = v_misses_548_;
v___y_463_ = v_nodes_543_;
goto v___jp_455_;
}
}
}
v___jp_561_:
{
if (v___y_562_ == 0)
{
goto v___jp_542_;
}
else
{
lean_object* v___x_563_;
lean_dec(v_below_426_);
v___x_563_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_563_, 0, v_above_427_);
lean_ctor_set(v___x_563_, 1, v_store_428_);
return v___x_563_;
}
}
v___jp_564_:
{
if (lean_obj_tag(v_below_426_) == 2)
{
uint32_t v_serial_567_; uint8_t v___x_568_;
v_serial_567_ = lean_ctor_get_uint32(v_below_426_, sizeof(void*)*2 + 8);
v___x_568_ = lean_uint32_dec_eq(v_serial_566_, v_serial_567_);
if (v___x_568_ == 0)
{
lean_dec(v___y_565_);
v___y_562_ = v___x_568_;
goto v___jp_561_;
}
else
{
size_t v___x_569_; size_t v___x_570_; uint8_t v___x_571_;
v___x_569_ = lean_ptr_addr(v___y_565_);
v___x_570_ = lean_ptr_addr(v_below_426_);
v___x_571_ = lean_usize_dec_eq(v___x_569_, v___x_570_);
if (v___x_571_ == 0)
{
uint8_t v___x_572_;
v___x_572_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_565_, v_below_426_);
lean_dec(v___y_565_);
v___y_562_ = v___x_572_;
goto v___jp_561_;
}
else
{
lean_dec(v___y_565_);
v___y_562_ = v___x_571_;
goto v___jp_561_;
}
}
}
else
{
lean_dec(v___y_565_);
goto v___jp_542_;
}
}
v___jp_573_:
{
switch(lean_obj_tag(v___y_574_))
{
case 0:
{
if (lean_obj_tag(v_below_426_) == 0)
{
lean_object* v___x_575_;
v___x_575_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_575_, 0, v_above_427_);
lean_ctor_set(v___x_575_, 1, v_store_428_);
return v___x_575_;
}
else
{
goto v___jp_542_;
}
}
case 1:
{
if (lean_obj_tag(v_below_426_) == 1)
{
uint64_t v_value_576_; uint64_t v_value_577_; uint8_t v___x_578_;
v_value_576_ = lean_ctor_get_uint64(v___y_574_, 0);
lean_dec_ref_known(v___y_574_, 0);
v_value_577_ = lean_ctor_get_uint64(v_below_426_, 0);
v___x_578_ = lean_uint64_dec_eq(v_value_576_, v_value_577_);
v___y_562_ = v___x_578_;
goto v___jp_561_;
}
else
{
lean_dec_ref_known(v___y_574_, 0);
goto v___jp_542_;
}
}
default:
{
uint32_t v_serial_579_;
v_serial_579_ = lean_ctor_get_uint32(v___y_574_, sizeof(void*)*2 + 8);
v___y_565_ = v___y_574_;
v_serial_566_ = v_serial_579_;
goto v___jp_564_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Store_remember(lean_object* v_store_759_, uint8_t v_join_760_, lean_object* v_a_761_, lean_object* v_b_762_, lean_object* v_result_763_){
_start:
{
lean_object* v_nodes_764_; lean_object* v_results_765_; lean_object* v_order_766_; lean_object* v_depth_767_; uint32_t v_count_768_; uint32_t v_misses_769_; uint32_t v_fuel_770_; lean_object* v___x_772_; uint8_t v_isShared_773_; uint8_t v_isSharedCheck_838_;
v_nodes_764_ = lean_ctor_get(v_store_759_, 0);
v_results_765_ = lean_ctor_get(v_store_759_, 1);
v_order_766_ = lean_ctor_get(v_store_759_, 2);
v_depth_767_ = lean_ctor_get(v_store_759_, 3);
v_count_768_ = lean_ctor_get_uint32(v_store_759_, sizeof(void*)*4);
v_misses_769_ = lean_ctor_get_uint32(v_store_759_, sizeof(void*)*4 + 4);
v_fuel_770_ = lean_ctor_get_uint32(v_store_759_, sizeof(void*)*4 + 8);
v_isSharedCheck_838_ = !lean_is_exclusive(v_store_759_);
if (v_isSharedCheck_838_ == 0)
{
v___x_772_ = v_store_759_;
v_isShared_773_ = v_isSharedCheck_838_;
goto v_resetjp_771_;
}
else
{
lean_inc(v_depth_767_);
lean_inc(v_order_766_);
lean_inc(v_results_765_);
lean_inc(v_nodes_764_);
lean_dec(v_store_759_);
v___x_772_ = lean_box(0);
v_isShared_773_ = v_isSharedCheck_838_;
goto v_resetjp_771_;
}
v_resetjp_771_:
{
uint32_t v___y_775_; lean_object* v___y_776_; lean_object* v_size_781_; uint64_t v___y_783_; uint64_t v___y_784_; uint64_t v___y_807_; uint8_t v___y_817_; lean_object* v___x_832_; uint8_t v___x_833_;
v_size_781_ = lean_array_get_size(v_results_765_);
v___x_832_ = lean_unsigned_to_nat(524288u);
v___x_833_ = lean_nat_dec_lt(v_size_781_, v___x_832_);
if (v___x_833_ == 0)
{
v___y_817_ = v___x_833_;
goto v___jp_816_;
}
else
{
uint32_t v___x_834_; uint32_t v___x_835_; uint32_t v___x_836_; uint8_t v___x_837_;
v___x_834_ = lean_uint32_of_nat(v_size_781_);
v___x_835_ = 3;
v___x_836_ = lean_uint32_shift_left(v___x_834_, v___x_835_);
v___x_837_ = lean_uint32_dec_lt(v___x_836_, v_misses_769_);
v___y_817_ = v___x_837_;
goto v___jp_816_;
}
v___jp_774_:
{
uint32_t v___x_777_; lean_object* v___x_779_;
v___x_777_ = lean_uint32_add(v_misses_769_, v___y_775_);
if (v_isShared_773_ == 0)
{
lean_ctor_set(v___x_772_, 1, v___y_776_);
v___x_779_ = v___x_772_;
goto v_reusejp_778_;
}
else
{
lean_object* v_reuseFailAlloc_780_;
v_reuseFailAlloc_780_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v_reuseFailAlloc_780_, 0, v_nodes_764_);
lean_ctor_set(v_reuseFailAlloc_780_, 1, v___y_776_);
lean_ctor_set(v_reuseFailAlloc_780_, 2, v_order_766_);
lean_ctor_set(v_reuseFailAlloc_780_, 3, v_depth_767_);
lean_ctor_set_uint32(v_reuseFailAlloc_780_, sizeof(void*)*4, v_count_768_);
lean_ctor_set_uint32(v_reuseFailAlloc_780_, sizeof(void*)*4 + 8, v_fuel_770_);
v___x_779_ = v_reuseFailAlloc_780_;
goto v_reusejp_778_;
}
v_reusejp_778_:
{
lean_ctor_set_uint32(v___x_779_, sizeof(void*)*4 + 4, v___x_777_);
return v___x_779_;
}
}
v___jp_782_:
{
lean_object* v___x_785_; uint64_t v___x_786_; uint64_t v___x_787_; uint64_t v___x_788_; uint64_t v___x_789_; uint64_t v___x_790_; uint64_t v___x_791_; uint64_t v___x_792_; uint64_t v___x_793_; uint64_t v_hash_794_; uint64_t v___x_795_; uint64_t v___x_796_; uint32_t v___x_797_; uint32_t v___x_798_; uint32_t v___x_799_; uint32_t v___x_800_; uint32_t v___x_801_; lean_object* v___x_802_; uint8_t v___x_803_;
v___x_785_ = lp_limen_Limen_Join_ctorIdx(v_join_760_);
v___x_786_ = lean_uint64_of_nat(v___x_785_);
lean_dec(v___x_785_);
v___x_787_ = 11400714819323198485ULL;
v___x_788_ = lean_uint64_mul(v___y_783_, v___x_787_);
v___x_789_ = lean_uint64_add(v___x_788_, v___y_784_);
v___x_790_ = 13787848793156543929ULL;
v___x_791_ = lean_uint64_mul(v___x_789_, v___x_790_);
v___x_792_ = lean_uint64_add(v___x_791_, v___x_786_);
v___x_793_ = 10723151780598845931ULL;
v_hash_794_ = lean_uint64_mul(v___x_792_, v___x_793_);
v___x_795_ = 36ULL;
v___x_796_ = lean_uint64_shift_right(v_hash_794_, v___x_795_);
v___x_797_ = lean_uint64_to_uint32(v___x_796_);
v___x_798_ = lean_uint32_of_nat(v_size_781_);
v___x_799_ = 1;
v___x_800_ = lean_uint32_sub(v___x_798_, v___x_799_);
v___x_801_ = lean_uint32_land(v___x_797_, v___x_800_);
v___x_802_ = lean_uint32_to_nat(v___x_801_);
v___x_803_ = lean_nat_dec_lt(v___x_802_, v_size_781_);
if (v___x_803_ == 0)
{
lean_dec(v___x_802_);
lean_dec(v_result_763_);
lean_dec(v_b_762_);
lean_dec(v_a_761_);
v___y_775_ = v___x_799_;
v___y_776_ = v_results_765_;
goto v___jp_774_;
}
else
{
lean_object* v___x_804_; lean_object* v___x_805_;
v___x_804_ = lean_alloc_ctor(1, 3, 1);
lean_ctor_set(v___x_804_, 0, v_a_761_);
lean_ctor_set(v___x_804_, 1, v_b_762_);
lean_ctor_set(v___x_804_, 2, v_result_763_);
lean_ctor_set_uint8(v___x_804_, sizeof(void*)*3, v_join_760_);
v___x_805_ = lean_array_fset(v_results_765_, v___x_802_, v___x_804_);
lean_dec(v___x_802_);
v___y_775_ = v___x_799_;
v___y_776_ = v___x_805_;
goto v___jp_774_;
}
}
v___jp_806_:
{
switch(lean_obj_tag(v_b_762_))
{
case 0:
{
uint64_t v___x_808_;
v___x_808_ = 0ULL;
v___y_783_ = v___y_807_;
v___y_784_ = v___x_808_;
goto v___jp_782_;
}
case 1:
{
uint64_t v_value_809_; uint64_t v___x_810_; uint64_t v___x_811_; uint64_t v___x_812_; uint64_t v___x_813_;
v_value_809_ = lean_ctor_get_uint64(v_b_762_, 0);
v___x_810_ = 2685821657736338717ULL;
v___x_811_ = lean_uint64_mul(v_value_809_, v___x_810_);
v___x_812_ = 1481765933ULL;
v___x_813_ = lean_uint64_add(v___x_811_, v___x_812_);
v___y_783_ = v___y_807_;
v___y_784_ = v___x_813_;
goto v___jp_782_;
}
default:
{
uint32_t v_serial_814_; uint64_t v___x_815_;
v_serial_814_ = lean_ctor_get_uint32(v_b_762_, sizeof(void*)*2 + 8);
v___x_815_ = lean_uint32_to_uint64(v_serial_814_);
v___y_783_ = v___y_807_;
v___y_784_ = v___x_815_;
goto v___jp_782_;
}
}
}
v___jp_816_:
{
if (v___y_817_ == 0)
{
switch(lean_obj_tag(v_a_761_))
{
case 0:
{
uint64_t v___x_818_;
v___x_818_ = 0ULL;
v___y_807_ = v___x_818_;
goto v___jp_806_;
}
case 1:
{
uint64_t v_value_819_; uint64_t v___x_820_; uint64_t v___x_821_; uint64_t v___x_822_; uint64_t v___x_823_;
v_value_819_ = lean_ctor_get_uint64(v_a_761_, 0);
v___x_820_ = 2685821657736338717ULL;
v___x_821_ = lean_uint64_mul(v_value_819_, v___x_820_);
v___x_822_ = 1481765933ULL;
v___x_823_ = lean_uint64_add(v___x_821_, v___x_822_);
v___y_807_ = v___x_823_;
goto v___jp_806_;
}
default:
{
uint32_t v_serial_824_; uint64_t v___x_825_;
v_serial_824_ = lean_ctor_get_uint32(v_a_761_, sizeof(void*)*2 + 8);
v___x_825_ = lean_uint32_to_uint64(v_serial_824_);
v___y_807_ = v___x_825_;
goto v___jp_806_;
}
}
}
else
{
lean_object* v___x_826_; lean_object* v___x_827_; lean_object* v___x_828_; lean_object* v___x_829_; uint32_t v___x_830_; lean_object* v___x_831_;
lean_del_object(v___x_772_);
lean_dec_ref(v_results_765_);
lean_dec(v_result_763_);
lean_dec(v_b_762_);
lean_dec(v_a_761_);
v___x_826_ = lean_unsigned_to_nat(2u);
v___x_827_ = lean_nat_mul(v___x_826_, v_size_781_);
v___x_828_ = lean_box(0);
v___x_829_ = lean_mk_array(v___x_827_, v___x_828_);
v___x_830_ = 0;
v___x_831_ = lean_alloc_ctor(0, 4, 12);
lean_ctor_set(v___x_831_, 0, v_nodes_764_);
lean_ctor_set(v___x_831_, 1, v___x_829_);
lean_ctor_set(v___x_831_, 2, v_order_766_);
lean_ctor_set(v___x_831_, 3, v_depth_767_);
lean_ctor_set_uint32(v___x_831_, sizeof(void*)*4, v_count_768_);
lean_ctor_set_uint32(v___x_831_, sizeof(void*)*4 + 4, v___x_830_);
lean_ctor_set_uint32(v___x_831_, sizeof(void*)*4 + 8, v_fuel_770_);
return v___x_831_;
}
}
}
}
}
static uint8_t lp_limen_Limen_atMost___at___00Limen_Condition_evaluate_spec__1(lean_object* v_words_108_, lean_object* v_x_109_){
_start:
{
if (lean_obj_tag(v_x_109_) == 0)
{
uint8_t v___x_110_;
v___x_110_ = 1;
return v___x_110_;
}
else
{
lean_object* v_head_111_; lean_object* v_tail_112_; uint32_t v_word_113_; uint32_t v_mask_114_; uint32_t v_high_115_; uint32_t v___y_117_; uint32_t v___x_122_; uint8_t v___x_123_;
v_head_111_ = lean_ctor_get(v_x_109_, 0);
v_tail_112_ = lean_ctor_get(v_x_109_, 1);
v_word_113_ = lean_ctor_get_uint32(v_head_111_, 0);
v_mask_114_ = lean_ctor_get_uint32(v_head_111_, 4);
v_high_115_ = lean_ctor_get_uint32(v_head_111_, 12);
v___x_122_ = 65536;
v___x_123_ = lean_uint32_dec_lt(v_word_113_, v___x_122_);
if (v___x_123_ == 0)
{
uint32_t v___x_124_;
v___x_124_ = 0;
v___y_117_ = v___x_124_;
goto v___jp_116_;
}
else
{
lean_object* v___x_125_; lean_object* v___x_126_; uint8_t v___x_127_;
v___x_125_ = lean_uint32_to_nat(v_word_113_);
v___x_126_ = lean_array_get_size(v_words_108_);
v___x_127_ = lean_nat_dec_lt(v___x_125_, v___x_126_);
if (v___x_127_ == 0)
{
uint32_t v___x_128_;
lean_dec(v___x_125_);
v___x_128_ = 0;
v___y_117_ = v___x_128_;
goto v___jp_116_;
}
else
{
lean_object* v___x_129_; uint32_t v___x_130_;
v___x_129_ = lean_array_fget_borrowed(v_words_108_, v___x_125_);
lean_dec(v___x_125_);
v___x_130_ = lean_unbox_uint32(v___x_129_);
v___y_117_ = v___x_130_;
goto v___jp_116_;
}
}
v___jp_116_:
{
uint32_t v___x_118_; uint8_t v___x_119_;
v___x_118_ = lean_uint32_land(v___y_117_, v_mask_114_);
v___x_119_ = lean_uint32_dec_eq(v___x_118_, v_high_115_);
if (v___x_119_ == 0)
{
uint8_t v___x_120_;
v___x_120_ = lean_uint32_dec_lt(v___x_118_, v_high_115_);
return v___x_120_;
}
else
{
v_x_109_ = v_tail_112_;
goto _start;
}
}
}
}
}
static uint8_t lp_limen_Limen_atLeast___at___00Limen_Condition_evaluate_spec__0(lean_object* v_words_135_, lean_object* v_x_136_){
_start:
{
if (lean_obj_tag(v_x_136_) == 0)
{
uint8_t v___x_137_;
v___x_137_ = 1;
return v___x_137_;
}
else
{
lean_object* v_head_138_; lean_object* v_tail_139_; uint32_t v_word_140_; uint32_t v_mask_141_; uint32_t v_low_142_; uint32_t v___y_144_; uint32_t v___x_149_; uint8_t v___x_150_;
v_head_138_ = lean_ctor_get(v_x_136_, 0);
v_tail_139_ = lean_ctor_get(v_x_136_, 1);
v_word_140_ = lean_ctor_get_uint32(v_head_138_, 0);
v_mask_141_ = lean_ctor_get_uint32(v_head_138_, 4);
v_low_142_ = lean_ctor_get_uint32(v_head_138_, 8);
v___x_149_ = 65536;
v___x_150_ = lean_uint32_dec_lt(v_word_140_, v___x_149_);
if (v___x_150_ == 0)
{
uint32_t v___x_151_;
v___x_151_ = 0;
v___y_144_ = v___x_151_;
goto v___jp_143_;
}
else
{
lean_object* v___x_152_; lean_object* v___x_153_; uint8_t v___x_154_;
v___x_152_ = lean_uint32_to_nat(v_word_140_);
v___x_153_ = lean_array_get_size(v_words_135_);
v___x_154_ = lean_nat_dec_lt(v___x_152_, v___x_153_);
if (v___x_154_ == 0)
{
uint32_t v___x_155_;
lean_dec(v___x_152_);
v___x_155_ = 0;
v___y_144_ = v___x_155_;
goto v___jp_143_;
}
else
{
lean_object* v___x_156_; uint32_t v___x_157_;
v___x_156_ = lean_array_fget_borrowed(v_words_135_, v___x_152_);
lean_dec(v___x_152_);
v___x_157_ = lean_unbox_uint32(v___x_156_);
v___y_144_ = v___x_157_;
goto v___jp_143_;
}
}
v___jp_143_:
{
uint32_t v___x_145_; uint8_t v___x_146_;
v___x_145_ = lean_uint32_land(v___y_144_, v_mask_141_);
v___x_146_ = lean_uint32_dec_eq(v___x_145_, v_low_142_);
if (v___x_146_ == 0)
{
uint8_t v___x_147_;
v___x_147_ = lean_uint32_dec_lt(v_low_142_, v___x_145_);
return v___x_147_;
}
else
{
v_x_136_ = v_tail_139_;
goto _start;
}
}
}
}
}
static uint8_t lp_limen_Limen_Condition_evaluate(lean_object* v_words_162_, lean_object* v_x_163_){
_start:
{
switch(lean_obj_tag(v_x_163_))
{
case 0:
{
uint8_t v_value_164_;
v_value_164_ = lean_ctor_get_uint8(v_x_163_, 0);
return v_value_164_;
}
case 1:
{
lean_object* v_digits_165_; uint8_t v___x_166_;
v_digits_165_ = lean_ctor_get(v_x_163_, 0);
v___x_166_ = lp_limen_Limen_atLeast___at___00Limen_Condition_evaluate_spec__0(v_words_162_, v_digits_165_);
if (v___x_166_ == 0)
{
return v___x_166_;
}
else
{
uint8_t v___x_167_;
v___x_167_ = lp_limen_Limen_atMost___at___00Limen_Condition_evaluate_spec__1(v_words_162_, v_digits_165_);
return v___x_167_;
}
}
case 2:
{
lean_object* v_inner_168_; uint8_t v___x_169_;
v_inner_168_ = lean_ctor_get(v_x_163_, 0);
v___x_169_ = lp_limen_Limen_Condition_evaluate(v_words_162_, v_inner_168_);
if (v___x_169_ == 0)
{
uint8_t v___x_170_;
v___x_170_ = 1;
return v___x_170_;
}
else
{
uint8_t v___x_171_;
v___x_171_ = 0;
return v___x_171_;
}
}
case 3:
{
lean_object* v_parts_172_; uint8_t v___x_173_; uint8_t v___x_174_;
v_parts_172_ = lean_ctor_get(v_x_163_, 0);
v___x_173_ = 0;
v___x_174_ = lp_limen_Limen_someIs(v_words_162_, v___x_173_, v_parts_172_);
if (v___x_174_ == 0)
{
uint8_t v___x_175_;
v___x_175_ = 1;
return v___x_175_;
}
else
{
return v___x_173_;
}
}
default:
{
lean_object* v_parts_176_; uint8_t v___x_177_; uint8_t v___x_178_;
v_parts_176_ = lean_ctor_get(v_x_163_, 0);
v___x_177_ = 1;
v___x_178_ = lp_limen_Limen_someIs(v_words_162_, v___x_177_, v_parts_176_);
return v___x_178_;
}
}
}
}
static uint8_t lp_limen_Limen_someIs(lean_object* v_words_179_, uint8_t v_wanted_180_, lean_object* v_x_181_){
_start:
{
if (lean_obj_tag(v_x_181_) == 0)
{
uint8_t v___x_182_;
v___x_182_ = 0;
return v___x_182_;
}
else
{
lean_object* v_head_183_; lean_object* v_tail_184_; uint8_t v___x_185_;
v_head_183_ = lean_ctor_get(v_x_181_, 0);
v_tail_184_ = lean_ctor_get(v_x_181_, 1);
v___x_185_ = lp_limen_Limen_Condition_evaluate(v_words_179_, v_head_183_);
if (v___x_185_ == 0)
{
if (v_wanted_180_ == 0)
{
uint8_t v___x_186_;
v___x_186_ = 1;
return v___x_186_;
}
else
{
v_x_181_ = v_tail_184_;
goto _start;
}
}
else
{
if (v_wanted_180_ == 0)
{
v_x_181_ = v_tail_184_;
goto _start;
}
else
{
return v_wanted_180_;
}
}
}
}
}
static uint32_t lp_limen_Limen_Policy_evaluate_first(lean_object* v_policy_266_, lean_object* v_words_267_, lean_object* v_a_268_){
_start:
{
if (lean_obj_tag(v_a_268_) == 0)
{
uint32_t v_default_269_;
v_default_269_ = lean_ctor_get_uint32(v_policy_266_, sizeof(void*)*1);
return v_default_269_;
}
else
{
lean_object* v_head_270_; lean_object* v_tail_271_; lean_object* v_condition_272_; uint32_t v_verdict_273_; uint8_t v___x_274_;
v_head_270_ = lean_ctor_get(v_a_268_, 0);
v_tail_271_ = lean_ctor_get(v_a_268_, 1);
v_condition_272_ = lean_ctor_get(v_head_270_, 0);
v_verdict_273_ = lean_ctor_get_uint32(v_head_270_, sizeof(void*)*1);
v___x_274_ = lp_limen_Limen_Condition_evaluate(v_words_267_, v_condition_272_);
if (v___x_274_ == 0)
{
v_a_268_ = v_tail_271_;
goto _start;
}
else
{
return v_verdict_273_;
}
}
}
}
static uint32_t lp_limen_Limen_Policy_evaluate(lean_object* v_policy_281_, lean_object* v_words_282_){
_start:
{
lean_object* v_rules_283_; uint32_t v___x_284_;
v_rules_283_ = lean_ctor_get(v_policy_281_, 0);
v___x_284_ = lp_limen_Limen_Policy_evaluate_first(v_policy_281_, v_words_282_, v_rules_283_);
return v___x_284_;
}
}
static lean_object* lp_limen_Limen_filled(lean_object* v_count_39_, uint32_t v_word_40_){
_start:
{
lean_object* v___x_41_; lean_object* v___x_42_;
v___x_41_ = lean_box_uint32(v_word_40_);
v___x_42_ = lean_mk_array(v_count_39_, v___x_41_);
return v___x_42_;
}
}
static lean_object* lp_limen_Limen_reverse___redArg(lean_object* v_list_47_, lean_object* v_onto_48_){
_start:
{
if (lean_obj_tag(v_list_47_) == 0)
{
return v_onto_48_;
}
else
{
lean_object* v_head_49_; lean_object* v_tail_50_; lean_object* v___x_52_; uint8_t v_isShared_53_; uint8_t v_isSharedCheck_58_;
v_head_49_ = lean_ctor_get(v_list_47_, 0);
v_tail_50_ = lean_ctor_get(v_list_47_, 1);
v_isSharedCheck_58_ = !lean_is_exclusive(v_list_47_);
if (v_isSharedCheck_58_ == 0)
{
v___x_52_ = v_list_47_;
v_isShared_53_ = v_isSharedCheck_58_;
goto v_resetjp_51_;
}
else
{
lean_inc(v_tail_50_);
lean_inc(v_head_49_);
lean_dec(v_list_47_);
v___x_52_ = lean_box(0);
v_isShared_53_ = v_isSharedCheck_58_;
goto v_resetjp_51_;
}
v_resetjp_51_:
{
lean_object* v___x_55_;
if (v_isShared_53_ == 0)
{
lean_ctor_set(v___x_52_, 1, v_onto_48_);
v___x_55_ = v___x_52_;
goto v_reusejp_54_;
}
else
{
lean_object* v_reuseFailAlloc_57_;
v_reuseFailAlloc_57_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_57_, 0, v_head_49_);
lean_ctor_set(v_reuseFailAlloc_57_, 1, v_onto_48_);
v___x_55_ = v_reuseFailAlloc_57_;
goto v_reusejp_54_;
}
v_reusejp_54_:
{
v_list_47_ = v_tail_50_;
v_onto_48_ = v___x_55_;
goto _start;
}
}
}
}
}
lean_object* limen_digit(uint32_t v_word_1_, uint32_t v_mask_2_, uint32_t v_low_3_, uint32_t v_high_4_){
_start:
{
lean_object* v___x_5_;
v___x_5_ = lean_alloc_ctor(0, 0, 16);
lean_ctor_set_uint32(v___x_5_, 0, v_word_1_);
lean_ctor_set_uint32(v___x_5_, 4, v_mask_2_);
lean_ctor_set_uint32(v___x_5_, 8, v_low_3_);
lean_ctor_set_uint32(v___x_5_, 12, v_high_4_);
return v___x_5_;
}
}
lean_object* limen_const(uint8_t v_value_15_){
_start:
{
lean_object* v___x_16_;
v___x_16_ = lean_alloc_ctor(0, 0, 1);
lean_ctor_set_uint8(v___x_16_, 0, v_value_15_);
return v___x_16_;
}
}
lean_object* limen_between(lean_object* v_digits_20_){
_start:
{
lean_object* v___x_21_;
v___x_21_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_21_, 0, v_digits_20_);
return v___x_21_;
}
}
lean_object* limen_not(lean_object* v_inner_22_){
_start:
{
lean_object* v___x_23_;
v___x_23_ = lean_alloc_ctor(2, 1, 0);
lean_ctor_set(v___x_23_, 0, v_inner_22_);
return v___x_23_;
}
}
lean_object* limen_all(lean_object* v_parts_24_){
_start:
{
lean_object* v___x_25_;
v___x_25_ = lean_alloc_ctor(3, 1, 0);
lean_ctor_set(v___x_25_, 0, v_parts_24_);
return v___x_25_;
}
}
lean_object* limen_any(lean_object* v_parts_26_){
_start:
{
lean_object* v___x_27_;
v___x_27_ = lean_alloc_ctor(4, 1, 0);
lean_ctor_set(v___x_27_, 0, v_parts_26_);
return v___x_27_;
}
}
lean_object* limen_rule(lean_object* v_condition_28_, uint32_t v_verdict_29_){
_start:
{
lean_object* v___x_30_;
v___x_30_ = lean_alloc_ctor(0, 1, 4);
lean_ctor_set(v___x_30_, 0, v_condition_28_);
lean_ctor_set_uint32(v___x_30_, sizeof(void*)*1, v_verdict_29_);
return v___x_30_;
}
}
lean_object* limen_policy(lean_object* v_rules_35_, uint32_t v_default_36_){
_start:
{
lean_object* v___x_37_;
v___x_37_ = lean_alloc_ctor(0, 1, 4);
lean_ctor_set(v___x_37_, 0, v_rules_35_);
lean_ctor_set_uint32(v___x_37_, sizeof(void*)*1, v_default_36_);
return v___x_37_;
}
}
static lean_object* lp_limen_Limen_Exports_answer(uint32_t v_kind_42_){
_start:
{
lean_object* v___x_43_; lean_object* v___x_44_;
v___x_43_ = lean_unsigned_to_nat(1u);
v___x_44_ = lp_limen_Limen_filled(v___x_43_, v_kind_42_);
return v___x_44_;
}
}
static lean_object* lp_limen_Limen_Exports_flawed(lean_object* v_pc_48_, uint8_t v_flaw_49_){
_start:
{
uint32_t v___x_50_; lean_object* v___x_51_; uint32_t v___x_52_; lean_object* v___x_53_; lean_object* v___x_54_; lean_object* v___x_55_; uint32_t v___x_56_; lean_object* v___x_57_; lean_object* v___x_58_;
v___x_50_ = 1;
v___x_51_ = lp_limen_Limen_Exports_answer(v___x_50_);
v___x_52_ = lean_uint32_of_nat(v_pc_48_);
v___x_53_ = lean_box_uint32(v___x_52_);
v___x_54_ = lean_array_push(v___x_51_, v___x_53_);
v___x_55_ = lp_limen_Limen_Bpf_Flaw_ctorIdx(v_flaw_49_);
v___x_56_ = lean_uint32_of_nat(v___x_55_);
lean_dec(v___x_55_);
v___x_57_ = lean_box_uint32(v___x_56_);
v___x_58_ = lean_array_push(v___x_54_, v___x_57_);
return v___x_58_;
}
}
uint32_t limen_decide(lean_object* v_policy_63_, lean_object* v_words_64_){
_start:
{
uint32_t v___x_65_;
v___x_65_ = lp_limen_Limen_Policy_evaluate(v_policy_63_, v_words_64_);
lean_dec_ref(v_words_64_);
lean_dec_ref(v_policy_63_);
return v___x_65_;
}
}
lean_object* limen_compile_plainly(lean_object* v_policy_70_){
_start:
{
lean_object* v___x_71_;
v___x_71_ = lp_limen_Limen_Bpf_compilePlainly(v_policy_70_);
if (lean_obj_tag(v___x_71_) == 0)
{
lean_object* v___x_72_; lean_object* v___x_73_;
v___x_72_ = lean_unsigned_to_nat(0u);
v___x_73_ = lean_mk_empty_array_with_capacity(v___x_72_);
return v___x_73_;
}
else
{
lean_object* v_val_74_;
v_val_74_ = lean_ctor_get(v___x_71_, 0);
lean_inc(v_val_74_);
lean_dec_ref_known(v___x_71_, 1);
return v_val_74_;
}
}
}
lean_object* limen_run_filter(lean_object* v_bytes_75_, lean_object* v_words_76_){
_start:
{
uint8_t v___x_77_; lean_object* v___x_78_;
v___x_77_ = 0;
v___x_78_ = lp_limen_Limen_Bpf_admit(v___x_77_, v_bytes_75_);
lean_dec_ref(v_bytes_75_);
if (lean_obj_tag(v___x_78_) == 0)
{
lean_object* v_a_79_; lean_object* v_fst_80_; lean_object* v_snd_81_; uint8_t v___x_82_; lean_object* v___x_83_;
lean_dec_ref(v_words_76_);
v_a_79_ = lean_ctor_get(v___x_78_, 0);
lean_inc(v_a_79_);
lean_dec_ref_known(v___x_78_, 1);
v_fst_80_ = lean_ctor_get(v_a_79_, 0);
lean_inc(v_fst_80_);
v_snd_81_ = lean_ctor_get(v_a_79_, 1);
lean_inc(v_snd_81_);
lean_dec(v_a_79_);
v___x_82_ = lean_unbox(v_snd_81_);
lean_dec(v_snd_81_);
v___x_83_ = lp_limen_Limen_Exports_flawed(v_fst_80_, v___x_82_);
lean_dec(v_fst_80_);
return v___x_83_;
}
else
{
lean_object* v_a_84_; lean_object* v___x_85_;
v_a_84_ = lean_ctor_get(v___x_78_, 0);
lean_inc(v_a_84_);
lean_dec_ref_known(v___x_78_, 1);
v___x_85_ = lp_limen_Limen_Bpf_runCall(v_a_84_, v_words_76_);
lean_dec_ref(v_words_76_);
lean_dec(v_a_84_);
if (lean_obj_tag(v___x_85_) == 0)
{
uint32_t v___x_86_; lean_object* v___x_87_;
lean_dec_ref_known(v___x_85_, 1);
v___x_86_ = 3;
v___x_87_ = lp_limen_Limen_Exports_answer(v___x_86_);
return v___x_87_;
}
else
{
lean_object* v_a_88_; uint32_t v___x_89_; lean_object* v___x_90_; lean_object* v___x_91_;
v_a_88_ = lean_ctor_get(v___x_85_, 0);
lean_inc(v_a_88_);
lean_dec_ref_known(v___x_85_, 1);
v___x_89_ = 0;
v___x_90_ = lp_limen_Limen_Exports_answer(v___x_89_);
v___x_91_ = lean_array_push(v___x_90_, v_a_88_);
return v___x_91_;
}
}
}
}
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Exports_checkFilter_spec__0(lean_object* v_as_92_, size_t v_i_93_, size_t v_stop_94_, lean_object* v_b_95_){
_start:
{
uint8_t v___x_96_;
v___x_96_ = lean_usize_dec_eq(v_i_93_, v_stop_94_);
if (v___x_96_ == 0)
{
lean_object* v___x_97_; lean_object* v___x_98_; size_t v___x_99_; size_t v___x_100_;
v___x_97_ = lean_array_uget_borrowed(v_as_92_, v_i_93_);
lean_inc(v___x_97_);
v___x_98_ = lean_array_push(v_b_95_, v___x_97_);
v___x_99_ = ((size_t)1ULL);
v___x_100_ = lean_usize_add(v_i_93_, v___x_99_);
v_i_93_ = v___x_100_;
v_b_95_ = v___x_98_;
goto _start;
}
else
{
return v_b_95_;
}
}
}
lean_object* limen_check_filter(lean_object* v_policy_109_, lean_object* v_bytes_110_, uint32_t v_depth_111_, uint32_t v_fuel_112_){
_start:
{
lean_object* v___x_113_; lean_object* v___x_114_;
v___x_113_ = lean_uint32_to_nat(v_depth_111_);
v___x_114_ = lp_limen_Limen_Bpf_check(v_policy_109_, v_bytes_110_, v___x_113_, v_fuel_112_);
lean_dec_ref(v_bytes_110_);
switch(lean_obj_tag(v___x_114_))
{
case 0:
{
uint32_t v___x_115_; lean_object* v___x_116_;
v___x_115_ = 0;
v___x_116_ = lp_limen_Limen_Exports_answer(v___x_115_);
return v___x_116_;
}
case 1:
{
lean_object* v_pc_117_; uint8_t v_flaw_118_; lean_object* v___x_119_;
v_pc_117_ = lean_ctor_get(v___x_114_, 0);
lean_inc(v_pc_117_);
v_flaw_118_ = lean_ctor_get_uint8(v___x_114_, sizeof(void*)*1);
lean_dec_ref_known(v___x_114_, 1);
v___x_119_ = lp_limen_Limen_Exports_flawed(v_pc_117_, v_flaw_118_);
lean_dec(v_pc_117_);
return v___x_119_;
}
case 2:
{
lean_object* v_difference_120_; lean_object* v_words_121_; uint32_t v_policy_122_; uint32_t v_program_123_; uint32_t v___x_124_; lean_object* v___x_125_; lean_object* v___x_126_; lean_object* v___x_127_; lean_object* v___x_128_; lean_object* v___x_129_; lean_object* v___x_130_; lean_object* v___x_131_; uint8_t v___x_132_;
v_difference_120_ = lean_ctor_get(v___x_114_, 0);
lean_inc_ref(v_difference_120_);
lean_dec_ref_known(v___x_114_, 1);
v_words_121_ = lean_ctor_get(v_difference_120_, 0);
lean_inc_ref(v_words_121_);
v_policy_122_ = lean_ctor_get_uint32(v_difference_120_, sizeof(void*)*1);
v_program_123_ = lean_ctor_get_uint32(v_difference_120_, sizeof(void*)*1 + 4);
lean_dec_ref(v_difference_120_);
v___x_124_ = 2;
v___x_125_ = lp_limen_Limen_Exports_answer(v___x_124_);
v___x_126_ = lean_box_uint32(v_policy_122_);
v___x_127_ = lean_array_push(v___x_125_, v___x_126_);
v___x_128_ = lean_box_uint32(v_program_123_);
v___x_129_ = lean_array_push(v___x_127_, v___x_128_);
v___x_130_ = lean_unsigned_to_nat(0u);
v___x_131_ = lean_array_get_size(v_words_121_);
v___x_132_ = lean_nat_dec_lt(v___x_130_, v___x_131_);
if (v___x_132_ == 0)
{
lean_dec_ref(v_words_121_);
return v___x_129_;
}
else
{
uint8_t v___x_133_;
v___x_133_ = lean_nat_dec_le(v___x_131_, v___x_131_);
if (v___x_133_ == 0)
{
if (v___x_132_ == 0)
{
lean_dec_ref(v_words_121_);
return v___x_129_;
}
else
{
size_t v___x_134_; size_t v___x_135_; lean_object* v___x_136_;
v___x_134_ = ((size_t)0ULL);
v___x_135_ = lean_usize_of_nat(v___x_131_);
v___x_136_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Exports_checkFilter_spec__0(v_words_121_, v___x_134_, v___x_135_, v___x_129_);
lean_dec_ref(v_words_121_);
return v___x_136_;
}
}
else
{
size_t v___x_137_; size_t v___x_138_; lean_object* v___x_139_;
v___x_137_ = ((size_t)0ULL);
v___x_138_ = lean_usize_of_nat(v___x_131_);
v___x_139_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Exports_checkFilter_spec__0(v_words_121_, v___x_137_, v___x_138_, v___x_129_);
lean_dec_ref(v_words_121_);
return v___x_139_;
}
}
}
default:
{
uint32_t v___x_140_; lean_object* v___x_141_;
v___x_140_ = 3;
v___x_141_ = lp_limen_Limen_Exports_answer(v___x_140_);
return v___x_141_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Size_ctorIdx(uint8_t v_x_1_){
_start:
{
switch(v_x_1_)
{
case 0:
{
lean_object* v___x_2_;
v___x_2_ = lean_unsigned_to_nat(0u);
return v___x_2_;
}
case 1:
{
lean_object* v___x_3_;
v___x_3_ = lean_unsigned_to_nat(1u);
return v___x_3_;
}
default:
{
lean_object* v___x_4_;
v___x_4_ = lean_unsigned_to_nat(2u);
return v___x_4_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_instDecidableEqSize(uint8_t v_x_78_, uint8_t v_y_79_){
_start:
{
lean_object* v___x_80_; lean_object* v___x_81_; uint8_t v___x_82_;
v___x_80_ = lp_limen_Limen_Bpf_Size_ctorIdx(v_x_78_);
v___x_81_ = lp_limen_Limen_Bpf_Size_ctorIdx(v_y_79_);
v___x_82_ = lean_nat_dec_eq(v___x_80_, v___x_81_);
lean_dec(v___x_81_);
lean_dec(v___x_80_);
return v___x_82_;
}
}
static uint32_t lp_limen_Limen_Bpf_State_get(lean_object* v_state_873_, uint8_t v_x_874_){
_start:
{
if (v_x_874_ == 0)
{
uint32_t v_a_875_;
v_a_875_ = lean_ctor_get_uint32(v_state_873_, sizeof(void*)*1);
return v_a_875_;
}
else
{
uint32_t v_x_876_;
v_x_876_ = lean_ctor_get_uint32(v_state_873_, sizeof(void*)*1 + 4);
return v_x_876_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_State_set(lean_object* v_state_882_, uint8_t v_x_883_, uint32_t v_x_884_){
_start:
{
if (v_x_883_ == 0)
{
uint32_t v_x_885_; lean_object* v_scratch_886_; lean_object* v___x_888_; uint8_t v_isShared_889_; uint8_t v_isSharedCheck_893_;
v_x_885_ = lean_ctor_get_uint32(v_state_882_, sizeof(void*)*1 + 4);
v_scratch_886_ = lean_ctor_get(v_state_882_, 0);
v_isSharedCheck_893_ = !lean_is_exclusive(v_state_882_);
if (v_isSharedCheck_893_ == 0)
{
v___x_888_ = v_state_882_;
v_isShared_889_ = v_isSharedCheck_893_;
goto v_resetjp_887_;
}
else
{
lean_inc(v_scratch_886_);
lean_dec(v_state_882_);
v___x_888_ = lean_box(0);
v_isShared_889_ = v_isSharedCheck_893_;
goto v_resetjp_887_;
}
v_resetjp_887_:
{
lean_object* v___x_891_;
if (v_isShared_889_ == 0)
{
v___x_891_ = v___x_888_;
goto v_reusejp_890_;
}
else
{
lean_object* v_reuseFailAlloc_892_;
v_reuseFailAlloc_892_ = lean_alloc_ctor(0, 1, 8);
lean_ctor_set(v_reuseFailAlloc_892_, 0, v_scratch_886_);
lean_ctor_set_uint32(v_reuseFailAlloc_892_, sizeof(void*)*1 + 4, v_x_885_);
v___x_891_ = v_reuseFailAlloc_892_;
goto v_reusejp_890_;
}
v_reusejp_890_:
{
lean_ctor_set_uint32(v___x_891_, sizeof(void*)*1, v_x_884_);
return v___x_891_;
}
}
}
else
{
uint32_t v_a_894_; lean_object* v_scratch_895_; lean_object* v___x_897_; uint8_t v_isShared_898_; uint8_t v_isSharedCheck_902_;
v_a_894_ = lean_ctor_get_uint32(v_state_882_, sizeof(void*)*1);
v_scratch_895_ = lean_ctor_get(v_state_882_, 0);
v_isSharedCheck_902_ = !lean_is_exclusive(v_state_882_);
if (v_isSharedCheck_902_ == 0)
{
v___x_897_ = v_state_882_;
v_isShared_898_ = v_isSharedCheck_902_;
goto v_resetjp_896_;
}
else
{
lean_inc(v_scratch_895_);
lean_dec(v_state_882_);
v___x_897_ = lean_box(0);
v_isShared_898_ = v_isSharedCheck_902_;
goto v_resetjp_896_;
}
v_resetjp_896_:
{
lean_object* v___x_900_;
if (v_isShared_898_ == 0)
{
v___x_900_ = v___x_897_;
goto v_reusejp_899_;
}
else
{
lean_object* v_reuseFailAlloc_901_;
v_reuseFailAlloc_901_ = lean_alloc_ctor(0, 1, 8);
lean_ctor_set(v_reuseFailAlloc_901_, 0, v_scratch_895_);
lean_ctor_set_uint32(v_reuseFailAlloc_901_, sizeof(void*)*1, v_a_894_);
v___x_900_ = v_reuseFailAlloc_901_;
goto v_reusejp_899_;
}
v_reusejp_899_:
{
lean_ctor_set_uint32(v___x_900_, sizeof(void*)*1 + 4, v_x_884_);
return v___x_900_;
}
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_State_operand(lean_object* v_state_909_, lean_object* v_x_910_){
_start:
{
if (lean_obj_tag(v_x_910_) == 0)
{
uint32_t v_value_911_;
v_value_911_ = lean_ctor_get_uint32(v_x_910_, 0);
return v_value_911_;
}
else
{
uint32_t v_x_912_;
v_x_912_ = lean_ctor_get_uint32(v_state_909_, sizeof(void*)*1 + 4);
return v_x_912_;
}
}
}
static uint32_t lp_limen_Limen_Bpf_Operation_apply(uint8_t v_x_917_, uint32_t v_x_918_, uint32_t v_x_919_){
_start:
{
switch(v_x_917_)
{
case 0:
{
uint32_t v___x_920_;
v___x_920_ = lean_uint32_add(v_x_918_, v_x_919_);
return v___x_920_;
}
case 1:
{
uint32_t v___x_921_;
v___x_921_ = lean_uint32_sub(v_x_918_, v_x_919_);
return v___x_921_;
}
case 2:
{
uint32_t v___x_922_;
v___x_922_ = lean_uint32_mul(v_x_918_, v_x_919_);
return v___x_922_;
}
case 3:
{
uint32_t v___x_923_;
v___x_923_ = lean_uint32_div(v_x_918_, v_x_919_);
return v___x_923_;
}
case 4:
{
uint32_t v___x_924_;
v___x_924_ = lean_uint32_lor(v_x_918_, v_x_919_);
return v___x_924_;
}
case 5:
{
uint32_t v___x_925_;
v___x_925_ = lean_uint32_land(v_x_918_, v_x_919_);
return v___x_925_;
}
case 6:
{
uint32_t v___x_926_;
v___x_926_ = lean_uint32_shift_left(v_x_918_, v_x_919_);
return v___x_926_;
}
case 7:
{
uint32_t v___x_927_;
v___x_927_ = lean_uint32_shift_right(v_x_918_, v_x_919_);
return v___x_927_;
}
case 8:
{
uint32_t v___x_928_;
v___x_928_ = lean_uint32_mod(v_x_918_, v_x_919_);
return v___x_928_;
}
default:
{
uint32_t v___x_929_;
v___x_929_ = lean_uint32_xor(v_x_918_, v_x_919_);
return v___x_929_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Operation_divides(uint8_t v_operation_938_){
_start:
{
switch(v_operation_938_)
{
case 3:
{
uint8_t v___x_939_;
v___x_939_ = 1;
return v___x_939_;
}
case 8:
{
uint8_t v___x_940_;
v___x_940_ = 1;
return v___x_940_;
}
default:
{
uint8_t v___x_941_;
v___x_941_ = 0;
return v___x_941_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Operation_shifts(uint8_t v_operation_946_){
_start:
{
switch(v_operation_946_)
{
case 6:
{
uint8_t v___x_947_;
v___x_947_ = 1;
return v___x_947_;
}
case 7:
{
uint8_t v___x_948_;
v___x_948_ = 1;
return v___x_948_;
}
default:
{
uint8_t v___x_949_;
v___x_949_ = 0;
return v___x_949_;
}
}
}
}
static uint8_t lp_limen_Limen_Bpf_Comparison_holds(uint8_t v_x_954_, uint32_t v_x_955_, uint32_t v_x_956_){
_start:
{
switch(v_x_954_)
{
case 0:
{
uint8_t v___x_957_;
v___x_957_ = lean_uint32_dec_eq(v_x_955_, v_x_956_);
return v___x_957_;
}
case 1:
{
uint8_t v___x_958_;
v___x_958_ = lean_uint32_dec_lt(v_x_956_, v_x_955_);
return v___x_958_;
}
case 2:
{
uint8_t v___x_959_;
v___x_959_ = lean_uint32_dec_le(v_x_956_, v_x_955_);
return v___x_959_;
}
default:
{
uint32_t v___x_960_; uint32_t v___x_961_; uint8_t v___x_962_;
v___x_960_ = lean_uint32_land(v_x_955_, v_x_956_);
v___x_961_ = 0;
v___x_962_ = lean_uint32_dec_eq(v___x_960_, v___x_961_);
if (v___x_962_ == 0)
{
uint8_t v___x_963_;
v___x_963_ = 1;
return v___x_963_;
}
else
{
uint8_t v___x_964_;
v___x_964_ = 0;
return v___x_964_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Fields_instruction(lean_object* v_x_1_){
_start:
{
lean_object* v___y_3_; lean_object* v___y_8_; lean_object* v___y_13_; lean_object* v___y_18_; lean_object* v___y_23_; lean_object* v___y_28_; lean_object* v___y_33_; lean_object* v___y_38_; lean_object* v___y_43_; lean_object* v___y_48_; uint32_t v_code_52_; uint8_t v_jt_53_; uint8_t v_jf_54_; uint32_t v_k_55_; lean_object* v___y_57_; lean_object* v___y_62_; lean_object* v___y_67_; lean_object* v___y_72_; uint32_t v___x_76_; uint32_t v___x_77_; uint32_t v___x_78_; lean_object* v___y_80_; uint8_t v___x_235_;
v_code_52_ = lean_ctor_get_uint32(v_x_1_, 0);
v_jt_53_ = lean_ctor_get_uint8(v_x_1_, 8);
v_jf_54_ = lean_ctor_get_uint8(v_x_1_, 9);
v_k_55_ = lean_ctor_get_uint32(v_x_1_, 4);
v___x_76_ = 8;
v___x_77_ = lean_uint32_land(v_code_52_, v___x_76_);
v___x_78_ = 0;
v___x_235_ = lean_uint32_dec_eq(v___x_77_, v___x_78_);
if (v___x_235_ == 0)
{
lean_object* v___x_236_;
v___x_236_ = lean_box(1);
v___y_80_ = v___x_236_;
goto v___jp_79_;
}
else
{
lean_object* v___x_237_;
v___x_237_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_237_, 0, v_k_55_);
v___y_80_ = v___x_237_;
goto v___jp_79_;
}
v___jp_2_:
{
uint8_t v___x_4_; lean_object* v___x_5_; lean_object* v___x_6_;
v___x_4_ = 9;
v___x_5_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_5_, 0, v___y_3_);
lean_ctor_set_uint8(v___x_5_, sizeof(void*)*1, v___x_4_);
v___x_6_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_6_, 0, v___x_5_);
return v___x_6_;
}
v___jp_7_:
{
uint8_t v___x_9_; lean_object* v___x_10_; lean_object* v___x_11_;
v___x_9_ = 8;
v___x_10_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_10_, 0, v___y_8_);
lean_ctor_set_uint8(v___x_10_, sizeof(void*)*1, v___x_9_);
v___x_11_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_11_, 0, v___x_10_);
return v___x_11_;
}
v___jp_12_:
{
uint8_t v___x_14_; lean_object* v___x_15_; lean_object* v___x_16_;
v___x_14_ = 7;
v___x_15_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_15_, 0, v___y_13_);
lean_ctor_set_uint8(v___x_15_, sizeof(void*)*1, v___x_14_);
v___x_16_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_16_, 0, v___x_15_);
return v___x_16_;
}
v___jp_17_:
{
uint8_t v___x_19_; lean_object* v___x_20_; lean_object* v___x_21_;
v___x_19_ = 6;
v___x_20_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_20_, 0, v___y_18_);
lean_ctor_set_uint8(v___x_20_, sizeof(void*)*1, v___x_19_);
v___x_21_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_21_, 0, v___x_20_);
return v___x_21_;
}
v___jp_22_:
{
uint8_t v___x_24_; lean_object* v___x_25_; lean_object* v___x_26_;
v___x_24_ = 5;
v___x_25_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_25_, 0, v___y_23_);
lean_ctor_set_uint8(v___x_25_, sizeof(void*)*1, v___x_24_);
v___x_26_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_26_, 0, v___x_25_);
return v___x_26_;
}
v___jp_27_:
{
uint8_t v___x_29_; lean_object* v___x_30_; lean_object* v___x_31_;
v___x_29_ = 4;
v___x_30_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_30_, 0, v___y_28_);
lean_ctor_set_uint8(v___x_30_, sizeof(void*)*1, v___x_29_);
v___x_31_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_31_, 0, v___x_30_);
return v___x_31_;
}
v___jp_32_:
{
uint8_t v___x_34_; lean_object* v___x_35_; lean_object* v___x_36_;
v___x_34_ = 3;
v___x_35_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_35_, 0, v___y_33_);
lean_ctor_set_uint8(v___x_35_, sizeof(void*)*1, v___x_34_);
v___x_36_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_36_, 0, v___x_35_);
return v___x_36_;
}
v___jp_37_:
{
uint8_t v___x_39_; lean_object* v___x_40_; lean_object* v___x_41_;
v___x_39_ = 2;
v___x_40_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_40_, 0, v___y_38_);
lean_ctor_set_uint8(v___x_40_, sizeof(void*)*1, v___x_39_);
v___x_41_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_41_, 0, v___x_40_);
return v___x_41_;
}
v___jp_42_:
{
uint8_t v___x_44_; lean_object* v___x_45_; lean_object* v___x_46_;
v___x_44_ = 1;
v___x_45_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_45_, 0, v___y_43_);
lean_ctor_set_uint8(v___x_45_, sizeof(void*)*1, v___x_44_);
v___x_46_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_46_, 0, v___x_45_);
return v___x_46_;
}
v___jp_47_:
{
uint8_t v___x_49_; lean_object* v___x_50_; lean_object* v___x_51_;
v___x_49_ = 0;
v___x_50_ = lean_alloc_ctor(7, 1, 1);
lean_ctor_set(v___x_50_, 0, v___y_48_);
lean_ctor_set_uint8(v___x_50_, sizeof(void*)*1, v___x_49_);
v___x_51_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_51_, 0, v___x_50_);
return v___x_51_;
}
v___jp_56_:
{
uint8_t v___x_58_; lean_object* v___x_59_; lean_object* v___x_60_;
v___x_58_ = 3;
v___x_59_ = lean_alloc_ctor(12, 1, 3);
lean_ctor_set(v___x_59_, 0, v___y_57_);
lean_ctor_set_uint8(v___x_59_, sizeof(void*)*1, v___x_58_);
lean_ctor_set_uint8(v___x_59_, sizeof(void*)*1 + 1, v_jt_53_);
lean_ctor_set_uint8(v___x_59_, sizeof(void*)*1 + 2, v_jf_54_);
v___x_60_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_60_, 0, v___x_59_);
return v___x_60_;
}
v___jp_61_:
{
uint8_t v___x_63_; lean_object* v___x_64_; lean_object* v___x_65_;
v___x_63_ = 2;
v___x_64_ = lean_alloc_ctor(12, 1, 3);
lean_ctor_set(v___x_64_, 0, v___y_62_);
lean_ctor_set_uint8(v___x_64_, sizeof(void*)*1, v___x_63_);
lean_ctor_set_uint8(v___x_64_, sizeof(void*)*1 + 1, v_jt_53_);
lean_ctor_set_uint8(v___x_64_, sizeof(void*)*1 + 2, v_jf_54_);
v___x_65_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_65_, 0, v___x_64_);
return v___x_65_;
}
v___jp_66_:
{
uint8_t v___x_68_; lean_object* v___x_69_; lean_object* v___x_70_;
v___x_68_ = 1;
v___x_69_ = lean_alloc_ctor(12, 1, 3);
lean_ctor_set(v___x_69_, 0, v___y_67_);
lean_ctor_set_uint8(v___x_69_, sizeof(void*)*1, v___x_68_);
lean_ctor_set_uint8(v___x_69_, sizeof(void*)*1 + 1, v_jt_53_);
lean_ctor_set_uint8(v___x_69_, sizeof(void*)*1 + 2, v_jf_54_);
v___x_70_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_70_, 0, v___x_69_);
return v___x_70_;
}
v___jp_71_:
{
uint8_t v___x_73_; lean_object* v___x_74_; lean_object* v___x_75_;
v___x_73_ = 0;
v___x_74_ = lean_alloc_ctor(12, 1, 3);
lean_ctor_set(v___x_74_, 0, v___y_72_);
lean_ctor_set_uint8(v___x_74_, sizeof(void*)*1, v___x_73_);
lean_ctor_set_uint8(v___x_74_, sizeof(void*)*1 + 1, v_jt_53_);
lean_ctor_set_uint8(v___x_74_, sizeof(void*)*1 + 2, v_jf_54_);
v___x_75_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_75_, 0, v___x_74_);
return v___x_75_;
}
v___jp_79_:
{
uint32_t v___x_81_; uint8_t v___x_82_;
v___x_81_ = 32;
v___x_82_ = lean_uint32_dec_eq(v_code_52_, v___x_81_);
if (v___x_82_ == 0)
{
uint32_t v___x_83_; uint8_t v___x_84_;
v___x_83_ = 40;
v___x_84_ = lean_uint32_dec_eq(v_code_52_, v___x_83_);
if (v___x_84_ == 0)
{
uint32_t v___x_85_; uint8_t v___x_86_;
v___x_85_ = 48;
v___x_86_ = lean_uint32_dec_eq(v_code_52_, v___x_85_);
if (v___x_86_ == 0)
{
uint32_t v___x_87_; uint8_t v___x_88_;
v___x_87_ = 64;
v___x_88_ = lean_uint32_dec_eq(v_code_52_, v___x_87_);
if (v___x_88_ == 0)
{
uint32_t v___x_89_; uint8_t v___x_90_;
v___x_89_ = 72;
v___x_90_ = lean_uint32_dec_eq(v_code_52_, v___x_89_);
if (v___x_90_ == 0)
{
uint32_t v___x_91_; uint8_t v___x_92_;
v___x_91_ = 80;
v___x_92_ = lean_uint32_dec_eq(v_code_52_, v___x_91_);
if (v___x_92_ == 0)
{
uint32_t v___x_93_; uint8_t v___x_94_;
v___x_93_ = 177;
v___x_94_ = lean_uint32_dec_eq(v_code_52_, v___x_93_);
if (v___x_94_ == 0)
{
uint8_t v___x_95_;
v___x_95_ = lean_uint32_dec_eq(v_code_52_, v___x_78_);
if (v___x_95_ == 0)
{
uint32_t v___x_96_; uint8_t v___x_97_;
v___x_96_ = 1;
v___x_97_ = lean_uint32_dec_eq(v_code_52_, v___x_96_);
if (v___x_97_ == 0)
{
uint32_t v___x_98_; uint8_t v___x_99_;
v___x_98_ = 128;
v___x_99_ = lean_uint32_dec_eq(v_code_52_, v___x_98_);
if (v___x_99_ == 0)
{
uint32_t v___x_100_; uint8_t v___x_101_;
v___x_100_ = 129;
v___x_101_ = lean_uint32_dec_eq(v_code_52_, v___x_100_);
if (v___x_101_ == 0)
{
uint32_t v___x_102_; uint8_t v___x_103_;
v___x_102_ = 96;
v___x_103_ = lean_uint32_dec_eq(v_code_52_, v___x_102_);
if (v___x_103_ == 0)
{
uint32_t v___x_104_; uint8_t v___x_105_;
v___x_104_ = 97;
v___x_105_ = lean_uint32_dec_eq(v_code_52_, v___x_104_);
if (v___x_105_ == 0)
{
uint32_t v___x_106_; uint8_t v___x_107_;
v___x_106_ = 2;
v___x_107_ = lean_uint32_dec_eq(v_code_52_, v___x_106_);
if (v___x_107_ == 0)
{
uint32_t v___x_108_; uint8_t v___x_109_;
v___x_108_ = 3;
v___x_109_ = lean_uint32_dec_eq(v_code_52_, v___x_108_);
if (v___x_109_ == 0)
{
uint32_t v___x_110_; uint8_t v___x_111_;
v___x_110_ = 4;
v___x_111_ = lean_uint32_dec_eq(v_code_52_, v___x_110_);
if (v___x_111_ == 0)
{
uint32_t v___x_112_; uint8_t v___x_113_;
v___x_112_ = 12;
v___x_113_ = lean_uint32_dec_eq(v_code_52_, v___x_112_);
if (v___x_113_ == 0)
{
uint32_t v___x_114_; uint8_t v___x_115_;
v___x_114_ = 20;
v___x_115_ = lean_uint32_dec_eq(v_code_52_, v___x_114_);
if (v___x_115_ == 0)
{
uint32_t v___x_116_; uint8_t v___x_117_;
v___x_116_ = 28;
v___x_117_ = lean_uint32_dec_eq(v_code_52_, v___x_116_);
if (v___x_117_ == 0)
{
uint32_t v___x_118_; uint8_t v___x_119_;
v___x_118_ = 36;
v___x_119_ = lean_uint32_dec_eq(v_code_52_, v___x_118_);
if (v___x_119_ == 0)
{
uint32_t v___x_120_; uint8_t v___x_121_;
v___x_120_ = 44;
v___x_121_ = lean_uint32_dec_eq(v_code_52_, v___x_120_);
if (v___x_121_ == 0)
{
uint32_t v___x_122_; uint8_t v___x_123_;
v___x_122_ = 52;
v___x_123_ = lean_uint32_dec_eq(v_code_52_, v___x_122_);
if (v___x_123_ == 0)
{
uint32_t v___x_124_; uint8_t v___x_125_;
v___x_124_ = 60;
v___x_125_ = lean_uint32_dec_eq(v_code_52_, v___x_124_);
if (v___x_125_ == 0)
{
uint32_t v___x_126_; uint8_t v___x_127_;
v___x_126_ = 68;
v___x_127_ = lean_uint32_dec_eq(v_code_52_, v___x_126_);
if (v___x_127_ == 0)
{
uint32_t v___x_128_; uint8_t v___x_129_;
v___x_128_ = 76;
v___x_129_ = lean_uint32_dec_eq(v_code_52_, v___x_128_);
if (v___x_129_ == 0)
{
uint32_t v___x_130_; uint8_t v___x_131_;
v___x_130_ = 84;
v___x_131_ = lean_uint32_dec_eq(v_code_52_, v___x_130_);
if (v___x_131_ == 0)
{
uint32_t v___x_132_; uint8_t v___x_133_;
v___x_132_ = 92;
v___x_133_ = lean_uint32_dec_eq(v_code_52_, v___x_132_);
if (v___x_133_ == 0)
{
uint32_t v___x_134_; uint8_t v___x_135_;
v___x_134_ = 100;
v___x_135_ = lean_uint32_dec_eq(v_code_52_, v___x_134_);
if (v___x_135_ == 0)
{
uint32_t v___x_136_; uint8_t v___x_137_;
v___x_136_ = 108;
v___x_137_ = lean_uint32_dec_eq(v_code_52_, v___x_136_);
if (v___x_137_ == 0)
{
uint32_t v___x_138_; uint8_t v___x_139_;
v___x_138_ = 116;
v___x_139_ = lean_uint32_dec_eq(v_code_52_, v___x_138_);
if (v___x_139_ == 0)
{
uint32_t v___x_140_; uint8_t v___x_141_;
v___x_140_ = 124;
v___x_141_ = lean_uint32_dec_eq(v_code_52_, v___x_140_);
if (v___x_141_ == 0)
{
uint32_t v___x_142_; uint8_t v___x_143_;
v___x_142_ = 148;
v___x_143_ = lean_uint32_dec_eq(v_code_52_, v___x_142_);
if (v___x_143_ == 0)
{
uint32_t v___x_144_; uint8_t v___x_145_;
v___x_144_ = 156;
v___x_145_ = lean_uint32_dec_eq(v_code_52_, v___x_144_);
if (v___x_145_ == 0)
{
uint32_t v___x_146_; uint8_t v___x_147_;
v___x_146_ = 164;
v___x_147_ = lean_uint32_dec_eq(v_code_52_, v___x_146_);
if (v___x_147_ == 0)
{
uint32_t v___x_148_; uint8_t v___x_149_;
v___x_148_ = 172;
v___x_149_ = lean_uint32_dec_eq(v_code_52_, v___x_148_);
if (v___x_149_ == 0)
{
uint32_t v___x_150_; uint8_t v___x_151_;
v___x_150_ = 132;
v___x_151_ = lean_uint32_dec_eq(v_code_52_, v___x_150_);
if (v___x_151_ == 0)
{
uint32_t v___x_152_; uint8_t v___x_153_;
v___x_152_ = 7;
v___x_153_ = lean_uint32_dec_eq(v_code_52_, v___x_152_);
if (v___x_153_ == 0)
{
uint32_t v___x_154_; uint8_t v___x_155_;
v___x_154_ = 135;
v___x_155_ = lean_uint32_dec_eq(v_code_52_, v___x_154_);
if (v___x_155_ == 0)
{
uint32_t v___x_156_; uint8_t v___x_157_;
v___x_156_ = 5;
v___x_157_ = lean_uint32_dec_eq(v_code_52_, v___x_156_);
if (v___x_157_ == 0)
{
uint32_t v___x_158_; uint8_t v___x_159_;
v___x_158_ = 21;
v___x_159_ = lean_uint32_dec_eq(v_code_52_, v___x_158_);
if (v___x_159_ == 0)
{
uint32_t v___x_160_; uint8_t v___x_161_;
v___x_160_ = 29;
v___x_161_ = lean_uint32_dec_eq(v_code_52_, v___x_160_);
if (v___x_161_ == 0)
{
uint32_t v___x_162_; uint8_t v___x_163_;
v___x_162_ = 37;
v___x_163_ = lean_uint32_dec_eq(v_code_52_, v___x_162_);
if (v___x_163_ == 0)
{
uint32_t v___x_164_; uint8_t v___x_165_;
v___x_164_ = 45;
v___x_165_ = lean_uint32_dec_eq(v_code_52_, v___x_164_);
if (v___x_165_ == 0)
{
uint32_t v___x_166_; uint8_t v___x_167_;
v___x_166_ = 53;
v___x_167_ = lean_uint32_dec_eq(v_code_52_, v___x_166_);
if (v___x_167_ == 0)
{
uint32_t v___x_168_; uint8_t v___x_169_;
v___x_168_ = 61;
v___x_169_ = lean_uint32_dec_eq(v_code_52_, v___x_168_);
if (v___x_169_ == 0)
{
uint32_t v___x_170_; uint8_t v___x_171_;
v___x_170_ = 69;
v___x_171_ = lean_uint32_dec_eq(v_code_52_, v___x_170_);
if (v___x_171_ == 0)
{
uint32_t v___x_172_; uint8_t v___x_173_;
v___x_172_ = 77;
v___x_173_ = lean_uint32_dec_eq(v_code_52_, v___x_172_);
if (v___x_173_ == 0)
{
uint32_t v___x_174_; uint8_t v___x_175_;
lean_dec(v___y_80_);
v___x_174_ = 6;
v___x_175_ = lean_uint32_dec_eq(v_code_52_, v___x_174_);
if (v___x_175_ == 0)
{
uint32_t v___x_176_; uint8_t v___x_177_;
v___x_176_ = 22;
v___x_177_ = lean_uint32_dec_eq(v_code_52_, v___x_176_);
if (v___x_177_ == 0)
{
lean_object* v___x_178_;
v___x_178_ = lean_box(0);
return v___x_178_;
}
else
{
lean_object* v___x_179_; lean_object* v___x_180_;
v___x_179_ = lean_box(14);
v___x_180_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_180_, 0, v___x_179_);
return v___x_180_;
}
}
else
{
lean_object* v___x_181_; lean_object* v___x_182_;
v___x_181_ = lean_alloc_ctor(13, 0, 4);
lean_ctor_set_uint32(v___x_181_, 0, v_k_55_);
v___x_182_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_182_, 0, v___x_181_);
return v___x_182_;
}
}
else
{
v___y_57_ = v___y_80_;
goto v___jp_56_;
}
}
else
{
v___y_57_ = v___y_80_;
goto v___jp_56_;
}
}
else
{
v___y_62_ = v___y_80_;
goto v___jp_61_;
}
}
else
{
v___y_62_ = v___y_80_;
goto v___jp_61_;
}
}
else
{
v___y_67_ = v___y_80_;
goto v___jp_66_;
}
}
else
{
v___y_67_ = v___y_80_;
goto v___jp_66_;
}
}
else
{
v___y_72_ = v___y_80_;
goto v___jp_71_;
}
}
else
{
v___y_72_ = v___y_80_;
goto v___jp_71_;
}
}
else
{
lean_object* v___x_183_; lean_object* v___x_184_;
lean_dec(v___y_80_);
v___x_183_ = lean_alloc_ctor(11, 0, 4);
lean_ctor_set_uint32(v___x_183_, 0, v_k_55_);
v___x_184_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_184_, 0, v___x_183_);
return v___x_184_;
}
}
else
{
lean_object* v___x_185_; lean_object* v___x_186_;
lean_dec(v___y_80_);
v___x_185_ = lean_box(10);
v___x_186_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_186_, 0, v___x_185_);
return v___x_186_;
}
}
else
{
lean_object* v___x_187_; lean_object* v___x_188_;
lean_dec(v___y_80_);
v___x_187_ = lean_box(9);
v___x_188_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_188_, 0, v___x_187_);
return v___x_188_;
}
}
else
{
lean_object* v___x_189_; lean_object* v___x_190_;
lean_dec(v___y_80_);
v___x_189_ = lean_box(8);
v___x_190_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_190_, 0, v___x_189_);
return v___x_190_;
}
}
else
{
v___y_3_ = v___y_80_;
goto v___jp_2_;
}
}
else
{
v___y_3_ = v___y_80_;
goto v___jp_2_;
}
}
else
{
v___y_8_ = v___y_80_;
goto v___jp_7_;
}
}
else
{
v___y_8_ = v___y_80_;
goto v___jp_7_;
}
}
else
{
v___y_13_ = v___y_80_;
goto v___jp_12_;
}
}
else
{
v___y_13_ = v___y_80_;
goto v___jp_12_;
}
}
else
{
v___y_18_ = v___y_80_;
goto v___jp_17_;
}
}
else
{
v___y_18_ = v___y_80_;
goto v___jp_17_;
}
}
else
{
v___y_23_ = v___y_80_;
goto v___jp_22_;
}
}
else
{
v___y_23_ = v___y_80_;
goto v___jp_22_;
}
}
else
{
v___y_28_ = v___y_80_;
goto v___jp_27_;
}
}
else
{
v___y_28_ = v___y_80_;
goto v___jp_27_;
}
}
else
{
v___y_33_ = v___y_80_;
goto v___jp_32_;
}
}
else
{
v___y_33_ = v___y_80_;
goto v___jp_32_;
}
}
else
{
v___y_38_ = v___y_80_;
goto v___jp_37_;
}
}
else
{
v___y_38_ = v___y_80_;
goto v___jp_37_;
}
}
else
{
v___y_43_ = v___y_80_;
goto v___jp_42_;
}
}
else
{
v___y_43_ = v___y_80_;
goto v___jp_42_;
}
}
else
{
v___y_48_ = v___y_80_;
goto v___jp_47_;
}
}
else
{
v___y_48_ = v___y_80_;
goto v___jp_47_;
}
}
else
{
uint8_t v___x_191_; lean_object* v___x_192_; lean_object* v___x_193_;
lean_dec(v___y_80_);
v___x_191_ = 1;
v___x_192_ = lean_alloc_ctor(6, 0, 5);
lean_ctor_set_uint8(v___x_192_, 4, v___x_191_);
lean_ctor_set_uint32(v___x_192_, 0, v_k_55_);
v___x_193_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_193_, 0, v___x_192_);
return v___x_193_;
}
}
else
{
uint8_t v___x_194_; lean_object* v___x_195_; lean_object* v___x_196_;
lean_dec(v___y_80_);
v___x_194_ = 0;
v___x_195_ = lean_alloc_ctor(6, 0, 5);
lean_ctor_set_uint8(v___x_195_, 4, v___x_194_);
lean_ctor_set_uint32(v___x_195_, 0, v_k_55_);
v___x_196_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_196_, 0, v___x_195_);
return v___x_196_;
}
}
else
{
uint8_t v___x_197_; lean_object* v___x_198_; lean_object* v___x_199_;
lean_dec(v___y_80_);
v___x_197_ = 1;
v___x_198_ = lean_alloc_ctor(5, 0, 5);
lean_ctor_set_uint8(v___x_198_, 4, v___x_197_);
lean_ctor_set_uint32(v___x_198_, 0, v_k_55_);
v___x_199_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_199_, 0, v___x_198_);
return v___x_199_;
}
}
else
{
uint8_t v___x_200_; lean_object* v___x_201_; lean_object* v___x_202_;
lean_dec(v___y_80_);
v___x_200_ = 0;
v___x_201_ = lean_alloc_ctor(5, 0, 5);
lean_ctor_set_uint8(v___x_201_, 4, v___x_200_);
lean_ctor_set_uint32(v___x_201_, 0, v_k_55_);
v___x_202_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_202_, 0, v___x_201_);
return v___x_202_;
}
}
else
{
uint8_t v___x_203_; lean_object* v___x_204_; lean_object* v___x_205_;
lean_dec(v___y_80_);
v___x_203_ = 1;
v___x_204_ = lean_alloc_ctor(4, 0, 1);
lean_ctor_set_uint8(v___x_204_, 0, v___x_203_);
v___x_205_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_205_, 0, v___x_204_);
return v___x_205_;
}
}
else
{
uint8_t v___x_206_; lean_object* v___x_207_; lean_object* v___x_208_;
lean_dec(v___y_80_);
v___x_206_ = 0;
v___x_207_ = lean_alloc_ctor(4, 0, 1);
lean_ctor_set_uint8(v___x_207_, 0, v___x_206_);
v___x_208_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_208_, 0, v___x_207_);
return v___x_208_;
}
}
else
{
uint8_t v___x_209_; lean_object* v___x_210_; lean_object* v___x_211_;
lean_dec(v___y_80_);
v___x_209_ = 1;
v___x_210_ = lean_alloc_ctor(3, 0, 5);
lean_ctor_set_uint8(v___x_210_, 4, v___x_209_);
lean_ctor_set_uint32(v___x_210_, 0, v_k_55_);
v___x_211_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_211_, 0, v___x_210_);
return v___x_211_;
}
}
else
{
uint8_t v___x_212_; lean_object* v___x_213_; lean_object* v___x_214_;
lean_dec(v___y_80_);
v___x_212_ = 0;
v___x_213_ = lean_alloc_ctor(3, 0, 5);
lean_ctor_set_uint8(v___x_213_, 4, v___x_212_);
lean_ctor_set_uint32(v___x_213_, 0, v_k_55_);
v___x_214_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_214_, 0, v___x_213_);
return v___x_214_;
}
}
else
{
lean_object* v___x_215_; lean_object* v___x_216_;
lean_dec(v___y_80_);
v___x_215_ = lean_alloc_ctor(2, 0, 4);
lean_ctor_set_uint32(v___x_215_, 0, v_k_55_);
v___x_216_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_216_, 0, v___x_215_);
return v___x_216_;
}
}
else
{
uint8_t v___x_217_; lean_object* v___x_218_; lean_object* v___x_219_;
lean_dec(v___y_80_);
v___x_217_ = 2;
v___x_218_ = lean_alloc_ctor(1, 0, 5);
lean_ctor_set_uint8(v___x_218_, 4, v___x_217_);
lean_ctor_set_uint32(v___x_218_, 0, v_k_55_);
v___x_219_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_219_, 0, v___x_218_);
return v___x_219_;
}
}
else
{
uint8_t v___x_220_; lean_object* v___x_221_; lean_object* v___x_222_;
lean_dec(v___y_80_);
v___x_220_ = 1;
v___x_221_ = lean_alloc_ctor(1, 0, 5);
lean_ctor_set_uint8(v___x_221_, 4, v___x_220_);
lean_ctor_set_uint32(v___x_221_, 0, v_k_55_);
v___x_222_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_222_, 0, v___x_221_);
return v___x_222_;
}
}
else
{
uint8_t v___x_223_; lean_object* v___x_224_; lean_object* v___x_225_;
lean_dec(v___y_80_);
v___x_223_ = 0;
v___x_224_ = lean_alloc_ctor(1, 0, 5);
lean_ctor_set_uint8(v___x_224_, 4, v___x_223_);
lean_ctor_set_uint32(v___x_224_, 0, v_k_55_);
v___x_225_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_225_, 0, v___x_224_);
return v___x_225_;
}
}
else
{
uint8_t v___x_226_; lean_object* v___x_227_; lean_object* v___x_228_;
lean_dec(v___y_80_);
v___x_226_ = 2;
v___x_227_ = lean_alloc_ctor(0, 0, 5);
lean_ctor_set_uint8(v___x_227_, 4, v___x_226_);
lean_ctor_set_uint32(v___x_227_, 0, v_k_55_);
v___x_228_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_228_, 0, v___x_227_);
return v___x_228_;
}
}
else
{
uint8_t v___x_229_; lean_object* v___x_230_; lean_object* v___x_231_;
lean_dec(v___y_80_);
v___x_229_ = 1;
v___x_230_ = lean_alloc_ctor(0, 0, 5);
lean_ctor_set_uint8(v___x_230_, 4, v___x_229_);
lean_ctor_set_uint32(v___x_230_, 0, v_k_55_);
v___x_231_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_231_, 0, v___x_230_);
return v___x_231_;
}
}
else
{
uint8_t v___x_232_; lean_object* v___x_233_; lean_object* v___x_234_;
lean_dec(v___y_80_);
v___x_232_ = 0;
v___x_233_ = lean_alloc_ctor(0, 0, 5);
lean_ctor_set_uint8(v___x_233_, 4, v___x_232_);
lean_ctor_set_uint32(v___x_233_, 0, v_k_55_);
v___x_234_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_234_, 0, v___x_233_);
return v___x_234_;
}
}
}
}
static uint32_t lp_limen_Limen_Bpf_fieldsAt_pair(lean_object* v_bytes_256_, lean_object* v_pc_257_, lean_object* v_index_258_){
_start:
{
uint32_t v___y_260_; uint8_t v___y_261_; uint8_t v___y_267_; lean_object* v___x_279_; lean_object* v___x_280_; lean_object* v___x_281_; lean_object* v___x_282_; uint8_t v___x_283_;
v___x_279_ = lean_unsigned_to_nat(8u);
v___x_280_ = lean_nat_mul(v___x_279_, v_pc_257_);
v___x_281_ = lean_nat_add(v___x_280_, v_index_258_);
lean_dec(v___x_280_);
v___x_282_ = lean_array_get_size(v_bytes_256_);
v___x_283_ = lean_nat_dec_lt(v___x_281_, v___x_282_);
if (v___x_283_ == 0)
{
uint8_t v___x_284_;
lean_dec(v___x_281_);
v___x_284_ = 0;
v___y_267_ = v___x_284_;
goto v___jp_266_;
}
else
{
lean_object* v___x_285_; uint8_t v___x_286_;
v___x_285_ = lean_array_fget_borrowed(v_bytes_256_, v___x_281_);
lean_dec(v___x_281_);
v___x_286_ = lean_unbox(v___x_285_);
v___y_267_ = v___x_286_;
goto v___jp_266_;
}
v___jp_259_:
{
uint32_t v___x_262_; uint32_t v___x_263_; uint32_t v___x_264_; uint32_t v___x_265_;
v___x_262_ = lean_uint8_to_uint32(v___y_261_);
v___x_263_ = 8;
v___x_264_ = lean_uint32_shift_left(v___x_262_, v___x_263_);
v___x_265_ = lean_uint32_add(v___y_260_, v___x_264_);
return v___x_265_;
}
v___jp_266_:
{
uint32_t v___x_268_; lean_object* v___x_269_; lean_object* v___x_270_; lean_object* v___x_271_; lean_object* v___x_272_; lean_object* v___x_273_; lean_object* v___x_274_; uint8_t v___x_275_;
v___x_268_ = lean_uint8_to_uint32(v___y_267_);
v___x_269_ = lean_unsigned_to_nat(1u);
v___x_270_ = lean_nat_add(v_index_258_, v___x_269_);
v___x_271_ = lean_unsigned_to_nat(8u);
v___x_272_ = lean_nat_mul(v___x_271_, v_pc_257_);
v___x_273_ = lean_nat_add(v___x_272_, v___x_270_);
lean_dec(v___x_270_);
lean_dec(v___x_272_);
v___x_274_ = lean_array_get_size(v_bytes_256_);
v___x_275_ = lean_nat_dec_lt(v___x_273_, v___x_274_);
if (v___x_275_ == 0)
{
uint8_t v___x_276_;
lean_dec(v___x_273_);
v___x_276_ = 0;
v___y_260_ = v___x_268_;
v___y_261_ = v___x_276_;
goto v___jp_259_;
}
else
{
lean_object* v___x_277_; uint8_t v___x_278_;
v___x_277_ = lean_array_fget_borrowed(v_bytes_256_, v___x_273_);
lean_dec(v___x_273_);
v___x_278_ = lean_unbox(v___x_277_);
v___y_260_ = v___x_268_;
v___y_261_ = v___x_278_;
goto v___jp_259_;
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_decode(lean_object* v_bytes_330_, lean_object* v_program_331_){
_start:
{
lean_object* v___x_332_; lean_object* v___x_333_; lean_object* v___x_334_; lean_object* v___x_335_; uint8_t v___x_336_;
v___x_332_ = lean_unsigned_to_nat(8u);
v___x_333_ = lean_array_get_size(v_program_331_);
v___x_334_ = lean_nat_mul(v___x_332_, v___x_333_);
v___x_335_ = lean_array_get_size(v_bytes_330_);
v___x_336_ = lean_nat_dec_eq(v___x_334_, v___x_335_);
if (v___x_336_ == 0)
{
lean_object* v___x_337_; uint8_t v___x_338_;
v___x_337_ = lean_nat_add(v___x_334_, v___x_332_);
v___x_338_ = lean_nat_dec_lt(v___x_335_, v___x_337_);
lean_dec(v___x_337_);
if (v___x_338_ == 0)
{
lean_object* v___x_339_; uint32_t v___x_340_; uint8_t v___y_342_; uint8_t v___y_343_; uint8_t v___y_358_; lean_object* v___x_365_; lean_object* v___x_366_; uint8_t v___x_367_;
v___x_339_ = lean_unsigned_to_nat(0u);
v___x_340_ = lp_limen_Limen_Bpf_fieldsAt_pair(v_bytes_330_, v___x_333_, v___x_339_);
v___x_365_ = lean_unsigned_to_nat(2u);
v___x_366_ = lean_nat_add(v___x_334_, v___x_365_);
v___x_367_ = lean_nat_dec_lt(v___x_366_, v___x_335_);
if (v___x_367_ == 0)
{
uint8_t v___x_368_;
lean_dec(v___x_366_);
v___x_368_ = 0;
v___y_358_ = v___x_368_;
goto v___jp_357_;
}
else
{
lean_object* v___x_369_; uint8_t v___x_370_;
v___x_369_ = lean_array_fget_borrowed(v_bytes_330_, v___x_366_);
lean_dec(v___x_366_);
v___x_370_ = lean_unbox(v___x_369_);
v___y_358_ = v___x_370_;
goto v___jp_357_;
}
v___jp_341_:
{
lean_object* v___x_344_; uint32_t v___x_345_; lean_object* v___x_346_; uint32_t v___x_347_; uint32_t v___x_348_; uint32_t v___x_349_; uint32_t v___x_350_; lean_object* v___x_351_; lean_object* v___x_352_;
v___x_344_ = lean_unsigned_to_nat(4u);
v___x_345_ = lp_limen_Limen_Bpf_fieldsAt_pair(v_bytes_330_, v___x_333_, v___x_344_);
v___x_346_ = lean_unsigned_to_nat(6u);
v___x_347_ = lp_limen_Limen_Bpf_fieldsAt_pair(v_bytes_330_, v___x_333_, v___x_346_);
v___x_348_ = 16;
v___x_349_ = lean_uint32_shift_left(v___x_347_, v___x_348_);
v___x_350_ = lean_uint32_add(v___x_345_, v___x_349_);
v___x_351_ = lean_alloc_ctor(0, 0, 10);
lean_ctor_set_uint32(v___x_351_, 0, v___x_340_);
lean_ctor_set_uint8(v___x_351_, 8, v___y_342_);
lean_ctor_set_uint8(v___x_351_, 9, v___y_343_);
lean_ctor_set_uint32(v___x_351_, 4, v___x_350_);
v___x_352_ = lp_limen_Limen_Bpf_Fields_instruction(v___x_351_);
lean_dec_ref_known(v___x_351_, 0);
if (lean_obj_tag(v___x_352_) == 0)
{
lean_object* v___x_353_;
lean_dec_ref(v_program_331_);
v___x_353_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_353_, 0, v___x_333_);
return v___x_353_;
}
else
{
lean_object* v_val_354_; lean_object* v___x_355_;
v_val_354_ = lean_ctor_get(v___x_352_, 0);
lean_inc(v_val_354_);
lean_dec_ref_known(v___x_352_, 1);
v___x_355_ = lean_array_push(v_program_331_, v_val_354_);
v_program_331_ = v___x_355_;
goto _start;
}
}
v___jp_357_:
{
lean_object* v___x_359_; lean_object* v___x_360_; uint8_t v___x_361_;
v___x_359_ = lean_unsigned_to_nat(3u);
v___x_360_ = lean_nat_add(v___x_334_, v___x_359_);
lean_dec(v___x_334_);
v___x_361_ = lean_nat_dec_lt(v___x_360_, v___x_335_);
if (v___x_361_ == 0)
{
uint8_t v___x_362_;
lean_dec(v___x_360_);
v___x_362_ = 0;
v___y_342_ = v___y_358_;
v___y_343_ = v___x_362_;
goto v___jp_341_;
}
else
{
lean_object* v___x_363_; uint8_t v___x_364_;
v___x_363_ = lean_array_fget_borrowed(v_bytes_330_, v___x_360_);
lean_dec(v___x_360_);
v___x_364_ = lean_unbox(v___x_363_);
v___y_342_ = v___y_358_;
v___y_343_ = v___x_364_;
goto v___jp_341_;
}
}
}
else
{
lean_object* v___x_371_;
lean_dec(v___x_334_);
lean_dec_ref(v_program_331_);
v___x_371_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_371_, 0, v___x_333_);
return v___x_371_;
}
}
else
{
lean_object* v___x_372_;
lean_dec(v___x_334_);
v___x_372_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_372_, 0, v_program_331_);
return v___x_372_;
}
}
}
