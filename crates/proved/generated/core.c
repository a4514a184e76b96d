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
static lean_object* lp_limen_Limen_Bpf_Value_returned(lean_object* v_verdicts_79_, lean_object* v_x_80_, lean_object* v_a_81_);
static lean_object* lp_limen_Limen_Bpf_revisit___redArg(lean_object* v_pc_99_, lean_object* v_s_100_, lean_object* v_x_101_, lean_object* v_a_102_);
static lean_object* lp_limen_Limen_Bpf_Comparison_pile___redArg(uint8_t v_comparison_170_, lean_object* v_a_171_, lean_object* v_b_172_, lean_object* v_yes_173_, lean_object* v_no_174_, lean_object* v_a_175_);
static lean_object* lp_limen_Limen_Bpf_fork___redArg(uint8_t v_comparison_349_, lean_object* v_operand_350_, lean_object* v_s_351_, lean_object* v_taken_352_, lean_object* v_rest_353_, lean_object* v_a_354_);
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(uint32_t v___y_450_, lean_object* v_x_451_);
static lean_object* lp_limen_Limen_Bpf_explore(lean_object* v_program_475_, lean_object* v_verdicts_476_, lean_object* v_live_477_, lean_object* v_depth_478_, lean_object* v_pc_479_, lean_object* v_s_480_, lean_object* v_a_481_, lean_object* v_a_482_);
static lean_object* lp_limen_Limen_Bpf_Program_lower(lean_object* v_program_848_, lean_object* v_verdicts_849_, lean_object* v_a_850_);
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
static lean_object* lp_limen_Limen_Bpf_Comparison_onValues(uint8_t v_comparison_931_, lean_object* v_a_932_, lean_object* v_b_933_, lean_object* v_yes_934_, lean_object* v_a_935_);
static uint8_t lp_limen_Limen_instDecidableEqDiagram_decEq(lean_object* v_x_61_, lean_object* v_x_62_);
static lean_object* lp_limen_Limen_Join_ctorIdx(uint8_t v_x_372_);
static uint8_t lp_limen_Limen_instDecidableEqJoin(uint8_t v_x_483_, uint8_t v_y_484_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(uint32_t v_k_112_, lean_object* v_count_113_, lean_object* v_lower_114_, lean_object* v_a_115_);
static lean_object* lp_limen_Limen_Bits_constant(uint32_t v_k_166_, lean_object* v_a_167_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(uint32_t v_word_216_, uint32_t v_mask_217_, lean_object* v_count_218_, lean_object* v_lower_219_, lean_object* v_a_220_);
static lean_object* lp_limen_Limen_Bits_masked(uint32_t v_word_283_, uint32_t v_mask_284_, lean_object* v_a_285_);
static lean_object* lp_limen_Limen_either(lean_object* v_a_378_, lean_object* v_b_379_, lean_object* v_a_380_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(lean_object* v_b_398_, lean_object* v_a_399_, lean_object* v_count_400_, lean_object* v_lower_401_, lean_object* v_a_402_);
static lean_object* lp_limen_Limen_Bits_and(lean_object* v_a_474_, lean_object* v_b_475_, lean_object* v_a_476_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(lean_object* v_b_510_, lean_object* v_a_511_, lean_object* v_count_512_, lean_object* v_lower_513_, lean_object* v_a_514_);
static lean_object* lp_limen_Limen_Bits_or(lean_object* v_a_586_, lean_object* v_b_587_, lean_object* v_a_588_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(lean_object* v_b_622_, lean_object* v_a_623_, lean_object* v_count_624_, lean_object* v_lower_625_, lean_object* v_a_626_);
static lean_object* lp_limen_Limen_Bits_xor(lean_object* v_a_697_, lean_object* v_b_698_, lean_object* v_a_699_);
static lean_object* lp_limen_Limen_Bits_not(lean_object* v_a_733_, lean_object* v_a_734_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(lean_object* v_b_753_, lean_object* v_a_754_, lean_object* v_count_755_, lean_object* v_lower_756_, lean_object* v_a_757_);
static lean_object* lp_limen_Limen_Bits_carries(lean_object* v_a_846_, lean_object* v_b_847_, lean_object* v_a_848_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(lean_object* v_a_873_, lean_object* v_a_874_, lean_object* v_b_875_, lean_object* v_count_876_, lean_object* v_lower_877_, lean_object* v_a_878_);
static lean_object* lp_limen_Limen_Bits_add(lean_object* v_a_963_, lean_object* v_b_964_, lean_object* v_a_965_);
static lean_object* lp_limen_Limen_Bits_sub(lean_object* v_a_1004_, lean_object* v_b_1005_, lean_object* v_a_1006_);
static lean_object* lp_limen_Limen_Bits_greater(lean_object* v_a_1027_, lean_object* v_b_1028_, lean_object* v_a_1029_);
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(lean_object* v_i_1159_, lean_object* v_a_1160_, lean_object* v_bits_1161_, lean_object* v_start_1162_, lean_object* v_x_1163_, lean_object* v_a_1164_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(lean_object* v_a_1241_, lean_object* v_b_1242_, lean_object* v_count_1243_, lean_object* v_lower_1244_, lean_object* v_a_1245_);
static lean_object* lp_limen_Limen_Bits_shiftLeft(lean_object* v_a_1305_, lean_object* v_b_1306_, lean_object* v_a_1307_);
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(lean_object* v_i_1357_, lean_object* v_a_1358_, lean_object* v_bits_1359_, lean_object* v_start_1360_, lean_object* v_x_1361_, lean_object* v_a_1362_);
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(lean_object* v_a_1440_, lean_object* v_b_1441_, lean_object* v_count_1442_, lean_object* v_lower_1443_, lean_object* v_a_1444_);
static lean_object* lp_limen_Limen_Bits_shiftRight(lean_object* v_a_1504_, lean_object* v_b_1505_, lean_object* v_a_1506_);
static lean_object* lp_limen_Limen_ifBit___redArg(uint32_t v_word_1_, uint32_t v_mask_2_, lean_object* v_index_3_, lean_object* v_set_4_, lean_object* v_clear_5_, lean_object* v_a_6_);
static lean_object* lp_limen_Limen_belowByBits___redArg(uint32_t v_word_53_, uint32_t v_mask_54_, uint32_t v_bound_55_, lean_object* v_x_56_, lean_object* v_a_57_);
static lean_object* lp_limen_Limen_byBits(lean_object* v_depth_117_, lean_object* v_diagram_118_, lean_object* v_a_119_);
static lean_object* lp_limen_Limen_Diagram_example(lean_object* v_words_224_, lean_object* v_x_225_);
static lean_object* lp_limen_Limen_joinWithin(uint8_t v_join_360_, lean_object* v_depth_361_, lean_object* v_a_362_, lean_object* v_b_363_, lean_object* v_a_364_);
static lean_object* lp_limen_Limen_choose(lean_object* v_condition_753_, lean_object* v_yes_754_, lean_object* v_no_755_, lean_object* v_a_756_);
static lean_object* lp_limen_Limen_onwards(uint32_t v_word_779_, uint32_t v_mask_780_, uint32_t v_bound_781_, lean_object* v_diagram_782_, lean_object* v_a_783_);
static lean_object* lp_limen_Limen_splice(uint64_t v_rank_843_, uint32_t v_word_844_, uint32_t v_mask_845_, uint32_t v_bound_846_, lean_object* v_above_847_, uint8_t v_shared_848_, lean_object* v_x_849_, lean_object* v_x_850_, lean_object* v_a_851_);
static lean_object* lp_limen_Limen_ifBelow(uint32_t v_word_936_, uint32_t v_mask_937_, uint32_t v_bound_938_, lean_object* v_below_939_, lean_object* v_above_940_, uint8_t v_shared_941_, lean_object* v_a_942_);
static lean_object* lp_limen_Limen_ifAtMost(uint32_t v_word_1055_, uint32_t v_mask_1056_, uint32_t v_most_1057_, lean_object* v_below_1058_, lean_object* v_above_1059_, uint8_t v_shared_1060_, lean_object* v_a_1061_);
static lean_object* lp_limen_Limen_compare(uint32_t v_word_1088_, uint32_t v_mask_1089_, uint32_t v_value_1090_, lean_object* v_less_1091_, lean_object* v_equal_1092_, lean_object* v_greater_1093_, lean_object* v_a_1094_);
static lean_object* lp_limen_Limen_lowerAtLeast(uint64_t v_value_1_, lean_object* v_x_2_, lean_object* v_a_3_);
static lean_object* lp_limen_Limen_lowerAtMost(uint64_t v_value_31_, lean_object* v_x_32_, lean_object* v_a_33_);
static lean_object* lp_limen_Limen_lowerDigit(uint64_t v_value_61_, lean_object* v_digit_62_, lean_object* v_otherwise_63_, lean_object* v_a_64_);
static lean_object* lp_limen_Limen_lowerBetween(uint64_t v_value_90_, lean_object* v_x_91_, lean_object* v_a_92_);
static lean_object* lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(uint64_t v_value_512_, lean_object* v_n_513_, uint64_t v_value_514_, lean_object* v_parts_515_, lean_object* v_pile_516_, lean_object* v_a_517_);
static lean_object* lp_limen_Limen_lowerWithin(uint64_t v_value_640_, lean_object* v_x_641_, lean_object* v_x_642_, lean_object* v_a_643_);
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(uint64_t v_value_729_, lean_object* v_n_730_, lean_object* v_parts_731_, lean_object* v_pile_732_, lean_object* v_a_733_);
static lean_object* lp_limen_Limen_Policy_lower_go___redArg(lean_object* v_earlier_840_, lean_object* v_later_841_, lean_object* v_pile_842_, lean_object* v_a_843_);
static lean_object* lp_limen_Limen_Policy_lower(lean_object* v_policy_909_, lean_object* v_a_910_);
static lean_object* lp_limen_Limen_Pile_push(uint8_t v_join_84_, uint8_t v_height_85_, lean_object* v_diagram_86_, lean_object* v_pile_87_, lean_object* v_a_88_);
static uint8_t lp_limen_Limen_Diagram_startsBefore(lean_object* v_a_130_, lean_object* v_b_131_);
static lean_object* lp_limen_Limen_Pile_pushRange(lean_object* v_diagram_176_, lean_object* v_pile_177_, lean_object* v_a_178_);
static uint8_t lp_limen_Limen_Diagram_soonPasses(uint64_t v_rank_234_, uint32_t v_bound_235_, lean_object* v_x_236_, lean_object* v_x_237_);
static lean_object* lp_limen_Limen_Pile_collapse(uint8_t v_join_473_, lean_object* v_x_474_, lean_object* v_a_475_);
static uint64_t lp_limen_Limen_hashDigits(uint64_t v_hash_1_, lean_object* v_x_2_);
static uint8_t lp_limen_Limen_sameDigits(lean_object* v_x_34_, lean_object* v_x_35_);
static uint64_t lp_limen_Limen_hashCondition(uint64_t v_hash_91_, lean_object* v_x_92_);
static uint64_t lp_limen_Limen_hashParts(uint64_t v_hash_142_, lean_object* v_x_143_);
static uint8_t lp_limen_Limen_sameCondition(lean_object* v_x_158_, lean_object* v_x_159_);
static uint8_t lp_limen_Limen_sameParts(lean_object* v_x_181_, lean_object* v_x_182_);
static lean_object* lp_limen_Limen_lowerOnce(lean_object* v_levels_301_, lean_object* v_condition_302_, lean_object* v_a_303_);
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerOnce_spec__0___redArg(lean_object* v_n_387_, lean_object* v_parts_388_, lean_object* v_pile_389_, lean_object* v_a_390_);
static uint64_t lp_limen_Limen_hashRun(uint64_t v_rank_1_, uint64_t v_hash_2_, lean_object* v_x_3_);
static uint8_t lp_limen_Limen_sameRun(uint64_t v_rank_65_, lean_object* v_a_66_, lean_object* v_b_67_);
static lean_object* lp_limen_Limen_Runs_find(uint64_t v_hash_197_, lean_object* v_x_198_);
static lean_object* lp_limen_Limen_Runs_addTo(lean_object* v_table_209_, lean_object* v_x_210_);
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Store_withRun_spec__0(lean_object* v_as_245_, size_t v_i_246_, size_t v_stop_247_, lean_object* v_b_248_);
static lean_object* lp_limen_Limen_Store_withRun(lean_object* v_store_262_, uint64_t v_hash_263_, lean_object* v_run_264_);
static lean_object* lp_limen_Limen_shareRun(lean_object* v_run_310_, lean_object* v_store_311_);
static lean_object* lp_limen_Limen_joinRuns(uint8_t v_join_345_, lean_object* v_depth_346_, uint64_t v_within_347_, lean_object* v_a_348_, lean_object* v_b_349_, lean_object* v_a_350_);
static lean_object* lp_limen_Limen_Store_new(lean_object* v_order_120_, lean_object* v_depth_121_, uint32_t v_fuel_122_);
static lean_object* lp_limen_Limen_probe_go(lean_object* v_nodes_348_, uint32_t v_word_349_, uint32_t v_mask_350_, uint32_t v_bound_351_, lean_object* v_below_352_, lean_object* v_above_353_, lean_object* v_index_354_, lean_object* v_tries_355_);
static lean_object* lp_limen_Limen_probe(lean_object* v_nodes_416_, uint32_t v_word_417_, uint32_t v_mask_418_, uint32_t v_bound_419_, lean_object* v_below_420_, lean_object* v_above_421_);
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(lean_object* v_as_481_, size_t v_i_482_, size_t v_stop_483_, lean_object* v_b_484_);
static lean_object* lp_limen_Limen_rehashed(lean_object* v_nodes_508_);
static lean_object* lp_limen_Limen_node(uint64_t v_rank_530_, uint32_t v_word_531_, uint32_t v_mask_532_, uint32_t v_bound_533_, lean_object* v_below_534_, lean_object* v_above_535_, uint8_t v_shared_536_, lean_object* v_store_537_);
static lean_object* lp_limen_Limen_Store_remember(lean_object* v_store_925_, uint8_t v_join_926_, lean_object* v_a_927_, lean_object* v_b_928_, lean_object* v_result_929_);
static uint8_t lp_limen_Limen_atMost___at___00Limen_Condition_evaluate_spec__1(lean_object* v_words_108_, lean_object* v_x_109_);
static uint8_t lp_limen_Limen_atLeast___at___00Limen_Condition_evaluate_spec__0(lean_object* v_words_135_, lean_object* v_x_136_);
static uint8_t lp_limen_Limen_Condition_evaluate(lean_object* v_words_162_, lean_object* v_x_163_);
static uint8_t lp_limen_Limen_someIs(lean_object* v_words_179_, uint8_t v_wanted_180_, lean_object* v_x_181_);
static uint32_t lp_limen_Limen_Policy_evaluate_first(lean_object* v_policy_266_, lean_object* v_words_267_, lean_object* v_a_268_);
static uint32_t lp_limen_Limen_Policy_evaluate(lean_object* v_policy_281_, lean_object* v_words_282_);
static lean_object* lp_limen_Limen_Tables_endOf(lean_object* v_words_46_, lean_object* v_x_47_);
static lean_object* lp_limen_Limen_Tables_requireEqual(lean_object* v_a_71_, lean_object* v_b_72_, lean_object* v_a_73_);
static lean_object* lp_limen_Limen_Tables_checkRoots(lean_object* v_cells_226_, lean_object* v_rules_227_, lean_object* v_x_228_, lean_object* v_x_229_, lean_object* v_a_230_);
static uint8_t lp_limen_Limen_Tables_checkRules(lean_object* v_cells_286_, uint32_t v_layer_287_, lean_object* v_rules_288_, lean_object* v_marks_289_, lean_object* v_x_290_);
static lean_object* lp_limen_List_foldl___at___00Limen_Tables_Claim_check_spec__0(lean_object* v_x_371_, lean_object* v_x_372_);
static lean_object* lp_limen_Limen_Tables_Claim_check(lean_object* v_cells_377_, lean_object* v_x_378_, lean_object* v_a_379_);
static lean_object* lp_limen_Limen_Tables_checkAll(lean_object* v_cells_475_, lean_object* v_x_476_, lean_object* v_a_477_);
static lean_object* lp_limen_Limen_Tables_check(lean_object* v_cells_499_, lean_object* v_claims_500_, lean_object* v_store_501_);
static uint8_t lp_limen_Limen_Tables_hasAction(lean_object* v_cells_75_, uint32_t v_layer_76_, lean_object* v_number_77_, lean_object* v_rule_78_);
static lean_object* lp_limen_Limen_Tables_leafWhere(lean_object* v_condition_102_, uint32_t v_leaf_103_, lean_object* v_a_104_);
static lean_object* lp_limen_Limen_Tables_Plan_lower(lean_object* v_rules_129_, lean_object* v_x_130_, lean_object* v_a_131_);
static lean_object* lp_limen_Limen_Tables_Plan_mark(lean_object* v_marks_197_, lean_object* v_x_198_);
static lean_object* lp_limen_List_foldl___at___00Limen_Tables_markAll_spec__0(lean_object* v_x_211_, lean_object* v_x_212_);
static lean_object* lp_limen_Limen_Tables_markAll(lean_object* v_plans_220_, lean_object* v_count_221_);
static lean_object* lp_limen_Limen_Tables_read(lean_object* v_cells_460_, lean_object* v_depth_461_, uint8_t v_named_462_, uint32_t v_ref_463_, lean_object* v_a_464_, lean_object* v_a_465_);
static lean_object* lp_limen_Limen_Tables_readWays___at___00Limen_Tables_read_spec__0___redArg(lean_object* v_cells_827_, lean_object* v_n_828_, uint8_t v_named_829_, lean_object* v_cells_830_, uint32_t v_node_831_, uint32_t v_word_832_, lean_object* v_n_833_, lean_object* v_a_834_, lean_object* v_a_835_);
static lean_object* lp_limen_Limen_Tables_readRoot(lean_object* v_cells_1024_, uint8_t v_named_1025_, uint32_t v_root_1026_, lean_object* v_a_1027_);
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
lean_object* limen_table_rule(lean_object* v_holds_149_, lean_object* v_mayHold_150_, uint8_t v_allows_151_);
lean_object* limen_plan_rule(uint32_t v_number_158_);
lean_object* limen_plan_merge(lean_object* v_left_164_, lean_object* v_right_165_);
lean_object* limen_classify(uint32_t v_field_167_, lean_object* v_policy_168_);
lean_object* limen_enforce(uint32_t v_layer_175_, uint8_t v_toDevice_176_, lean_object* v_rules_177_, lean_object* v_plans_178_);
lean_object* limen_new_checker(uint32_t v_fuel_187_);
lean_object* limen_check_tables(lean_object* v_checker_198_, lean_object* v_cells_199_, lean_object* v_claims_200_, uint32_t v_depth_201_, uint32_t v_fuel_202_);
uint8_t limen_accepted(lean_object* v_checker_231_);
uint32_t limen_nodes(lean_object* v_checker_237_);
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
static lean_object* lp_limen_Limen_Tables_roots_go(lean_object* v_cells_616_, uint32_t v_layer_617_, lean_object* v_index_618_, lean_object* v_more_619_);
static lean_object* lp_limen_Limen_Tables_roots(lean_object* v_cells_681_, uint32_t v_layer_682_, uint8_t v_toDevice_683_);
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
v_depth_368_ = lean_ctor_get(v_a_365_, 5);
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
v_depth_384_ = lean_ctor_get(v_a_372_, 5);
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
lean_object* v_head_8_; lean_object* v_tail_9_; lean_object* v___x_11_; uint8_t v_isShared_12_; uint8_t v_isSharedCheck_78_;
v_head_8_ = lean_ctor_get(v_x_4_, 0);
v_tail_9_ = lean_ctor_get(v_x_4_, 1);
v_isSharedCheck_78_ = !lean_is_exclusive(v_x_4_);
if (v_isSharedCheck_78_ == 0)
{
v___x_11_ = v_x_4_;
v_isShared_12_ = v_isSharedCheck_78_;
goto v_resetjp_10_;
}
else
{
lean_inc(v_tail_9_);
lean_inc(v_head_8_);
lean_dec(v_x_4_);
v___x_11_ = lean_box(0);
v_isShared_12_ = v_isSharedCheck_78_;
goto v_resetjp_10_;
}
v_resetjp_10_:
{
lean_object* v_nodes_13_; lean_object* v_results_14_; lean_object* v_conditions_15_; lean_object* v_runs_16_; lean_object* v_order_17_; lean_object* v_depth_18_; uint32_t v_serial_19_; uint32_t v_count_20_; uint32_t v_runCount_21_; uint32_t v_misses_22_; uint32_t v_fuel_23_; uint32_t v___x_24_; uint8_t v___x_25_;
v_nodes_13_ = lean_ctor_get(v_a_6_, 0);
v_results_14_ = lean_ctor_get(v_a_6_, 1);
v_conditions_15_ = lean_ctor_get(v_a_6_, 2);
v_runs_16_ = lean_ctor_get(v_a_6_, 3);
v_order_17_ = lean_ctor_get(v_a_6_, 4);
v_depth_18_ = lean_ctor_get(v_a_6_, 5);
v_serial_19_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*6);
v_count_20_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*6 + 4);
v_runCount_21_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*6 + 8);
v_misses_22_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*6 + 12);
v_fuel_23_ = lean_ctor_get_uint32(v_a_6_, sizeof(void*)*6 + 16);
v___x_24_ = 1;
v___x_25_ = lean_uint32_dec_lt(v_fuel_23_, v___x_24_);
if (v___x_25_ == 0)
{
lean_object* v___x_27_; uint8_t v_isShared_28_; uint8_t v_isSharedCheck_67_;
lean_inc(v_depth_18_);
lean_inc_ref(v_order_17_);
lean_inc_ref(v_runs_16_);
lean_inc_ref(v_conditions_15_);
lean_inc_ref(v_results_14_);
lean_inc_ref(v_nodes_13_);
lean_del_object(v___x_11_);
v_isSharedCheck_67_ = !lean_is_exclusive(v_a_6_);
if (v_isSharedCheck_67_ == 0)
{
lean_object* v_unused_68_; lean_object* v_unused_69_; lean_object* v_unused_70_; lean_object* v_unused_71_; lean_object* v_unused_72_; lean_object* v_unused_73_;
v_unused_68_ = lean_ctor_get(v_a_6_, 5);
lean_dec(v_unused_68_);
v_unused_69_ = lean_ctor_get(v_a_6_, 4);
lean_dec(v_unused_69_);
v_unused_70_ = lean_ctor_get(v_a_6_, 3);
lean_dec(v_unused_70_);
v_unused_71_ = lean_ctor_get(v_a_6_, 2);
lean_dec(v_unused_71_);
v_unused_72_ = lean_ctor_get(v_a_6_, 1);
lean_dec(v_unused_72_);
v_unused_73_ = lean_ctor_get(v_a_6_, 0);
lean_dec(v_unused_73_);
v___x_27_ = v_a_6_;
v_isShared_28_ = v_isSharedCheck_67_;
goto v_resetjp_26_;
}
else
{
lean_dec(v_a_6_);
v___x_27_ = lean_box(0);
v_isShared_28_ = v_isSharedCheck_67_;
goto v_resetjp_26_;
}
v_resetjp_26_:
{
uint32_t v___x_29_; lean_object* v___x_31_;
v___x_29_ = lean_uint32_sub(v_fuel_23_, v___x_24_);
if (v_isShared_28_ == 0)
{
v___x_31_ = v___x_27_;
goto v_reusejp_30_;
}
else
{
lean_object* v_reuseFailAlloc_66_;
v_reuseFailAlloc_66_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_66_, 0, v_nodes_13_);
lean_ctor_set(v_reuseFailAlloc_66_, 1, v_results_14_);
lean_ctor_set(v_reuseFailAlloc_66_, 2, v_conditions_15_);
lean_ctor_set(v_reuseFailAlloc_66_, 3, v_runs_16_);
lean_ctor_set(v_reuseFailAlloc_66_, 4, v_order_17_);
lean_ctor_set(v_reuseFailAlloc_66_, 5, v_depth_18_);
lean_ctor_set_uint32(v_reuseFailAlloc_66_, sizeof(void*)*6, v_serial_19_);
lean_ctor_set_uint32(v_reuseFailAlloc_66_, sizeof(void*)*6 + 4, v_count_20_);
lean_ctor_set_uint32(v_reuseFailAlloc_66_, sizeof(void*)*6 + 8, v_runCount_21_);
lean_ctor_set_uint32(v_reuseFailAlloc_66_, sizeof(void*)*6 + 12, v_misses_22_);
v___x_31_ = v_reuseFailAlloc_66_;
goto v_reusejp_30_;
}
v_reusejp_30_:
{
uint8_t v___x_32_; lean_object* v___x_33_; uint32_t v___x_34_; uint32_t v___x_35_; uint64_t v___x_36_; lean_object* v___x_37_; lean_object* v___x_38_;
lean_ctor_set_uint32(v___x_31_, sizeof(void*)*6 + 16, v___x_29_);
v___x_32_ = 0;
v___x_33_ = lean_alloc_ctor(0, 0, 4);
v___x_34_ = lean_unbox_uint32(v_head_8_);
lean_ctor_set_uint32(v___x_33_, 0, v___x_34_);
v___x_35_ = lean_unbox_uint32(v_head_8_);
lean_dec(v_head_8_);
v___x_36_ = lean_uint32_to_uint64(v___x_35_);
v___x_37_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_37_, 0, v___x_36_);
lean_inc(v_value_3_);
v___x_38_ = lp_limen_Limen_Bpf_Comparison_onValues(v___x_32_, v_value_3_, v___x_33_, v___x_37_, v___x_31_);
if (lean_obj_tag(v___x_38_) == 0)
{
lean_object* v_a_39_;
v_a_39_ = lean_ctor_get(v___x_38_, 0);
lean_inc(v_a_39_);
if (lean_obj_tag(v_a_39_) == 1)
{
lean_object* v_a_40_; lean_object* v_val_41_; lean_object* v_depth_42_; uint8_t v___x_43_; lean_object* v___x_44_;
v_a_40_ = lean_ctor_get(v___x_38_, 1);
lean_inc(v_a_40_);
lean_dec_ref_known(v___x_38_, 2);
v_val_41_ = lean_ctor_get(v_a_39_, 0);
lean_inc(v_val_41_);
lean_dec_ref_known(v_a_39_, 1);
v_depth_42_ = lean_ctor_get(v_a_40_, 5);
lean_inc(v_depth_42_);
v___x_43_ = 0;
v___x_44_ = lp_limen_Limen_joinWithin(v___x_43_, v_depth_42_, v_val_41_, v_x_5_, v_a_40_);
lean_dec(v_depth_42_);
if (lean_obj_tag(v___x_44_) == 0)
{
lean_object* v_a_45_; lean_object* v_a_46_;
v_a_45_ = lean_ctor_get(v___x_44_, 0);
lean_inc(v_a_45_);
v_a_46_ = lean_ctor_get(v___x_44_, 1);
lean_inc(v_a_46_);
lean_dec_ref_known(v___x_44_, 2);
v_x_4_ = v_tail_9_;
v_x_5_ = v_a_45_;
v_a_6_ = v_a_46_;
goto _start;
}
else
{
lean_dec(v_tail_9_);
lean_dec(v_value_3_);
return v___x_44_;
}
}
else
{
lean_object* v_a_48_; lean_object* v___x_50_; uint8_t v_isShared_51_; uint8_t v_isSharedCheck_55_;
lean_dec(v_a_39_);
lean_dec(v_tail_9_);
lean_dec(v_value_3_);
v_a_48_ = lean_ctor_get(v___x_38_, 1);
v_isSharedCheck_55_ = !lean_is_exclusive(v___x_38_);
if (v_isSharedCheck_55_ == 0)
{
lean_object* v_unused_56_;
v_unused_56_ = lean_ctor_get(v___x_38_, 0);
lean_dec(v_unused_56_);
v___x_50_ = v___x_38_;
v_isShared_51_ = v_isSharedCheck_55_;
goto v_resetjp_49_;
}
else
{
lean_inc(v_a_48_);
lean_dec(v___x_38_);
v___x_50_ = lean_box(0);
v_isShared_51_ = v_isSharedCheck_55_;
goto v_resetjp_49_;
}
v_resetjp_49_:
{
lean_object* v___x_53_;
if (v_isShared_51_ == 0)
{
lean_ctor_set(v___x_50_, 0, v_x_5_);
v___x_53_ = v___x_50_;
goto v_reusejp_52_;
}
else
{
lean_object* v_reuseFailAlloc_54_;
v_reuseFailAlloc_54_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_54_, 0, v_x_5_);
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
}
else
{
lean_object* v_a_57_; lean_object* v_a_58_; lean_object* v___x_60_; uint8_t v_isShared_61_; uint8_t v_isSharedCheck_65_;
lean_dec(v_tail_9_);
lean_dec(v_x_5_);
lean_dec(v_value_3_);
v_a_57_ = lean_ctor_get(v___x_38_, 0);
v_a_58_ = lean_ctor_get(v___x_38_, 1);
v_isSharedCheck_65_ = !lean_is_exclusive(v___x_38_);
if (v_isSharedCheck_65_ == 0)
{
v___x_60_ = v___x_38_;
v_isShared_61_ = v_isSharedCheck_65_;
goto v_resetjp_59_;
}
else
{
lean_inc(v_a_58_);
lean_inc(v_a_57_);
lean_dec(v___x_38_);
v___x_60_ = lean_box(0);
v_isShared_61_ = v_isSharedCheck_65_;
goto v_resetjp_59_;
}
v_resetjp_59_:
{
lean_object* v___x_63_;
if (v_isShared_61_ == 0)
{
v___x_63_ = v___x_60_;
goto v_reusejp_62_;
}
else
{
lean_object* v_reuseFailAlloc_64_;
v_reuseFailAlloc_64_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_64_, 0, v_a_57_);
lean_ctor_set(v_reuseFailAlloc_64_, 1, v_a_58_);
v___x_63_ = v_reuseFailAlloc_64_;
goto v_reusejp_62_;
}
v_reusejp_62_:
{
return v___x_63_;
}
}
}
}
}
}
else
{
lean_object* v___x_74_; lean_object* v___x_76_;
lean_dec(v_tail_9_);
lean_dec(v_head_8_);
lean_dec(v_x_5_);
lean_dec(v_value_3_);
v___x_74_ = lean_box(0);
if (v_isShared_12_ == 0)
{
lean_ctor_set(v___x_11_, 1, v_a_6_);
lean_ctor_set(v___x_11_, 0, v___x_74_);
v___x_76_ = v___x_11_;
goto v_reusejp_75_;
}
else
{
lean_object* v_reuseFailAlloc_77_;
v_reuseFailAlloc_77_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_77_, 0, v___x_74_);
lean_ctor_set(v_reuseFailAlloc_77_, 1, v_a_6_);
v___x_76_ = v_reuseFailAlloc_77_;
goto v_reusejp_75_;
}
v_reusejp_75_:
{
return v___x_76_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Value_returned(lean_object* v_verdicts_79_, lean_object* v_x_80_, lean_object* v_a_81_){
_start:
{
if (lean_obj_tag(v_x_80_) == 0)
{
uint32_t v_k_82_; uint64_t v___x_83_; lean_object* v___x_84_; lean_object* v___x_85_;
lean_dec(v_verdicts_79_);
v_k_82_ = lean_ctor_get_uint32(v_x_80_, 0);
lean_dec_ref_known(v_x_80_, 0);
v___x_83_ = lean_uint32_to_uint64(v_k_82_);
v___x_84_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_84_, 0, v___x_83_);
v___x_85_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_85_, 0, v___x_84_);
lean_ctor_set(v___x_85_, 1, v_a_81_);
return v___x_85_;
}
else
{
uint64_t v___x_86_; lean_object* v___x_87_; lean_object* v___x_88_;
v___x_86_ = 4294967296ULL;
v___x_87_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_87_, 0, v___x_86_);
v___x_88_ = lp_limen_Limen_Bpf_Value_among(v_x_80_, v_verdicts_79_, v___x_87_, v_a_81_);
return v___x_88_;
}
}
}
static lean_object* lp_limen_Limen_Bpf_revisit___redArg(lean_object* v_pc_99_, lean_object* v_s_100_, lean_object* v_x_101_, lean_object* v_a_102_){
_start:
{
if (lean_obj_tag(v_x_101_) == 0)
{
lean_object* v___x_103_; lean_object* v___x_104_;
v___x_103_ = lean_box(0);
v___x_104_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_104_, 0, v___x_103_);
lean_ctor_set(v___x_104_, 1, v_a_102_);
return v___x_104_;
}
else
{
lean_object* v_head_105_; lean_object* v_tail_106_; lean_object* v___x_108_; uint8_t v_isShared_109_; uint8_t v_isSharedCheck_152_;
v_head_105_ = lean_ctor_get(v_x_101_, 0);
v_tail_106_ = lean_ctor_get(v_x_101_, 1);
v_isSharedCheck_152_ = !lean_is_exclusive(v_x_101_);
if (v_isSharedCheck_152_ == 0)
{
v___x_108_ = v_x_101_;
v_isShared_109_ = v_isSharedCheck_152_;
goto v_resetjp_107_;
}
else
{
lean_inc(v_tail_106_);
lean_inc(v_head_105_);
lean_dec(v_x_101_);
v___x_108_ = lean_box(0);
v_isShared_109_ = v_isSharedCheck_152_;
goto v_resetjp_107_;
}
v_resetjp_107_:
{
lean_object* v_nodes_110_; lean_object* v_results_111_; lean_object* v_conditions_112_; lean_object* v_runs_113_; lean_object* v_order_114_; lean_object* v_depth_115_; uint32_t v_serial_116_; uint32_t v_count_117_; uint32_t v_runCount_118_; uint32_t v_misses_119_; uint32_t v_fuel_120_; uint32_t v___x_121_; uint8_t v___x_122_;
v_nodes_110_ = lean_ctor_get(v_a_102_, 0);
v_results_111_ = lean_ctor_get(v_a_102_, 1);
v_conditions_112_ = lean_ctor_get(v_a_102_, 2);
v_runs_113_ = lean_ctor_get(v_a_102_, 3);
v_order_114_ = lean_ctor_get(v_a_102_, 4);
v_depth_115_ = lean_ctor_get(v_a_102_, 5);
v_serial_116_ = lean_ctor_get_uint32(v_a_102_, sizeof(void*)*6);
v_count_117_ = lean_ctor_get_uint32(v_a_102_, sizeof(void*)*6 + 4);
v_runCount_118_ = lean_ctor_get_uint32(v_a_102_, sizeof(void*)*6 + 8);
v_misses_119_ = lean_ctor_get_uint32(v_a_102_, sizeof(void*)*6 + 12);
v_fuel_120_ = lean_ctor_get_uint32(v_a_102_, sizeof(void*)*6 + 16);
v___x_121_ = 1;
v___x_122_ = lean_uint32_dec_lt(v_fuel_120_, v___x_121_);
if (v___x_122_ == 0)
{
lean_object* v___x_124_; uint8_t v_isShared_125_; uint8_t v_isSharedCheck_141_;
lean_inc(v_depth_115_);
lean_inc_ref(v_order_114_);
lean_inc_ref(v_runs_113_);
lean_inc_ref(v_conditions_112_);
lean_inc_ref(v_results_111_);
lean_inc_ref(v_nodes_110_);
v_isSharedCheck_141_ = !lean_is_exclusive(v_a_102_);
if (v_isSharedCheck_141_ == 0)
{
lean_object* v_unused_142_; lean_object* v_unused_143_; lean_object* v_unused_144_; lean_object* v_unused_145_; lean_object* v_unused_146_; lean_object* v_unused_147_;
v_unused_142_ = lean_ctor_get(v_a_102_, 5);
lean_dec(v_unused_142_);
v_unused_143_ = lean_ctor_get(v_a_102_, 4);
lean_dec(v_unused_143_);
v_unused_144_ = lean_ctor_get(v_a_102_, 3);
lean_dec(v_unused_144_);
v_unused_145_ = lean_ctor_get(v_a_102_, 2);
lean_dec(v_unused_145_);
v_unused_146_ = lean_ctor_get(v_a_102_, 1);
lean_dec(v_unused_146_);
v_unused_147_ = lean_ctor_get(v_a_102_, 0);
lean_dec(v_unused_147_);
v___x_124_ = v_a_102_;
v_isShared_125_ = v_isSharedCheck_141_;
goto v_resetjp_123_;
}
else
{
lean_dec(v_a_102_);
v___x_124_ = lean_box(0);
v_isShared_125_ = v_isSharedCheck_141_;
goto v_resetjp_123_;
}
v_resetjp_123_:
{
lean_object* v_pc_126_; lean_object* v_state_127_; lean_object* v_pile_128_; uint32_t v___x_129_; lean_object* v___x_131_;
v_pc_126_ = lean_ctor_get(v_head_105_, 0);
lean_inc(v_pc_126_);
v_state_127_ = lean_ctor_get(v_head_105_, 1);
lean_inc_ref(v_state_127_);
v_pile_128_ = lean_ctor_get(v_head_105_, 2);
lean_inc_ref(v_pile_128_);
lean_dec(v_head_105_);
v___x_129_ = lean_uint32_sub(v_fuel_120_, v___x_121_);
if (v_isShared_125_ == 0)
{
v___x_131_ = v___x_124_;
goto v_reusejp_130_;
}
else
{
lean_object* v_reuseFailAlloc_140_;
v_reuseFailAlloc_140_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_140_, 0, v_nodes_110_);
lean_ctor_set(v_reuseFailAlloc_140_, 1, v_results_111_);
lean_ctor_set(v_reuseFailAlloc_140_, 2, v_conditions_112_);
lean_ctor_set(v_reuseFailAlloc_140_, 3, v_runs_113_);
lean_ctor_set(v_reuseFailAlloc_140_, 4, v_order_114_);
lean_ctor_set(v_reuseFailAlloc_140_, 5, v_depth_115_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*6, v_serial_116_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*6 + 4, v_count_117_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*6 + 8, v_runCount_118_);
lean_ctor_set_uint32(v_reuseFailAlloc_140_, sizeof(void*)*6 + 12, v_misses_119_);
v___x_131_ = v_reuseFailAlloc_140_;
goto v_reusejp_130_;
}
v_reusejp_130_:
{
uint8_t v___x_132_;
lean_ctor_set_uint32(v___x_131_, sizeof(void*)*6 + 16, v___x_129_);
v___x_132_ = lean_nat_dec_eq(v_pc_126_, v_pc_99_);
lean_dec(v_pc_126_);
if (v___x_132_ == 0)
{
lean_dec_ref(v_pile_128_);
lean_dec_ref(v_state_127_);
lean_del_object(v___x_108_);
v_x_101_ = v_tail_106_;
v_a_102_ = v___x_131_;
goto _start;
}
else
{
uint8_t v___x_134_;
v___x_134_ = lp_limen_Limen_Bpf_Symbolic_same(v_state_127_, v_s_100_);
lean_dec_ref(v_state_127_);
if (v___x_134_ == 0)
{
lean_dec_ref(v_pile_128_);
lean_del_object(v___x_108_);
v_x_101_ = v_tail_106_;
v_a_102_ = v___x_131_;
goto _start;
}
else
{
lean_object* v___x_136_; lean_object* v___x_138_;
lean_dec(v_tail_106_);
v___x_136_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_136_, 0, v_pile_128_);
if (v_isShared_109_ == 0)
{
lean_ctor_set_tag(v___x_108_, 0);
lean_ctor_set(v___x_108_, 1, v___x_131_);
lean_ctor_set(v___x_108_, 0, v___x_136_);
v___x_138_ = v___x_108_;
goto v_reusejp_137_;
}
else
{
lean_object* v_reuseFailAlloc_139_;
v_reuseFailAlloc_139_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_139_, 0, v___x_136_);
lean_ctor_set(v_reuseFailAlloc_139_, 1, v___x_131_);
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
else
{
lean_object* v___x_148_; lean_object* v___x_150_;
lean_dec(v_tail_106_);
lean_dec(v_head_105_);
v___x_148_ = lean_box(0);
if (v_isShared_109_ == 0)
{
lean_ctor_set(v___x_108_, 1, v_a_102_);
lean_ctor_set(v___x_108_, 0, v___x_148_);
v___x_150_ = v___x_108_;
goto v_reusejp_149_;
}
else
{
lean_object* v_reuseFailAlloc_151_;
v_reuseFailAlloc_151_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_151_, 0, v___x_148_);
lean_ctor_set(v_reuseFailAlloc_151_, 1, v_a_102_);
v___x_150_ = v_reuseFailAlloc_151_;
goto v_reusejp_149_;
}
v_reusejp_149_:
{
return v___x_150_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_pile___redArg(uint8_t v_comparison_170_, lean_object* v_a_171_, lean_object* v_b_172_, lean_object* v_yes_173_, lean_object* v_no_174_, lean_object* v_a_175_){
_start:
{
lean_object* v_a_177_; lean_object* v_a_178_; uint8_t v___y_182_; lean_object* v_a_183_; lean_object* v_a_184_; lean_object* v_a_220_; lean_object* v_b_221_; lean_object* v___y_222_;
if (lean_obj_tag(v_a_171_) == 1)
{
if (lean_obj_tag(v_b_172_) == 0)
{
uint32_t v_word_274_; uint32_t v_mask_275_; uint32_t v_k_276_; lean_object* v___y_278_; uint8_t v___y_279_; lean_object* v___y_280_; lean_object* v___y_296_; lean_object* v___y_297_; uint64_t v___y_298_; lean_object* v___y_299_; uint64_t v_a_303_; lean_object* v_a_304_; uint32_t v___y_308_;
v_word_274_ = lean_ctor_get_uint32(v_a_171_, 0);
v_mask_275_ = lean_ctor_get_uint32(v_a_171_, 4);
lean_dec_ref_known(v_a_171_, 0);
v_k_276_ = lean_ctor_get_uint32(v_b_172_, 0);
lean_dec_ref_known(v_b_172_, 0);
if (v_comparison_170_ == 3)
{
uint32_t v___x_323_;
v___x_323_ = lean_uint32_land(v_mask_275_, v_k_276_);
v___y_308_ = v___x_323_;
goto v___jp_307_;
}
else
{
v___y_308_ = v_mask_275_;
goto v___jp_307_;
}
v___jp_277_:
{
lean_object* v___x_281_;
v___x_281_ = lp_limen_Limen_Bpf_Comparison_onWord(v_word_274_, v_mask_275_, v_k_276_, v_yes_173_, v___y_280_, v_comparison_170_, v___y_278_);
if (lean_obj_tag(v___x_281_) == 0)
{
lean_object* v_a_282_; lean_object* v_a_283_;
v_a_282_ = lean_ctor_get(v___x_281_, 0);
lean_inc(v_a_282_);
v_a_283_ = lean_ctor_get(v___x_281_, 1);
lean_inc(v_a_283_);
lean_dec_ref_known(v___x_281_, 2);
v___y_182_ = v___y_279_;
v_a_183_ = v_a_282_;
v_a_184_ = v_a_283_;
goto v___jp_181_;
}
else
{
if (lean_obj_tag(v___x_281_) == 0)
{
lean_object* v_a_284_; lean_object* v_a_285_;
v_a_284_ = lean_ctor_get(v___x_281_, 0);
lean_inc(v_a_284_);
v_a_285_ = lean_ctor_get(v___x_281_, 1);
lean_inc(v_a_285_);
lean_dec_ref_known(v___x_281_, 2);
v___y_182_ = v___y_279_;
v_a_183_ = v_a_284_;
v_a_184_ = v_a_285_;
goto v___jp_181_;
}
else
{
lean_object* v_a_286_; lean_object* v_a_287_; lean_object* v___x_289_; uint8_t v_isShared_290_; uint8_t v_isSharedCheck_294_;
lean_dec_ref(v_no_174_);
v_a_286_ = lean_ctor_get(v___x_281_, 0);
v_a_287_ = lean_ctor_get(v___x_281_, 1);
v_isSharedCheck_294_ = !lean_is_exclusive(v___x_281_);
if (v_isSharedCheck_294_ == 0)
{
v___x_289_ = v___x_281_;
v_isShared_290_ = v_isSharedCheck_294_;
goto v_resetjp_288_;
}
else
{
lean_inc(v_a_287_);
lean_inc(v_a_286_);
lean_dec(v___x_281_);
v___x_289_ = lean_box(0);
v_isShared_290_ = v_isSharedCheck_294_;
goto v_resetjp_288_;
}
v_resetjp_288_:
{
lean_object* v___x_292_;
if (v_isShared_290_ == 0)
{
v___x_292_ = v___x_289_;
goto v_reusejp_291_;
}
else
{
lean_object* v_reuseFailAlloc_293_;
v_reuseFailAlloc_293_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_293_, 0, v_a_286_);
lean_ctor_set(v_reuseFailAlloc_293_, 1, v_a_287_);
v___x_292_ = v_reuseFailAlloc_293_;
goto v_reusejp_291_;
}
v_reusejp_291_:
{
return v___x_292_;
}
}
}
}
}
v___jp_295_:
{
uint8_t v___x_300_;
v___x_300_ = lp_limen_Limen_Diagram_soonPasses(v___y_298_, v_k_276_, v___y_297_, v___y_299_);
if (v___x_300_ == 0)
{
lean_object* v___x_301_;
lean_dec(v___y_299_);
v___x_301_ = lean_box(0);
v___y_278_ = v___y_296_;
v___y_279_ = v___x_300_;
v___y_280_ = v___x_301_;
goto v___jp_277_;
}
else
{
v___y_278_ = v___y_296_;
v___y_279_ = v___x_300_;
v___y_280_ = v___y_299_;
goto v___jp_277_;
}
}
v___jp_302_:
{
lean_object* v___x_305_; lean_object* v_diagram_306_;
v___x_305_ = lean_unsigned_to_nat(6u);
v_diagram_306_ = lean_ctor_get(v_no_174_, 0);
lean_inc(v_diagram_306_);
v___y_296_ = v_a_304_;
v___y_297_ = v___x_305_;
v___y_298_ = v_a_303_;
v___y_299_ = v_diagram_306_;
goto v___jp_295_;
}
v___jp_307_:
{
lean_object* v_order_309_; uint32_t v_word_310_; uint32_t v_mask_311_; uint8_t v_interleaved_312_; uint32_t v___x_313_; uint64_t v_word_314_; uint32_t v___x_315_; uint64_t v_mask_316_;
v_order_309_ = lean_ctor_get(v_a_175_, 4);
v_word_310_ = lean_ctor_get_uint32(v_order_309_, 0);
v_mask_311_ = lean_ctor_get_uint32(v_order_309_, 4);
v_interleaved_312_ = lean_ctor_get_uint8(v_order_309_, 8);
v___x_313_ = lean_uint32_xor(v_word_274_, v_word_310_);
v_word_314_ = lean_uint32_to_uint64(v___x_313_);
v___x_315_ = lean_uint32_xor(v___y_308_, v_mask_311_);
v_mask_316_ = lean_uint32_to_uint64(v___x_315_);
if (v_interleaved_312_ == 0)
{
uint64_t v___x_317_; uint64_t v___x_318_; uint64_t v___x_319_;
v___x_317_ = 32ULL;
v___x_318_ = lean_uint64_shift_left(v_word_314_, v___x_317_);
v___x_319_ = lean_uint64_lor(v___x_318_, v_mask_316_);
v_a_303_ = v___x_319_;
v_a_304_ = v_a_175_;
goto v___jp_302_;
}
else
{
uint64_t v___x_320_; uint64_t v___x_321_; uint64_t v___x_322_;
v___x_320_ = 31ULL;
v___x_321_ = lean_uint64_shift_left(v_mask_316_, v___x_320_);
v___x_322_ = lean_uint64_lor(v___x_321_, v_word_314_);
v_a_303_ = v___x_322_;
v_a_304_ = v_a_175_;
goto v___jp_302_;
}
}
}
else
{
v_a_220_ = v_a_171_;
v_b_221_ = v_b_172_;
v___y_222_ = v_a_175_;
goto v___jp_219_;
}
}
else
{
v_a_220_ = v_a_171_;
v_b_221_ = v_b_172_;
v___y_222_ = v_a_175_;
goto v___jp_219_;
}
v___jp_176_:
{
lean_object* v___x_179_; lean_object* v___x_180_;
v___x_179_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_179_, 0, v_a_177_);
v___x_180_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_180_, 0, v___x_179_);
lean_ctor_set(v___x_180_, 1, v_a_178_);
return v___x_180_;
}
v___jp_181_:
{
if (v___y_182_ == 0)
{
uint8_t v___x_185_; uint8_t v___x_186_; lean_object* v___x_187_;
v___x_185_ = 0;
v___x_186_ = 0;
v___x_187_ = lp_limen_Limen_Pile_push(v___x_185_, v___x_186_, v_a_183_, v_no_174_, v_a_184_);
if (lean_obj_tag(v___x_187_) == 0)
{
lean_object* v_a_188_; lean_object* v_a_189_;
v_a_188_ = lean_ctor_get(v___x_187_, 0);
lean_inc(v_a_188_);
v_a_189_ = lean_ctor_get(v___x_187_, 1);
lean_inc(v_a_189_);
lean_dec_ref_known(v___x_187_, 2);
v_a_177_ = v_a_188_;
v_a_178_ = v_a_189_;
goto v___jp_176_;
}
else
{
if (lean_obj_tag(v___x_187_) == 0)
{
lean_object* v_a_190_; lean_object* v_a_191_;
v_a_190_ = lean_ctor_get(v___x_187_, 0);
lean_inc(v_a_190_);
v_a_191_ = lean_ctor_get(v___x_187_, 1);
lean_inc(v_a_191_);
lean_dec_ref_known(v___x_187_, 2);
v_a_177_ = v_a_190_;
v_a_178_ = v_a_191_;
goto v___jp_176_;
}
else
{
lean_object* v_a_192_; lean_object* v_a_193_; lean_object* v___x_195_; uint8_t v_isShared_196_; uint8_t v_isSharedCheck_200_;
v_a_192_ = lean_ctor_get(v___x_187_, 0);
v_a_193_ = lean_ctor_get(v___x_187_, 1);
v_isSharedCheck_200_ = !lean_is_exclusive(v___x_187_);
if (v_isSharedCheck_200_ == 0)
{
v___x_195_ = v___x_187_;
v_isShared_196_ = v_isSharedCheck_200_;
goto v_resetjp_194_;
}
else
{
lean_inc(v_a_193_);
lean_inc(v_a_192_);
lean_dec(v___x_187_);
v___x_195_ = lean_box(0);
v_isShared_196_ = v_isSharedCheck_200_;
goto v_resetjp_194_;
}
v_resetjp_194_:
{
lean_object* v___x_198_;
if (v_isShared_196_ == 0)
{
v___x_198_ = v___x_195_;
goto v_reusejp_197_;
}
else
{
lean_object* v_reuseFailAlloc_199_;
v_reuseFailAlloc_199_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_199_, 0, v_a_192_);
lean_ctor_set(v_reuseFailAlloc_199_, 1, v_a_193_);
v___x_198_ = v_reuseFailAlloc_199_;
goto v_reusejp_197_;
}
v_reusejp_197_:
{
return v___x_198_;
}
}
}
}
}
else
{
if (lean_obj_tag(v_no_174_) == 0)
{
lean_object* v___x_202_; uint8_t v_isShared_203_; uint8_t v_isSharedCheck_207_;
v_isSharedCheck_207_ = !lean_is_exclusive(v_no_174_);
if (v_isSharedCheck_207_ == 0)
{
lean_object* v_unused_208_;
v_unused_208_ = lean_ctor_get(v_no_174_, 0);
lean_dec(v_unused_208_);
v___x_202_ = v_no_174_;
v_isShared_203_ = v_isSharedCheck_207_;
goto v_resetjp_201_;
}
else
{
lean_dec(v_no_174_);
v___x_202_ = lean_box(0);
v_isShared_203_ = v_isSharedCheck_207_;
goto v_resetjp_201_;
}
v_resetjp_201_:
{
lean_object* v___x_205_;
if (v_isShared_203_ == 0)
{
lean_ctor_set(v___x_202_, 0, v_a_183_);
v___x_205_ = v___x_202_;
goto v_reusejp_204_;
}
else
{
lean_object* v_reuseFailAlloc_206_;
v_reuseFailAlloc_206_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_206_, 0, v_a_183_);
v___x_205_ = v_reuseFailAlloc_206_;
goto v_reusejp_204_;
}
v_reusejp_204_:
{
v_a_177_ = v___x_205_;
v_a_178_ = v_a_184_;
goto v___jp_176_;
}
}
}
else
{
uint8_t v_height_209_; lean_object* v_rest_210_; lean_object* v___x_212_; uint8_t v_isShared_213_; uint8_t v_isSharedCheck_217_;
v_height_209_ = lean_ctor_get_uint8(v_no_174_, sizeof(void*)*2);
v_rest_210_ = lean_ctor_get(v_no_174_, 1);
v_isSharedCheck_217_ = !lean_is_exclusive(v_no_174_);
if (v_isSharedCheck_217_ == 0)
{
lean_object* v_unused_218_;
v_unused_218_ = lean_ctor_get(v_no_174_, 0);
lean_dec(v_unused_218_);
v___x_212_ = v_no_174_;
v_isShared_213_ = v_isSharedCheck_217_;
goto v_resetjp_211_;
}
else
{
lean_inc(v_rest_210_);
lean_dec(v_no_174_);
v___x_212_ = lean_box(0);
v_isShared_213_ = v_isSharedCheck_217_;
goto v_resetjp_211_;
}
v_resetjp_211_:
{
lean_object* v___x_215_;
if (v_isShared_213_ == 0)
{
lean_ctor_set(v___x_212_, 0, v_a_183_);
v___x_215_ = v___x_212_;
goto v_reusejp_214_;
}
else
{
lean_object* v_reuseFailAlloc_216_;
v_reuseFailAlloc_216_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v_reuseFailAlloc_216_, 0, v_a_183_);
lean_ctor_set(v_reuseFailAlloc_216_, 1, v_rest_210_);
lean_ctor_set_uint8(v_reuseFailAlloc_216_, sizeof(void*)*2, v_height_209_);
v___x_215_ = v_reuseFailAlloc_216_;
goto v_reusejp_214_;
}
v_reusejp_214_:
{
v_a_177_ = v___x_215_;
v_a_178_ = v_a_184_;
goto v___jp_176_;
}
}
}
}
}
v___jp_219_:
{
lean_object* v___x_223_;
v___x_223_ = lp_limen_Limen_Bpf_Comparison_onValues(v_comparison_170_, v_a_220_, v_b_221_, v_yes_173_, v___y_222_);
if (lean_obj_tag(v___x_223_) == 0)
{
lean_object* v_a_224_;
v_a_224_ = lean_ctor_get(v___x_223_, 0);
lean_inc(v_a_224_);
if (lean_obj_tag(v_a_224_) == 1)
{
lean_object* v_a_225_; lean_object* v_val_226_; lean_object* v___x_228_; uint8_t v_isShared_229_; uint8_t v_isSharedCheck_254_;
v_a_225_ = lean_ctor_get(v___x_223_, 1);
lean_inc(v_a_225_);
lean_dec_ref_known(v___x_223_, 2);
v_val_226_ = lean_ctor_get(v_a_224_, 0);
v_isSharedCheck_254_ = !lean_is_exclusive(v_a_224_);
if (v_isSharedCheck_254_ == 0)
{
v___x_228_ = v_a_224_;
v_isShared_229_ = v_isSharedCheck_254_;
goto v_resetjp_227_;
}
else
{
lean_inc(v_val_226_);
lean_dec(v_a_224_);
v___x_228_ = lean_box(0);
v_isShared_229_ = v_isSharedCheck_254_;
goto v_resetjp_227_;
}
v_resetjp_227_:
{
uint8_t v___x_230_; uint8_t v___x_231_; lean_object* v___x_232_;
v___x_230_ = 0;
v___x_231_ = 0;
v___x_232_ = lp_limen_Limen_Pile_push(v___x_230_, v___x_231_, v_val_226_, v_no_174_, v_a_225_);
if (lean_obj_tag(v___x_232_) == 0)
{
lean_object* v_a_233_; lean_object* v_a_234_; lean_object* v___x_236_; uint8_t v_isShared_237_; uint8_t v_isSharedCheck_244_;
v_a_233_ = lean_ctor_get(v___x_232_, 0);
v_a_234_ = lean_ctor_get(v___x_232_, 1);
v_isSharedCheck_244_ = !lean_is_exclusive(v___x_232_);
if (v_isSharedCheck_244_ == 0)
{
v___x_236_ = v___x_232_;
v_isShared_237_ = v_isSharedCheck_244_;
goto v_resetjp_235_;
}
else
{
lean_inc(v_a_234_);
lean_inc(v_a_233_);
lean_dec(v___x_232_);
v___x_236_ = lean_box(0);
v_isShared_237_ = v_isSharedCheck_244_;
goto v_resetjp_235_;
}
v_resetjp_235_:
{
lean_object* v___x_239_;
if (v_isShared_229_ == 0)
{
lean_ctor_set(v___x_228_, 0, v_a_233_);
v___x_239_ = v___x_228_;
goto v_reusejp_238_;
}
else
{
lean_object* v_reuseFailAlloc_243_;
v_reuseFailAlloc_243_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_243_, 0, v_a_233_);
v___x_239_ = v_reuseFailAlloc_243_;
goto v_reusejp_238_;
}
v_reusejp_238_:
{
lean_object* v___x_241_;
if (v_isShared_237_ == 0)
{
lean_ctor_set(v___x_236_, 0, v___x_239_);
v___x_241_ = v___x_236_;
goto v_reusejp_240_;
}
else
{
lean_object* v_reuseFailAlloc_242_;
v_reuseFailAlloc_242_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_242_, 0, v___x_239_);
lean_ctor_set(v_reuseFailAlloc_242_, 1, v_a_234_);
v___x_241_ = v_reuseFailAlloc_242_;
goto v_reusejp_240_;
}
v_reusejp_240_:
{
return v___x_241_;
}
}
}
}
else
{
lean_object* v_a_245_; lean_object* v_a_246_; lean_object* v___x_248_; uint8_t v_isShared_249_; uint8_t v_isSharedCheck_253_;
lean_del_object(v___x_228_);
v_a_245_ = lean_ctor_get(v___x_232_, 0);
v_a_246_ = lean_ctor_get(v___x_232_, 1);
v_isSharedCheck_253_ = !lean_is_exclusive(v___x_232_);
if (v_isSharedCheck_253_ == 0)
{
v___x_248_ = v___x_232_;
v_isShared_249_ = v_isSharedCheck_253_;
goto v_resetjp_247_;
}
else
{
lean_inc(v_a_246_);
lean_inc(v_a_245_);
lean_dec(v___x_232_);
v___x_248_ = lean_box(0);
v_isShared_249_ = v_isSharedCheck_253_;
goto v_resetjp_247_;
}
v_resetjp_247_:
{
lean_object* v___x_251_;
if (v_isShared_249_ == 0)
{
v___x_251_ = v___x_248_;
goto v_reusejp_250_;
}
else
{
lean_object* v_reuseFailAlloc_252_;
v_reuseFailAlloc_252_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_252_, 0, v_a_245_);
lean_ctor_set(v_reuseFailAlloc_252_, 1, v_a_246_);
v___x_251_ = v_reuseFailAlloc_252_;
goto v_reusejp_250_;
}
v_reusejp_250_:
{
return v___x_251_;
}
}
}
}
}
else
{
lean_object* v_a_255_; lean_object* v___x_257_; uint8_t v_isShared_258_; uint8_t v_isSharedCheck_263_;
lean_dec(v_a_224_);
lean_dec_ref(v_no_174_);
v_a_255_ = lean_ctor_get(v___x_223_, 1);
v_isSharedCheck_263_ = !lean_is_exclusive(v___x_223_);
if (v_isSharedCheck_263_ == 0)
{
lean_object* v_unused_264_;
v_unused_264_ = lean_ctor_get(v___x_223_, 0);
lean_dec(v_unused_264_);
v___x_257_ = v___x_223_;
v_isShared_258_ = v_isSharedCheck_263_;
goto v_resetjp_256_;
}
else
{
lean_inc(v_a_255_);
lean_dec(v___x_223_);
v___x_257_ = lean_box(0);
v_isShared_258_ = v_isSharedCheck_263_;
goto v_resetjp_256_;
}
v_resetjp_256_:
{
lean_object* v___x_259_; lean_object* v___x_261_;
v___x_259_ = lean_box(0);
if (v_isShared_258_ == 0)
{
lean_ctor_set(v___x_257_, 0, v___x_259_);
v___x_261_ = v___x_257_;
goto v_reusejp_260_;
}
else
{
lean_object* v_reuseFailAlloc_262_;
v_reuseFailAlloc_262_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_262_, 0, v___x_259_);
lean_ctor_set(v_reuseFailAlloc_262_, 1, v_a_255_);
v___x_261_ = v_reuseFailAlloc_262_;
goto v_reusejp_260_;
}
v_reusejp_260_:
{
return v___x_261_;
}
}
}
}
else
{
lean_object* v_a_265_; lean_object* v_a_266_; lean_object* v___x_268_; uint8_t v_isShared_269_; uint8_t v_isSharedCheck_273_;
lean_dec_ref(v_no_174_);
v_a_265_ = lean_ctor_get(v___x_223_, 0);
v_a_266_ = lean_ctor_get(v___x_223_, 1);
v_isSharedCheck_273_ = !lean_is_exclusive(v___x_223_);
if (v_isSharedCheck_273_ == 0)
{
v___x_268_ = v___x_223_;
v_isShared_269_ = v_isSharedCheck_273_;
goto v_resetjp_267_;
}
else
{
lean_inc(v_a_266_);
lean_inc(v_a_265_);
lean_dec(v___x_223_);
v___x_268_ = lean_box(0);
v_isShared_269_ = v_isSharedCheck_273_;
goto v_resetjp_267_;
}
v_resetjp_267_:
{
lean_object* v___x_271_;
if (v_isShared_269_ == 0)
{
v___x_271_ = v___x_268_;
goto v_reusejp_270_;
}
else
{
lean_object* v_reuseFailAlloc_272_;
v_reuseFailAlloc_272_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_272_, 0, v_a_265_);
lean_ctor_set(v_reuseFailAlloc_272_, 1, v_a_266_);
v___x_271_ = v_reuseFailAlloc_272_;
goto v_reusejp_270_;
}
v_reusejp_270_:
{
return v___x_271_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_fork___redArg(uint8_t v_comparison_349_, lean_object* v_operand_350_, lean_object* v_s_351_, lean_object* v_taken_352_, lean_object* v_rest_353_, lean_object* v_a_354_){
_start:
{
uint8_t v___x_355_; lean_object* v___x_356_;
v___x_355_ = 0;
v___x_356_ = lp_limen_Limen_Pile_collapse(v___x_355_, v_taken_352_, v_a_354_);
if (lean_obj_tag(v___x_356_) == 0)
{
lean_object* v_a_357_; lean_object* v_a_358_; lean_object* v_a_359_; lean_object* v_x_360_; lean_object* v___y_362_;
v_a_357_ = lean_ctor_get(v___x_356_, 0);
lean_inc(v_a_357_);
v_a_358_ = lean_ctor_get(v___x_356_, 1);
lean_inc(v_a_358_);
lean_dec_ref_known(v___x_356_, 2);
v_a_359_ = lean_ctor_get(v_s_351_, 0);
lean_inc(v_a_359_);
v_x_360_ = lean_ctor_get(v_s_351_, 1);
lean_inc(v_x_360_);
lean_dec_ref(v_s_351_);
if (lean_obj_tag(v_operand_350_) == 0)
{
uint32_t v_value_396_; lean_object* v___x_398_; uint8_t v_isShared_399_; uint8_t v_isSharedCheck_403_;
lean_dec(v_x_360_);
v_value_396_ = lean_ctor_get_uint32(v_operand_350_, 0);
v_isSharedCheck_403_ = !lean_is_exclusive(v_operand_350_);
if (v_isSharedCheck_403_ == 0)
{
v___x_398_ = v_operand_350_;
v_isShared_399_ = v_isSharedCheck_403_;
goto v_resetjp_397_;
}
else
{
lean_dec(v_operand_350_);
v___x_398_ = lean_box(0);
v_isShared_399_ = v_isSharedCheck_403_;
goto v_resetjp_397_;
}
v_resetjp_397_:
{
lean_object* v___x_401_;
if (v_isShared_399_ == 0)
{
v___x_401_ = v___x_398_;
goto v_reusejp_400_;
}
else
{
lean_object* v_reuseFailAlloc_402_;
v_reuseFailAlloc_402_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v_reuseFailAlloc_402_, 0, v_value_396_);
v___x_401_ = v_reuseFailAlloc_402_;
goto v_reusejp_400_;
}
v_reusejp_400_:
{
v___y_362_ = v___x_401_;
goto v___jp_361_;
}
}
}
else
{
v___y_362_ = v_x_360_;
goto v___jp_361_;
}
v___jp_361_:
{
lean_object* v___x_363_;
v___x_363_ = lp_limen_Limen_Bpf_Comparison_pile___redArg(v_comparison_349_, v_a_359_, v___y_362_, v_a_357_, v_rest_353_, v_a_358_);
if (lean_obj_tag(v___x_363_) == 0)
{
lean_object* v_a_364_;
v_a_364_ = lean_ctor_get(v___x_363_, 0);
lean_inc(v_a_364_);
if (lean_obj_tag(v_a_364_) == 1)
{
lean_object* v_a_365_; lean_object* v___x_367_; uint8_t v_isShared_368_; uint8_t v_isSharedCheck_373_;
v_a_365_ = lean_ctor_get(v___x_363_, 1);
v_isSharedCheck_373_ = !lean_is_exclusive(v___x_363_);
if (v_isSharedCheck_373_ == 0)
{
lean_object* v_unused_374_;
v_unused_374_ = lean_ctor_get(v___x_363_, 0);
lean_dec(v_unused_374_);
v___x_367_ = v___x_363_;
v_isShared_368_ = v_isSharedCheck_373_;
goto v_resetjp_366_;
}
else
{
lean_inc(v_a_365_);
lean_dec(v___x_363_);
v___x_367_ = lean_box(0);
v_isShared_368_ = v_isSharedCheck_373_;
goto v_resetjp_366_;
}
v_resetjp_366_:
{
lean_object* v_val_369_; lean_object* v___x_371_;
v_val_369_ = lean_ctor_get(v_a_364_, 0);
lean_inc(v_val_369_);
lean_dec_ref_known(v_a_364_, 1);
if (v_isShared_368_ == 0)
{
lean_ctor_set(v___x_367_, 0, v_val_369_);
v___x_371_ = v___x_367_;
goto v_reusejp_370_;
}
else
{
lean_object* v_reuseFailAlloc_372_;
v_reuseFailAlloc_372_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_372_, 0, v_val_369_);
lean_ctor_set(v_reuseFailAlloc_372_, 1, v_a_365_);
v___x_371_ = v_reuseFailAlloc_372_;
goto v_reusejp_370_;
}
v_reusejp_370_:
{
return v___x_371_;
}
}
}
else
{
lean_object* v_a_375_; lean_object* v___x_377_; uint8_t v_isShared_378_; uint8_t v_isSharedCheck_385_;
lean_dec(v_a_364_);
v_a_375_ = lean_ctor_get(v___x_363_, 1);
v_isSharedCheck_385_ = !lean_is_exclusive(v___x_363_);
if (v_isSharedCheck_385_ == 0)
{
lean_object* v_unused_386_;
v_unused_386_ = lean_ctor_get(v___x_363_, 0);
lean_dec(v_unused_386_);
v___x_377_ = v___x_363_;
v_isShared_378_ = v_isSharedCheck_385_;
goto v_resetjp_376_;
}
else
{
lean_inc(v_a_375_);
lean_dec(v___x_363_);
v___x_377_ = lean_box(0);
v_isShared_378_ = v_isSharedCheck_385_;
goto v_resetjp_376_;
}
v_resetjp_376_:
{
uint64_t v___x_379_; lean_object* v___x_380_; lean_object* v___x_381_; lean_object* v___x_383_;
v___x_379_ = 4294967296ULL;
v___x_380_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_380_, 0, v___x_379_);
v___x_381_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_381_, 0, v___x_380_);
if (v_isShared_378_ == 0)
{
lean_ctor_set(v___x_377_, 0, v___x_381_);
v___x_383_ = v___x_377_;
goto v_reusejp_382_;
}
else
{
lean_object* v_reuseFailAlloc_384_;
v_reuseFailAlloc_384_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_384_, 0, v___x_381_);
lean_ctor_set(v_reuseFailAlloc_384_, 1, v_a_375_);
v___x_383_ = v_reuseFailAlloc_384_;
goto v_reusejp_382_;
}
v_reusejp_382_:
{
return v___x_383_;
}
}
}
}
else
{
lean_object* v_a_387_; lean_object* v_a_388_; lean_object* v___x_390_; uint8_t v_isShared_391_; uint8_t v_isSharedCheck_395_;
v_a_387_ = lean_ctor_get(v___x_363_, 0);
v_a_388_ = lean_ctor_get(v___x_363_, 1);
v_isSharedCheck_395_ = !lean_is_exclusive(v___x_363_);
if (v_isSharedCheck_395_ == 0)
{
v___x_390_ = v___x_363_;
v_isShared_391_ = v_isSharedCheck_395_;
goto v_resetjp_389_;
}
else
{
lean_inc(v_a_388_);
lean_inc(v_a_387_);
lean_dec(v___x_363_);
v___x_390_ = lean_box(0);
v_isShared_391_ = v_isSharedCheck_395_;
goto v_resetjp_389_;
}
v_resetjp_389_:
{
lean_object* v___x_393_;
if (v_isShared_391_ == 0)
{
v___x_393_ = v___x_390_;
goto v_reusejp_392_;
}
else
{
lean_object* v_reuseFailAlloc_394_;
v_reuseFailAlloc_394_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_394_, 0, v_a_387_);
lean_ctor_set(v_reuseFailAlloc_394_, 1, v_a_388_);
v___x_393_ = v_reuseFailAlloc_394_;
goto v_reusejp_392_;
}
v_reusejp_392_:
{
return v___x_393_;
}
}
}
}
}
else
{
lean_object* v_a_404_; lean_object* v_a_405_; lean_object* v___x_407_; uint8_t v_isShared_408_; uint8_t v_isSharedCheck_412_;
lean_dec_ref(v_rest_353_);
lean_dec_ref(v_s_351_);
lean_dec(v_operand_350_);
v_a_404_ = lean_ctor_get(v___x_356_, 0);
v_a_405_ = lean_ctor_get(v___x_356_, 1);
v_isSharedCheck_412_ = !lean_is_exclusive(v___x_356_);
if (v_isSharedCheck_412_ == 0)
{
v___x_407_ = v___x_356_;
v_isShared_408_ = v_isSharedCheck_412_;
goto v_resetjp_406_;
}
else
{
lean_inc(v_a_405_);
lean_inc(v_a_404_);
lean_dec(v___x_356_);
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
static lean_object* lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(uint32_t v___y_450_, lean_object* v_x_451_){
_start:
{
if (lean_obj_tag(v_x_451_) == 0)
{
return v_x_451_;
}
else
{
lean_object* v_head_452_; lean_object* v_tail_453_; lean_object* v___x_455_; uint8_t v_isShared_456_; uint8_t v_isSharedCheck_470_;
v_head_452_ = lean_ctor_get(v_x_451_, 0);
v_tail_453_ = lean_ctor_get(v_x_451_, 1);
v_isSharedCheck_470_ = !lean_is_exclusive(v_x_451_);
if (v_isSharedCheck_470_ == 0)
{
v___x_455_ = v_x_451_;
v_isShared_456_ = v_isSharedCheck_470_;
goto v_resetjp_454_;
}
else
{
lean_inc(v_tail_453_);
lean_inc(v_head_452_);
lean_dec(v_x_451_);
v___x_455_ = lean_box(0);
v_isShared_456_ = v_isSharedCheck_470_;
goto v_resetjp_454_;
}
v_resetjp_454_:
{
uint32_t v_number_457_; lean_object* v___x_458_; uint32_t v___x_459_; uint32_t v___x_460_; uint32_t v___x_461_; uint32_t v___x_462_; uint32_t v___x_463_; uint8_t v___x_464_;
v_number_457_ = lean_ctor_get_uint32(v_head_452_, sizeof(void*)*1);
v___x_458_ = lean_uint32_to_nat(v_number_457_);
v___x_459_ = lean_uint32_of_nat(v___x_458_);
lean_dec(v___x_458_);
v___x_460_ = lean_uint32_shift_right(v___y_450_, v___x_459_);
v___x_461_ = 1;
v___x_462_ = lean_uint32_land(v___x_460_, v___x_461_);
v___x_463_ = 0;
v___x_464_ = lean_uint32_dec_eq(v___x_462_, v___x_463_);
if (v___x_464_ == 0)
{
lean_object* v___x_465_; lean_object* v___x_467_;
v___x_465_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(v___y_450_, v_tail_453_);
if (v_isShared_456_ == 0)
{
lean_ctor_set(v___x_455_, 1, v___x_465_);
v___x_467_ = v___x_455_;
goto v_reusejp_466_;
}
else
{
lean_object* v_reuseFailAlloc_468_;
v_reuseFailAlloc_468_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_468_, 0, v_head_452_);
lean_ctor_set(v_reuseFailAlloc_468_, 1, v___x_465_);
v___x_467_ = v_reuseFailAlloc_468_;
goto v_reusejp_466_;
}
v_reusejp_466_:
{
return v___x_467_;
}
}
else
{
lean_del_object(v___x_455_);
lean_dec(v_head_452_);
v_x_451_ = v_tail_453_;
goto _start;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_explore(lean_object* v_program_475_, lean_object* v_verdicts_476_, lean_object* v_live_477_, lean_object* v_depth_478_, lean_object* v_pc_479_, lean_object* v_s_480_, lean_object* v_a_481_, lean_object* v_a_482_){
_start:
{
lean_object* v_pile_484_; lean_object* v___y_485_; lean_object* v___y_486_; lean_object* v___y_490_; lean_object* v___y_491_; lean_object* v___y_492_; lean_object* v___y_493_; lean_object* v___y_494_; lean_object* v_snd_500_; lean_object* v_a_501_; lean_object* v_value_508_; lean_object* v_snd_509_; lean_object* v_a_510_; lean_object* v_zero_532_; uint8_t v_isZero_533_;
v_zero_532_ = lean_unsigned_to_nat(0u);
v_isZero_533_ = lean_nat_dec_eq(v_depth_478_, v_zero_532_);
if (v_isZero_533_ == 0)
{
lean_object* v_nodes_534_; lean_object* v_results_535_; lean_object* v_conditions_536_; lean_object* v_runs_537_; lean_object* v_order_538_; lean_object* v_depth_539_; uint32_t v_serial_540_; uint32_t v_count_541_; uint32_t v_runCount_542_; uint32_t v_misses_543_; uint32_t v_fuel_544_; uint32_t v___x_545_; uint8_t v___x_546_;
v_nodes_534_ = lean_ctor_get(v_a_482_, 0);
v_results_535_ = lean_ctor_get(v_a_482_, 1);
v_conditions_536_ = lean_ctor_get(v_a_482_, 2);
v_runs_537_ = lean_ctor_get(v_a_482_, 3);
v_order_538_ = lean_ctor_get(v_a_482_, 4);
v_depth_539_ = lean_ctor_get(v_a_482_, 5);
v_serial_540_ = lean_ctor_get_uint32(v_a_482_, sizeof(void*)*6);
v_count_541_ = lean_ctor_get_uint32(v_a_482_, sizeof(void*)*6 + 4);
v_runCount_542_ = lean_ctor_get_uint32(v_a_482_, sizeof(void*)*6 + 8);
v_misses_543_ = lean_ctor_get_uint32(v_a_482_, sizeof(void*)*6 + 12);
v_fuel_544_ = lean_ctor_get_uint32(v_a_482_, sizeof(void*)*6 + 16);
v___x_545_ = 1;
v___x_546_ = lean_uint32_dec_lt(v_fuel_544_, v___x_545_);
if (v___x_546_ == 0)
{
lean_object* v___x_548_; uint8_t v_isShared_549_; uint8_t v_isSharedCheck_825_;
lean_inc(v_depth_539_);
lean_inc_ref(v_order_538_);
lean_inc_ref(v_runs_537_);
lean_inc_ref(v_conditions_536_);
lean_inc_ref(v_results_535_);
lean_inc_ref(v_nodes_534_);
v_isSharedCheck_825_ = !lean_is_exclusive(v_a_482_);
if (v_isSharedCheck_825_ == 0)
{
lean_object* v_unused_826_; lean_object* v_unused_827_; lean_object* v_unused_828_; lean_object* v_unused_829_; lean_object* v_unused_830_; lean_object* v_unused_831_;
v_unused_826_ = lean_ctor_get(v_a_482_, 5);
lean_dec(v_unused_826_);
v_unused_827_ = lean_ctor_get(v_a_482_, 4);
lean_dec(v_unused_827_);
v_unused_828_ = lean_ctor_get(v_a_482_, 3);
lean_dec(v_unused_828_);
v_unused_829_ = lean_ctor_get(v_a_482_, 2);
lean_dec(v_unused_829_);
v_unused_830_ = lean_ctor_get(v_a_482_, 1);
lean_dec(v_unused_830_);
v_unused_831_ = lean_ctor_get(v_a_482_, 0);
lean_dec(v_unused_831_);
v___x_548_ = v_a_482_;
v_isShared_549_ = v_isSharedCheck_825_;
goto v_resetjp_547_;
}
else
{
lean_dec(v_a_482_);
v___x_548_ = lean_box(0);
v_isShared_549_ = v_isSharedCheck_825_;
goto v_resetjp_547_;
}
v_resetjp_547_:
{
uint32_t v___x_550_; lean_object* v___x_552_;
v___x_550_ = lean_uint32_sub(v_fuel_544_, v___x_545_);
lean_inc(v_depth_539_);
lean_inc_ref(v_order_538_);
lean_inc_ref(v_runs_537_);
lean_inc_ref(v_conditions_536_);
lean_inc_ref(v_results_535_);
lean_inc_ref(v_nodes_534_);
if (v_isShared_549_ == 0)
{
v___x_552_ = v___x_548_;
goto v_reusejp_551_;
}
else
{
lean_object* v_reuseFailAlloc_824_;
v_reuseFailAlloc_824_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_824_, 0, v_nodes_534_);
lean_ctor_set(v_reuseFailAlloc_824_, 1, v_results_535_);
lean_ctor_set(v_reuseFailAlloc_824_, 2, v_conditions_536_);
lean_ctor_set(v_reuseFailAlloc_824_, 3, v_runs_537_);
lean_ctor_set(v_reuseFailAlloc_824_, 4, v_order_538_);
lean_ctor_set(v_reuseFailAlloc_824_, 5, v_depth_539_);
lean_ctor_set_uint32(v_reuseFailAlloc_824_, sizeof(void*)*6, v_serial_540_);
lean_ctor_set_uint32(v_reuseFailAlloc_824_, sizeof(void*)*6 + 4, v_count_541_);
lean_ctor_set_uint32(v_reuseFailAlloc_824_, sizeof(void*)*6 + 8, v_runCount_542_);
lean_ctor_set_uint32(v_reuseFailAlloc_824_, sizeof(void*)*6 + 12, v_misses_543_);
v___x_552_ = v_reuseFailAlloc_824_;
goto v_reusejp_551_;
}
v_reusejp_551_:
{
lean_object* v___x_553_; uint8_t v___x_554_;
lean_ctor_set_uint32(v___x_552_, sizeof(void*)*6 + 16, v___x_550_);
v___x_553_ = lean_array_get_size(v_program_475_);
v___x_554_ = lean_nat_dec_lt(v_pc_479_, v___x_553_);
if (v___x_554_ == 0)
{
uint64_t v___x_555_; lean_object* v___x_556_; lean_object* v___x_557_; lean_object* v___x_558_; lean_object* v___x_559_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v___x_555_ = 4294967296ULL;
v___x_556_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_556_, 0, v___x_555_);
v___x_557_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_557_, 0, v___x_556_);
v___x_558_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_558_, 0, v___x_557_);
lean_ctor_set(v___x_558_, 1, v_a_481_);
v___x_559_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_559_, 0, v___x_558_);
lean_ctor_set(v___x_559_, 1, v___x_552_);
return v___x_559_;
}
else
{
lean_object* v_one_560_; lean_object* v_n_561_; lean_object* v_skip_563_; lean_object* v_state_564_; lean_object* v_snd_565_; lean_object* v_a_566_; lean_object* v_fst_589_; lean_object* v_snd_590_; lean_object* v_a_591_; lean_object* v___x_595_;
v_one_560_ = lean_unsigned_to_nat(1u);
v_n_561_ = lean_nat_sub(v_depth_478_, v_one_560_);
v___x_595_ = lean_array_fget_borrowed(v_program_475_, v_pc_479_);
if (lean_obj_tag(v___x_595_) == 12)
{
uint8_t v_comparison_596_; lean_object* v_operand_597_; uint8_t v_ifTrue_598_; uint8_t v_ifFalse_599_; lean_object* v___y_601_; lean_object* v___y_602_; lean_object* v___y_603_; lean_object* v___y_650_; lean_object* v___y_651_; uint32_t v___y_652_; lean_object* v___y_653_; uint32_t v___y_661_; lean_object* v___x_671_; uint8_t v___x_672_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_comparison_596_ = lean_ctor_get_uint8(v___x_595_, sizeof(void*)*1);
v_operand_597_ = lean_ctor_get(v___x_595_, 0);
v_ifTrue_598_ = lean_ctor_get_uint8(v___x_595_, sizeof(void*)*1 + 1);
v_ifFalse_599_ = lean_ctor_get_uint8(v___x_595_, sizeof(void*)*1 + 2);
v___x_671_ = lean_array_get_size(v_live_477_);
v___x_672_ = lean_nat_dec_lt(v_pc_479_, v___x_671_);
if (v___x_672_ == 0)
{
uint32_t v___x_673_;
v___x_673_ = 0;
v___y_661_ = v___x_673_;
goto v___jp_660_;
}
else
{
lean_object* v___x_674_; uint32_t v___x_675_;
v___x_674_ = lean_array_fget_borrowed(v_live_477_, v_pc_479_);
v___x_675_ = lean_unbox_uint32(v___x_674_);
v___y_661_ = v___x_675_;
goto v___jp_660_;
}
v___jp_600_:
{
lean_object* v___x_604_;
v___x_604_ = lp_limen_Limen_Bpf_revisit___redArg(v_pc_479_, v___y_601_, v___y_603_, v___x_552_);
if (lean_obj_tag(v___x_604_) == 0)
{
lean_object* v_a_605_;
v_a_605_ = lean_ctor_get(v___x_604_, 0);
lean_inc(v_a_605_);
if (lean_obj_tag(v_a_605_) == 0)
{
lean_object* v_a_606_; lean_object* v___x_607_; lean_object* v___x_608_; lean_object* v___x_609_; lean_object* v___x_610_;
v_a_606_ = lean_ctor_get(v___x_604_, 1);
lean_inc(v_a_606_);
lean_dec_ref_known(v___x_604_, 2);
v___x_607_ = lean_nat_add(v_pc_479_, v_one_560_);
v___x_608_ = lean_uint8_to_nat(v_ifTrue_598_);
v___x_609_ = lean_nat_add(v___x_607_, v___x_608_);
lean_inc_ref(v___y_601_);
lean_inc(v_verdicts_476_);
v___x_610_ = lp_limen_Limen_Bpf_explore(v_program_475_, v_verdicts_476_, v_live_477_, v_n_561_, v___x_609_, v___y_601_, v_a_481_, v_a_606_);
if (lean_obj_tag(v___x_610_) == 0)
{
lean_object* v_a_611_; lean_object* v_a_612_; lean_object* v_fst_613_; lean_object* v_snd_614_; lean_object* v___x_615_; lean_object* v___x_616_; lean_object* v___x_617_;
v_a_611_ = lean_ctor_get(v___x_610_, 0);
lean_inc(v_a_611_);
v_a_612_ = lean_ctor_get(v___x_610_, 1);
lean_inc(v_a_612_);
lean_dec_ref_known(v___x_610_, 2);
v_fst_613_ = lean_ctor_get(v_a_611_, 0);
lean_inc(v_fst_613_);
v_snd_614_ = lean_ctor_get(v_a_611_, 1);
lean_inc(v_snd_614_);
lean_dec(v_a_611_);
v___x_615_ = lean_uint8_to_nat(v_ifFalse_599_);
v___x_616_ = lean_nat_add(v___x_607_, v___x_615_);
lean_dec(v___x_607_);
lean_inc_ref(v___y_601_);
v___x_617_ = lp_limen_Limen_Bpf_explore(v_program_475_, v_verdicts_476_, v_live_477_, v_n_561_, v___x_616_, v___y_601_, v_snd_614_, v_a_612_);
lean_dec(v_n_561_);
if (lean_obj_tag(v___x_617_) == 0)
{
lean_object* v_a_618_; lean_object* v_a_619_; lean_object* v_fst_620_; lean_object* v_snd_621_; lean_object* v___x_622_;
v_a_618_ = lean_ctor_get(v___x_617_, 0);
lean_inc(v_a_618_);
v_a_619_ = lean_ctor_get(v___x_617_, 1);
lean_inc(v_a_619_);
lean_dec_ref_known(v___x_617_, 2);
v_fst_620_ = lean_ctor_get(v_a_618_, 0);
lean_inc(v_fst_620_);
v_snd_621_ = lean_ctor_get(v_a_618_, 1);
lean_inc(v_snd_621_);
lean_dec(v_a_618_);
lean_inc_ref(v___y_601_);
lean_inc(v_operand_597_);
v___x_622_ = lp_limen_Limen_Bpf_fork___redArg(v_comparison_596_, v_operand_597_, v___y_601_, v_fst_613_, v_fst_620_, v_a_619_);
if (lean_obj_tag(v___x_622_) == 0)
{
lean_object* v_a_623_; lean_object* v_a_624_; lean_object* v___x_625_; lean_object* v___x_626_; uint8_t v___x_627_;
v_a_623_ = lean_ctor_get(v___x_622_, 0);
lean_inc_n(v_a_623_, 2);
v_a_624_ = lean_ctor_get(v___x_622_, 1);
lean_inc(v_a_624_);
lean_dec_ref_known(v___x_622_, 2);
lean_inc(v_pc_479_);
v___x_625_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v___x_625_, 0, v_pc_479_);
lean_ctor_set(v___x_625_, 1, v___y_601_);
lean_ctor_set(v___x_625_, 2, v_a_623_);
v___x_626_ = lean_array_get_size(v_snd_621_);
v___x_627_ = lean_nat_dec_lt(v_pc_479_, v___x_626_);
if (v___x_627_ == 0)
{
v___y_490_ = v_a_623_;
v___y_491_ = v___x_625_;
v___y_492_ = v_a_624_;
v___y_493_ = v_snd_621_;
v___y_494_ = v___y_602_;
goto v___jp_489_;
}
else
{
lean_object* v___x_628_;
lean_dec(v___y_602_);
v___x_628_ = lean_array_fget(v_snd_621_, v_pc_479_);
v___y_490_ = v_a_623_;
v___y_491_ = v___x_625_;
v___y_492_ = v_a_624_;
v___y_493_ = v_snd_621_;
v___y_494_ = v___x_628_;
goto v___jp_489_;
}
}
else
{
lean_object* v_a_629_; lean_object* v_a_630_; lean_object* v___x_632_; uint8_t v_isShared_633_; uint8_t v_isSharedCheck_637_;
lean_dec(v_snd_621_);
lean_dec(v___y_602_);
lean_dec_ref(v___y_601_);
lean_dec(v_pc_479_);
v_a_629_ = lean_ctor_get(v___x_622_, 0);
v_a_630_ = lean_ctor_get(v___x_622_, 1);
v_isSharedCheck_637_ = !lean_is_exclusive(v___x_622_);
if (v_isSharedCheck_637_ == 0)
{
v___x_632_ = v___x_622_;
v_isShared_633_ = v_isSharedCheck_637_;
goto v_resetjp_631_;
}
else
{
lean_inc(v_a_630_);
lean_inc(v_a_629_);
lean_dec(v___x_622_);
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
lean_dec(v_fst_613_);
lean_dec(v___y_602_);
lean_dec_ref(v___y_601_);
lean_dec(v_pc_479_);
return v___x_617_;
}
}
else
{
lean_dec(v___x_607_);
lean_dec(v___y_602_);
lean_dec_ref(v___y_601_);
lean_dec(v_n_561_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
return v___x_610_;
}
}
else
{
lean_object* v_a_638_; lean_object* v_val_639_;
lean_dec(v___y_602_);
lean_dec_ref(v___y_601_);
lean_dec(v_n_561_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_a_638_ = lean_ctor_get(v___x_604_, 1);
lean_inc(v_a_638_);
lean_dec_ref_known(v___x_604_, 2);
v_val_639_ = lean_ctor_get(v_a_605_, 0);
lean_inc(v_val_639_);
lean_dec_ref_known(v_a_605_, 1);
v_pile_484_ = v_val_639_;
v___y_485_ = v_a_481_;
v___y_486_ = v_a_638_;
goto v___jp_483_;
}
}
else
{
lean_object* v_a_640_; lean_object* v_a_641_; lean_object* v___x_643_; uint8_t v_isShared_644_; uint8_t v_isSharedCheck_648_;
lean_dec(v___y_602_);
lean_dec_ref(v___y_601_);
lean_dec(v_n_561_);
lean_dec_ref(v_a_481_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_a_640_ = lean_ctor_get(v___x_604_, 0);
v_a_641_ = lean_ctor_get(v___x_604_, 1);
v_isSharedCheck_648_ = !lean_is_exclusive(v___x_604_);
if (v_isSharedCheck_648_ == 0)
{
v___x_643_ = v___x_604_;
v_isShared_644_ = v_isSharedCheck_648_;
goto v_resetjp_642_;
}
else
{
lean_inc(v_a_641_);
lean_inc(v_a_640_);
lean_dec(v___x_604_);
v___x_643_ = lean_box(0);
v_isShared_644_ = v_isSharedCheck_648_;
goto v_resetjp_642_;
}
v_resetjp_642_:
{
lean_object* v___x_646_;
if (v_isShared_644_ == 0)
{
v___x_646_ = v___x_643_;
goto v_reusejp_645_;
}
else
{
lean_object* v_reuseFailAlloc_647_;
v_reuseFailAlloc_647_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_647_, 0, v_a_640_);
lean_ctor_set(v_reuseFailAlloc_647_, 1, v_a_641_);
v___x_646_ = v_reuseFailAlloc_647_;
goto v_reusejp_645_;
}
v_reusejp_645_:
{
return v___x_646_;
}
}
}
}
v___jp_649_:
{
lean_object* v___x_654_; lean_object* v___x_655_; lean_object* v___x_656_; lean_object* v___x_657_; uint8_t v___x_658_;
v___x_654_ = lp_limen_Limen_Bpf_keep___at___00Limen_Bpf_explore_spec__0(v___y_652_, v___y_651_);
v___x_655_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v___x_655_, 0, v___y_650_);
lean_ctor_set(v___x_655_, 1, v___y_653_);
lean_ctor_set(v___x_655_, 2, v___x_654_);
v___x_656_ = lean_box(0);
v___x_657_ = lean_array_get_size(v_a_481_);
v___x_658_ = lean_nat_dec_lt(v_pc_479_, v___x_657_);
if (v___x_658_ == 0)
{
v___y_601_ = v___x_655_;
v___y_602_ = v___x_656_;
v___y_603_ = v___x_656_;
goto v___jp_600_;
}
else
{
lean_object* v___x_659_;
v___x_659_ = lean_array_fget_borrowed(v_a_481_, v_pc_479_);
lean_inc(v___x_659_);
v___y_601_ = v___x_655_;
v___y_602_ = v___x_656_;
v___y_603_ = v___x_659_;
goto v___jp_600_;
}
}
v___jp_660_:
{
lean_object* v_a_662_; lean_object* v_x_663_; lean_object* v_scratch_664_; uint32_t v___x_665_; uint32_t v___x_666_; uint32_t v___x_667_; uint32_t v___x_668_; uint8_t v___x_669_;
v_a_662_ = lean_ctor_get(v_s_480_, 0);
lean_inc(v_a_662_);
v_x_663_ = lean_ctor_get(v_s_480_, 1);
lean_inc(v_x_663_);
v_scratch_664_ = lean_ctor_get(v_s_480_, 2);
lean_inc(v_scratch_664_);
lean_dec_ref(v_s_480_);
v___x_665_ = 16;
v___x_666_ = lean_uint32_shift_right(v___y_661_, v___x_665_);
v___x_667_ = lean_uint32_land(v___x_666_, v___x_545_);
v___x_668_ = 0;
v___x_669_ = lean_uint32_dec_eq(v___x_667_, v___x_668_);
if (v___x_669_ == 0)
{
v___y_650_ = v_a_662_;
v___y_651_ = v_scratch_664_;
v___y_652_ = v___y_661_;
v___y_653_ = v_x_663_;
goto v___jp_649_;
}
else
{
lean_object* v___x_670_;
lean_dec(v_x_663_);
v___x_670_ = lean_box(3);
v___y_650_ = v_a_662_;
v___y_651_ = v_scratch_664_;
v___y_652_ = v___y_661_;
v___y_653_ = v___x_670_;
goto v___jp_649_;
}
}
}
else
{
switch(lean_obj_tag(v___x_595_))
{
case 0:
{
uint8_t v_size_676_; uint32_t v_offset_677_; uint32_t v___x_678_; uint8_t v___x_679_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_size_676_ = lean_ctor_get_uint8(v___x_595_, 4);
v_offset_677_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_678_ = 4294963200;
v___x_679_ = lean_uint32_dec_lt(v_offset_677_, v___x_678_);
if (v___x_679_ == 0)
{
lean_dec(v_n_561_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_a_481_;
v_a_501_ = v___x_552_;
goto v___jp_499_;
}
else
{
uint8_t v___x_680_; uint8_t v___x_681_;
v___x_680_ = 0;
v___x_681_ = lp_limen_Limen_Bpf_instDecidableEqSize(v_size_676_, v___x_680_);
if (v___x_681_ == 0)
{
lean_dec(v_n_561_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_a_481_;
v_a_501_ = v___x_552_;
goto v___jp_499_;
}
else
{
uint32_t v___x_682_; uint8_t v___x_683_;
v___x_682_ = 64;
v___x_683_ = lean_uint32_dec_lt(v_offset_677_, v___x_682_);
if (v___x_683_ == 0)
{
lean_dec(v_n_561_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_a_481_;
v_a_501_ = v___x_552_;
goto v___jp_499_;
}
else
{
uint32_t v___x_684_; uint32_t v___x_685_; uint32_t v___x_686_; uint8_t v___x_687_;
v___x_684_ = 4;
v___x_685_ = lean_uint32_mod(v_offset_677_, v___x_684_);
v___x_686_ = 0;
v___x_687_ = lean_uint32_dec_eq(v___x_685_, v___x_686_);
if (v___x_687_ == 0)
{
lean_dec(v_n_561_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_a_481_;
v_a_501_ = v___x_552_;
goto v___jp_499_;
}
else
{
lean_object* v_x_688_; lean_object* v_scratch_689_; lean_object* v___x_691_; uint8_t v_isShared_692_; uint8_t v_isSharedCheck_700_;
v_x_688_ = lean_ctor_get(v_s_480_, 1);
v_scratch_689_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_700_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_700_ == 0)
{
lean_object* v_unused_701_;
v_unused_701_ = lean_ctor_get(v_s_480_, 0);
lean_dec(v_unused_701_);
v___x_691_ = v_s_480_;
v_isShared_692_ = v_isSharedCheck_700_;
goto v_resetjp_690_;
}
else
{
lean_inc(v_scratch_689_);
lean_inc(v_x_688_);
lean_dec(v_s_480_);
v___x_691_ = lean_box(0);
v_isShared_692_ = v_isSharedCheck_700_;
goto v_resetjp_690_;
}
v_resetjp_690_:
{
uint32_t v___x_693_; uint32_t v___x_694_; uint32_t v___x_695_; lean_object* v___x_696_; lean_object* v___x_698_;
v___x_693_ = 2;
v___x_694_ = lean_uint32_shift_right(v_offset_677_, v___x_693_);
v___x_695_ = lean_uint32_neg(v___x_545_);
v___x_696_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint32(v___x_696_, 0, v___x_694_);
lean_ctor_set_uint32(v___x_696_, 4, v___x_695_);
if (v_isShared_692_ == 0)
{
lean_ctor_set(v___x_691_, 0, v___x_696_);
v___x_698_ = v___x_691_;
goto v_reusejp_697_;
}
else
{
lean_object* v_reuseFailAlloc_699_;
v_reuseFailAlloc_699_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_699_, 0, v___x_696_);
lean_ctor_set(v_reuseFailAlloc_699_, 1, v_x_688_);
lean_ctor_set(v_reuseFailAlloc_699_, 2, v_scratch_689_);
v___x_698_ = v_reuseFailAlloc_699_;
goto v_reusejp_697_;
}
v_reusejp_697_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_698_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
}
}
}
}
case 3:
{
uint8_t v_to_702_; uint32_t v_value_703_; lean_object* v___x_704_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_to_702_ = lean_ctor_get_uint8(v___x_595_, 4);
v_value_703_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_704_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_704_, 0, v_value_703_);
if (v_to_702_ == 0)
{
lean_object* v_x_705_; lean_object* v_scratch_706_; lean_object* v___x_708_; uint8_t v_isShared_709_; uint8_t v_isSharedCheck_713_;
v_x_705_ = lean_ctor_get(v_s_480_, 1);
v_scratch_706_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_713_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_713_ == 0)
{
lean_object* v_unused_714_;
v_unused_714_ = lean_ctor_get(v_s_480_, 0);
lean_dec(v_unused_714_);
v___x_708_ = v_s_480_;
v_isShared_709_ = v_isSharedCheck_713_;
goto v_resetjp_707_;
}
else
{
lean_inc(v_scratch_706_);
lean_inc(v_x_705_);
lean_dec(v_s_480_);
v___x_708_ = lean_box(0);
v_isShared_709_ = v_isSharedCheck_713_;
goto v_resetjp_707_;
}
v_resetjp_707_:
{
lean_object* v___x_711_;
if (v_isShared_709_ == 0)
{
lean_ctor_set(v___x_708_, 0, v___x_704_);
v___x_711_ = v___x_708_;
goto v_reusejp_710_;
}
else
{
lean_object* v_reuseFailAlloc_712_;
v_reuseFailAlloc_712_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_712_, 0, v___x_704_);
lean_ctor_set(v_reuseFailAlloc_712_, 1, v_x_705_);
lean_ctor_set(v_reuseFailAlloc_712_, 2, v_scratch_706_);
v___x_711_ = v_reuseFailAlloc_712_;
goto v_reusejp_710_;
}
v_reusejp_710_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_711_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
else
{
lean_object* v_a_715_; lean_object* v_scratch_716_; lean_object* v___x_718_; uint8_t v_isShared_719_; uint8_t v_isSharedCheck_723_;
v_a_715_ = lean_ctor_get(v_s_480_, 0);
v_scratch_716_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_723_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_723_ == 0)
{
lean_object* v_unused_724_;
v_unused_724_ = lean_ctor_get(v_s_480_, 1);
lean_dec(v_unused_724_);
v___x_718_ = v_s_480_;
v_isShared_719_ = v_isSharedCheck_723_;
goto v_resetjp_717_;
}
else
{
lean_inc(v_scratch_716_);
lean_inc(v_a_715_);
lean_dec(v_s_480_);
v___x_718_ = lean_box(0);
v_isShared_719_ = v_isSharedCheck_723_;
goto v_resetjp_717_;
}
v_resetjp_717_:
{
lean_object* v___x_721_;
if (v_isShared_719_ == 0)
{
lean_ctor_set(v___x_718_, 1, v___x_704_);
v___x_721_ = v___x_718_;
goto v_reusejp_720_;
}
else
{
lean_object* v_reuseFailAlloc_722_;
v_reuseFailAlloc_722_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_722_, 0, v_a_715_);
lean_ctor_set(v_reuseFailAlloc_722_, 1, v___x_704_);
lean_ctor_set(v_reuseFailAlloc_722_, 2, v_scratch_716_);
v___x_721_ = v_reuseFailAlloc_722_;
goto v_reusejp_720_;
}
v_reusejp_720_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_721_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
}
case 4:
{
uint8_t v_to_725_; uint32_t v___x_726_; lean_object* v___x_727_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_to_725_ = lean_ctor_get_uint8(v___x_595_, 0);
v___x_726_ = 64;
v___x_727_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_727_, 0, v___x_726_);
if (v_to_725_ == 0)
{
lean_object* v_x_728_; lean_object* v_scratch_729_; lean_object* v___x_731_; uint8_t v_isShared_732_; uint8_t v_isSharedCheck_736_;
v_x_728_ = lean_ctor_get(v_s_480_, 1);
v_scratch_729_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_736_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_736_ == 0)
{
lean_object* v_unused_737_;
v_unused_737_ = lean_ctor_get(v_s_480_, 0);
lean_dec(v_unused_737_);
v___x_731_ = v_s_480_;
v_isShared_732_ = v_isSharedCheck_736_;
goto v_resetjp_730_;
}
else
{
lean_inc(v_scratch_729_);
lean_inc(v_x_728_);
lean_dec(v_s_480_);
v___x_731_ = lean_box(0);
v_isShared_732_ = v_isSharedCheck_736_;
goto v_resetjp_730_;
}
v_resetjp_730_:
{
lean_object* v___x_734_;
if (v_isShared_732_ == 0)
{
lean_ctor_set(v___x_731_, 0, v___x_727_);
v___x_734_ = v___x_731_;
goto v_reusejp_733_;
}
else
{
lean_object* v_reuseFailAlloc_735_;
v_reuseFailAlloc_735_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_735_, 0, v___x_727_);
lean_ctor_set(v_reuseFailAlloc_735_, 1, v_x_728_);
lean_ctor_set(v_reuseFailAlloc_735_, 2, v_scratch_729_);
v___x_734_ = v_reuseFailAlloc_735_;
goto v_reusejp_733_;
}
v_reusejp_733_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_734_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
else
{
lean_object* v_a_738_; lean_object* v_scratch_739_; lean_object* v___x_741_; uint8_t v_isShared_742_; uint8_t v_isSharedCheck_746_;
v_a_738_ = lean_ctor_get(v_s_480_, 0);
v_scratch_739_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_746_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_746_ == 0)
{
lean_object* v_unused_747_;
v_unused_747_ = lean_ctor_get(v_s_480_, 1);
lean_dec(v_unused_747_);
v___x_741_ = v_s_480_;
v_isShared_742_ = v_isSharedCheck_746_;
goto v_resetjp_740_;
}
else
{
lean_inc(v_scratch_739_);
lean_inc(v_a_738_);
lean_dec(v_s_480_);
v___x_741_ = lean_box(0);
v_isShared_742_ = v_isSharedCheck_746_;
goto v_resetjp_740_;
}
v_resetjp_740_:
{
lean_object* v___x_744_;
if (v_isShared_742_ == 0)
{
lean_ctor_set(v___x_741_, 1, v___x_727_);
v___x_744_ = v___x_741_;
goto v_reusejp_743_;
}
else
{
lean_object* v_reuseFailAlloc_745_;
v_reuseFailAlloc_745_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_745_, 0, v_a_738_);
lean_ctor_set(v_reuseFailAlloc_745_, 1, v___x_727_);
lean_ctor_set(v_reuseFailAlloc_745_, 2, v_scratch_739_);
v___x_744_ = v_reuseFailAlloc_745_;
goto v_reusejp_743_;
}
v_reusejp_743_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_744_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
}
case 5:
{
uint8_t v_to_748_; uint32_t v_slot_749_; lean_object* v___x_750_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_to_748_ = lean_ctor_get_uint8(v___x_595_, 4);
v_slot_749_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_750_ = lp_limen_Limen_Bpf_Symbolic_fetch(v_s_480_, v_to_748_, v_slot_749_);
v_fst_589_ = v___x_750_;
v_snd_590_ = v_a_481_;
v_a_591_ = v___x_552_;
goto v___jp_588_;
}
case 6:
{
uint8_t v_source_751_; uint32_t v_slot_752_; uint32_t v___x_753_; uint8_t v___x_754_;
v_source_751_ = lean_ctor_get_uint8(v___x_595_, 4);
v_slot_752_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_753_ = 16;
v___x_754_ = lean_uint32_dec_lt(v___x_550_, v___x_753_);
if (v___x_754_ == 0)
{
uint32_t v___x_755_; lean_object* v___x_756_; lean_object* v___x_757_;
lean_dec_ref(v___x_552_);
v___x_755_ = lean_uint32_sub(v___x_550_, v___x_753_);
v___x_756_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v___x_756_, 0, v_nodes_534_);
lean_ctor_set(v___x_756_, 1, v_results_535_);
lean_ctor_set(v___x_756_, 2, v_conditions_536_);
lean_ctor_set(v___x_756_, 3, v_runs_537_);
lean_ctor_set(v___x_756_, 4, v_order_538_);
lean_ctor_set(v___x_756_, 5, v_depth_539_);
lean_ctor_set_uint32(v___x_756_, sizeof(void*)*6, v_serial_540_);
lean_ctor_set_uint32(v___x_756_, sizeof(void*)*6 + 4, v_count_541_);
lean_ctor_set_uint32(v___x_756_, sizeof(void*)*6 + 8, v_runCount_542_);
lean_ctor_set_uint32(v___x_756_, sizeof(void*)*6 + 12, v_misses_543_);
lean_ctor_set_uint32(v___x_756_, sizeof(void*)*6 + 16, v___x_755_);
v___x_757_ = lp_limen_Limen_Bpf_Symbolic_store(v_s_480_, v_source_751_, v_slot_752_);
v_fst_589_ = v___x_757_;
v_snd_590_ = v_a_481_;
v_a_591_ = v___x_756_;
goto v___jp_588_;
}
else
{
lean_object* v___x_758_; lean_object* v___x_759_;
lean_dec(v_n_561_);
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
lean_dec_ref(v_a_481_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v___x_758_ = lean_box(0);
v___x_759_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_759_, 0, v___x_758_);
lean_ctor_set(v___x_759_, 1, v___x_552_);
return v___x_759_;
}
}
case 7:
{
uint8_t v_operation_760_; lean_object* v_operand_761_; lean_object* v___x_762_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_operation_760_ = lean_ctor_get_uint8(v___x_595_, sizeof(void*)*1);
v_operand_761_ = lean_ctor_get(v___x_595_, 0);
lean_inc(v_operand_761_);
v___x_762_ = lp_limen_Limen_Bpf_Symbolic_alu(v_s_480_, v_operation_760_, v_operand_761_, v___x_552_);
if (lean_obj_tag(v___x_762_) == 0)
{
lean_object* v_a_763_; lean_object* v_a_764_;
v_a_763_ = lean_ctor_get(v___x_762_, 0);
lean_inc(v_a_763_);
v_a_764_ = lean_ctor_get(v___x_762_, 1);
lean_inc(v_a_764_);
lean_dec_ref_known(v___x_762_, 2);
v_fst_589_ = v_a_763_;
v_snd_590_ = v_a_481_;
v_a_591_ = v_a_764_;
goto v___jp_588_;
}
else
{
lean_object* v_a_765_; lean_object* v_a_766_; lean_object* v___x_768_; uint8_t v_isShared_769_; uint8_t v_isSharedCheck_773_;
lean_dec(v_n_561_);
lean_dec_ref(v_a_481_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_a_765_ = lean_ctor_get(v___x_762_, 0);
v_a_766_ = lean_ctor_get(v___x_762_, 1);
v_isSharedCheck_773_ = !lean_is_exclusive(v___x_762_);
if (v_isSharedCheck_773_ == 0)
{
v___x_768_ = v___x_762_;
v_isShared_769_ = v_isSharedCheck_773_;
goto v_resetjp_767_;
}
else
{
lean_inc(v_a_766_);
lean_inc(v_a_765_);
lean_dec(v___x_762_);
v___x_768_ = lean_box(0);
v_isShared_769_ = v_isSharedCheck_773_;
goto v_resetjp_767_;
}
v_resetjp_767_:
{
lean_object* v___x_771_;
if (v_isShared_769_ == 0)
{
v___x_771_ = v___x_768_;
goto v_reusejp_770_;
}
else
{
lean_object* v_reuseFailAlloc_772_;
v_reuseFailAlloc_772_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_772_, 0, v_a_765_);
lean_ctor_set(v_reuseFailAlloc_772_, 1, v_a_766_);
v___x_771_ = v_reuseFailAlloc_772_;
goto v_reusejp_770_;
}
v_reusejp_770_:
{
return v___x_771_;
}
}
}
}
case 8:
{
lean_object* v_a_774_; lean_object* v_x_775_; lean_object* v_scratch_776_; lean_object* v___x_778_; uint8_t v_isShared_779_; uint8_t v_isSharedCheck_798_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_a_774_ = lean_ctor_get(v_s_480_, 0);
v_x_775_ = lean_ctor_get(v_s_480_, 1);
v_scratch_776_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_798_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_798_ == 0)
{
v___x_778_ = v_s_480_;
v_isShared_779_ = v_isSharedCheck_798_;
goto v_resetjp_777_;
}
else
{
lean_inc(v_scratch_776_);
lean_inc(v_x_775_);
lean_inc(v_a_774_);
lean_dec(v_s_480_);
v___x_778_ = lean_box(0);
v_isShared_779_ = v_isSharedCheck_798_;
goto v_resetjp_777_;
}
v_resetjp_777_:
{
uint8_t v___x_780_; uint32_t v___x_781_; lean_object* v___x_782_; lean_object* v___x_783_;
v___x_780_ = 1;
v___x_781_ = 0;
v___x_782_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_782_, 0, v___x_781_);
v___x_783_ = lp_limen_Limen_Bpf_Operation_onValues(v___x_780_, v___x_782_, v_a_774_, v___x_552_);
if (lean_obj_tag(v___x_783_) == 0)
{
lean_object* v_a_784_; lean_object* v_a_785_; lean_object* v___x_787_;
v_a_784_ = lean_ctor_get(v___x_783_, 0);
lean_inc(v_a_784_);
v_a_785_ = lean_ctor_get(v___x_783_, 1);
lean_inc(v_a_785_);
lean_dec_ref_known(v___x_783_, 2);
if (v_isShared_779_ == 0)
{
lean_ctor_set(v___x_778_, 0, v_a_784_);
v___x_787_ = v___x_778_;
goto v_reusejp_786_;
}
else
{
lean_object* v_reuseFailAlloc_788_;
v_reuseFailAlloc_788_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_788_, 0, v_a_784_);
lean_ctor_set(v_reuseFailAlloc_788_, 1, v_x_775_);
lean_ctor_set(v_reuseFailAlloc_788_, 2, v_scratch_776_);
v___x_787_ = v_reuseFailAlloc_788_;
goto v_reusejp_786_;
}
v_reusejp_786_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_787_;
v_snd_565_ = v_a_481_;
v_a_566_ = v_a_785_;
goto v___jp_562_;
}
}
else
{
lean_object* v_a_789_; lean_object* v_a_790_; lean_object* v___x_792_; uint8_t v_isShared_793_; uint8_t v_isSharedCheck_797_;
lean_del_object(v___x_778_);
lean_dec(v_scratch_776_);
lean_dec(v_x_775_);
lean_dec(v_n_561_);
lean_dec_ref(v_a_481_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_a_789_ = lean_ctor_get(v___x_783_, 0);
v_a_790_ = lean_ctor_get(v___x_783_, 1);
v_isSharedCheck_797_ = !lean_is_exclusive(v___x_783_);
if (v_isSharedCheck_797_ == 0)
{
v___x_792_ = v___x_783_;
v_isShared_793_ = v_isSharedCheck_797_;
goto v_resetjp_791_;
}
else
{
lean_inc(v_a_790_);
lean_inc(v_a_789_);
lean_dec(v___x_783_);
v___x_792_ = lean_box(0);
v_isShared_793_ = v_isSharedCheck_797_;
goto v_resetjp_791_;
}
v_resetjp_791_:
{
lean_object* v___x_795_;
if (v_isShared_793_ == 0)
{
v___x_795_ = v___x_792_;
goto v_reusejp_794_;
}
else
{
lean_object* v_reuseFailAlloc_796_;
v_reuseFailAlloc_796_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_796_, 0, v_a_789_);
lean_ctor_set(v_reuseFailAlloc_796_, 1, v_a_790_);
v___x_795_ = v_reuseFailAlloc_796_;
goto v_reusejp_794_;
}
v_reusejp_794_:
{
return v___x_795_;
}
}
}
}
}
case 9:
{
lean_object* v_a_799_; lean_object* v_scratch_800_; lean_object* v___x_802_; uint8_t v_isShared_803_; uint8_t v_isSharedCheck_807_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_a_799_ = lean_ctor_get(v_s_480_, 0);
v_scratch_800_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_807_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_807_ == 0)
{
lean_object* v_unused_808_;
v_unused_808_ = lean_ctor_get(v_s_480_, 1);
lean_dec(v_unused_808_);
v___x_802_ = v_s_480_;
v_isShared_803_ = v_isSharedCheck_807_;
goto v_resetjp_801_;
}
else
{
lean_inc(v_scratch_800_);
lean_inc(v_a_799_);
lean_dec(v_s_480_);
v___x_802_ = lean_box(0);
v_isShared_803_ = v_isSharedCheck_807_;
goto v_resetjp_801_;
}
v_resetjp_801_:
{
lean_object* v___x_805_;
lean_inc(v_a_799_);
if (v_isShared_803_ == 0)
{
lean_ctor_set(v___x_802_, 1, v_a_799_);
v___x_805_ = v___x_802_;
goto v_reusejp_804_;
}
else
{
lean_object* v_reuseFailAlloc_806_;
v_reuseFailAlloc_806_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_806_, 0, v_a_799_);
lean_ctor_set(v_reuseFailAlloc_806_, 1, v_a_799_);
lean_ctor_set(v_reuseFailAlloc_806_, 2, v_scratch_800_);
v___x_805_ = v_reuseFailAlloc_806_;
goto v_reusejp_804_;
}
v_reusejp_804_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_805_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
case 10:
{
lean_object* v_x_809_; lean_object* v_scratch_810_; lean_object* v___x_812_; uint8_t v_isShared_813_; uint8_t v_isSharedCheck_817_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_x_809_ = lean_ctor_get(v_s_480_, 1);
v_scratch_810_ = lean_ctor_get(v_s_480_, 2);
v_isSharedCheck_817_ = !lean_is_exclusive(v_s_480_);
if (v_isSharedCheck_817_ == 0)
{
lean_object* v_unused_818_;
v_unused_818_ = lean_ctor_get(v_s_480_, 0);
lean_dec(v_unused_818_);
v___x_812_ = v_s_480_;
v_isShared_813_ = v_isSharedCheck_817_;
goto v_resetjp_811_;
}
else
{
lean_inc(v_scratch_810_);
lean_inc(v_x_809_);
lean_dec(v_s_480_);
v___x_812_ = lean_box(0);
v_isShared_813_ = v_isSharedCheck_817_;
goto v_resetjp_811_;
}
v_resetjp_811_:
{
lean_object* v___x_815_;
lean_inc(v_x_809_);
if (v_isShared_813_ == 0)
{
lean_ctor_set(v___x_812_, 0, v_x_809_);
v___x_815_ = v___x_812_;
goto v_reusejp_814_;
}
else
{
lean_object* v_reuseFailAlloc_816_;
v_reuseFailAlloc_816_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_reuseFailAlloc_816_, 0, v_x_809_);
lean_ctor_set(v_reuseFailAlloc_816_, 1, v_x_809_);
lean_ctor_set(v_reuseFailAlloc_816_, 2, v_scratch_810_);
v___x_815_ = v_reuseFailAlloc_816_;
goto v_reusejp_814_;
}
v_reusejp_814_:
{
v_skip_563_ = v_zero_532_;
v_state_564_ = v___x_815_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
}
}
case 11:
{
uint32_t v_skip_819_; lean_object* v___x_820_;
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
v_skip_819_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_820_ = lean_uint32_to_nat(v_skip_819_);
v_skip_563_ = v___x_820_;
v_state_564_ = v_s_480_;
v_snd_565_ = v_a_481_;
v_a_566_ = v___x_552_;
goto v___jp_562_;
}
case 13:
{
uint32_t v_value_821_; lean_object* v___x_822_;
lean_dec(v_n_561_);
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
v_value_821_ = lean_ctor_get_uint32(v___x_595_, 0);
v___x_822_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_822_, 0, v_value_821_);
v_value_508_ = v___x_822_;
v_snd_509_ = v_a_481_;
v_a_510_ = v___x_552_;
goto v___jp_507_;
}
case 14:
{
lean_object* v_a_823_;
lean_dec(v_n_561_);
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
lean_dec(v_pc_479_);
v_a_823_ = lean_ctor_get(v_s_480_, 0);
lean_inc(v_a_823_);
lean_dec_ref(v_s_480_);
v_value_508_ = v_a_823_;
v_snd_509_ = v_a_481_;
v_a_510_ = v___x_552_;
goto v___jp_507_;
}
default:
{
lean_dec(v_n_561_);
lean_dec(v_depth_539_);
lean_dec_ref(v_order_538_);
lean_dec_ref(v_runs_537_);
lean_dec_ref(v_conditions_536_);
lean_dec_ref(v_results_535_);
lean_dec_ref(v_nodes_534_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_a_481_;
v_a_501_ = v___x_552_;
goto v___jp_499_;
}
}
}
v___jp_562_:
{
lean_object* v___x_567_; lean_object* v___x_568_; lean_object* v___x_569_;
v___x_567_ = lean_nat_add(v_pc_479_, v_one_560_);
lean_dec(v_pc_479_);
v___x_568_ = lean_nat_add(v___x_567_, v_skip_563_);
lean_dec(v_skip_563_);
lean_dec(v___x_567_);
v___x_569_ = lp_limen_Limen_Bpf_explore(v_program_475_, v_verdicts_476_, v_live_477_, v_n_561_, v___x_568_, v_state_564_, v_snd_565_, v_a_566_);
lean_dec(v_n_561_);
if (lean_obj_tag(v___x_569_) == 0)
{
lean_object* v_a_570_; lean_object* v_a_571_; lean_object* v___x_573_; uint8_t v_isShared_574_; uint8_t v_isSharedCheck_587_;
v_a_570_ = lean_ctor_get(v___x_569_, 0);
v_a_571_ = lean_ctor_get(v___x_569_, 1);
v_isSharedCheck_587_ = !lean_is_exclusive(v___x_569_);
if (v_isSharedCheck_587_ == 0)
{
v___x_573_ = v___x_569_;
v_isShared_574_ = v_isSharedCheck_587_;
goto v_resetjp_572_;
}
else
{
lean_inc(v_a_571_);
lean_inc(v_a_570_);
lean_dec(v___x_569_);
v___x_573_ = lean_box(0);
v_isShared_574_ = v_isSharedCheck_587_;
goto v_resetjp_572_;
}
v_resetjp_572_:
{
lean_object* v_fst_575_; lean_object* v_snd_576_; lean_object* v___x_578_; uint8_t v_isShared_579_; uint8_t v_isSharedCheck_586_;
v_fst_575_ = lean_ctor_get(v_a_570_, 0);
v_snd_576_ = lean_ctor_get(v_a_570_, 1);
v_isSharedCheck_586_ = !lean_is_exclusive(v_a_570_);
if (v_isSharedCheck_586_ == 0)
{
v___x_578_ = v_a_570_;
v_isShared_579_ = v_isSharedCheck_586_;
goto v_resetjp_577_;
}
else
{
lean_inc(v_snd_576_);
lean_inc(v_fst_575_);
lean_dec(v_a_570_);
v___x_578_ = lean_box(0);
v_isShared_579_ = v_isSharedCheck_586_;
goto v_resetjp_577_;
}
v_resetjp_577_:
{
lean_object* v___x_581_;
if (v_isShared_579_ == 0)
{
v___x_581_ = v___x_578_;
goto v_reusejp_580_;
}
else
{
lean_object* v_reuseFailAlloc_585_;
v_reuseFailAlloc_585_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_585_, 0, v_fst_575_);
lean_ctor_set(v_reuseFailAlloc_585_, 1, v_snd_576_);
v___x_581_ = v_reuseFailAlloc_585_;
goto v_reusejp_580_;
}
v_reusejp_580_:
{
lean_object* v___x_583_;
if (v_isShared_574_ == 0)
{
lean_ctor_set(v___x_573_, 0, v___x_581_);
v___x_583_ = v___x_573_;
goto v_reusejp_582_;
}
else
{
lean_object* v_reuseFailAlloc_584_;
v_reuseFailAlloc_584_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_584_, 0, v___x_581_);
lean_ctor_set(v_reuseFailAlloc_584_, 1, v_a_571_);
v___x_583_ = v_reuseFailAlloc_584_;
goto v_reusejp_582_;
}
v_reusejp_582_:
{
return v___x_583_;
}
}
}
}
}
else
{
return v___x_569_;
}
}
v___jp_588_:
{
switch(lean_obj_tag(v_fst_589_))
{
case 0:
{
lean_object* v_skip_592_; lean_object* v_state_593_;
v_skip_592_ = lean_ctor_get(v_fst_589_, 0);
lean_inc(v_skip_592_);
v_state_593_ = lean_ctor_get(v_fst_589_, 1);
lean_inc_ref(v_state_593_);
lean_dec_ref_known(v_fst_589_, 2);
v_skip_563_ = v_skip_592_;
v_state_564_ = v_state_593_;
v_snd_565_ = v_snd_590_;
v_a_566_ = v_a_591_;
goto v___jp_562_;
}
case 1:
{
lean_object* v_value_594_;
lean_dec(v_n_561_);
lean_dec(v_pc_479_);
v_value_594_ = lean_ctor_get(v_fst_589_, 0);
lean_inc(v_value_594_);
lean_dec_ref_known(v_fst_589_, 1);
v_value_508_ = v_value_594_;
v_snd_509_ = v_snd_590_;
v_a_510_ = v_a_591_;
goto v___jp_507_;
}
default:
{
lean_dec(v_n_561_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v_snd_500_ = v_snd_590_;
v_a_501_ = v_a_591_;
goto v___jp_499_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_832_; lean_object* v___x_833_;
lean_dec_ref(v_a_481_);
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v___x_832_ = lean_box(0);
v___x_833_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_833_, 0, v___x_832_);
lean_ctor_set(v___x_833_, 1, v_a_482_);
return v___x_833_;
}
}
else
{
uint64_t v___x_834_; lean_object* v___x_835_; lean_object* v___x_836_; lean_object* v___x_837_; lean_object* v___x_838_;
lean_dec_ref(v_s_480_);
lean_dec(v_pc_479_);
lean_dec(v_verdicts_476_);
v___x_834_ = 4294967296ULL;
v___x_835_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_835_, 0, v___x_834_);
v___x_836_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_836_, 0, v___x_835_);
v___x_837_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_837_, 0, v___x_836_);
lean_ctor_set(v___x_837_, 1, v_a_481_);
v___x_838_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_838_, 0, v___x_837_);
lean_ctor_set(v___x_838_, 1, v_a_482_);
return v___x_838_;
}
v___jp_483_:
{
lean_object* v___x_487_; lean_object* v___x_488_;
v___x_487_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_487_, 0, v_pile_484_);
lean_ctor_set(v___x_487_, 1, v___y_485_);
v___x_488_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_488_, 0, v___x_487_);
lean_ctor_set(v___x_488_, 1, v___y_486_);
return v___x_488_;
}
v___jp_489_:
{
lean_object* v___x_495_; uint8_t v___x_496_;
v___x_495_ = lean_array_get_size(v___y_493_);
v___x_496_ = lean_nat_dec_lt(v_pc_479_, v___x_495_);
if (v___x_496_ == 0)
{
lean_dec(v___y_494_);
lean_dec_ref(v___y_491_);
lean_dec(v_pc_479_);
v_pile_484_ = v___y_490_;
v___y_485_ = v___y_493_;
v___y_486_ = v___y_492_;
goto v___jp_483_;
}
else
{
lean_object* v___x_497_; lean_object* v___x_498_;
v___x_497_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_497_, 0, v___y_491_);
lean_ctor_set(v___x_497_, 1, v___y_494_);
v___x_498_ = lean_array_fset(v___y_493_, v_pc_479_, v___x_497_);
lean_dec(v_pc_479_);
v_pile_484_ = v___y_490_;
v___y_485_ = v___x_498_;
v___y_486_ = v___y_492_;
goto v___jp_483_;
}
}
v___jp_499_:
{
uint64_t v___x_502_; lean_object* v___x_503_; lean_object* v___x_504_; lean_object* v___x_505_; lean_object* v___x_506_;
v___x_502_ = 4294967296ULL;
v___x_503_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_503_, 0, v___x_502_);
v___x_504_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_504_, 0, v___x_503_);
v___x_505_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_505_, 0, v___x_504_);
lean_ctor_set(v___x_505_, 1, v_snd_500_);
v___x_506_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_506_, 0, v___x_505_);
lean_ctor_set(v___x_506_, 1, v_a_501_);
return v___x_506_;
}
v___jp_507_:
{
lean_object* v___x_511_;
v___x_511_ = lp_limen_Limen_Bpf_Value_returned(v_verdicts_476_, v_value_508_, v_a_510_);
if (lean_obj_tag(v___x_511_) == 0)
{
lean_object* v_a_512_; lean_object* v_a_513_; lean_object* v___x_515_; uint8_t v_isShared_516_; uint8_t v_isSharedCheck_522_;
v_a_512_ = lean_ctor_get(v___x_511_, 0);
v_a_513_ = lean_ctor_get(v___x_511_, 1);
v_isSharedCheck_522_ = !lean_is_exclusive(v___x_511_);
if (v_isSharedCheck_522_ == 0)
{
v___x_515_ = v___x_511_;
v_isShared_516_ = v_isSharedCheck_522_;
goto v_resetjp_514_;
}
else
{
lean_inc(v_a_513_);
lean_inc(v_a_512_);
lean_dec(v___x_511_);
v___x_515_ = lean_box(0);
v_isShared_516_ = v_isSharedCheck_522_;
goto v_resetjp_514_;
}
v_resetjp_514_:
{
lean_object* v___x_517_; lean_object* v___x_518_; lean_object* v___x_520_;
v___x_517_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_517_, 0, v_a_512_);
v___x_518_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_518_, 0, v___x_517_);
lean_ctor_set(v___x_518_, 1, v_snd_509_);
if (v_isShared_516_ == 0)
{
lean_ctor_set(v___x_515_, 0, v___x_518_);
v___x_520_ = v___x_515_;
goto v_reusejp_519_;
}
else
{
lean_object* v_reuseFailAlloc_521_;
v_reuseFailAlloc_521_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_521_, 0, v___x_518_);
lean_ctor_set(v_reuseFailAlloc_521_, 1, v_a_513_);
v___x_520_ = v_reuseFailAlloc_521_;
goto v_reusejp_519_;
}
v_reusejp_519_:
{
return v___x_520_;
}
}
}
else
{
lean_object* v_a_523_; lean_object* v_a_524_; lean_object* v___x_526_; uint8_t v_isShared_527_; uint8_t v_isSharedCheck_531_;
lean_dec_ref(v_snd_509_);
v_a_523_ = lean_ctor_get(v___x_511_, 0);
v_a_524_ = lean_ctor_get(v___x_511_, 1);
v_isSharedCheck_531_ = !lean_is_exclusive(v___x_511_);
if (v_isSharedCheck_531_ == 0)
{
v___x_526_ = v___x_511_;
v_isShared_527_ = v_isSharedCheck_531_;
goto v_resetjp_525_;
}
else
{
lean_inc(v_a_524_);
lean_inc(v_a_523_);
lean_dec(v___x_511_);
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
}
static lean_object* lp_limen_Limen_Bpf_Program_lower(lean_object* v_program_848_, lean_object* v_verdicts_849_, lean_object* v_a_850_){
_start:
{
lean_object* v___x_851_; uint32_t v___x_852_; lean_object* v___x_853_; lean_object* v___x_854_; lean_object* v_start_855_; lean_object* v___x_856_; lean_object* v___x_857_; lean_object* v___x_858_; lean_object* v___x_859_;
v___x_851_ = lean_unsigned_to_nat(0u);
v___x_852_ = 0;
v___x_853_ = lean_alloc_ctor(0, 0, 4);
lean_ctor_set_uint32(v___x_853_, 0, v___x_852_);
v___x_854_ = lean_box(0);
lean_inc_ref(v___x_853_);
v_start_855_ = lean_alloc_ctor(0, 3, 0);
lean_ctor_set(v_start_855_, 0, v___x_853_);
lean_ctor_set(v_start_855_, 1, v___x_853_);
lean_ctor_set(v_start_855_, 2, v___x_854_);
v___x_856_ = lp_limen_Limen_Bpf_liveness(v_program_848_);
v___x_857_ = lean_array_get_size(v_program_848_);
v___x_858_ = lean_mk_array(v___x_857_, v___x_854_);
v___x_859_ = lp_limen_Limen_Bpf_explore(v_program_848_, v_verdicts_849_, v___x_856_, v___x_857_, v___x_851_, v_start_855_, v___x_858_, v_a_850_);
lean_dec_ref(v___x_856_);
if (lean_obj_tag(v___x_859_) == 0)
{
lean_object* v_a_860_; lean_object* v_a_861_; lean_object* v_fst_862_; uint8_t v___x_863_; lean_object* v___x_864_;
v_a_860_ = lean_ctor_get(v___x_859_, 0);
lean_inc(v_a_860_);
v_a_861_ = lean_ctor_get(v___x_859_, 1);
lean_inc(v_a_861_);
lean_dec_ref_known(v___x_859_, 2);
v_fst_862_ = lean_ctor_get(v_a_860_, 0);
lean_inc(v_fst_862_);
lean_dec(v_a_860_);
v___x_863_ = 0;
v___x_864_ = lp_limen_Limen_Pile_collapse(v___x_863_, v_fst_862_, v_a_861_);
if (lean_obj_tag(v___x_864_) == 0)
{
lean_object* v_a_865_; lean_object* v_a_866_; lean_object* v___x_868_; uint8_t v_isShared_869_; uint8_t v_isSharedCheck_873_;
v_a_865_ = lean_ctor_get(v___x_864_, 0);
v_a_866_ = lean_ctor_get(v___x_864_, 1);
v_isSharedCheck_873_ = !lean_is_exclusive(v___x_864_);
if (v_isSharedCheck_873_ == 0)
{
v___x_868_ = v___x_864_;
v_isShared_869_ = v_isSharedCheck_873_;
goto v_resetjp_867_;
}
else
{
lean_inc(v_a_866_);
lean_inc(v_a_865_);
lean_dec(v___x_864_);
v___x_868_ = lean_box(0);
v_isShared_869_ = v_isSharedCheck_873_;
goto v_resetjp_867_;
}
v_resetjp_867_:
{
lean_object* v___x_871_;
if (v_isShared_869_ == 0)
{
v___x_871_ = v___x_868_;
goto v_reusejp_870_;
}
else
{
lean_object* v_reuseFailAlloc_872_;
v_reuseFailAlloc_872_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_872_, 0, v_a_865_);
lean_ctor_set(v_reuseFailAlloc_872_, 1, v_a_866_);
v___x_871_ = v_reuseFailAlloc_872_;
goto v_reusejp_870_;
}
v_reusejp_870_:
{
return v___x_871_;
}
}
}
else
{
return v___x_864_;
}
}
else
{
lean_object* v_a_874_; lean_object* v_a_875_; lean_object* v___x_877_; uint8_t v_isShared_878_; uint8_t v_isSharedCheck_882_;
v_a_874_ = lean_ctor_get(v___x_859_, 0);
v_a_875_ = lean_ctor_get(v___x_859_, 1);
v_isSharedCheck_882_ = !lean_is_exclusive(v___x_859_);
if (v_isSharedCheck_882_ == 0)
{
v___x_877_ = v___x_859_;
v_isShared_878_ = v_isSharedCheck_882_;
goto v_resetjp_876_;
}
else
{
lean_inc(v_a_875_);
lean_inc(v_a_874_);
lean_dec(v___x_859_);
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
v_reuseFailAlloc_881_ = lean_alloc_ctor(1, 2, 0);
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
v_depth_789_ = lean_ctor_get(v_a_787_, 5);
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
v_depth_794_ = lean_ctor_get(v_a_792_, 5);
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
v_depth_812_ = lean_ctor_get(v_a_810_, 5);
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
uint8_t v___x_884_; lean_object* v___x_885_;
v___x_884_ = 1;
v___x_885_ = lp_limen_Limen_ifAtMost(v_word_867_, v_mask_868_, v_k_869_, v_no_871_, v_yes_870_, v___x_884_, v_a_873_);
if (lean_obj_tag(v___x_885_) == 0)
{
lean_object* v_a_886_; lean_object* v_a_887_; lean_object* v___x_889_; uint8_t v_isShared_890_; uint8_t v_isSharedCheck_894_;
v_a_886_ = lean_ctor_get(v___x_885_, 0);
v_a_887_ = lean_ctor_get(v___x_885_, 1);
v_isSharedCheck_894_ = !lean_is_exclusive(v___x_885_);
if (v_isSharedCheck_894_ == 0)
{
v___x_889_ = v___x_885_;
v_isShared_890_ = v_isSharedCheck_894_;
goto v_resetjp_888_;
}
else
{
lean_inc(v_a_887_);
lean_inc(v_a_886_);
lean_dec(v___x_885_);
v___x_889_ = lean_box(0);
v_isShared_890_ = v_isSharedCheck_894_;
goto v_resetjp_888_;
}
v_resetjp_888_:
{
lean_object* v___x_892_;
if (v_isShared_890_ == 0)
{
v___x_892_ = v___x_889_;
goto v_reusejp_891_;
}
else
{
lean_object* v_reuseFailAlloc_893_;
v_reuseFailAlloc_893_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_893_, 0, v_a_886_);
lean_ctor_set(v_reuseFailAlloc_893_, 1, v_a_887_);
v___x_892_ = v_reuseFailAlloc_893_;
goto v_reusejp_891_;
}
v_reusejp_891_:
{
return v___x_892_;
}
}
}
else
{
return v___x_885_;
}
}
case 2:
{
uint8_t v___x_895_; lean_object* v___x_896_;
v___x_895_ = 1;
v___x_896_ = lp_limen_Limen_ifBelow(v_word_867_, v_mask_868_, v_k_869_, v_no_871_, v_yes_870_, v___x_895_, v_a_873_);
if (lean_obj_tag(v___x_896_) == 0)
{
lean_object* v_a_897_; lean_object* v_a_898_; lean_object* v___x_900_; uint8_t v_isShared_901_; uint8_t v_isSharedCheck_905_;
v_a_897_ = lean_ctor_get(v___x_896_, 0);
v_a_898_ = lean_ctor_get(v___x_896_, 1);
v_isSharedCheck_905_ = !lean_is_exclusive(v___x_896_);
if (v_isSharedCheck_905_ == 0)
{
v___x_900_ = v___x_896_;
v_isShared_901_ = v_isSharedCheck_905_;
goto v_resetjp_899_;
}
else
{
lean_inc(v_a_898_);
lean_inc(v_a_897_);
lean_dec(v___x_896_);
v___x_900_ = lean_box(0);
v_isShared_901_ = v_isSharedCheck_905_;
goto v_resetjp_899_;
}
v_resetjp_899_:
{
lean_object* v___x_903_;
if (v_isShared_901_ == 0)
{
v___x_903_ = v___x_900_;
goto v_reusejp_902_;
}
else
{
lean_object* v_reuseFailAlloc_904_;
v_reuseFailAlloc_904_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_904_, 0, v_a_897_);
lean_ctor_set(v_reuseFailAlloc_904_, 1, v_a_898_);
v___x_903_ = v_reuseFailAlloc_904_;
goto v_reusejp_902_;
}
v_reusejp_902_:
{
return v___x_903_;
}
}
}
else
{
return v___x_896_;
}
}
default:
{
uint32_t v___x_906_; uint32_t v___x_907_; uint8_t v___x_908_; lean_object* v___x_909_;
v___x_906_ = lean_uint32_land(v_mask_868_, v_k_869_);
v___x_907_ = 1;
v___x_908_ = 1;
v___x_909_ = lp_limen_Limen_ifBelow(v_word_867_, v___x_906_, v___x_907_, v_no_871_, v_yes_870_, v___x_908_, v_a_873_);
if (lean_obj_tag(v___x_909_) == 0)
{
lean_object* v_a_910_; lean_object* v_a_911_; lean_object* v___x_913_; uint8_t v_isShared_914_; uint8_t v_isSharedCheck_918_;
v_a_910_ = lean_ctor_get(v___x_909_, 0);
v_a_911_ = lean_ctor_get(v___x_909_, 1);
v_isSharedCheck_918_ = !lean_is_exclusive(v___x_909_);
if (v_isSharedCheck_918_ == 0)
{
v___x_913_ = v___x_909_;
v_isShared_914_ = v_isSharedCheck_918_;
goto v_resetjp_912_;
}
else
{
lean_inc(v_a_911_);
lean_inc(v_a_910_);
lean_dec(v___x_909_);
v___x_913_ = lean_box(0);
v_isShared_914_ = v_isSharedCheck_918_;
goto v_resetjp_912_;
}
v_resetjp_912_:
{
lean_object* v___x_916_;
if (v_isShared_914_ == 0)
{
v___x_916_ = v___x_913_;
goto v_reusejp_915_;
}
else
{
lean_object* v_reuseFailAlloc_917_;
v_reuseFailAlloc_917_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_917_, 0, v_a_910_);
lean_ctor_set(v_reuseFailAlloc_917_, 1, v_a_911_);
v___x_916_ = v_reuseFailAlloc_917_;
goto v_reusejp_915_;
}
v_reusejp_915_:
{
return v___x_916_;
}
}
}
else
{
return v___x_909_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bpf_Comparison_onValues(uint8_t v_comparison_931_, lean_object* v_a_932_, lean_object* v_b_933_, lean_object* v_yes_934_, lean_object* v_a_935_){
_start:
{
lean_object* v_a_937_; lean_object* v_b_938_; lean_object* v___y_939_; lean_object* v___y_1027_;
switch(lean_obj_tag(v_a_932_))
{
case 0:
{
if (lean_obj_tag(v_b_933_) == 0)
{
uint32_t v_k_1030_; uint32_t v_k_1031_; uint8_t v___x_1032_;
v_k_1030_ = lean_ctor_get_uint32(v_a_932_, 0);
lean_dec_ref_known(v_a_932_, 0);
v_k_1031_ = lean_ctor_get_uint32(v_b_933_, 0);
lean_dec_ref_known(v_b_933_, 0);
v___x_1032_ = lp_limen_Limen_Bpf_Comparison_holds(v_comparison_931_, v_k_1030_, v_k_1031_);
if (v___x_1032_ == 0)
{
lean_object* v___x_1033_;
lean_dec(v_yes_934_);
v___x_1033_ = lean_box(0);
v___y_1027_ = v___x_1033_;
goto v___jp_1026_;
}
else
{
v___y_1027_ = v_yes_934_;
goto v___jp_1026_;
}
}
else
{
v_a_937_ = v_a_932_;
v_b_938_ = v_b_933_;
v___y_939_ = v_a_935_;
goto v___jp_936_;
}
}
case 1:
{
if (lean_obj_tag(v_b_933_) == 0)
{
uint32_t v_word_1034_; uint32_t v_mask_1035_; uint32_t v_k_1036_; lean_object* v___x_1037_; lean_object* v___x_1038_;
v_word_1034_ = lean_ctor_get_uint32(v_a_932_, 0);
v_mask_1035_ = lean_ctor_get_uint32(v_a_932_, 4);
lean_dec_ref_known(v_a_932_, 0);
v_k_1036_ = lean_ctor_get_uint32(v_b_933_, 0);
lean_dec_ref_known(v_b_933_, 0);
v___x_1037_ = lean_box(0);
v___x_1038_ = lp_limen_Limen_Bpf_Comparison_onWord(v_word_1034_, v_mask_1035_, v_k_1036_, v_yes_934_, v___x_1037_, v_comparison_931_, v_a_935_);
if (lean_obj_tag(v___x_1038_) == 0)
{
lean_object* v_a_1039_; lean_object* v_a_1040_; lean_object* v___x_1042_; uint8_t v_isShared_1043_; uint8_t v_isSharedCheck_1048_;
v_a_1039_ = lean_ctor_get(v___x_1038_, 0);
v_a_1040_ = lean_ctor_get(v___x_1038_, 1);
v_isSharedCheck_1048_ = !lean_is_exclusive(v___x_1038_);
if (v_isSharedCheck_1048_ == 0)
{
v___x_1042_ = v___x_1038_;
v_isShared_1043_ = v_isSharedCheck_1048_;
goto v_resetjp_1041_;
}
else
{
lean_inc(v_a_1040_);
lean_inc(v_a_1039_);
lean_dec(v___x_1038_);
v___x_1042_ = lean_box(0);
v_isShared_1043_ = v_isSharedCheck_1048_;
goto v_resetjp_1041_;
}
v_resetjp_1041_:
{
lean_object* v___x_1044_; lean_object* v___x_1046_;
v___x_1044_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1044_, 0, v_a_1039_);
if (v_isShared_1043_ == 0)
{
lean_ctor_set(v___x_1042_, 0, v___x_1044_);
v___x_1046_ = v___x_1042_;
goto v_reusejp_1045_;
}
else
{
lean_object* v_reuseFailAlloc_1047_;
v_reuseFailAlloc_1047_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1047_, 0, v___x_1044_);
lean_ctor_set(v_reuseFailAlloc_1047_, 1, v_a_1040_);
v___x_1046_ = v_reuseFailAlloc_1047_;
goto v_reusejp_1045_;
}
v_reusejp_1045_:
{
return v___x_1046_;
}
}
}
else
{
lean_object* v_a_1049_; lean_object* v_a_1050_; lean_object* v___x_1052_; uint8_t v_isShared_1053_; uint8_t v_isSharedCheck_1057_;
v_a_1049_ = lean_ctor_get(v___x_1038_, 0);
v_a_1050_ = lean_ctor_get(v___x_1038_, 1);
v_isSharedCheck_1057_ = !lean_is_exclusive(v___x_1038_);
if (v_isSharedCheck_1057_ == 0)
{
v___x_1052_ = v___x_1038_;
v_isShared_1053_ = v_isSharedCheck_1057_;
goto v_resetjp_1051_;
}
else
{
lean_inc(v_a_1050_);
lean_inc(v_a_1049_);
lean_dec(v___x_1038_);
v___x_1052_ = lean_box(0);
v_isShared_1053_ = v_isSharedCheck_1057_;
goto v_resetjp_1051_;
}
v_resetjp_1051_:
{
lean_object* v___x_1055_;
if (v_isShared_1053_ == 0)
{
v___x_1055_ = v___x_1052_;
goto v_reusejp_1054_;
}
else
{
lean_object* v_reuseFailAlloc_1056_;
v_reuseFailAlloc_1056_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1056_, 0, v_a_1049_);
lean_ctor_set(v_reuseFailAlloc_1056_, 1, v_a_1050_);
v___x_1055_ = v_reuseFailAlloc_1056_;
goto v_reusejp_1054_;
}
v_reusejp_1054_:
{
return v___x_1055_;
}
}
}
}
else
{
v_a_937_ = v_a_932_;
v_b_938_ = v_b_933_;
v___y_939_ = v_a_935_;
goto v___jp_936_;
}
}
default:
{
v_a_937_ = v_a_932_;
v_b_938_ = v_b_933_;
v___y_939_ = v_a_935_;
goto v___jp_936_;
}
}
v___jp_936_:
{
lean_object* v___x_940_;
v___x_940_ = lp_limen_Limen_Bpf_Value_toBits(v_a_937_, v___y_939_);
if (lean_obj_tag(v___x_940_) == 0)
{
lean_object* v_a_941_;
v_a_941_ = lean_ctor_get(v___x_940_, 0);
lean_inc(v_a_941_);
if (lean_obj_tag(v_a_941_) == 1)
{
lean_object* v_a_942_; lean_object* v_val_943_; lean_object* v___x_944_;
v_a_942_ = lean_ctor_get(v___x_940_, 1);
lean_inc(v_a_942_);
lean_dec_ref_known(v___x_940_, 2);
v_val_943_ = lean_ctor_get(v_a_941_, 0);
lean_inc(v_val_943_);
lean_dec_ref_known(v_a_941_, 1);
v___x_944_ = lp_limen_Limen_Bpf_Value_toBits(v_b_938_, v_a_942_);
if (lean_obj_tag(v___x_944_) == 0)
{
lean_object* v_a_945_;
v_a_945_ = lean_ctor_get(v___x_944_, 0);
lean_inc(v_a_945_);
if (lean_obj_tag(v_a_945_) == 1)
{
lean_object* v_a_946_; lean_object* v_val_947_; lean_object* v___x_949_; uint8_t v_isShared_950_; uint8_t v_isSharedCheck_987_;
v_a_946_ = lean_ctor_get(v___x_944_, 1);
lean_inc(v_a_946_);
lean_dec_ref_known(v___x_944_, 2);
v_val_947_ = lean_ctor_get(v_a_945_, 0);
v_isSharedCheck_987_ = !lean_is_exclusive(v_a_945_);
if (v_isSharedCheck_987_ == 0)
{
v___x_949_ = v_a_945_;
v_isShared_950_ = v_isSharedCheck_987_;
goto v_resetjp_948_;
}
else
{
lean_inc(v_val_947_);
lean_dec(v_a_945_);
v___x_949_ = lean_box(0);
v_isShared_950_ = v_isSharedCheck_987_;
goto v_resetjp_948_;
}
v_resetjp_948_:
{
lean_object* v___x_951_;
v___x_951_ = lp_limen_Limen_Bpf_Comparison_onBits(v_val_943_, v_val_947_, v_comparison_931_, v_a_946_);
lean_dec(v_val_947_);
lean_dec(v_val_943_);
if (lean_obj_tag(v___x_951_) == 0)
{
lean_object* v_a_952_; lean_object* v_a_953_; lean_object* v_depth_954_; uint8_t v___x_955_; lean_object* v___x_956_;
v_a_952_ = lean_ctor_get(v___x_951_, 1);
lean_inc(v_a_952_);
v_a_953_ = lean_ctor_get(v___x_951_, 0);
lean_inc(v_a_953_);
lean_dec_ref_known(v___x_951_, 2);
v_depth_954_ = lean_ctor_get(v_a_952_, 5);
lean_inc(v_depth_954_);
v___x_955_ = 1;
v___x_956_ = lp_limen_Limen_joinWithin(v___x_955_, v_depth_954_, v_a_953_, v_yes_934_, v_a_952_);
lean_dec(v_depth_954_);
if (lean_obj_tag(v___x_956_) == 0)
{
lean_object* v_a_957_; lean_object* v_a_958_; lean_object* v___x_960_; uint8_t v_isShared_961_; uint8_t v_isSharedCheck_968_;
v_a_957_ = lean_ctor_get(v___x_956_, 0);
v_a_958_ = lean_ctor_get(v___x_956_, 1);
v_isSharedCheck_968_ = !lean_is_exclusive(v___x_956_);
if (v_isSharedCheck_968_ == 0)
{
v___x_960_ = v___x_956_;
v_isShared_961_ = v_isSharedCheck_968_;
goto v_resetjp_959_;
}
else
{
lean_inc(v_a_958_);
lean_inc(v_a_957_);
lean_dec(v___x_956_);
v___x_960_ = lean_box(0);
v_isShared_961_ = v_isSharedCheck_968_;
goto v_resetjp_959_;
}
v_resetjp_959_:
{
lean_object* v___x_963_;
if (v_isShared_950_ == 0)
{
lean_ctor_set(v___x_949_, 0, v_a_957_);
v___x_963_ = v___x_949_;
goto v_reusejp_962_;
}
else
{
lean_object* v_reuseFailAlloc_967_;
v_reuseFailAlloc_967_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v_reuseFailAlloc_967_, 0, v_a_957_);
v___x_963_ = v_reuseFailAlloc_967_;
goto v_reusejp_962_;
}
v_reusejp_962_:
{
lean_object* v___x_965_;
if (v_isShared_961_ == 0)
{
lean_ctor_set(v___x_960_, 0, v___x_963_);
v___x_965_ = v___x_960_;
goto v_reusejp_964_;
}
else
{
lean_object* v_reuseFailAlloc_966_;
v_reuseFailAlloc_966_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_966_, 0, v___x_963_);
lean_ctor_set(v_reuseFailAlloc_966_, 1, v_a_958_);
v___x_965_ = v_reuseFailAlloc_966_;
goto v_reusejp_964_;
}
v_reusejp_964_:
{
return v___x_965_;
}
}
}
}
else
{
lean_object* v_a_969_; lean_object* v_a_970_; lean_object* v___x_972_; uint8_t v_isShared_973_; uint8_t v_isSharedCheck_977_;
lean_del_object(v___x_949_);
v_a_969_ = lean_ctor_get(v___x_956_, 0);
v_a_970_ = lean_ctor_get(v___x_956_, 1);
v_isSharedCheck_977_ = !lean_is_exclusive(v___x_956_);
if (v_isSharedCheck_977_ == 0)
{
v___x_972_ = v___x_956_;
v_isShared_973_ = v_isSharedCheck_977_;
goto v_resetjp_971_;
}
else
{
lean_inc(v_a_970_);
lean_inc(v_a_969_);
lean_dec(v___x_956_);
v___x_972_ = lean_box(0);
v_isShared_973_ = v_isSharedCheck_977_;
goto v_resetjp_971_;
}
v_resetjp_971_:
{
lean_object* v___x_975_;
if (v_isShared_973_ == 0)
{
v___x_975_ = v___x_972_;
goto v_reusejp_974_;
}
else
{
lean_object* v_reuseFailAlloc_976_;
v_reuseFailAlloc_976_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_976_, 0, v_a_969_);
lean_ctor_set(v_reuseFailAlloc_976_, 1, v_a_970_);
v___x_975_ = v_reuseFailAlloc_976_;
goto v_reusejp_974_;
}
v_reusejp_974_:
{
return v___x_975_;
}
}
}
}
else
{
lean_object* v_a_978_; lean_object* v_a_979_; lean_object* v___x_981_; uint8_t v_isShared_982_; uint8_t v_isSharedCheck_986_;
lean_del_object(v___x_949_);
lean_dec(v_yes_934_);
v_a_978_ = lean_ctor_get(v___x_951_, 0);
v_a_979_ = lean_ctor_get(v___x_951_, 1);
v_isSharedCheck_986_ = !lean_is_exclusive(v___x_951_);
if (v_isSharedCheck_986_ == 0)
{
v___x_981_ = v___x_951_;
v_isShared_982_ = v_isSharedCheck_986_;
goto v_resetjp_980_;
}
else
{
lean_inc(v_a_979_);
lean_inc(v_a_978_);
lean_dec(v___x_951_);
v___x_981_ = lean_box(0);
v_isShared_982_ = v_isSharedCheck_986_;
goto v_resetjp_980_;
}
v_resetjp_980_:
{
lean_object* v___x_984_;
if (v_isShared_982_ == 0)
{
v___x_984_ = v___x_981_;
goto v_reusejp_983_;
}
else
{
lean_object* v_reuseFailAlloc_985_;
v_reuseFailAlloc_985_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_985_, 0, v_a_978_);
lean_ctor_set(v_reuseFailAlloc_985_, 1, v_a_979_);
v___x_984_ = v_reuseFailAlloc_985_;
goto v_reusejp_983_;
}
v_reusejp_983_:
{
return v___x_984_;
}
}
}
}
}
else
{
lean_object* v_a_988_; lean_object* v___x_990_; uint8_t v_isShared_991_; uint8_t v_isSharedCheck_996_;
lean_dec(v_a_945_);
lean_dec(v_val_943_);
lean_dec(v_yes_934_);
v_a_988_ = lean_ctor_get(v___x_944_, 1);
v_isSharedCheck_996_ = !lean_is_exclusive(v___x_944_);
if (v_isSharedCheck_996_ == 0)
{
lean_object* v_unused_997_;
v_unused_997_ = lean_ctor_get(v___x_944_, 0);
lean_dec(v_unused_997_);
v___x_990_ = v___x_944_;
v_isShared_991_ = v_isSharedCheck_996_;
goto v_resetjp_989_;
}
else
{
lean_inc(v_a_988_);
lean_dec(v___x_944_);
v___x_990_ = lean_box(0);
v_isShared_991_ = v_isSharedCheck_996_;
goto v_resetjp_989_;
}
v_resetjp_989_:
{
lean_object* v___x_992_; lean_object* v___x_994_;
v___x_992_ = lean_box(0);
if (v_isShared_991_ == 0)
{
lean_ctor_set(v___x_990_, 0, v___x_992_);
v___x_994_ = v___x_990_;
goto v_reusejp_993_;
}
else
{
lean_object* v_reuseFailAlloc_995_;
v_reuseFailAlloc_995_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_995_, 0, v___x_992_);
lean_ctor_set(v_reuseFailAlloc_995_, 1, v_a_988_);
v___x_994_ = v_reuseFailAlloc_995_;
goto v_reusejp_993_;
}
v_reusejp_993_:
{
return v___x_994_;
}
}
}
}
else
{
lean_object* v_a_998_; lean_object* v_a_999_; lean_object* v___x_1001_; uint8_t v_isShared_1002_; uint8_t v_isSharedCheck_1006_;
lean_dec(v_val_943_);
lean_dec(v_yes_934_);
v_a_998_ = lean_ctor_get(v___x_944_, 0);
v_a_999_ = lean_ctor_get(v___x_944_, 1);
v_isSharedCheck_1006_ = !lean_is_exclusive(v___x_944_);
if (v_isSharedCheck_1006_ == 0)
{
v___x_1001_ = v___x_944_;
v_isShared_1002_ = v_isSharedCheck_1006_;
goto v_resetjp_1000_;
}
else
{
lean_inc(v_a_999_);
lean_inc(v_a_998_);
lean_dec(v___x_944_);
v___x_1001_ = lean_box(0);
v_isShared_1002_ = v_isSharedCheck_1006_;
goto v_resetjp_1000_;
}
v_resetjp_1000_:
{
lean_object* v___x_1004_;
if (v_isShared_1002_ == 0)
{
v___x_1004_ = v___x_1001_;
goto v_reusejp_1003_;
}
else
{
lean_object* v_reuseFailAlloc_1005_;
v_reuseFailAlloc_1005_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1005_, 0, v_a_998_);
lean_ctor_set(v_reuseFailAlloc_1005_, 1, v_a_999_);
v___x_1004_ = v_reuseFailAlloc_1005_;
goto v_reusejp_1003_;
}
v_reusejp_1003_:
{
return v___x_1004_;
}
}
}
}
else
{
lean_object* v_a_1007_; lean_object* v___x_1009_; uint8_t v_isShared_1010_; uint8_t v_isSharedCheck_1015_;
lean_dec(v_a_941_);
lean_dec(v_b_938_);
lean_dec(v_yes_934_);
v_a_1007_ = lean_ctor_get(v___x_940_, 1);
v_isSharedCheck_1015_ = !lean_is_exclusive(v___x_940_);
if (v_isSharedCheck_1015_ == 0)
{
lean_object* v_unused_1016_;
v_unused_1016_ = lean_ctor_get(v___x_940_, 0);
lean_dec(v_unused_1016_);
v___x_1009_ = v___x_940_;
v_isShared_1010_ = v_isSharedCheck_1015_;
goto v_resetjp_1008_;
}
else
{
lean_inc(v_a_1007_);
lean_dec(v___x_940_);
v___x_1009_ = lean_box(0);
v_isShared_1010_ = v_isSharedCheck_1015_;
goto v_resetjp_1008_;
}
v_resetjp_1008_:
{
lean_object* v___x_1011_; lean_object* v___x_1013_;
v___x_1011_ = lean_box(0);
if (v_isShared_1010_ == 0)
{
lean_ctor_set(v___x_1009_, 0, v___x_1011_);
v___x_1013_ = v___x_1009_;
goto v_reusejp_1012_;
}
else
{
lean_object* v_reuseFailAlloc_1014_;
v_reuseFailAlloc_1014_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1014_, 0, v___x_1011_);
lean_ctor_set(v_reuseFailAlloc_1014_, 1, v_a_1007_);
v___x_1013_ = v_reuseFailAlloc_1014_;
goto v_reusejp_1012_;
}
v_reusejp_1012_:
{
return v___x_1013_;
}
}
}
}
else
{
lean_object* v_a_1017_; lean_object* v_a_1018_; lean_object* v___x_1020_; uint8_t v_isShared_1021_; uint8_t v_isSharedCheck_1025_;
lean_dec(v_b_938_);
lean_dec(v_yes_934_);
v_a_1017_ = lean_ctor_get(v___x_940_, 0);
v_a_1018_ = lean_ctor_get(v___x_940_, 1);
v_isSharedCheck_1025_ = !lean_is_exclusive(v___x_940_);
if (v_isSharedCheck_1025_ == 0)
{
v___x_1020_ = v___x_940_;
v_isShared_1021_ = v_isSharedCheck_1025_;
goto v_resetjp_1019_;
}
else
{
lean_inc(v_a_1018_);
lean_inc(v_a_1017_);
lean_dec(v___x_940_);
v___x_1020_ = lean_box(0);
v_isShared_1021_ = v_isSharedCheck_1025_;
goto v_resetjp_1019_;
}
v_resetjp_1019_:
{
lean_object* v___x_1023_;
if (v_isShared_1021_ == 0)
{
v___x_1023_ = v___x_1020_;
goto v_reusejp_1022_;
}
else
{
lean_object* v_reuseFailAlloc_1024_;
v_reuseFailAlloc_1024_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1024_, 0, v_a_1017_);
lean_ctor_set(v_reuseFailAlloc_1024_, 1, v_a_1018_);
v___x_1023_ = v_reuseFailAlloc_1024_;
goto v_reusejp_1022_;
}
v_reusejp_1022_:
{
return v___x_1023_;
}
}
}
}
v___jp_1026_:
{
lean_object* v___x_1028_; lean_object* v___x_1029_;
v___x_1028_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_1028_, 0, v___y_1027_);
v___x_1029_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1029_, 0, v___x_1028_);
lean_ctor_set(v___x_1029_, 1, v_a_935_);
return v___x_1029_;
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
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(uint32_t v_k_112_, lean_object* v_count_113_, lean_object* v_lower_114_, lean_object* v_a_115_){
_start:
{
lean_object* v___x_116_; uint8_t v___x_117_;
v___x_116_ = lean_array_get_size(v_lower_114_);
v___x_117_ = lean_nat_dec_lt(v___x_116_, v_count_113_);
if (v___x_117_ == 0)
{
lean_object* v___x_118_;
v___x_118_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_118_, 0, v_lower_114_);
lean_ctor_set(v___x_118_, 1, v_a_115_);
return v___x_118_;
}
else
{
lean_object* v_nodes_119_; lean_object* v_results_120_; lean_object* v_conditions_121_; lean_object* v_runs_122_; lean_object* v_order_123_; lean_object* v_depth_124_; uint32_t v_serial_125_; uint32_t v_count_126_; uint32_t v_runCount_127_; uint32_t v_misses_128_; uint32_t v_fuel_129_; uint32_t v___x_130_; uint8_t v___x_131_;
v_nodes_119_ = lean_ctor_get(v_a_115_, 0);
v_results_120_ = lean_ctor_get(v_a_115_, 1);
v_conditions_121_ = lean_ctor_get(v_a_115_, 2);
v_runs_122_ = lean_ctor_get(v_a_115_, 3);
v_order_123_ = lean_ctor_get(v_a_115_, 4);
v_depth_124_ = lean_ctor_get(v_a_115_, 5);
v_serial_125_ = lean_ctor_get_uint32(v_a_115_, sizeof(void*)*6);
v_count_126_ = lean_ctor_get_uint32(v_a_115_, sizeof(void*)*6 + 4);
v_runCount_127_ = lean_ctor_get_uint32(v_a_115_, sizeof(void*)*6 + 8);
v_misses_128_ = lean_ctor_get_uint32(v_a_115_, sizeof(void*)*6 + 12);
v_fuel_129_ = lean_ctor_get_uint32(v_a_115_, sizeof(void*)*6 + 16);
v___x_130_ = 1;
v___x_131_ = lean_uint32_dec_lt(v_fuel_129_, v___x_130_);
if (v___x_131_ == 0)
{
lean_object* v___x_133_; uint8_t v_isShared_134_; uint8_t v_isSharedCheck_151_;
lean_inc(v_depth_124_);
lean_inc_ref(v_order_123_);
lean_inc_ref(v_runs_122_);
lean_inc_ref(v_conditions_121_);
lean_inc_ref(v_results_120_);
lean_inc_ref(v_nodes_119_);
v_isSharedCheck_151_ = !lean_is_exclusive(v_a_115_);
if (v_isSharedCheck_151_ == 0)
{
lean_object* v_unused_152_; lean_object* v_unused_153_; lean_object* v_unused_154_; lean_object* v_unused_155_; lean_object* v_unused_156_; lean_object* v_unused_157_;
v_unused_152_ = lean_ctor_get(v_a_115_, 5);
lean_dec(v_unused_152_);
v_unused_153_ = lean_ctor_get(v_a_115_, 4);
lean_dec(v_unused_153_);
v_unused_154_ = lean_ctor_get(v_a_115_, 3);
lean_dec(v_unused_154_);
v_unused_155_ = lean_ctor_get(v_a_115_, 2);
lean_dec(v_unused_155_);
v_unused_156_ = lean_ctor_get(v_a_115_, 1);
lean_dec(v_unused_156_);
v_unused_157_ = lean_ctor_get(v_a_115_, 0);
lean_dec(v_unused_157_);
v___x_133_ = v_a_115_;
v_isShared_134_ = v_isSharedCheck_151_;
goto v_resetjp_132_;
}
else
{
lean_dec(v_a_115_);
v___x_133_ = lean_box(0);
v_isShared_134_ = v_isSharedCheck_151_;
goto v_resetjp_132_;
}
v_resetjp_132_:
{
uint32_t v___x_135_; lean_object* v___x_137_;
v___x_135_ = lean_uint32_sub(v_fuel_129_, v___x_130_);
if (v_isShared_134_ == 0)
{
v___x_137_ = v___x_133_;
goto v_reusejp_136_;
}
else
{
lean_object* v_reuseFailAlloc_150_;
v_reuseFailAlloc_150_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_150_, 0, v_nodes_119_);
lean_ctor_set(v_reuseFailAlloc_150_, 1, v_results_120_);
lean_ctor_set(v_reuseFailAlloc_150_, 2, v_conditions_121_);
lean_ctor_set(v_reuseFailAlloc_150_, 3, v_runs_122_);
lean_ctor_set(v_reuseFailAlloc_150_, 4, v_order_123_);
lean_ctor_set(v_reuseFailAlloc_150_, 5, v_depth_124_);
lean_ctor_set_uint32(v_reuseFailAlloc_150_, sizeof(void*)*6, v_serial_125_);
lean_ctor_set_uint32(v_reuseFailAlloc_150_, sizeof(void*)*6 + 4, v_count_126_);
lean_ctor_set_uint32(v_reuseFailAlloc_150_, sizeof(void*)*6 + 8, v_runCount_127_);
lean_ctor_set_uint32(v_reuseFailAlloc_150_, sizeof(void*)*6 + 12, v_misses_128_);
v___x_137_ = v_reuseFailAlloc_150_;
goto v_reusejp_136_;
}
v_reusejp_136_:
{
lean_object* v___y_139_; uint32_t v___x_142_; uint32_t v___x_143_; uint32_t v___x_144_; uint32_t v___x_145_; uint8_t v___x_146_;
lean_ctor_set_uint32(v___x_137_, sizeof(void*)*6 + 16, v___x_135_);
v___x_142_ = lean_uint32_of_nat(v___x_116_);
v___x_143_ = lean_uint32_shift_right(v_k_112_, v___x_142_);
v___x_144_ = lean_uint32_land(v___x_143_, v___x_130_);
v___x_145_ = 0;
v___x_146_ = lean_uint32_dec_eq(v___x_144_, v___x_145_);
if (v___x_146_ == 0)
{
uint64_t v___x_147_; lean_object* v___x_148_;
v___x_147_ = 0ULL;
v___x_148_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_148_, 0, v___x_147_);
v___y_139_ = v___x_148_;
goto v___jp_138_;
}
else
{
lean_object* v___x_149_;
v___x_149_ = lean_box(0);
v___y_139_ = v___x_149_;
goto v___jp_138_;
}
v___jp_138_:
{
lean_object* v___x_140_;
v___x_140_ = lean_array_push(v_lower_114_, v___y_139_);
v_lower_114_ = v___x_140_;
v_a_115_ = v___x_137_;
goto _start;
}
}
}
}
else
{
lean_object* v___x_158_; lean_object* v___x_159_;
lean_dec_ref(v_lower_114_);
v___x_158_ = lean_box(0);
v___x_159_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_159_, 0, v___x_158_);
lean_ctor_set(v___x_159_, 1, v_a_115_);
return v___x_159_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_constant(uint32_t v_k_166_, lean_object* v_a_167_){
_start:
{
lean_object* v___x_168_; lean_object* v___x_169_; lean_object* v___x_170_; lean_object* v___x_171_;
v___x_168_ = lean_unsigned_to_nat(32u);
v___x_169_ = lean_unsigned_to_nat(0u);
v___x_170_ = lean_mk_empty_array_with_capacity(v___x_169_);
v___x_171_ = lp_limen_Limen_tabulate___at___00Limen_Bits_constant_spec__0___redArg(v_k_166_, v___x_168_, v___x_170_, v_a_167_);
if (lean_obj_tag(v___x_171_) == 0)
{
lean_object* v_a_172_; lean_object* v_a_173_; lean_object* v___x_175_; uint8_t v_isShared_176_; uint8_t v_isSharedCheck_180_;
v_a_172_ = lean_ctor_get(v___x_171_, 0);
v_a_173_ = lean_ctor_get(v___x_171_, 1);
v_isSharedCheck_180_ = !lean_is_exclusive(v___x_171_);
if (v_isSharedCheck_180_ == 0)
{
v___x_175_ = v___x_171_;
v_isShared_176_ = v_isSharedCheck_180_;
goto v_resetjp_174_;
}
else
{
lean_inc(v_a_173_);
lean_inc(v_a_172_);
lean_dec(v___x_171_);
v___x_175_ = lean_box(0);
v_isShared_176_ = v_isSharedCheck_180_;
goto v_resetjp_174_;
}
v_resetjp_174_:
{
lean_object* v___x_178_;
if (v_isShared_176_ == 0)
{
v___x_178_ = v___x_175_;
goto v_reusejp_177_;
}
else
{
lean_object* v_reuseFailAlloc_179_;
v_reuseFailAlloc_179_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_179_, 0, v_a_172_);
lean_ctor_set(v_reuseFailAlloc_179_, 1, v_a_173_);
v___x_178_ = v_reuseFailAlloc_179_;
goto v_reusejp_177_;
}
v_reusejp_177_:
{
return v___x_178_;
}
}
}
else
{
return v___x_171_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(uint32_t v_word_216_, uint32_t v_mask_217_, lean_object* v_count_218_, lean_object* v_lower_219_, lean_object* v_a_220_){
_start:
{
lean_object* v_a_222_; lean_object* v_a_223_; lean_object* v___x_226_; uint8_t v___x_227_;
v___x_226_ = lean_array_get_size(v_lower_219_);
v___x_227_ = lean_nat_dec_lt(v___x_226_, v_count_218_);
if (v___x_227_ == 0)
{
lean_object* v___x_228_;
v___x_228_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_228_, 0, v_lower_219_);
lean_ctor_set(v___x_228_, 1, v_a_220_);
return v___x_228_;
}
else
{
lean_object* v_nodes_229_; lean_object* v_results_230_; lean_object* v_conditions_231_; lean_object* v_runs_232_; lean_object* v_order_233_; lean_object* v_depth_234_; uint32_t v_serial_235_; uint32_t v_count_236_; uint32_t v_runCount_237_; uint32_t v_misses_238_; uint32_t v_fuel_239_; uint32_t v___x_240_; uint8_t v___x_241_;
v_nodes_229_ = lean_ctor_get(v_a_220_, 0);
v_results_230_ = lean_ctor_get(v_a_220_, 1);
v_conditions_231_ = lean_ctor_get(v_a_220_, 2);
v_runs_232_ = lean_ctor_get(v_a_220_, 3);
v_order_233_ = lean_ctor_get(v_a_220_, 4);
v_depth_234_ = lean_ctor_get(v_a_220_, 5);
v_serial_235_ = lean_ctor_get_uint32(v_a_220_, sizeof(void*)*6);
v_count_236_ = lean_ctor_get_uint32(v_a_220_, sizeof(void*)*6 + 4);
v_runCount_237_ = lean_ctor_get_uint32(v_a_220_, sizeof(void*)*6 + 8);
v_misses_238_ = lean_ctor_get_uint32(v_a_220_, sizeof(void*)*6 + 12);
v_fuel_239_ = lean_ctor_get_uint32(v_a_220_, sizeof(void*)*6 + 16);
v___x_240_ = 1;
v___x_241_ = lean_uint32_dec_lt(v_fuel_239_, v___x_240_);
if (v___x_241_ == 0)
{
lean_object* v___x_243_; uint8_t v_isShared_244_; uint8_t v_isSharedCheck_266_;
lean_inc(v_depth_234_);
lean_inc_ref(v_order_233_);
lean_inc_ref(v_runs_232_);
lean_inc_ref(v_conditions_231_);
lean_inc_ref(v_results_230_);
lean_inc_ref(v_nodes_229_);
v_isSharedCheck_266_ = !lean_is_exclusive(v_a_220_);
if (v_isSharedCheck_266_ == 0)
{
lean_object* v_unused_267_; lean_object* v_unused_268_; lean_object* v_unused_269_; lean_object* v_unused_270_; lean_object* v_unused_271_; lean_object* v_unused_272_;
v_unused_267_ = lean_ctor_get(v_a_220_, 5);
lean_dec(v_unused_267_);
v_unused_268_ = lean_ctor_get(v_a_220_, 4);
lean_dec(v_unused_268_);
v_unused_269_ = lean_ctor_get(v_a_220_, 3);
lean_dec(v_unused_269_);
v_unused_270_ = lean_ctor_get(v_a_220_, 2);
lean_dec(v_unused_270_);
v_unused_271_ = lean_ctor_get(v_a_220_, 1);
lean_dec(v_unused_271_);
v_unused_272_ = lean_ctor_get(v_a_220_, 0);
lean_dec(v_unused_272_);
v___x_243_ = v_a_220_;
v_isShared_244_ = v_isSharedCheck_266_;
goto v_resetjp_242_;
}
else
{
lean_dec(v_a_220_);
v___x_243_ = lean_box(0);
v_isShared_244_ = v_isSharedCheck_266_;
goto v_resetjp_242_;
}
v_resetjp_242_:
{
uint32_t v___x_245_; lean_object* v___x_247_;
v___x_245_ = lean_uint32_sub(v_fuel_239_, v___x_240_);
if (v_isShared_244_ == 0)
{
v___x_247_ = v___x_243_;
goto v_reusejp_246_;
}
else
{
lean_object* v_reuseFailAlloc_265_;
v_reuseFailAlloc_265_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_265_, 0, v_nodes_229_);
lean_ctor_set(v_reuseFailAlloc_265_, 1, v_results_230_);
lean_ctor_set(v_reuseFailAlloc_265_, 2, v_conditions_231_);
lean_ctor_set(v_reuseFailAlloc_265_, 3, v_runs_232_);
lean_ctor_set(v_reuseFailAlloc_265_, 4, v_order_233_);
lean_ctor_set(v_reuseFailAlloc_265_, 5, v_depth_234_);
lean_ctor_set_uint32(v_reuseFailAlloc_265_, sizeof(void*)*6, v_serial_235_);
lean_ctor_set_uint32(v_reuseFailAlloc_265_, sizeof(void*)*6 + 4, v_count_236_);
lean_ctor_set_uint32(v_reuseFailAlloc_265_, sizeof(void*)*6 + 8, v_runCount_237_);
lean_ctor_set_uint32(v_reuseFailAlloc_265_, sizeof(void*)*6 + 12, v_misses_238_);
v___x_247_ = v_reuseFailAlloc_265_;
goto v_reusejp_246_;
}
v_reusejp_246_:
{
uint64_t v___x_248_; lean_object* v___x_249_; lean_object* v___x_250_; lean_object* v___x_251_;
lean_ctor_set_uint32(v___x_247_, sizeof(void*)*6 + 16, v___x_245_);
v___x_248_ = 0ULL;
v___x_249_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_249_, 0, v___x_248_);
v___x_250_ = lean_box(0);
v___x_251_ = lp_limen_Limen_ifBit___redArg(v_word_216_, v_mask_217_, v___x_226_, v___x_249_, v___x_250_, v___x_247_);
if (lean_obj_tag(v___x_251_) == 0)
{
lean_object* v_a_252_; lean_object* v_a_253_;
v_a_252_ = lean_ctor_get(v___x_251_, 0);
lean_inc(v_a_252_);
v_a_253_ = lean_ctor_get(v___x_251_, 1);
lean_inc(v_a_253_);
lean_dec_ref_known(v___x_251_, 2);
v_a_222_ = v_a_252_;
v_a_223_ = v_a_253_;
goto v___jp_221_;
}
else
{
if (lean_obj_tag(v___x_251_) == 0)
{
lean_object* v_a_254_; lean_object* v_a_255_;
v_a_254_ = lean_ctor_get(v___x_251_, 0);
lean_inc(v_a_254_);
v_a_255_ = lean_ctor_get(v___x_251_, 1);
lean_inc(v_a_255_);
lean_dec_ref_known(v___x_251_, 2);
v_a_222_ = v_a_254_;
v_a_223_ = v_a_255_;
goto v___jp_221_;
}
else
{
lean_object* v_a_256_; lean_object* v_a_257_; lean_object* v___x_259_; uint8_t v_isShared_260_; uint8_t v_isSharedCheck_264_;
lean_dec_ref(v_lower_219_);
v_a_256_ = lean_ctor_get(v___x_251_, 0);
v_a_257_ = lean_ctor_get(v___x_251_, 1);
v_isSharedCheck_264_ = !lean_is_exclusive(v___x_251_);
if (v_isSharedCheck_264_ == 0)
{
v___x_259_ = v___x_251_;
v_isShared_260_ = v_isSharedCheck_264_;
goto v_resetjp_258_;
}
else
{
lean_inc(v_a_257_);
lean_inc(v_a_256_);
lean_dec(v___x_251_);
v___x_259_ = lean_box(0);
v_isShared_260_ = v_isSharedCheck_264_;
goto v_resetjp_258_;
}
v_resetjp_258_:
{
lean_object* v___x_262_;
if (v_isShared_260_ == 0)
{
v___x_262_ = v___x_259_;
goto v_reusejp_261_;
}
else
{
lean_object* v_reuseFailAlloc_263_;
v_reuseFailAlloc_263_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_263_, 0, v_a_256_);
lean_ctor_set(v_reuseFailAlloc_263_, 1, v_a_257_);
v___x_262_ = v_reuseFailAlloc_263_;
goto v_reusejp_261_;
}
v_reusejp_261_:
{
return v___x_262_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_273_; lean_object* v___x_274_;
lean_dec_ref(v_lower_219_);
v___x_273_ = lean_box(0);
v___x_274_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_274_, 0, v___x_273_);
lean_ctor_set(v___x_274_, 1, v_a_220_);
return v___x_274_;
}
}
v___jp_221_:
{
lean_object* v___x_224_;
v___x_224_ = lean_array_push(v_lower_219_, v_a_222_);
v_lower_219_ = v___x_224_;
v_a_220_ = v_a_223_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_masked(uint32_t v_word_283_, uint32_t v_mask_284_, lean_object* v_a_285_){
_start:
{
lean_object* v___x_286_; lean_object* v___x_287_; lean_object* v___x_288_; lean_object* v___x_289_;
v___x_286_ = lean_unsigned_to_nat(32u);
v___x_287_ = lean_unsigned_to_nat(0u);
v___x_288_ = lean_mk_empty_array_with_capacity(v___x_287_);
v___x_289_ = lp_limen_Limen_tabulate___at___00Limen_Bits_masked_spec__0___redArg(v_word_283_, v_mask_284_, v___x_286_, v___x_288_, v_a_285_);
if (lean_obj_tag(v___x_289_) == 0)
{
lean_object* v_a_290_; lean_object* v_a_291_; lean_object* v___x_293_; uint8_t v_isShared_294_; uint8_t v_isSharedCheck_298_;
v_a_290_ = lean_ctor_get(v___x_289_, 0);
v_a_291_ = lean_ctor_get(v___x_289_, 1);
v_isSharedCheck_298_ = !lean_is_exclusive(v___x_289_);
if (v_isSharedCheck_298_ == 0)
{
v___x_293_ = v___x_289_;
v_isShared_294_ = v_isSharedCheck_298_;
goto v_resetjp_292_;
}
else
{
lean_inc(v_a_291_);
lean_inc(v_a_290_);
lean_dec(v___x_289_);
v___x_293_ = lean_box(0);
v_isShared_294_ = v_isSharedCheck_298_;
goto v_resetjp_292_;
}
v_resetjp_292_:
{
lean_object* v___x_296_;
if (v_isShared_294_ == 0)
{
v___x_296_ = v___x_293_;
goto v_reusejp_295_;
}
else
{
lean_object* v_reuseFailAlloc_297_;
v_reuseFailAlloc_297_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_297_, 0, v_a_290_);
lean_ctor_set(v_reuseFailAlloc_297_, 1, v_a_291_);
v___x_296_ = v_reuseFailAlloc_297_;
goto v_reusejp_295_;
}
v_reusejp_295_:
{
return v___x_296_;
}
}
}
else
{
return v___x_289_;
}
}
}
static lean_object* lp_limen_Limen_either(lean_object* v_a_378_, lean_object* v_b_379_, lean_object* v_a_380_){
_start:
{
lean_object* v_depth_381_; uint8_t v___x_382_; uint64_t v___x_383_; lean_object* v___x_384_; lean_object* v___x_385_;
v_depth_381_ = lean_ctor_get(v_a_380_, 5);
lean_inc(v_depth_381_);
v___x_382_ = 2;
v___x_383_ = 0ULL;
v___x_384_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_384_, 0, v___x_383_);
lean_inc(v_b_379_);
v___x_385_ = lp_limen_Limen_joinWithin(v___x_382_, v_depth_381_, v_b_379_, v___x_384_, v_a_380_);
lean_dec(v_depth_381_);
if (lean_obj_tag(v___x_385_) == 0)
{
lean_object* v_a_386_; lean_object* v_a_387_; lean_object* v___x_388_;
v_a_386_ = lean_ctor_get(v___x_385_, 0);
lean_inc(v_a_386_);
v_a_387_ = lean_ctor_get(v___x_385_, 1);
lean_inc(v_a_387_);
lean_dec_ref_known(v___x_385_, 2);
v___x_388_ = lp_limen_Limen_choose(v_a_378_, v_a_386_, v_b_379_, v_a_387_);
if (lean_obj_tag(v___x_388_) == 0)
{
lean_object* v_a_389_; lean_object* v_a_390_; lean_object* v___x_392_; uint8_t v_isShared_393_; uint8_t v_isSharedCheck_397_;
v_a_389_ = lean_ctor_get(v___x_388_, 0);
v_a_390_ = lean_ctor_get(v___x_388_, 1);
v_isSharedCheck_397_ = !lean_is_exclusive(v___x_388_);
if (v_isSharedCheck_397_ == 0)
{
v___x_392_ = v___x_388_;
v_isShared_393_ = v_isSharedCheck_397_;
goto v_resetjp_391_;
}
else
{
lean_inc(v_a_390_);
lean_inc(v_a_389_);
lean_dec(v___x_388_);
v___x_392_ = lean_box(0);
v_isShared_393_ = v_isSharedCheck_397_;
goto v_resetjp_391_;
}
v_resetjp_391_:
{
lean_object* v___x_395_;
if (v_isShared_393_ == 0)
{
v___x_395_ = v___x_392_;
goto v_reusejp_394_;
}
else
{
lean_object* v_reuseFailAlloc_396_;
v_reuseFailAlloc_396_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_396_, 0, v_a_389_);
lean_ctor_set(v_reuseFailAlloc_396_, 1, v_a_390_);
v___x_395_ = v_reuseFailAlloc_396_;
goto v_reusejp_394_;
}
v_reusejp_394_:
{
return v___x_395_;
}
}
}
else
{
return v___x_388_;
}
}
else
{
lean_dec(v_b_379_);
lean_dec(v_a_378_);
return v___x_385_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(lean_object* v_b_398_, lean_object* v_a_399_, lean_object* v_count_400_, lean_object* v_lower_401_, lean_object* v_a_402_){
_start:
{
lean_object* v_a_404_; lean_object* v_a_405_; lean_object* v___x_408_; uint8_t v___x_409_;
v___x_408_ = lean_array_get_size(v_lower_401_);
v___x_409_ = lean_nat_dec_lt(v___x_408_, v_count_400_);
if (v___x_409_ == 0)
{
lean_object* v___x_410_;
v___x_410_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_410_, 0, v_lower_401_);
lean_ctor_set(v___x_410_, 1, v_a_402_);
return v___x_410_;
}
else
{
lean_object* v_nodes_411_; lean_object* v_results_412_; lean_object* v_conditions_413_; lean_object* v_runs_414_; lean_object* v_order_415_; lean_object* v_depth_416_; uint32_t v_serial_417_; uint32_t v_count_418_; uint32_t v_runCount_419_; uint32_t v_misses_420_; uint32_t v_fuel_421_; uint32_t v___x_422_; uint8_t v___x_423_;
v_nodes_411_ = lean_ctor_get(v_a_402_, 0);
v_results_412_ = lean_ctor_get(v_a_402_, 1);
v_conditions_413_ = lean_ctor_get(v_a_402_, 2);
v_runs_414_ = lean_ctor_get(v_a_402_, 3);
v_order_415_ = lean_ctor_get(v_a_402_, 4);
v_depth_416_ = lean_ctor_get(v_a_402_, 5);
v_serial_417_ = lean_ctor_get_uint32(v_a_402_, sizeof(void*)*6);
v_count_418_ = lean_ctor_get_uint32(v_a_402_, sizeof(void*)*6 + 4);
v_runCount_419_ = lean_ctor_get_uint32(v_a_402_, sizeof(void*)*6 + 8);
v_misses_420_ = lean_ctor_get_uint32(v_a_402_, sizeof(void*)*6 + 12);
v_fuel_421_ = lean_ctor_get_uint32(v_a_402_, sizeof(void*)*6 + 16);
v___x_422_ = 1;
v___x_423_ = lean_uint32_dec_lt(v_fuel_421_, v___x_422_);
if (v___x_423_ == 0)
{
lean_object* v___x_425_; uint8_t v_isShared_426_; uint8_t v_isSharedCheck_459_;
lean_inc(v_depth_416_);
lean_inc_ref(v_order_415_);
lean_inc_ref(v_runs_414_);
lean_inc_ref(v_conditions_413_);
lean_inc_ref(v_results_412_);
lean_inc_ref(v_nodes_411_);
v_isSharedCheck_459_ = !lean_is_exclusive(v_a_402_);
if (v_isSharedCheck_459_ == 0)
{
lean_object* v_unused_460_; lean_object* v_unused_461_; lean_object* v_unused_462_; lean_object* v_unused_463_; lean_object* v_unused_464_; lean_object* v_unused_465_;
v_unused_460_ = lean_ctor_get(v_a_402_, 5);
lean_dec(v_unused_460_);
v_unused_461_ = lean_ctor_get(v_a_402_, 4);
lean_dec(v_unused_461_);
v_unused_462_ = lean_ctor_get(v_a_402_, 3);
lean_dec(v_unused_462_);
v_unused_463_ = lean_ctor_get(v_a_402_, 2);
lean_dec(v_unused_463_);
v_unused_464_ = lean_ctor_get(v_a_402_, 1);
lean_dec(v_unused_464_);
v_unused_465_ = lean_ctor_get(v_a_402_, 0);
lean_dec(v_unused_465_);
v___x_425_ = v_a_402_;
v_isShared_426_ = v_isSharedCheck_459_;
goto v_resetjp_424_;
}
else
{
lean_dec(v_a_402_);
v___x_425_ = lean_box(0);
v_isShared_426_ = v_isSharedCheck_459_;
goto v_resetjp_424_;
}
v_resetjp_424_:
{
uint32_t v___x_427_; lean_object* v___x_429_;
v___x_427_ = lean_uint32_sub(v_fuel_421_, v___x_422_);
lean_inc(v_depth_416_);
if (v_isShared_426_ == 0)
{
v___x_429_ = v___x_425_;
goto v_reusejp_428_;
}
else
{
lean_object* v_reuseFailAlloc_458_;
v_reuseFailAlloc_458_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_458_, 0, v_nodes_411_);
lean_ctor_set(v_reuseFailAlloc_458_, 1, v_results_412_);
lean_ctor_set(v_reuseFailAlloc_458_, 2, v_conditions_413_);
lean_ctor_set(v_reuseFailAlloc_458_, 3, v_runs_414_);
lean_ctor_set(v_reuseFailAlloc_458_, 4, v_order_415_);
lean_ctor_set(v_reuseFailAlloc_458_, 5, v_depth_416_);
lean_ctor_set_uint32(v_reuseFailAlloc_458_, sizeof(void*)*6, v_serial_417_);
lean_ctor_set_uint32(v_reuseFailAlloc_458_, sizeof(void*)*6 + 4, v_count_418_);
lean_ctor_set_uint32(v_reuseFailAlloc_458_, sizeof(void*)*6 + 8, v_runCount_419_);
lean_ctor_set_uint32(v_reuseFailAlloc_458_, sizeof(void*)*6 + 12, v_misses_420_);
v___x_429_ = v_reuseFailAlloc_458_;
goto v_reusejp_428_;
}
v_reusejp_428_:
{
uint8_t v___x_430_; lean_object* v___y_432_; lean_object* v___y_433_; lean_object* v___y_449_; lean_object* v___x_454_; uint8_t v___x_455_;
lean_ctor_set_uint32(v___x_429_, sizeof(void*)*6 + 16, v___x_427_);
v___x_430_ = 1;
v___x_454_ = lean_array_get_size(v_a_399_);
v___x_455_ = lean_nat_dec_lt(v___x_408_, v___x_454_);
if (v___x_455_ == 0)
{
lean_object* v___x_456_;
v___x_456_ = lean_box(0);
v___y_449_ = v___x_456_;
goto v___jp_448_;
}
else
{
lean_object* v___x_457_;
v___x_457_ = lean_array_fget_borrowed(v_a_399_, v___x_408_);
lean_inc(v___x_457_);
v___y_449_ = v___x_457_;
goto v___jp_448_;
}
v___jp_431_:
{
lean_object* v___x_434_;
v___x_434_ = lp_limen_Limen_joinWithin(v___x_430_, v_depth_416_, v___y_432_, v___y_433_, v___x_429_);
lean_dec(v_depth_416_);
if (lean_obj_tag(v___x_434_) == 0)
{
lean_object* v_a_435_; lean_object* v_a_436_;
v_a_435_ = lean_ctor_get(v___x_434_, 0);
lean_inc(v_a_435_);
v_a_436_ = lean_ctor_get(v___x_434_, 1);
lean_inc(v_a_436_);
lean_dec_ref_known(v___x_434_, 2);
v_a_404_ = v_a_435_;
v_a_405_ = v_a_436_;
goto v___jp_403_;
}
else
{
if (lean_obj_tag(v___x_434_) == 0)
{
lean_object* v_a_437_; lean_object* v_a_438_;
v_a_437_ = lean_ctor_get(v___x_434_, 0);
lean_inc(v_a_437_);
v_a_438_ = lean_ctor_get(v___x_434_, 1);
lean_inc(v_a_438_);
lean_dec_ref_known(v___x_434_, 2);
v_a_404_ = v_a_437_;
v_a_405_ = v_a_438_;
goto v___jp_403_;
}
else
{
lean_object* v_a_439_; lean_object* v_a_440_; lean_object* v___x_442_; uint8_t v_isShared_443_; uint8_t v_isSharedCheck_447_;
lean_dec_ref(v_lower_401_);
v_a_439_ = lean_ctor_get(v___x_434_, 0);
v_a_440_ = lean_ctor_get(v___x_434_, 1);
v_isSharedCheck_447_ = !lean_is_exclusive(v___x_434_);
if (v_isSharedCheck_447_ == 0)
{
v___x_442_ = v___x_434_;
v_isShared_443_ = v_isSharedCheck_447_;
goto v_resetjp_441_;
}
else
{
lean_inc(v_a_440_);
lean_inc(v_a_439_);
lean_dec(v___x_434_);
v___x_442_ = lean_box(0);
v_isShared_443_ = v_isSharedCheck_447_;
goto v_resetjp_441_;
}
v_resetjp_441_:
{
lean_object* v___x_445_;
if (v_isShared_443_ == 0)
{
v___x_445_ = v___x_442_;
goto v_reusejp_444_;
}
else
{
lean_object* v_reuseFailAlloc_446_;
v_reuseFailAlloc_446_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_446_, 0, v_a_439_);
lean_ctor_set(v_reuseFailAlloc_446_, 1, v_a_440_);
v___x_445_ = v_reuseFailAlloc_446_;
goto v_reusejp_444_;
}
v_reusejp_444_:
{
return v___x_445_;
}
}
}
}
}
v___jp_448_:
{
lean_object* v___x_450_; uint8_t v___x_451_;
v___x_450_ = lean_array_get_size(v_b_398_);
v___x_451_ = lean_nat_dec_lt(v___x_408_, v___x_450_);
if (v___x_451_ == 0)
{
lean_object* v___x_452_;
v___x_452_ = lean_box(0);
v___y_432_ = v___y_449_;
v___y_433_ = v___x_452_;
goto v___jp_431_;
}
else
{
lean_object* v___x_453_;
v___x_453_ = lean_array_fget_borrowed(v_b_398_, v___x_408_);
lean_inc(v___x_453_);
v___y_432_ = v___y_449_;
v___y_433_ = v___x_453_;
goto v___jp_431_;
}
}
}
}
}
else
{
lean_object* v___x_466_; lean_object* v___x_467_;
lean_dec_ref(v_lower_401_);
v___x_466_ = lean_box(0);
v___x_467_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_467_, 0, v___x_466_);
lean_ctor_set(v___x_467_, 1, v_a_402_);
return v___x_467_;
}
}
v___jp_403_:
{
lean_object* v___x_406_;
v___x_406_ = lean_array_push(v_lower_401_, v_a_404_);
v_lower_401_ = v___x_406_;
v_a_402_ = v_a_405_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_and(lean_object* v_a_474_, lean_object* v_b_475_, lean_object* v_a_476_){
_start:
{
lean_object* v___x_477_; lean_object* v___x_478_; lean_object* v___x_479_; lean_object* v___x_480_;
v___x_477_ = lean_unsigned_to_nat(32u);
v___x_478_ = lean_unsigned_to_nat(0u);
v___x_479_ = lean_mk_empty_array_with_capacity(v___x_478_);
v___x_480_ = lp_limen_Limen_tabulate___at___00Limen_Bits_and_spec__0___redArg(v_b_475_, v_a_474_, v___x_477_, v___x_479_, v_a_476_);
if (lean_obj_tag(v___x_480_) == 0)
{
lean_object* v_a_481_; lean_object* v_a_482_; lean_object* v___x_484_; uint8_t v_isShared_485_; uint8_t v_isSharedCheck_489_;
v_a_481_ = lean_ctor_get(v___x_480_, 0);
v_a_482_ = lean_ctor_get(v___x_480_, 1);
v_isSharedCheck_489_ = !lean_is_exclusive(v___x_480_);
if (v_isSharedCheck_489_ == 0)
{
v___x_484_ = v___x_480_;
v_isShared_485_ = v_isSharedCheck_489_;
goto v_resetjp_483_;
}
else
{
lean_inc(v_a_482_);
lean_inc(v_a_481_);
lean_dec(v___x_480_);
v___x_484_ = lean_box(0);
v_isShared_485_ = v_isSharedCheck_489_;
goto v_resetjp_483_;
}
v_resetjp_483_:
{
lean_object* v___x_487_;
if (v_isShared_485_ == 0)
{
v___x_487_ = v___x_484_;
goto v_reusejp_486_;
}
else
{
lean_object* v_reuseFailAlloc_488_;
v_reuseFailAlloc_488_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_488_, 0, v_a_481_);
lean_ctor_set(v_reuseFailAlloc_488_, 1, v_a_482_);
v___x_487_ = v_reuseFailAlloc_488_;
goto v_reusejp_486_;
}
v_reusejp_486_:
{
return v___x_487_;
}
}
}
else
{
return v___x_480_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(lean_object* v_b_510_, lean_object* v_a_511_, lean_object* v_count_512_, lean_object* v_lower_513_, lean_object* v_a_514_){
_start:
{
lean_object* v_a_516_; lean_object* v_a_517_; lean_object* v___x_520_; uint8_t v___x_521_;
v___x_520_ = lean_array_get_size(v_lower_513_);
v___x_521_ = lean_nat_dec_lt(v___x_520_, v_count_512_);
if (v___x_521_ == 0)
{
lean_object* v___x_522_;
v___x_522_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_522_, 0, v_lower_513_);
lean_ctor_set(v___x_522_, 1, v_a_514_);
return v___x_522_;
}
else
{
lean_object* v_nodes_523_; lean_object* v_results_524_; lean_object* v_conditions_525_; lean_object* v_runs_526_; lean_object* v_order_527_; lean_object* v_depth_528_; uint32_t v_serial_529_; uint32_t v_count_530_; uint32_t v_runCount_531_; uint32_t v_misses_532_; uint32_t v_fuel_533_; uint32_t v___x_534_; uint8_t v___x_535_;
v_nodes_523_ = lean_ctor_get(v_a_514_, 0);
v_results_524_ = lean_ctor_get(v_a_514_, 1);
v_conditions_525_ = lean_ctor_get(v_a_514_, 2);
v_runs_526_ = lean_ctor_get(v_a_514_, 3);
v_order_527_ = lean_ctor_get(v_a_514_, 4);
v_depth_528_ = lean_ctor_get(v_a_514_, 5);
v_serial_529_ = lean_ctor_get_uint32(v_a_514_, sizeof(void*)*6);
v_count_530_ = lean_ctor_get_uint32(v_a_514_, sizeof(void*)*6 + 4);
v_runCount_531_ = lean_ctor_get_uint32(v_a_514_, sizeof(void*)*6 + 8);
v_misses_532_ = lean_ctor_get_uint32(v_a_514_, sizeof(void*)*6 + 12);
v_fuel_533_ = lean_ctor_get_uint32(v_a_514_, sizeof(void*)*6 + 16);
v___x_534_ = 1;
v___x_535_ = lean_uint32_dec_lt(v_fuel_533_, v___x_534_);
if (v___x_535_ == 0)
{
lean_object* v___x_537_; uint8_t v_isShared_538_; uint8_t v_isSharedCheck_571_;
lean_inc(v_depth_528_);
lean_inc_ref(v_order_527_);
lean_inc_ref(v_runs_526_);
lean_inc_ref(v_conditions_525_);
lean_inc_ref(v_results_524_);
lean_inc_ref(v_nodes_523_);
v_isSharedCheck_571_ = !lean_is_exclusive(v_a_514_);
if (v_isSharedCheck_571_ == 0)
{
lean_object* v_unused_572_; lean_object* v_unused_573_; lean_object* v_unused_574_; lean_object* v_unused_575_; lean_object* v_unused_576_; lean_object* v_unused_577_;
v_unused_572_ = lean_ctor_get(v_a_514_, 5);
lean_dec(v_unused_572_);
v_unused_573_ = lean_ctor_get(v_a_514_, 4);
lean_dec(v_unused_573_);
v_unused_574_ = lean_ctor_get(v_a_514_, 3);
lean_dec(v_unused_574_);
v_unused_575_ = lean_ctor_get(v_a_514_, 2);
lean_dec(v_unused_575_);
v_unused_576_ = lean_ctor_get(v_a_514_, 1);
lean_dec(v_unused_576_);
v_unused_577_ = lean_ctor_get(v_a_514_, 0);
lean_dec(v_unused_577_);
v___x_537_ = v_a_514_;
v_isShared_538_ = v_isSharedCheck_571_;
goto v_resetjp_536_;
}
else
{
lean_dec(v_a_514_);
v___x_537_ = lean_box(0);
v_isShared_538_ = v_isSharedCheck_571_;
goto v_resetjp_536_;
}
v_resetjp_536_:
{
uint32_t v___x_539_; lean_object* v___x_541_;
v___x_539_ = lean_uint32_sub(v_fuel_533_, v___x_534_);
lean_inc(v_depth_528_);
if (v_isShared_538_ == 0)
{
v___x_541_ = v___x_537_;
goto v_reusejp_540_;
}
else
{
lean_object* v_reuseFailAlloc_570_;
v_reuseFailAlloc_570_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_570_, 0, v_nodes_523_);
lean_ctor_set(v_reuseFailAlloc_570_, 1, v_results_524_);
lean_ctor_set(v_reuseFailAlloc_570_, 2, v_conditions_525_);
lean_ctor_set(v_reuseFailAlloc_570_, 3, v_runs_526_);
lean_ctor_set(v_reuseFailAlloc_570_, 4, v_order_527_);
lean_ctor_set(v_reuseFailAlloc_570_, 5, v_depth_528_);
lean_ctor_set_uint32(v_reuseFailAlloc_570_, sizeof(void*)*6, v_serial_529_);
lean_ctor_set_uint32(v_reuseFailAlloc_570_, sizeof(void*)*6 + 4, v_count_530_);
lean_ctor_set_uint32(v_reuseFailAlloc_570_, sizeof(void*)*6 + 8, v_runCount_531_);
lean_ctor_set_uint32(v_reuseFailAlloc_570_, sizeof(void*)*6 + 12, v_misses_532_);
v___x_541_ = v_reuseFailAlloc_570_;
goto v_reusejp_540_;
}
v_reusejp_540_:
{
uint8_t v___x_542_; lean_object* v___y_544_; lean_object* v___y_545_; lean_object* v___y_561_; lean_object* v___x_566_; uint8_t v___x_567_;
lean_ctor_set_uint32(v___x_541_, sizeof(void*)*6 + 16, v___x_539_);
v___x_542_ = 0;
v___x_566_ = lean_array_get_size(v_a_511_);
v___x_567_ = lean_nat_dec_lt(v___x_520_, v___x_566_);
if (v___x_567_ == 0)
{
lean_object* v___x_568_;
v___x_568_ = lean_box(0);
v___y_561_ = v___x_568_;
goto v___jp_560_;
}
else
{
lean_object* v___x_569_;
v___x_569_ = lean_array_fget_borrowed(v_a_511_, v___x_520_);
lean_inc(v___x_569_);
v___y_561_ = v___x_569_;
goto v___jp_560_;
}
v___jp_543_:
{
lean_object* v___x_546_;
v___x_546_ = lp_limen_Limen_joinWithin(v___x_542_, v_depth_528_, v___y_544_, v___y_545_, v___x_541_);
lean_dec(v_depth_528_);
if (lean_obj_tag(v___x_546_) == 0)
{
lean_object* v_a_547_; lean_object* v_a_548_;
v_a_547_ = lean_ctor_get(v___x_546_, 0);
lean_inc(v_a_547_);
v_a_548_ = lean_ctor_get(v___x_546_, 1);
lean_inc(v_a_548_);
lean_dec_ref_known(v___x_546_, 2);
v_a_516_ = v_a_547_;
v_a_517_ = v_a_548_;
goto v___jp_515_;
}
else
{
if (lean_obj_tag(v___x_546_) == 0)
{
lean_object* v_a_549_; lean_object* v_a_550_;
v_a_549_ = lean_ctor_get(v___x_546_, 0);
lean_inc(v_a_549_);
v_a_550_ = lean_ctor_get(v___x_546_, 1);
lean_inc(v_a_550_);
lean_dec_ref_known(v___x_546_, 2);
v_a_516_ = v_a_549_;
v_a_517_ = v_a_550_;
goto v___jp_515_;
}
else
{
lean_object* v_a_551_; lean_object* v_a_552_; lean_object* v___x_554_; uint8_t v_isShared_555_; uint8_t v_isSharedCheck_559_;
lean_dec_ref(v_lower_513_);
v_a_551_ = lean_ctor_get(v___x_546_, 0);
v_a_552_ = lean_ctor_get(v___x_546_, 1);
v_isSharedCheck_559_ = !lean_is_exclusive(v___x_546_);
if (v_isSharedCheck_559_ == 0)
{
v___x_554_ = v___x_546_;
v_isShared_555_ = v_isSharedCheck_559_;
goto v_resetjp_553_;
}
else
{
lean_inc(v_a_552_);
lean_inc(v_a_551_);
lean_dec(v___x_546_);
v___x_554_ = lean_box(0);
v_isShared_555_ = v_isSharedCheck_559_;
goto v_resetjp_553_;
}
v_resetjp_553_:
{
lean_object* v___x_557_;
if (v_isShared_555_ == 0)
{
v___x_557_ = v___x_554_;
goto v_reusejp_556_;
}
else
{
lean_object* v_reuseFailAlloc_558_;
v_reuseFailAlloc_558_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_558_, 0, v_a_551_);
lean_ctor_set(v_reuseFailAlloc_558_, 1, v_a_552_);
v___x_557_ = v_reuseFailAlloc_558_;
goto v_reusejp_556_;
}
v_reusejp_556_:
{
return v___x_557_;
}
}
}
}
}
v___jp_560_:
{
lean_object* v___x_562_; uint8_t v___x_563_;
v___x_562_ = lean_array_get_size(v_b_510_);
v___x_563_ = lean_nat_dec_lt(v___x_520_, v___x_562_);
if (v___x_563_ == 0)
{
lean_object* v___x_564_;
v___x_564_ = lean_box(0);
v___y_544_ = v___y_561_;
v___y_545_ = v___x_564_;
goto v___jp_543_;
}
else
{
lean_object* v___x_565_;
v___x_565_ = lean_array_fget_borrowed(v_b_510_, v___x_520_);
lean_inc(v___x_565_);
v___y_544_ = v___y_561_;
v___y_545_ = v___x_565_;
goto v___jp_543_;
}
}
}
}
}
else
{
lean_object* v___x_578_; lean_object* v___x_579_;
lean_dec_ref(v_lower_513_);
v___x_578_ = lean_box(0);
v___x_579_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_579_, 0, v___x_578_);
lean_ctor_set(v___x_579_, 1, v_a_514_);
return v___x_579_;
}
}
v___jp_515_:
{
lean_object* v___x_518_;
v___x_518_ = lean_array_push(v_lower_513_, v_a_516_);
v_lower_513_ = v___x_518_;
v_a_514_ = v_a_517_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_or(lean_object* v_a_586_, lean_object* v_b_587_, lean_object* v_a_588_){
_start:
{
lean_object* v___x_589_; lean_object* v___x_590_; lean_object* v___x_591_; lean_object* v___x_592_;
v___x_589_ = lean_unsigned_to_nat(32u);
v___x_590_ = lean_unsigned_to_nat(0u);
v___x_591_ = lean_mk_empty_array_with_capacity(v___x_590_);
v___x_592_ = lp_limen_Limen_tabulate___at___00Limen_Bits_or_spec__0___redArg(v_b_587_, v_a_586_, v___x_589_, v___x_591_, v_a_588_);
if (lean_obj_tag(v___x_592_) == 0)
{
lean_object* v_a_593_; lean_object* v_a_594_; lean_object* v___x_596_; uint8_t v_isShared_597_; uint8_t v_isSharedCheck_601_;
v_a_593_ = lean_ctor_get(v___x_592_, 0);
v_a_594_ = lean_ctor_get(v___x_592_, 1);
v_isSharedCheck_601_ = !lean_is_exclusive(v___x_592_);
if (v_isSharedCheck_601_ == 0)
{
v___x_596_ = v___x_592_;
v_isShared_597_ = v_isSharedCheck_601_;
goto v_resetjp_595_;
}
else
{
lean_inc(v_a_594_);
lean_inc(v_a_593_);
lean_dec(v___x_592_);
v___x_596_ = lean_box(0);
v_isShared_597_ = v_isSharedCheck_601_;
goto v_resetjp_595_;
}
v_resetjp_595_:
{
lean_object* v___x_599_;
if (v_isShared_597_ == 0)
{
v___x_599_ = v___x_596_;
goto v_reusejp_598_;
}
else
{
lean_object* v_reuseFailAlloc_600_;
v_reuseFailAlloc_600_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_600_, 0, v_a_593_);
lean_ctor_set(v_reuseFailAlloc_600_, 1, v_a_594_);
v___x_599_ = v_reuseFailAlloc_600_;
goto v_reusejp_598_;
}
v_reusejp_598_:
{
return v___x_599_;
}
}
}
else
{
return v___x_592_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(lean_object* v_b_622_, lean_object* v_a_623_, lean_object* v_count_624_, lean_object* v_lower_625_, lean_object* v_a_626_){
_start:
{
lean_object* v_a_628_; lean_object* v_a_629_; lean_object* v___x_632_; uint8_t v___x_633_;
v___x_632_ = lean_array_get_size(v_lower_625_);
v___x_633_ = lean_nat_dec_lt(v___x_632_, v_count_624_);
if (v___x_633_ == 0)
{
lean_object* v___x_634_;
v___x_634_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_634_, 0, v_lower_625_);
lean_ctor_set(v___x_634_, 1, v_a_626_);
return v___x_634_;
}
else
{
lean_object* v_nodes_635_; lean_object* v_results_636_; lean_object* v_conditions_637_; lean_object* v_runs_638_; lean_object* v_order_639_; lean_object* v_depth_640_; uint32_t v_serial_641_; uint32_t v_count_642_; uint32_t v_runCount_643_; uint32_t v_misses_644_; uint32_t v_fuel_645_; uint32_t v___x_646_; uint8_t v___x_647_;
v_nodes_635_ = lean_ctor_get(v_a_626_, 0);
v_results_636_ = lean_ctor_get(v_a_626_, 1);
v_conditions_637_ = lean_ctor_get(v_a_626_, 2);
v_runs_638_ = lean_ctor_get(v_a_626_, 3);
v_order_639_ = lean_ctor_get(v_a_626_, 4);
v_depth_640_ = lean_ctor_get(v_a_626_, 5);
v_serial_641_ = lean_ctor_get_uint32(v_a_626_, sizeof(void*)*6);
v_count_642_ = lean_ctor_get_uint32(v_a_626_, sizeof(void*)*6 + 4);
v_runCount_643_ = lean_ctor_get_uint32(v_a_626_, sizeof(void*)*6 + 8);
v_misses_644_ = lean_ctor_get_uint32(v_a_626_, sizeof(void*)*6 + 12);
v_fuel_645_ = lean_ctor_get_uint32(v_a_626_, sizeof(void*)*6 + 16);
v___x_646_ = 1;
v___x_647_ = lean_uint32_dec_lt(v_fuel_645_, v___x_646_);
if (v___x_647_ == 0)
{
lean_object* v___x_649_; uint8_t v_isShared_650_; uint8_t v_isSharedCheck_682_;
lean_inc(v_depth_640_);
lean_inc_ref(v_order_639_);
lean_inc_ref(v_runs_638_);
lean_inc_ref(v_conditions_637_);
lean_inc_ref(v_results_636_);
lean_inc_ref(v_nodes_635_);
v_isSharedCheck_682_ = !lean_is_exclusive(v_a_626_);
if (v_isSharedCheck_682_ == 0)
{
lean_object* v_unused_683_; lean_object* v_unused_684_; lean_object* v_unused_685_; lean_object* v_unused_686_; lean_object* v_unused_687_; lean_object* v_unused_688_;
v_unused_683_ = lean_ctor_get(v_a_626_, 5);
lean_dec(v_unused_683_);
v_unused_684_ = lean_ctor_get(v_a_626_, 4);
lean_dec(v_unused_684_);
v_unused_685_ = lean_ctor_get(v_a_626_, 3);
lean_dec(v_unused_685_);
v_unused_686_ = lean_ctor_get(v_a_626_, 2);
lean_dec(v_unused_686_);
v_unused_687_ = lean_ctor_get(v_a_626_, 1);
lean_dec(v_unused_687_);
v_unused_688_ = lean_ctor_get(v_a_626_, 0);
lean_dec(v_unused_688_);
v___x_649_ = v_a_626_;
v_isShared_650_ = v_isSharedCheck_682_;
goto v_resetjp_648_;
}
else
{
lean_dec(v_a_626_);
v___x_649_ = lean_box(0);
v_isShared_650_ = v_isSharedCheck_682_;
goto v_resetjp_648_;
}
v_resetjp_648_:
{
uint32_t v___x_651_; lean_object* v___x_653_;
v___x_651_ = lean_uint32_sub(v_fuel_645_, v___x_646_);
if (v_isShared_650_ == 0)
{
v___x_653_ = v___x_649_;
goto v_reusejp_652_;
}
else
{
lean_object* v_reuseFailAlloc_681_;
v_reuseFailAlloc_681_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_681_, 0, v_nodes_635_);
lean_ctor_set(v_reuseFailAlloc_681_, 1, v_results_636_);
lean_ctor_set(v_reuseFailAlloc_681_, 2, v_conditions_637_);
lean_ctor_set(v_reuseFailAlloc_681_, 3, v_runs_638_);
lean_ctor_set(v_reuseFailAlloc_681_, 4, v_order_639_);
lean_ctor_set(v_reuseFailAlloc_681_, 5, v_depth_640_);
lean_ctor_set_uint32(v_reuseFailAlloc_681_, sizeof(void*)*6, v_serial_641_);
lean_ctor_set_uint32(v_reuseFailAlloc_681_, sizeof(void*)*6 + 4, v_count_642_);
lean_ctor_set_uint32(v_reuseFailAlloc_681_, sizeof(void*)*6 + 8, v_runCount_643_);
lean_ctor_set_uint32(v_reuseFailAlloc_681_, sizeof(void*)*6 + 12, v_misses_644_);
v___x_653_ = v_reuseFailAlloc_681_;
goto v_reusejp_652_;
}
v_reusejp_652_:
{
lean_object* v___y_655_; lean_object* v___y_656_; lean_object* v___y_672_; lean_object* v___x_677_; uint8_t v___x_678_;
lean_ctor_set_uint32(v___x_653_, sizeof(void*)*6 + 16, v___x_651_);
v___x_677_ = lean_array_get_size(v_a_623_);
v___x_678_ = lean_nat_dec_lt(v___x_632_, v___x_677_);
if (v___x_678_ == 0)
{
lean_object* v___x_679_;
v___x_679_ = lean_box(0);
v___y_672_ = v___x_679_;
goto v___jp_671_;
}
else
{
lean_object* v___x_680_;
v___x_680_ = lean_array_fget_borrowed(v_a_623_, v___x_632_);
lean_inc(v___x_680_);
v___y_672_ = v___x_680_;
goto v___jp_671_;
}
v___jp_654_:
{
lean_object* v___x_657_;
v___x_657_ = lp_limen_Limen_either(v___y_655_, v___y_656_, v___x_653_);
if (lean_obj_tag(v___x_657_) == 0)
{
lean_object* v_a_658_; lean_object* v_a_659_;
v_a_658_ = lean_ctor_get(v___x_657_, 0);
lean_inc(v_a_658_);
v_a_659_ = lean_ctor_get(v___x_657_, 1);
lean_inc(v_a_659_);
lean_dec_ref_known(v___x_657_, 2);
v_a_628_ = v_a_658_;
v_a_629_ = v_a_659_;
goto v___jp_627_;
}
else
{
if (lean_obj_tag(v___x_657_) == 0)
{
lean_object* v_a_660_; lean_object* v_a_661_;
v_a_660_ = lean_ctor_get(v___x_657_, 0);
lean_inc(v_a_660_);
v_a_661_ = lean_ctor_get(v___x_657_, 1);
lean_inc(v_a_661_);
lean_dec_ref_known(v___x_657_, 2);
v_a_628_ = v_a_660_;
v_a_629_ = v_a_661_;
goto v___jp_627_;
}
else
{
lean_object* v_a_662_; lean_object* v_a_663_; lean_object* v___x_665_; uint8_t v_isShared_666_; uint8_t v_isSharedCheck_670_;
lean_dec_ref(v_lower_625_);
v_a_662_ = lean_ctor_get(v___x_657_, 0);
v_a_663_ = lean_ctor_get(v___x_657_, 1);
v_isSharedCheck_670_ = !lean_is_exclusive(v___x_657_);
if (v_isSharedCheck_670_ == 0)
{
v___x_665_ = v___x_657_;
v_isShared_666_ = v_isSharedCheck_670_;
goto v_resetjp_664_;
}
else
{
lean_inc(v_a_663_);
lean_inc(v_a_662_);
lean_dec(v___x_657_);
v___x_665_ = lean_box(0);
v_isShared_666_ = v_isSharedCheck_670_;
goto v_resetjp_664_;
}
v_resetjp_664_:
{
lean_object* v___x_668_;
if (v_isShared_666_ == 0)
{
v___x_668_ = v___x_665_;
goto v_reusejp_667_;
}
else
{
lean_object* v_reuseFailAlloc_669_;
v_reuseFailAlloc_669_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_669_, 0, v_a_662_);
lean_ctor_set(v_reuseFailAlloc_669_, 1, v_a_663_);
v___x_668_ = v_reuseFailAlloc_669_;
goto v_reusejp_667_;
}
v_reusejp_667_:
{
return v___x_668_;
}
}
}
}
}
v___jp_671_:
{
lean_object* v___x_673_; uint8_t v___x_674_;
v___x_673_ = lean_array_get_size(v_b_622_);
v___x_674_ = lean_nat_dec_lt(v___x_632_, v___x_673_);
if (v___x_674_ == 0)
{
lean_object* v___x_675_;
v___x_675_ = lean_box(0);
v___y_655_ = v___y_672_;
v___y_656_ = v___x_675_;
goto v___jp_654_;
}
else
{
lean_object* v___x_676_;
v___x_676_ = lean_array_fget_borrowed(v_b_622_, v___x_632_);
lean_inc(v___x_676_);
v___y_655_ = v___y_672_;
v___y_656_ = v___x_676_;
goto v___jp_654_;
}
}
}
}
}
else
{
lean_object* v___x_689_; lean_object* v___x_690_;
lean_dec_ref(v_lower_625_);
v___x_689_ = lean_box(0);
v___x_690_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_690_, 0, v___x_689_);
lean_ctor_set(v___x_690_, 1, v_a_626_);
return v___x_690_;
}
}
v___jp_627_:
{
lean_object* v___x_630_;
v___x_630_ = lean_array_push(v_lower_625_, v_a_628_);
v_lower_625_ = v___x_630_;
v_a_626_ = v_a_629_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_xor(lean_object* v_a_697_, lean_object* v_b_698_, lean_object* v_a_699_){
_start:
{
lean_object* v___x_700_; lean_object* v___x_701_; lean_object* v___x_702_; lean_object* v___x_703_;
v___x_700_ = lean_unsigned_to_nat(32u);
v___x_701_ = lean_unsigned_to_nat(0u);
v___x_702_ = lean_mk_empty_array_with_capacity(v___x_701_);
v___x_703_ = lp_limen_Limen_tabulate___at___00Limen_Bits_xor_spec__0___redArg(v_b_698_, v_a_697_, v___x_700_, v___x_702_, v_a_699_);
if (lean_obj_tag(v___x_703_) == 0)
{
lean_object* v_a_704_; lean_object* v_a_705_; lean_object* v___x_707_; uint8_t v_isShared_708_; uint8_t v_isSharedCheck_712_;
v_a_704_ = lean_ctor_get(v___x_703_, 0);
v_a_705_ = lean_ctor_get(v___x_703_, 1);
v_isSharedCheck_712_ = !lean_is_exclusive(v___x_703_);
if (v_isSharedCheck_712_ == 0)
{
v___x_707_ = v___x_703_;
v_isShared_708_ = v_isSharedCheck_712_;
goto v_resetjp_706_;
}
else
{
lean_inc(v_a_705_);
lean_inc(v_a_704_);
lean_dec(v___x_703_);
v___x_707_ = lean_box(0);
v_isShared_708_ = v_isSharedCheck_712_;
goto v_resetjp_706_;
}
v_resetjp_706_:
{
lean_object* v___x_710_;
if (v_isShared_708_ == 0)
{
v___x_710_ = v___x_707_;
goto v_reusejp_709_;
}
else
{
lean_object* v_reuseFailAlloc_711_;
v_reuseFailAlloc_711_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_711_, 0, v_a_704_);
lean_ctor_set(v_reuseFailAlloc_711_, 1, v_a_705_);
v___x_710_ = v_reuseFailAlloc_711_;
goto v_reusejp_709_;
}
v_reusejp_709_:
{
return v___x_710_;
}
}
}
else
{
return v___x_703_;
}
}
}
static lean_object* lp_limen_Limen_Bits_not(lean_object* v_a_733_, lean_object* v_a_734_){
_start:
{
uint32_t v___x_735_; uint32_t v___x_736_; lean_object* v___x_737_;
v___x_735_ = 1;
v___x_736_ = lean_uint32_neg(v___x_735_);
v___x_737_ = lp_limen_Limen_Bits_constant(v___x_736_, v_a_734_);
if (lean_obj_tag(v___x_737_) == 0)
{
lean_object* v_a_738_; lean_object* v_a_739_; lean_object* v___x_740_;
v_a_738_ = lean_ctor_get(v___x_737_, 0);
lean_inc(v_a_738_);
v_a_739_ = lean_ctor_get(v___x_737_, 1);
lean_inc(v_a_739_);
lean_dec_ref_known(v___x_737_, 2);
v___x_740_ = lp_limen_Limen_Bits_xor(v_a_733_, v_a_738_, v_a_739_);
lean_dec(v_a_738_);
if (lean_obj_tag(v___x_740_) == 0)
{
lean_object* v_a_741_; lean_object* v_a_742_; lean_object* v___x_744_; uint8_t v_isShared_745_; uint8_t v_isSharedCheck_749_;
v_a_741_ = lean_ctor_get(v___x_740_, 0);
v_a_742_ = lean_ctor_get(v___x_740_, 1);
v_isSharedCheck_749_ = !lean_is_exclusive(v___x_740_);
if (v_isSharedCheck_749_ == 0)
{
v___x_744_ = v___x_740_;
v_isShared_745_ = v_isSharedCheck_749_;
goto v_resetjp_743_;
}
else
{
lean_inc(v_a_742_);
lean_inc(v_a_741_);
lean_dec(v___x_740_);
v___x_744_ = lean_box(0);
v_isShared_745_ = v_isSharedCheck_749_;
goto v_resetjp_743_;
}
v_resetjp_743_:
{
lean_object* v___x_747_;
if (v_isShared_745_ == 0)
{
v___x_747_ = v___x_744_;
goto v_reusejp_746_;
}
else
{
lean_object* v_reuseFailAlloc_748_;
v_reuseFailAlloc_748_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_748_, 0, v_a_741_);
lean_ctor_set(v_reuseFailAlloc_748_, 1, v_a_742_);
v___x_747_ = v_reuseFailAlloc_748_;
goto v_reusejp_746_;
}
v_reusejp_746_:
{
return v___x_747_;
}
}
}
else
{
return v___x_740_;
}
}
else
{
return v___x_737_;
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(lean_object* v_b_753_, lean_object* v_a_754_, lean_object* v_count_755_, lean_object* v_lower_756_, lean_object* v_a_757_){
_start:
{
lean_object* v_a_759_; lean_object* v_a_760_; lean_object* v___y_764_; lean_object* v___y_777_; lean_object* v___y_778_; lean_object* v___y_779_; lean_object* v___y_780_; lean_object* v___x_784_; uint8_t v___x_785_;
v___x_784_ = lean_array_get_size(v_lower_756_);
v___x_785_ = lean_nat_dec_lt(v___x_784_, v_count_755_);
if (v___x_785_ == 0)
{
lean_object* v___x_786_;
v___x_786_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_786_, 0, v_lower_756_);
lean_ctor_set(v___x_786_, 1, v_a_757_);
return v___x_786_;
}
else
{
lean_object* v_nodes_787_; lean_object* v_results_788_; lean_object* v_conditions_789_; lean_object* v_runs_790_; lean_object* v_order_791_; lean_object* v_depth_792_; uint32_t v_serial_793_; uint32_t v_count_794_; uint32_t v_runCount_795_; uint32_t v_misses_796_; uint32_t v_fuel_797_; uint32_t v___x_798_; uint8_t v___x_799_;
v_nodes_787_ = lean_ctor_get(v_a_757_, 0);
v_results_788_ = lean_ctor_get(v_a_757_, 1);
v_conditions_789_ = lean_ctor_get(v_a_757_, 2);
v_runs_790_ = lean_ctor_get(v_a_757_, 3);
v_order_791_ = lean_ctor_get(v_a_757_, 4);
v_depth_792_ = lean_ctor_get(v_a_757_, 5);
v_serial_793_ = lean_ctor_get_uint32(v_a_757_, sizeof(void*)*6);
v_count_794_ = lean_ctor_get_uint32(v_a_757_, sizeof(void*)*6 + 4);
v_runCount_795_ = lean_ctor_get_uint32(v_a_757_, sizeof(void*)*6 + 8);
v_misses_796_ = lean_ctor_get_uint32(v_a_757_, sizeof(void*)*6 + 12);
v_fuel_797_ = lean_ctor_get_uint32(v_a_757_, sizeof(void*)*6 + 16);
v___x_798_ = 1;
v___x_799_ = lean_uint32_dec_lt(v_fuel_797_, v___x_798_);
if (v___x_799_ == 0)
{
lean_object* v___x_801_; uint8_t v_isShared_802_; uint8_t v_isSharedCheck_831_;
lean_inc(v_depth_792_);
lean_inc_ref(v_order_791_);
lean_inc_ref(v_runs_790_);
lean_inc_ref(v_conditions_789_);
lean_inc_ref(v_results_788_);
lean_inc_ref(v_nodes_787_);
v_isSharedCheck_831_ = !lean_is_exclusive(v_a_757_);
if (v_isSharedCheck_831_ == 0)
{
lean_object* v_unused_832_; lean_object* v_unused_833_; lean_object* v_unused_834_; lean_object* v_unused_835_; lean_object* v_unused_836_; lean_object* v_unused_837_;
v_unused_832_ = lean_ctor_get(v_a_757_, 5);
lean_dec(v_unused_832_);
v_unused_833_ = lean_ctor_get(v_a_757_, 4);
lean_dec(v_unused_833_);
v_unused_834_ = lean_ctor_get(v_a_757_, 3);
lean_dec(v_unused_834_);
v_unused_835_ = lean_ctor_get(v_a_757_, 2);
lean_dec(v_unused_835_);
v_unused_836_ = lean_ctor_get(v_a_757_, 1);
lean_dec(v_unused_836_);
v_unused_837_ = lean_ctor_get(v_a_757_, 0);
lean_dec(v_unused_837_);
v___x_801_ = v_a_757_;
v_isShared_802_ = v_isSharedCheck_831_;
goto v_resetjp_800_;
}
else
{
lean_dec(v_a_757_);
v___x_801_ = lean_box(0);
v_isShared_802_ = v_isSharedCheck_831_;
goto v_resetjp_800_;
}
v_resetjp_800_:
{
uint32_t v___x_803_; lean_object* v___x_805_;
v___x_803_ = lean_uint32_sub(v_fuel_797_, v___x_798_);
if (v_isShared_802_ == 0)
{
v___x_805_ = v___x_801_;
goto v_reusejp_804_;
}
else
{
lean_object* v_reuseFailAlloc_830_;
v_reuseFailAlloc_830_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_830_, 0, v_nodes_787_);
lean_ctor_set(v_reuseFailAlloc_830_, 1, v_results_788_);
lean_ctor_set(v_reuseFailAlloc_830_, 2, v_conditions_789_);
lean_ctor_set(v_reuseFailAlloc_830_, 3, v_runs_790_);
lean_ctor_set(v_reuseFailAlloc_830_, 4, v_order_791_);
lean_ctor_set(v_reuseFailAlloc_830_, 5, v_depth_792_);
lean_ctor_set_uint32(v_reuseFailAlloc_830_, sizeof(void*)*6, v_serial_793_);
lean_ctor_set_uint32(v_reuseFailAlloc_830_, sizeof(void*)*6 + 4, v_count_794_);
lean_ctor_set_uint32(v_reuseFailAlloc_830_, sizeof(void*)*6 + 8, v_runCount_795_);
lean_ctor_set_uint32(v_reuseFailAlloc_830_, sizeof(void*)*6 + 12, v_misses_796_);
v___x_805_ = v_reuseFailAlloc_830_;
goto v_reusejp_804_;
}
v_reusejp_804_:
{
lean_object* v_zero_806_; uint8_t v_isZero_807_;
lean_ctor_set_uint32(v___x_805_, sizeof(void*)*6 + 16, v___x_803_);
v_zero_806_ = lean_unsigned_to_nat(0u);
v_isZero_807_ = lean_nat_dec_eq(v___x_784_, v_zero_806_);
if (v_isZero_807_ == 1)
{
lean_object* v___x_808_;
v___x_808_ = lean_box(0);
v_a_759_ = v___x_808_;
v_a_760_ = v___x_805_;
goto v___jp_758_;
}
else
{
lean_object* v_one_809_; lean_object* v_n_810_; lean_object* v___y_812_; lean_object* v___y_813_; lean_object* v___y_821_; lean_object* v___x_826_; uint8_t v___x_827_;
v_one_809_ = lean_unsigned_to_nat(1u);
v_n_810_ = lean_nat_sub(v___x_784_, v_one_809_);
v___x_826_ = lean_array_get_size(v_a_754_);
v___x_827_ = lean_nat_dec_lt(v_n_810_, v___x_826_);
if (v___x_827_ == 0)
{
lean_object* v___x_828_;
v___x_828_ = lean_box(0);
v___y_821_ = v___x_828_;
goto v___jp_820_;
}
else
{
lean_object* v___x_829_;
v___x_829_ = lean_array_fget_borrowed(v_a_754_, v_n_810_);
lean_inc(v___x_829_);
v___y_821_ = v___x_829_;
goto v___jp_820_;
}
v___jp_811_:
{
lean_object* v___x_814_;
lean_inc(v___y_812_);
v___x_814_ = lp_limen_Limen_either(v___y_812_, v___y_813_, v___x_805_);
if (lean_obj_tag(v___x_814_) == 0)
{
lean_object* v_a_815_; lean_object* v_a_816_; uint8_t v___x_817_;
v_a_815_ = lean_ctor_get(v___x_814_, 0);
lean_inc(v_a_815_);
v_a_816_ = lean_ctor_get(v___x_814_, 1);
lean_inc(v_a_816_);
lean_dec_ref_known(v___x_814_, 2);
v___x_817_ = lean_nat_dec_lt(v_n_810_, v___x_784_);
if (v___x_817_ == 0)
{
lean_object* v___x_818_;
lean_dec(v_n_810_);
v___x_818_ = lean_box(0);
v___y_777_ = v___y_812_;
v___y_778_ = v_a_816_;
v___y_779_ = v_a_815_;
v___y_780_ = v___x_818_;
goto v___jp_776_;
}
else
{
lean_object* v___x_819_;
v___x_819_ = lean_array_fget_borrowed(v_lower_756_, v_n_810_);
lean_dec(v_n_810_);
lean_inc(v___x_819_);
v___y_777_ = v___y_812_;
v___y_778_ = v_a_816_;
v___y_779_ = v_a_815_;
v___y_780_ = v___x_819_;
goto v___jp_776_;
}
}
else
{
lean_dec(v___y_812_);
lean_dec(v_n_810_);
v___y_764_ = v___x_814_;
goto v___jp_763_;
}
}
v___jp_820_:
{
lean_object* v___x_822_; uint8_t v___x_823_;
v___x_822_ = lean_array_get_size(v_b_753_);
v___x_823_ = lean_nat_dec_lt(v_n_810_, v___x_822_);
if (v___x_823_ == 0)
{
lean_object* v___x_824_;
v___x_824_ = lean_box(0);
v___y_812_ = v___y_821_;
v___y_813_ = v___x_824_;
goto v___jp_811_;
}
else
{
lean_object* v___x_825_;
v___x_825_ = lean_array_fget_borrowed(v_b_753_, v_n_810_);
lean_inc(v___x_825_);
v___y_812_ = v___y_821_;
v___y_813_ = v___x_825_;
goto v___jp_811_;
}
}
}
}
}
}
else
{
lean_object* v___x_838_; lean_object* v___x_839_;
lean_dec_ref(v_lower_756_);
v___x_838_ = lean_box(0);
v___x_839_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_839_, 0, v___x_838_);
lean_ctor_set(v___x_839_, 1, v_a_757_);
return v___x_839_;
}
}
v___jp_758_:
{
lean_object* v___x_761_;
v___x_761_ = lean_array_push(v_lower_756_, v_a_759_);
v_lower_756_ = v___x_761_;
v_a_757_ = v_a_760_;
goto _start;
}
v___jp_763_:
{
if (lean_obj_tag(v___y_764_) == 0)
{
lean_object* v_a_765_; lean_object* v_a_766_;
v_a_765_ = lean_ctor_get(v___y_764_, 0);
lean_inc(v_a_765_);
v_a_766_ = lean_ctor_get(v___y_764_, 1);
lean_inc(v_a_766_);
lean_dec_ref_known(v___y_764_, 2);
v_a_759_ = v_a_765_;
v_a_760_ = v_a_766_;
goto v___jp_758_;
}
else
{
lean_object* v_a_767_; lean_object* v_a_768_; lean_object* v___x_770_; uint8_t v_isShared_771_; uint8_t v_isSharedCheck_775_;
lean_dec_ref(v_lower_756_);
v_a_767_ = lean_ctor_get(v___y_764_, 0);
v_a_768_ = lean_ctor_get(v___y_764_, 1);
v_isSharedCheck_775_ = !lean_is_exclusive(v___y_764_);
if (v_isSharedCheck_775_ == 0)
{
v___x_770_ = v___y_764_;
v_isShared_771_ = v_isSharedCheck_775_;
goto v_resetjp_769_;
}
else
{
lean_inc(v_a_768_);
lean_inc(v_a_767_);
lean_dec(v___y_764_);
v___x_770_ = lean_box(0);
v_isShared_771_ = v_isSharedCheck_775_;
goto v_resetjp_769_;
}
v_resetjp_769_:
{
lean_object* v___x_773_;
if (v_isShared_771_ == 0)
{
v___x_773_ = v___x_770_;
goto v_reusejp_772_;
}
else
{
lean_object* v_reuseFailAlloc_774_;
v_reuseFailAlloc_774_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_774_, 0, v_a_767_);
lean_ctor_set(v_reuseFailAlloc_774_, 1, v_a_768_);
v___x_773_ = v_reuseFailAlloc_774_;
goto v_reusejp_772_;
}
v_reusejp_772_:
{
return v___x_773_;
}
}
}
}
v___jp_776_:
{
lean_object* v___x_781_;
v___x_781_ = lp_limen_Limen_choose(v___y_779_, v___y_780_, v___y_777_, v___y_778_);
if (lean_obj_tag(v___x_781_) == 0)
{
lean_object* v_a_782_; lean_object* v_a_783_;
v_a_782_ = lean_ctor_get(v___x_781_, 0);
lean_inc(v_a_782_);
v_a_783_ = lean_ctor_get(v___x_781_, 1);
lean_inc(v_a_783_);
lean_dec_ref_known(v___x_781_, 2);
v_a_759_ = v_a_782_;
v_a_760_ = v_a_783_;
goto v___jp_758_;
}
else
{
v___y_764_ = v___x_781_;
goto v___jp_763_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_carries(lean_object* v_a_846_, lean_object* v_b_847_, lean_object* v_a_848_){
_start:
{
lean_object* v___x_849_; lean_object* v___x_850_; lean_object* v___x_851_; lean_object* v___x_852_;
v___x_849_ = lean_unsigned_to_nat(33u);
v___x_850_ = lean_unsigned_to_nat(0u);
v___x_851_ = lean_mk_empty_array_with_capacity(v___x_850_);
v___x_852_ = lp_limen_Limen_tabulate___at___00Limen_Bits_carries_spec__0___redArg(v_b_847_, v_a_846_, v___x_849_, v___x_851_, v_a_848_);
return v___x_852_;
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(lean_object* v_a_873_, lean_object* v_a_874_, lean_object* v_b_875_, lean_object* v_count_876_, lean_object* v_lower_877_, lean_object* v_a_878_){
_start:
{
lean_object* v_a_880_; lean_object* v_a_881_; lean_object* v___y_885_; lean_object* v___y_898_; lean_object* v___y_899_; lean_object* v___y_900_; lean_object* v___x_904_; uint8_t v___x_905_;
v___x_904_ = lean_array_get_size(v_lower_877_);
v___x_905_ = lean_nat_dec_lt(v___x_904_, v_count_876_);
if (v___x_905_ == 0)
{
lean_object* v___x_906_;
v___x_906_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_906_, 0, v_lower_877_);
lean_ctor_set(v___x_906_, 1, v_a_878_);
return v___x_906_;
}
else
{
lean_object* v_nodes_907_; lean_object* v_results_908_; lean_object* v_conditions_909_; lean_object* v_runs_910_; lean_object* v_order_911_; lean_object* v_depth_912_; uint32_t v_serial_913_; uint32_t v_count_914_; uint32_t v_runCount_915_; uint32_t v_misses_916_; uint32_t v_fuel_917_; uint32_t v___x_918_; uint8_t v___x_919_;
v_nodes_907_ = lean_ctor_get(v_a_878_, 0);
v_results_908_ = lean_ctor_get(v_a_878_, 1);
v_conditions_909_ = lean_ctor_get(v_a_878_, 2);
v_runs_910_ = lean_ctor_get(v_a_878_, 3);
v_order_911_ = lean_ctor_get(v_a_878_, 4);
v_depth_912_ = lean_ctor_get(v_a_878_, 5);
v_serial_913_ = lean_ctor_get_uint32(v_a_878_, sizeof(void*)*6);
v_count_914_ = lean_ctor_get_uint32(v_a_878_, sizeof(void*)*6 + 4);
v_runCount_915_ = lean_ctor_get_uint32(v_a_878_, sizeof(void*)*6 + 8);
v_misses_916_ = lean_ctor_get_uint32(v_a_878_, sizeof(void*)*6 + 12);
v_fuel_917_ = lean_ctor_get_uint32(v_a_878_, sizeof(void*)*6 + 16);
v___x_918_ = 1;
v___x_919_ = lean_uint32_dec_lt(v_fuel_917_, v___x_918_);
if (v___x_919_ == 0)
{
lean_object* v___x_921_; uint8_t v_isShared_922_; uint8_t v_isSharedCheck_947_;
lean_inc(v_depth_912_);
lean_inc_ref(v_order_911_);
lean_inc_ref(v_runs_910_);
lean_inc_ref(v_conditions_909_);
lean_inc_ref(v_results_908_);
lean_inc_ref(v_nodes_907_);
v_isSharedCheck_947_ = !lean_is_exclusive(v_a_878_);
if (v_isSharedCheck_947_ == 0)
{
lean_object* v_unused_948_; lean_object* v_unused_949_; lean_object* v_unused_950_; lean_object* v_unused_951_; lean_object* v_unused_952_; lean_object* v_unused_953_;
v_unused_948_ = lean_ctor_get(v_a_878_, 5);
lean_dec(v_unused_948_);
v_unused_949_ = lean_ctor_get(v_a_878_, 4);
lean_dec(v_unused_949_);
v_unused_950_ = lean_ctor_get(v_a_878_, 3);
lean_dec(v_unused_950_);
v_unused_951_ = lean_ctor_get(v_a_878_, 2);
lean_dec(v_unused_951_);
v_unused_952_ = lean_ctor_get(v_a_878_, 1);
lean_dec(v_unused_952_);
v_unused_953_ = lean_ctor_get(v_a_878_, 0);
lean_dec(v_unused_953_);
v___x_921_ = v_a_878_;
v_isShared_922_ = v_isSharedCheck_947_;
goto v_resetjp_920_;
}
else
{
lean_dec(v_a_878_);
v___x_921_ = lean_box(0);
v_isShared_922_ = v_isSharedCheck_947_;
goto v_resetjp_920_;
}
v_resetjp_920_:
{
uint32_t v___x_923_; lean_object* v___x_925_;
v___x_923_ = lean_uint32_sub(v_fuel_917_, v___x_918_);
if (v_isShared_922_ == 0)
{
v___x_925_ = v___x_921_;
goto v_reusejp_924_;
}
else
{
lean_object* v_reuseFailAlloc_946_;
v_reuseFailAlloc_946_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_946_, 0, v_nodes_907_);
lean_ctor_set(v_reuseFailAlloc_946_, 1, v_results_908_);
lean_ctor_set(v_reuseFailAlloc_946_, 2, v_conditions_909_);
lean_ctor_set(v_reuseFailAlloc_946_, 3, v_runs_910_);
lean_ctor_set(v_reuseFailAlloc_946_, 4, v_order_911_);
lean_ctor_set(v_reuseFailAlloc_946_, 5, v_depth_912_);
lean_ctor_set_uint32(v_reuseFailAlloc_946_, sizeof(void*)*6, v_serial_913_);
lean_ctor_set_uint32(v_reuseFailAlloc_946_, sizeof(void*)*6 + 4, v_count_914_);
lean_ctor_set_uint32(v_reuseFailAlloc_946_, sizeof(void*)*6 + 8, v_runCount_915_);
lean_ctor_set_uint32(v_reuseFailAlloc_946_, sizeof(void*)*6 + 12, v_misses_916_);
v___x_925_ = v_reuseFailAlloc_946_;
goto v_reusejp_924_;
}
v_reusejp_924_:
{
lean_object* v___y_927_; lean_object* v___y_928_; lean_object* v___y_937_; lean_object* v___x_942_; uint8_t v___x_943_;
lean_ctor_set_uint32(v___x_925_, sizeof(void*)*6 + 16, v___x_923_);
v___x_942_ = lean_array_get_size(v_b_875_);
v___x_943_ = lean_nat_dec_lt(v___x_904_, v___x_942_);
if (v___x_943_ == 0)
{
lean_object* v___x_944_;
v___x_944_ = lean_box(0);
v___y_937_ = v___x_944_;
goto v___jp_936_;
}
else
{
lean_object* v___x_945_;
v___x_945_ = lean_array_fget_borrowed(v_b_875_, v___x_904_);
lean_inc(v___x_945_);
v___y_937_ = v___x_945_;
goto v___jp_936_;
}
v___jp_926_:
{
lean_object* v___x_929_;
v___x_929_ = lp_limen_Limen_either(v___y_927_, v___y_928_, v___x_925_);
if (lean_obj_tag(v___x_929_) == 0)
{
lean_object* v_a_930_; lean_object* v_a_931_; lean_object* v___x_932_; uint8_t v___x_933_;
v_a_930_ = lean_ctor_get(v___x_929_, 0);
lean_inc(v_a_930_);
v_a_931_ = lean_ctor_get(v___x_929_, 1);
lean_inc(v_a_931_);
lean_dec_ref_known(v___x_929_, 2);
v___x_932_ = lean_array_get_size(v_a_873_);
v___x_933_ = lean_nat_dec_lt(v___x_904_, v___x_932_);
if (v___x_933_ == 0)
{
lean_object* v___x_934_;
v___x_934_ = lean_box(0);
v___y_898_ = v_a_930_;
v___y_899_ = v_a_931_;
v___y_900_ = v___x_934_;
goto v___jp_897_;
}
else
{
lean_object* v___x_935_;
v___x_935_ = lean_array_fget_borrowed(v_a_873_, v___x_904_);
lean_inc(v___x_935_);
v___y_898_ = v_a_930_;
v___y_899_ = v_a_931_;
v___y_900_ = v___x_935_;
goto v___jp_897_;
}
}
else
{
v___y_885_ = v___x_929_;
goto v___jp_884_;
}
}
v___jp_936_:
{
lean_object* v___x_938_; uint8_t v___x_939_;
v___x_938_ = lean_array_get_size(v_a_874_);
v___x_939_ = lean_nat_dec_lt(v___x_904_, v___x_938_);
if (v___x_939_ == 0)
{
lean_object* v___x_940_;
v___x_940_ = lean_box(0);
v___y_927_ = v___y_937_;
v___y_928_ = v___x_940_;
goto v___jp_926_;
}
else
{
lean_object* v___x_941_;
v___x_941_ = lean_array_fget_borrowed(v_a_874_, v___x_904_);
lean_inc(v___x_941_);
v___y_927_ = v___y_937_;
v___y_928_ = v___x_941_;
goto v___jp_926_;
}
}
}
}
}
else
{
lean_object* v___x_954_; lean_object* v___x_955_;
lean_dec_ref(v_lower_877_);
v___x_954_ = lean_box(0);
v___x_955_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_955_, 0, v___x_954_);
lean_ctor_set(v___x_955_, 1, v_a_878_);
return v___x_955_;
}
}
v___jp_879_:
{
lean_object* v___x_882_;
v___x_882_ = lean_array_push(v_lower_877_, v_a_880_);
v_lower_877_ = v___x_882_;
v_a_878_ = v_a_881_;
goto _start;
}
v___jp_884_:
{
if (lean_obj_tag(v___y_885_) == 0)
{
lean_object* v_a_886_; lean_object* v_a_887_;
v_a_886_ = lean_ctor_get(v___y_885_, 0);
lean_inc(v_a_886_);
v_a_887_ = lean_ctor_get(v___y_885_, 1);
lean_inc(v_a_887_);
lean_dec_ref_known(v___y_885_, 2);
v_a_880_ = v_a_886_;
v_a_881_ = v_a_887_;
goto v___jp_879_;
}
else
{
lean_object* v_a_888_; lean_object* v_a_889_; lean_object* v___x_891_; uint8_t v_isShared_892_; uint8_t v_isSharedCheck_896_;
lean_dec_ref(v_lower_877_);
v_a_888_ = lean_ctor_get(v___y_885_, 0);
v_a_889_ = lean_ctor_get(v___y_885_, 1);
v_isSharedCheck_896_ = !lean_is_exclusive(v___y_885_);
if (v_isSharedCheck_896_ == 0)
{
v___x_891_ = v___y_885_;
v_isShared_892_ = v_isSharedCheck_896_;
goto v_resetjp_890_;
}
else
{
lean_inc(v_a_889_);
lean_inc(v_a_888_);
lean_dec(v___y_885_);
v___x_891_ = lean_box(0);
v_isShared_892_ = v_isSharedCheck_896_;
goto v_resetjp_890_;
}
v_resetjp_890_:
{
lean_object* v___x_894_;
if (v_isShared_892_ == 0)
{
v___x_894_ = v___x_891_;
goto v_reusejp_893_;
}
else
{
lean_object* v_reuseFailAlloc_895_;
v_reuseFailAlloc_895_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_895_, 0, v_a_888_);
lean_ctor_set(v_reuseFailAlloc_895_, 1, v_a_889_);
v___x_894_ = v_reuseFailAlloc_895_;
goto v_reusejp_893_;
}
v_reusejp_893_:
{
return v___x_894_;
}
}
}
}
v___jp_897_:
{
lean_object* v___x_901_;
v___x_901_ = lp_limen_Limen_either(v___y_900_, v___y_898_, v___y_899_);
if (lean_obj_tag(v___x_901_) == 0)
{
lean_object* v_a_902_; lean_object* v_a_903_;
v_a_902_ = lean_ctor_get(v___x_901_, 0);
lean_inc(v_a_902_);
v_a_903_ = lean_ctor_get(v___x_901_, 1);
lean_inc(v_a_903_);
lean_dec_ref_known(v___x_901_, 2);
v_a_880_ = v_a_902_;
v_a_881_ = v_a_903_;
goto v___jp_879_;
}
else
{
v___y_885_ = v___x_901_;
goto v___jp_884_;
}
}
}
}
static lean_object* lp_limen_Limen_Bits_add(lean_object* v_a_963_, lean_object* v_b_964_, lean_object* v_a_965_){
_start:
{
lean_object* v___x_966_;
v___x_966_ = lp_limen_Limen_Bits_carries(v_a_963_, v_b_964_, v_a_965_);
if (lean_obj_tag(v___x_966_) == 0)
{
lean_object* v_a_967_; lean_object* v_a_968_; lean_object* v___x_969_; lean_object* v___x_970_; lean_object* v___x_971_; lean_object* v___x_972_;
v_a_967_ = lean_ctor_get(v___x_966_, 0);
lean_inc(v_a_967_);
v_a_968_ = lean_ctor_get(v___x_966_, 1);
lean_inc(v_a_968_);
lean_dec_ref_known(v___x_966_, 2);
v___x_969_ = lean_unsigned_to_nat(32u);
v___x_970_ = lean_unsigned_to_nat(0u);
v___x_971_ = lean_mk_empty_array_with_capacity(v___x_970_);
v___x_972_ = lp_limen_Limen_tabulate___at___00Limen_Bits_add_spec__0___redArg(v_a_963_, v_a_967_, v_b_964_, v___x_969_, v___x_971_, v_a_968_);
lean_dec(v_a_967_);
if (lean_obj_tag(v___x_972_) == 0)
{
lean_object* v_a_973_; lean_object* v_a_974_; lean_object* v___x_976_; uint8_t v_isShared_977_; uint8_t v_isSharedCheck_981_;
v_a_973_ = lean_ctor_get(v___x_972_, 0);
v_a_974_ = lean_ctor_get(v___x_972_, 1);
v_isSharedCheck_981_ = !lean_is_exclusive(v___x_972_);
if (v_isSharedCheck_981_ == 0)
{
v___x_976_ = v___x_972_;
v_isShared_977_ = v_isSharedCheck_981_;
goto v_resetjp_975_;
}
else
{
lean_inc(v_a_974_);
lean_inc(v_a_973_);
lean_dec(v___x_972_);
v___x_976_ = lean_box(0);
v_isShared_977_ = v_isSharedCheck_981_;
goto v_resetjp_975_;
}
v_resetjp_975_:
{
lean_object* v___x_979_;
if (v_isShared_977_ == 0)
{
v___x_979_ = v___x_976_;
goto v_reusejp_978_;
}
else
{
lean_object* v_reuseFailAlloc_980_;
v_reuseFailAlloc_980_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_980_, 0, v_a_973_);
lean_ctor_set(v_reuseFailAlloc_980_, 1, v_a_974_);
v___x_979_ = v_reuseFailAlloc_980_;
goto v_reusejp_978_;
}
v_reusejp_978_:
{
return v___x_979_;
}
}
}
else
{
return v___x_972_;
}
}
else
{
return v___x_966_;
}
}
}
static lean_object* lp_limen_Limen_Bits_sub(lean_object* v_a_1004_, lean_object* v_b_1005_, lean_object* v_a_1006_){
_start:
{
lean_object* v___x_1007_;
v___x_1007_ = lp_limen_Limen_Bits_not(v_a_1004_, v_a_1006_);
if (lean_obj_tag(v___x_1007_) == 0)
{
lean_object* v_a_1008_; lean_object* v_a_1009_; lean_object* v___x_1010_;
v_a_1008_ = lean_ctor_get(v___x_1007_, 0);
lean_inc(v_a_1008_);
v_a_1009_ = lean_ctor_get(v___x_1007_, 1);
lean_inc(v_a_1009_);
lean_dec_ref_known(v___x_1007_, 2);
v___x_1010_ = lp_limen_Limen_Bits_add(v_a_1008_, v_b_1005_, v_a_1009_);
lean_dec(v_a_1008_);
if (lean_obj_tag(v___x_1010_) == 0)
{
lean_object* v_a_1011_; lean_object* v_a_1012_; lean_object* v___x_1013_;
v_a_1011_ = lean_ctor_get(v___x_1010_, 0);
lean_inc(v_a_1011_);
v_a_1012_ = lean_ctor_get(v___x_1010_, 1);
lean_inc(v_a_1012_);
lean_dec_ref_known(v___x_1010_, 2);
v___x_1013_ = lp_limen_Limen_Bits_not(v_a_1011_, v_a_1012_);
lean_dec(v_a_1011_);
if (lean_obj_tag(v___x_1013_) == 0)
{
lean_object* v_a_1014_; lean_object* v_a_1015_; lean_object* v___x_1017_; uint8_t v_isShared_1018_; uint8_t v_isSharedCheck_1022_;
v_a_1014_ = lean_ctor_get(v___x_1013_, 0);
v_a_1015_ = lean_ctor_get(v___x_1013_, 1);
v_isSharedCheck_1022_ = !lean_is_exclusive(v___x_1013_);
if (v_isSharedCheck_1022_ == 0)
{
v___x_1017_ = v___x_1013_;
v_isShared_1018_ = v_isSharedCheck_1022_;
goto v_resetjp_1016_;
}
else
{
lean_inc(v_a_1015_);
lean_inc(v_a_1014_);
lean_dec(v___x_1013_);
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
v_reuseFailAlloc_1021_ = lean_alloc_ctor(0, 2, 0);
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
else
{
return v___x_1013_;
}
}
else
{
return v___x_1010_;
}
}
else
{
return v___x_1007_;
}
}
}
static lean_object* lp_limen_Limen_Bits_greater(lean_object* v_a_1027_, lean_object* v_b_1028_, lean_object* v_a_1029_){
_start:
{
lean_object* v___x_1030_;
v___x_1030_ = lp_limen_Limen_Bits_not(v_b_1028_, v_a_1029_);
if (lean_obj_tag(v___x_1030_) == 0)
{
lean_object* v_a_1031_; lean_object* v_a_1032_; lean_object* v___x_1033_;
v_a_1031_ = lean_ctor_get(v___x_1030_, 0);
lean_inc(v_a_1031_);
v_a_1032_ = lean_ctor_get(v___x_1030_, 1);
lean_inc(v_a_1032_);
lean_dec_ref_known(v___x_1030_, 2);
v___x_1033_ = lp_limen_Limen_Bits_carries(v_a_1027_, v_a_1031_, v_a_1032_);
lean_dec(v_a_1031_);
if (lean_obj_tag(v___x_1033_) == 0)
{
lean_object* v_a_1034_; lean_object* v_a_1035_; lean_object* v___x_1037_; uint8_t v_isShared_1038_; uint8_t v_isSharedCheck_1050_;
v_a_1034_ = lean_ctor_get(v___x_1033_, 0);
v_a_1035_ = lean_ctor_get(v___x_1033_, 1);
v_isSharedCheck_1050_ = !lean_is_exclusive(v___x_1033_);
if (v_isSharedCheck_1050_ == 0)
{
v___x_1037_ = v___x_1033_;
v_isShared_1038_ = v_isSharedCheck_1050_;
goto v_resetjp_1036_;
}
else
{
lean_inc(v_a_1035_);
lean_inc(v_a_1034_);
lean_dec(v___x_1033_);
v___x_1037_ = lean_box(0);
v_isShared_1038_ = v_isSharedCheck_1050_;
goto v_resetjp_1036_;
}
v_resetjp_1036_:
{
lean_object* v___x_1039_; lean_object* v___x_1040_; uint8_t v___x_1041_;
v___x_1039_ = lean_unsigned_to_nat(32u);
v___x_1040_ = lean_array_get_size(v_a_1034_);
v___x_1041_ = lean_nat_dec_lt(v___x_1039_, v___x_1040_);
if (v___x_1041_ == 0)
{
lean_object* v___x_1042_; lean_object* v___x_1044_;
lean_dec(v_a_1034_);
v___x_1042_ = lean_box(0);
if (v_isShared_1038_ == 0)
{
lean_ctor_set(v___x_1037_, 0, v___x_1042_);
v___x_1044_ = v___x_1037_;
goto v_reusejp_1043_;
}
else
{
lean_object* v_reuseFailAlloc_1045_;
v_reuseFailAlloc_1045_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1045_, 0, v___x_1042_);
lean_ctor_set(v_reuseFailAlloc_1045_, 1, v_a_1035_);
v___x_1044_ = v_reuseFailAlloc_1045_;
goto v_reusejp_1043_;
}
v_reusejp_1043_:
{
return v___x_1044_;
}
}
else
{
lean_object* v___x_1046_; lean_object* v___x_1048_;
v___x_1046_ = lean_array_fget(v_a_1034_, v___x_1039_);
lean_dec(v_a_1034_);
if (v_isShared_1038_ == 0)
{
lean_ctor_set(v___x_1037_, 0, v___x_1046_);
v___x_1048_ = v___x_1037_;
goto v_reusejp_1047_;
}
else
{
lean_object* v_reuseFailAlloc_1049_;
v_reuseFailAlloc_1049_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1049_, 0, v___x_1046_);
lean_ctor_set(v_reuseFailAlloc_1049_, 1, v_a_1035_);
v___x_1048_ = v_reuseFailAlloc_1049_;
goto v_reusejp_1047_;
}
v_reusejp_1047_:
{
return v___x_1048_;
}
}
}
}
else
{
lean_object* v_a_1051_; lean_object* v_a_1052_; lean_object* v___x_1054_; uint8_t v_isShared_1055_; uint8_t v_isSharedCheck_1059_;
v_a_1051_ = lean_ctor_get(v___x_1033_, 0);
v_a_1052_ = lean_ctor_get(v___x_1033_, 1);
v_isSharedCheck_1059_ = !lean_is_exclusive(v___x_1033_);
if (v_isSharedCheck_1059_ == 0)
{
v___x_1054_ = v___x_1033_;
v_isShared_1055_ = v_isSharedCheck_1059_;
goto v_resetjp_1053_;
}
else
{
lean_inc(v_a_1052_);
lean_inc(v_a_1051_);
lean_dec(v___x_1033_);
v___x_1054_ = lean_box(0);
v_isShared_1055_ = v_isSharedCheck_1059_;
goto v_resetjp_1053_;
}
v_resetjp_1053_:
{
lean_object* v___x_1057_;
if (v_isShared_1055_ == 0)
{
v___x_1057_ = v___x_1054_;
goto v_reusejp_1056_;
}
else
{
lean_object* v_reuseFailAlloc_1058_;
v_reuseFailAlloc_1058_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1058_, 0, v_a_1051_);
lean_ctor_set(v_reuseFailAlloc_1058_, 1, v_a_1052_);
v___x_1057_ = v_reuseFailAlloc_1058_;
goto v_reusejp_1056_;
}
v_reusejp_1056_:
{
return v___x_1057_;
}
}
}
}
else
{
lean_object* v_a_1060_; lean_object* v_a_1061_; lean_object* v___x_1063_; uint8_t v_isShared_1064_; uint8_t v_isSharedCheck_1068_;
v_a_1060_ = lean_ctor_get(v___x_1030_, 0);
v_a_1061_ = lean_ctor_get(v___x_1030_, 1);
v_isSharedCheck_1068_ = !lean_is_exclusive(v___x_1030_);
if (v_isSharedCheck_1068_ == 0)
{
v___x_1063_ = v___x_1030_;
v_isShared_1064_ = v_isSharedCheck_1068_;
goto v_resetjp_1062_;
}
else
{
lean_inc(v_a_1061_);
lean_inc(v_a_1060_);
lean_dec(v___x_1030_);
v___x_1063_ = lean_box(0);
v_isShared_1064_ = v_isSharedCheck_1068_;
goto v_resetjp_1062_;
}
v_resetjp_1062_:
{
lean_object* v___x_1066_;
if (v_isShared_1064_ == 0)
{
v___x_1066_ = v___x_1063_;
goto v_reusejp_1065_;
}
else
{
lean_object* v_reuseFailAlloc_1067_;
v_reuseFailAlloc_1067_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1067_, 0, v_a_1060_);
lean_ctor_set(v_reuseFailAlloc_1067_, 1, v_a_1061_);
v___x_1066_ = v_reuseFailAlloc_1067_;
goto v_reusejp_1065_;
}
v_reusejp_1065_:
{
return v___x_1066_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(lean_object* v_i_1159_, lean_object* v_a_1160_, lean_object* v_bits_1161_, lean_object* v_start_1162_, lean_object* v_x_1163_, lean_object* v_a_1164_){
_start:
{
lean_object* v_zero_1165_; uint8_t v_isZero_1166_;
v_zero_1165_ = lean_unsigned_to_nat(0u);
v_isZero_1166_ = lean_nat_dec_eq(v_x_1163_, v_zero_1165_);
if (v_isZero_1166_ == 1)
{
uint8_t v___x_1167_;
v___x_1167_ = lean_nat_dec_le(v_start_1162_, v_i_1159_);
if (v___x_1167_ == 0)
{
lean_object* v___x_1168_; lean_object* v___x_1169_;
v___x_1168_ = lean_box(0);
v___x_1169_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1169_, 0, v___x_1168_);
lean_ctor_set(v___x_1169_, 1, v_a_1164_);
return v___x_1169_;
}
else
{
lean_object* v___x_1170_; lean_object* v___x_1171_; uint8_t v___x_1172_;
v___x_1170_ = lean_nat_sub(v_i_1159_, v_start_1162_);
v___x_1171_ = lean_array_get_size(v_a_1160_);
v___x_1172_ = lean_nat_dec_lt(v___x_1170_, v___x_1171_);
if (v___x_1172_ == 0)
{
lean_object* v___x_1173_; lean_object* v___x_1174_;
lean_dec(v___x_1170_);
v___x_1173_ = lean_box(0);
v___x_1174_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1174_, 0, v___x_1173_);
lean_ctor_set(v___x_1174_, 1, v_a_1164_);
return v___x_1174_;
}
else
{
lean_object* v___x_1175_; lean_object* v___x_1176_;
v___x_1175_ = lean_array_fget_borrowed(v_a_1160_, v___x_1170_);
lean_dec(v___x_1170_);
lean_inc(v___x_1175_);
v___x_1176_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1176_, 0, v___x_1175_);
lean_ctor_set(v___x_1176_, 1, v_a_1164_);
return v___x_1176_;
}
}
}
else
{
lean_object* v_nodes_1177_; lean_object* v_results_1178_; lean_object* v_conditions_1179_; lean_object* v_runs_1180_; lean_object* v_order_1181_; lean_object* v_depth_1182_; uint32_t v_serial_1183_; uint32_t v_count_1184_; uint32_t v_runCount_1185_; uint32_t v_misses_1186_; uint32_t v_fuel_1187_; uint32_t v___x_1188_; uint8_t v___x_1189_;
v_nodes_1177_ = lean_ctor_get(v_a_1164_, 0);
v_results_1178_ = lean_ctor_get(v_a_1164_, 1);
v_conditions_1179_ = lean_ctor_get(v_a_1164_, 2);
v_runs_1180_ = lean_ctor_get(v_a_1164_, 3);
v_order_1181_ = lean_ctor_get(v_a_1164_, 4);
v_depth_1182_ = lean_ctor_get(v_a_1164_, 5);
v_serial_1183_ = lean_ctor_get_uint32(v_a_1164_, sizeof(void*)*6);
v_count_1184_ = lean_ctor_get_uint32(v_a_1164_, sizeof(void*)*6 + 4);
v_runCount_1185_ = lean_ctor_get_uint32(v_a_1164_, sizeof(void*)*6 + 8);
v_misses_1186_ = lean_ctor_get_uint32(v_a_1164_, sizeof(void*)*6 + 12);
v_fuel_1187_ = lean_ctor_get_uint32(v_a_1164_, sizeof(void*)*6 + 16);
v___x_1188_ = 1;
v___x_1189_ = lean_uint32_dec_lt(v_fuel_1187_, v___x_1188_);
if (v___x_1189_ == 0)
{
lean_object* v___x_1191_; uint8_t v_isShared_1192_; uint8_t v_isSharedCheck_1225_;
lean_inc(v_depth_1182_);
lean_inc_ref(v_order_1181_);
lean_inc_ref(v_runs_1180_);
lean_inc_ref(v_conditions_1179_);
lean_inc_ref(v_results_1178_);
lean_inc_ref(v_nodes_1177_);
v_isSharedCheck_1225_ = !lean_is_exclusive(v_a_1164_);
if (v_isSharedCheck_1225_ == 0)
{
lean_object* v_unused_1226_; lean_object* v_unused_1227_; lean_object* v_unused_1228_; lean_object* v_unused_1229_; lean_object* v_unused_1230_; lean_object* v_unused_1231_;
v_unused_1226_ = lean_ctor_get(v_a_1164_, 5);
lean_dec(v_unused_1226_);
v_unused_1227_ = lean_ctor_get(v_a_1164_, 4);
lean_dec(v_unused_1227_);
v_unused_1228_ = lean_ctor_get(v_a_1164_, 3);
lean_dec(v_unused_1228_);
v_unused_1229_ = lean_ctor_get(v_a_1164_, 2);
lean_dec(v_unused_1229_);
v_unused_1230_ = lean_ctor_get(v_a_1164_, 1);
lean_dec(v_unused_1230_);
v_unused_1231_ = lean_ctor_get(v_a_1164_, 0);
lean_dec(v_unused_1231_);
v___x_1191_ = v_a_1164_;
v_isShared_1192_ = v_isSharedCheck_1225_;
goto v_resetjp_1190_;
}
else
{
lean_dec(v_a_1164_);
v___x_1191_ = lean_box(0);
v_isShared_1192_ = v_isSharedCheck_1225_;
goto v_resetjp_1190_;
}
v_resetjp_1190_:
{
lean_object* v_one_1193_; lean_object* v_n_1194_; uint32_t v___x_1195_; lean_object* v___x_1197_;
v_one_1193_ = lean_unsigned_to_nat(1u);
v_n_1194_ = lean_nat_sub(v_x_1163_, v_one_1193_);
v___x_1195_ = lean_uint32_sub(v_fuel_1187_, v___x_1188_);
if (v_isShared_1192_ == 0)
{
v___x_1197_ = v___x_1191_;
goto v_reusejp_1196_;
}
else
{
lean_object* v_reuseFailAlloc_1224_;
v_reuseFailAlloc_1224_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_1224_, 0, v_nodes_1177_);
lean_ctor_set(v_reuseFailAlloc_1224_, 1, v_results_1178_);
lean_ctor_set(v_reuseFailAlloc_1224_, 2, v_conditions_1179_);
lean_ctor_set(v_reuseFailAlloc_1224_, 3, v_runs_1180_);
lean_ctor_set(v_reuseFailAlloc_1224_, 4, v_order_1181_);
lean_ctor_set(v_reuseFailAlloc_1224_, 5, v_depth_1182_);
lean_ctor_set_uint32(v_reuseFailAlloc_1224_, sizeof(void*)*6, v_serial_1183_);
lean_ctor_set_uint32(v_reuseFailAlloc_1224_, sizeof(void*)*6 + 4, v_count_1184_);
lean_ctor_set_uint32(v_reuseFailAlloc_1224_, sizeof(void*)*6 + 8, v_runCount_1185_);
lean_ctor_set_uint32(v_reuseFailAlloc_1224_, sizeof(void*)*6 + 12, v_misses_1186_);
v___x_1197_ = v_reuseFailAlloc_1224_;
goto v_reusejp_1196_;
}
v_reusejp_1196_:
{
uint32_t v___x_1198_; uint32_t v___x_1199_; lean_object* v___x_1200_; lean_object* v___x_1201_; lean_object* v___x_1202_;
lean_ctor_set_uint32(v___x_1197_, sizeof(void*)*6 + 16, v___x_1195_);
v___x_1198_ = lean_uint32_of_nat(v_n_1194_);
v___x_1199_ = lean_uint32_shift_left(v___x_1188_, v___x_1198_);
v___x_1200_ = lean_uint32_to_nat(v___x_1199_);
v___x_1201_ = lean_nat_add(v_start_1162_, v___x_1200_);
lean_dec(v___x_1200_);
v___x_1202_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v_i_1159_, v_a_1160_, v_bits_1161_, v___x_1201_, v_n_1194_, v___x_1197_);
lean_dec(v___x_1201_);
if (lean_obj_tag(v___x_1202_) == 0)
{
lean_object* v_a_1203_; lean_object* v_a_1204_; lean_object* v___x_1205_;
v_a_1203_ = lean_ctor_get(v___x_1202_, 0);
lean_inc(v_a_1203_);
v_a_1204_ = lean_ctor_get(v___x_1202_, 1);
lean_inc(v_a_1204_);
lean_dec_ref_known(v___x_1202_, 2);
v___x_1205_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v_i_1159_, v_a_1160_, v_bits_1161_, v_start_1162_, v_n_1194_, v_a_1204_);
if (lean_obj_tag(v___x_1205_) == 0)
{
lean_object* v_a_1206_; lean_object* v_a_1207_; lean_object* v___y_1209_; lean_object* v___x_1220_; uint8_t v___x_1221_;
v_a_1206_ = lean_ctor_get(v___x_1205_, 0);
lean_inc(v_a_1206_);
v_a_1207_ = lean_ctor_get(v___x_1205_, 1);
lean_inc(v_a_1207_);
lean_dec_ref_known(v___x_1205_, 2);
v___x_1220_ = lean_array_get_size(v_bits_1161_);
v___x_1221_ = lean_nat_dec_lt(v_n_1194_, v___x_1220_);
if (v___x_1221_ == 0)
{
lean_object* v___x_1222_;
lean_dec(v_n_1194_);
v___x_1222_ = lean_box(0);
v___y_1209_ = v___x_1222_;
goto v___jp_1208_;
}
else
{
lean_object* v___x_1223_;
v___x_1223_ = lean_array_fget_borrowed(v_bits_1161_, v_n_1194_);
lean_dec(v_n_1194_);
lean_inc(v___x_1223_);
v___y_1209_ = v___x_1223_;
goto v___jp_1208_;
}
v___jp_1208_:
{
lean_object* v___x_1210_;
v___x_1210_ = lp_limen_Limen_choose(v___y_1209_, v_a_1203_, v_a_1206_, v_a_1207_);
if (lean_obj_tag(v___x_1210_) == 0)
{
lean_object* v_a_1211_; lean_object* v_a_1212_; lean_object* v___x_1214_; uint8_t v_isShared_1215_; uint8_t v_isSharedCheck_1219_;
v_a_1211_ = lean_ctor_get(v___x_1210_, 0);
v_a_1212_ = lean_ctor_get(v___x_1210_, 1);
v_isSharedCheck_1219_ = !lean_is_exclusive(v___x_1210_);
if (v_isSharedCheck_1219_ == 0)
{
v___x_1214_ = v___x_1210_;
v_isShared_1215_ = v_isSharedCheck_1219_;
goto v_resetjp_1213_;
}
else
{
lean_inc(v_a_1212_);
lean_inc(v_a_1211_);
lean_dec(v___x_1210_);
v___x_1214_ = lean_box(0);
v_isShared_1215_ = v_isSharedCheck_1219_;
goto v_resetjp_1213_;
}
v_resetjp_1213_:
{
lean_object* v___x_1217_;
if (v_isShared_1215_ == 0)
{
v___x_1217_ = v___x_1214_;
goto v_reusejp_1216_;
}
else
{
lean_object* v_reuseFailAlloc_1218_;
v_reuseFailAlloc_1218_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1218_, 0, v_a_1211_);
lean_ctor_set(v_reuseFailAlloc_1218_, 1, v_a_1212_);
v___x_1217_ = v_reuseFailAlloc_1218_;
goto v_reusejp_1216_;
}
v_reusejp_1216_:
{
return v___x_1217_;
}
}
}
else
{
return v___x_1210_;
}
}
}
else
{
lean_dec(v_a_1203_);
lean_dec(v_n_1194_);
return v___x_1205_;
}
}
else
{
lean_dec(v_n_1194_);
return v___x_1202_;
}
}
}
}
else
{
lean_object* v___x_1232_; lean_object* v___x_1233_;
v___x_1232_ = lean_box(0);
v___x_1233_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1233_, 0, v___x_1232_);
lean_ctor_set(v___x_1233_, 1, v_a_1164_);
return v___x_1233_;
}
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(lean_object* v_a_1241_, lean_object* v_b_1242_, lean_object* v_count_1243_, lean_object* v_lower_1244_, lean_object* v_a_1245_){
_start:
{
lean_object* v_a_1247_; lean_object* v_a_1248_; lean_object* v___x_1251_; uint8_t v___x_1252_;
v___x_1251_ = lean_array_get_size(v_lower_1244_);
v___x_1252_ = lean_nat_dec_lt(v___x_1251_, v_count_1243_);
if (v___x_1252_ == 0)
{
lean_object* v___x_1253_;
v___x_1253_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1253_, 0, v_lower_1244_);
lean_ctor_set(v___x_1253_, 1, v_a_1245_);
return v___x_1253_;
}
else
{
lean_object* v_nodes_1254_; lean_object* v_results_1255_; lean_object* v_conditions_1256_; lean_object* v_runs_1257_; lean_object* v_order_1258_; lean_object* v_depth_1259_; uint32_t v_serial_1260_; uint32_t v_count_1261_; uint32_t v_runCount_1262_; uint32_t v_misses_1263_; uint32_t v_fuel_1264_; uint32_t v___x_1265_; uint8_t v___x_1266_;
v_nodes_1254_ = lean_ctor_get(v_a_1245_, 0);
v_results_1255_ = lean_ctor_get(v_a_1245_, 1);
v_conditions_1256_ = lean_ctor_get(v_a_1245_, 2);
v_runs_1257_ = lean_ctor_get(v_a_1245_, 3);
v_order_1258_ = lean_ctor_get(v_a_1245_, 4);
v_depth_1259_ = lean_ctor_get(v_a_1245_, 5);
v_serial_1260_ = lean_ctor_get_uint32(v_a_1245_, sizeof(void*)*6);
v_count_1261_ = lean_ctor_get_uint32(v_a_1245_, sizeof(void*)*6 + 4);
v_runCount_1262_ = lean_ctor_get_uint32(v_a_1245_, sizeof(void*)*6 + 8);
v_misses_1263_ = lean_ctor_get_uint32(v_a_1245_, sizeof(void*)*6 + 12);
v_fuel_1264_ = lean_ctor_get_uint32(v_a_1245_, sizeof(void*)*6 + 16);
v___x_1265_ = 1;
v___x_1266_ = lean_uint32_dec_lt(v_fuel_1264_, v___x_1265_);
if (v___x_1266_ == 0)
{
lean_object* v___x_1268_; uint8_t v_isShared_1269_; uint8_t v_isSharedCheck_1290_;
lean_inc(v_depth_1259_);
lean_inc_ref(v_order_1258_);
lean_inc_ref(v_runs_1257_);
lean_inc_ref(v_conditions_1256_);
lean_inc_ref(v_results_1255_);
lean_inc_ref(v_nodes_1254_);
v_isSharedCheck_1290_ = !lean_is_exclusive(v_a_1245_);
if (v_isSharedCheck_1290_ == 0)
{
lean_object* v_unused_1291_; lean_object* v_unused_1292_; lean_object* v_unused_1293_; lean_object* v_unused_1294_; lean_object* v_unused_1295_; lean_object* v_unused_1296_;
v_unused_1291_ = lean_ctor_get(v_a_1245_, 5);
lean_dec(v_unused_1291_);
v_unused_1292_ = lean_ctor_get(v_a_1245_, 4);
lean_dec(v_unused_1292_);
v_unused_1293_ = lean_ctor_get(v_a_1245_, 3);
lean_dec(v_unused_1293_);
v_unused_1294_ = lean_ctor_get(v_a_1245_, 2);
lean_dec(v_unused_1294_);
v_unused_1295_ = lean_ctor_get(v_a_1245_, 1);
lean_dec(v_unused_1295_);
v_unused_1296_ = lean_ctor_get(v_a_1245_, 0);
lean_dec(v_unused_1296_);
v___x_1268_ = v_a_1245_;
v_isShared_1269_ = v_isSharedCheck_1290_;
goto v_resetjp_1267_;
}
else
{
lean_dec(v_a_1245_);
v___x_1268_ = lean_box(0);
v_isShared_1269_ = v_isSharedCheck_1290_;
goto v_resetjp_1267_;
}
v_resetjp_1267_:
{
uint32_t v___x_1270_; lean_object* v___x_1272_;
v___x_1270_ = lean_uint32_sub(v_fuel_1264_, v___x_1265_);
if (v_isShared_1269_ == 0)
{
v___x_1272_ = v___x_1268_;
goto v_reusejp_1271_;
}
else
{
lean_object* v_reuseFailAlloc_1289_;
v_reuseFailAlloc_1289_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_1289_, 0, v_nodes_1254_);
lean_ctor_set(v_reuseFailAlloc_1289_, 1, v_results_1255_);
lean_ctor_set(v_reuseFailAlloc_1289_, 2, v_conditions_1256_);
lean_ctor_set(v_reuseFailAlloc_1289_, 3, v_runs_1257_);
lean_ctor_set(v_reuseFailAlloc_1289_, 4, v_order_1258_);
lean_ctor_set(v_reuseFailAlloc_1289_, 5, v_depth_1259_);
lean_ctor_set_uint32(v_reuseFailAlloc_1289_, sizeof(void*)*6, v_serial_1260_);
lean_ctor_set_uint32(v_reuseFailAlloc_1289_, sizeof(void*)*6 + 4, v_count_1261_);
lean_ctor_set_uint32(v_reuseFailAlloc_1289_, sizeof(void*)*6 + 8, v_runCount_1262_);
lean_ctor_set_uint32(v_reuseFailAlloc_1289_, sizeof(void*)*6 + 12, v_misses_1263_);
v___x_1272_ = v_reuseFailAlloc_1289_;
goto v_reusejp_1271_;
}
v_reusejp_1271_:
{
lean_object* v___x_1273_; lean_object* v___x_1274_; lean_object* v___x_1275_;
lean_ctor_set_uint32(v___x_1272_, sizeof(void*)*6 + 16, v___x_1270_);
v___x_1273_ = lean_unsigned_to_nat(0u);
v___x_1274_ = lean_unsigned_to_nat(5u);
v___x_1275_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftLeft_spec__0___redArg(v___x_1251_, v_a_1241_, v_b_1242_, v___x_1273_, v___x_1274_, v___x_1272_);
if (lean_obj_tag(v___x_1275_) == 0)
{
lean_object* v_a_1276_; lean_object* v_a_1277_;
v_a_1276_ = lean_ctor_get(v___x_1275_, 0);
lean_inc(v_a_1276_);
v_a_1277_ = lean_ctor_get(v___x_1275_, 1);
lean_inc(v_a_1277_);
lean_dec_ref_known(v___x_1275_, 2);
v_a_1247_ = v_a_1276_;
v_a_1248_ = v_a_1277_;
goto v___jp_1246_;
}
else
{
if (lean_obj_tag(v___x_1275_) == 0)
{
lean_object* v_a_1278_; lean_object* v_a_1279_;
v_a_1278_ = lean_ctor_get(v___x_1275_, 0);
lean_inc(v_a_1278_);
v_a_1279_ = lean_ctor_get(v___x_1275_, 1);
lean_inc(v_a_1279_);
lean_dec_ref_known(v___x_1275_, 2);
v_a_1247_ = v_a_1278_;
v_a_1248_ = v_a_1279_;
goto v___jp_1246_;
}
else
{
lean_object* v_a_1280_; lean_object* v_a_1281_; lean_object* v___x_1283_; uint8_t v_isShared_1284_; uint8_t v_isSharedCheck_1288_;
lean_dec_ref(v_lower_1244_);
v_a_1280_ = lean_ctor_get(v___x_1275_, 0);
v_a_1281_ = lean_ctor_get(v___x_1275_, 1);
v_isSharedCheck_1288_ = !lean_is_exclusive(v___x_1275_);
if (v_isSharedCheck_1288_ == 0)
{
v___x_1283_ = v___x_1275_;
v_isShared_1284_ = v_isSharedCheck_1288_;
goto v_resetjp_1282_;
}
else
{
lean_inc(v_a_1281_);
lean_inc(v_a_1280_);
lean_dec(v___x_1275_);
v___x_1283_ = lean_box(0);
v_isShared_1284_ = v_isSharedCheck_1288_;
goto v_resetjp_1282_;
}
v_resetjp_1282_:
{
lean_object* v___x_1286_;
if (v_isShared_1284_ == 0)
{
v___x_1286_ = v___x_1283_;
goto v_reusejp_1285_;
}
else
{
lean_object* v_reuseFailAlloc_1287_;
v_reuseFailAlloc_1287_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1287_, 0, v_a_1280_);
lean_ctor_set(v_reuseFailAlloc_1287_, 1, v_a_1281_);
v___x_1286_ = v_reuseFailAlloc_1287_;
goto v_reusejp_1285_;
}
v_reusejp_1285_:
{
return v___x_1286_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_1297_; lean_object* v___x_1298_;
lean_dec_ref(v_lower_1244_);
v___x_1297_ = lean_box(0);
v___x_1298_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1298_, 0, v___x_1297_);
lean_ctor_set(v___x_1298_, 1, v_a_1245_);
return v___x_1298_;
}
}
v___jp_1246_:
{
lean_object* v___x_1249_;
v___x_1249_ = lean_array_push(v_lower_1244_, v_a_1247_);
v_lower_1244_ = v___x_1249_;
v_a_1245_ = v_a_1248_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_shiftLeft(lean_object* v_a_1305_, lean_object* v_b_1306_, lean_object* v_a_1307_){
_start:
{
lean_object* v___x_1308_; lean_object* v___x_1309_; lean_object* v___x_1310_; lean_object* v___x_1311_;
v___x_1308_ = lean_unsigned_to_nat(32u);
v___x_1309_ = lean_unsigned_to_nat(0u);
v___x_1310_ = lean_mk_empty_array_with_capacity(v___x_1309_);
v___x_1311_ = lp_limen_Limen_tabulate___at___00Limen_Bits_shiftLeft_spec__1___redArg(v_a_1305_, v_b_1306_, v___x_1308_, v___x_1310_, v_a_1307_);
if (lean_obj_tag(v___x_1311_) == 0)
{
lean_object* v_a_1312_; lean_object* v_a_1313_; lean_object* v___x_1315_; uint8_t v_isShared_1316_; uint8_t v_isSharedCheck_1320_;
v_a_1312_ = lean_ctor_get(v___x_1311_, 0);
v_a_1313_ = lean_ctor_get(v___x_1311_, 1);
v_isSharedCheck_1320_ = !lean_is_exclusive(v___x_1311_);
if (v_isSharedCheck_1320_ == 0)
{
v___x_1315_ = v___x_1311_;
v_isShared_1316_ = v_isSharedCheck_1320_;
goto v_resetjp_1314_;
}
else
{
lean_inc(v_a_1313_);
lean_inc(v_a_1312_);
lean_dec(v___x_1311_);
v___x_1315_ = lean_box(0);
v_isShared_1316_ = v_isSharedCheck_1320_;
goto v_resetjp_1314_;
}
v_resetjp_1314_:
{
lean_object* v___x_1318_;
if (v_isShared_1316_ == 0)
{
v___x_1318_ = v___x_1315_;
goto v_reusejp_1317_;
}
else
{
lean_object* v_reuseFailAlloc_1319_;
v_reuseFailAlloc_1319_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1319_, 0, v_a_1312_);
lean_ctor_set(v_reuseFailAlloc_1319_, 1, v_a_1313_);
v___x_1318_ = v_reuseFailAlloc_1319_;
goto v_reusejp_1317_;
}
v_reusejp_1317_:
{
return v___x_1318_;
}
}
}
else
{
return v___x_1311_;
}
}
}
static lean_object* lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(lean_object* v_i_1357_, lean_object* v_a_1358_, lean_object* v_bits_1359_, lean_object* v_start_1360_, lean_object* v_x_1361_, lean_object* v_a_1362_){
_start:
{
lean_object* v_zero_1363_; uint8_t v_isZero_1364_;
v_zero_1363_ = lean_unsigned_to_nat(0u);
v_isZero_1364_ = lean_nat_dec_eq(v_x_1361_, v_zero_1363_);
if (v_isZero_1364_ == 1)
{
lean_object* v___x_1365_; lean_object* v___x_1366_; uint8_t v___x_1367_;
v___x_1365_ = lean_nat_add(v_start_1360_, v_i_1357_);
v___x_1366_ = lean_unsigned_to_nat(32u);
v___x_1367_ = lean_nat_dec_lt(v___x_1365_, v___x_1366_);
if (v___x_1367_ == 0)
{
lean_object* v___x_1368_; lean_object* v___x_1369_;
lean_dec(v___x_1365_);
v___x_1368_ = lean_box(0);
v___x_1369_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1369_, 0, v___x_1368_);
lean_ctor_set(v___x_1369_, 1, v_a_1362_);
return v___x_1369_;
}
else
{
lean_object* v___x_1370_; uint8_t v___x_1371_;
v___x_1370_ = lean_array_get_size(v_a_1358_);
v___x_1371_ = lean_nat_dec_lt(v___x_1365_, v___x_1370_);
if (v___x_1371_ == 0)
{
lean_object* v___x_1372_; lean_object* v___x_1373_;
lean_dec(v___x_1365_);
v___x_1372_ = lean_box(0);
v___x_1373_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1373_, 0, v___x_1372_);
lean_ctor_set(v___x_1373_, 1, v_a_1362_);
return v___x_1373_;
}
else
{
lean_object* v___x_1374_; lean_object* v___x_1375_;
v___x_1374_ = lean_array_fget_borrowed(v_a_1358_, v___x_1365_);
lean_dec(v___x_1365_);
lean_inc(v___x_1374_);
v___x_1375_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1375_, 0, v___x_1374_);
lean_ctor_set(v___x_1375_, 1, v_a_1362_);
return v___x_1375_;
}
}
}
else
{
lean_object* v_nodes_1376_; lean_object* v_results_1377_; lean_object* v_conditions_1378_; lean_object* v_runs_1379_; lean_object* v_order_1380_; lean_object* v_depth_1381_; uint32_t v_serial_1382_; uint32_t v_count_1383_; uint32_t v_runCount_1384_; uint32_t v_misses_1385_; uint32_t v_fuel_1386_; uint32_t v___x_1387_; uint8_t v___x_1388_;
v_nodes_1376_ = lean_ctor_get(v_a_1362_, 0);
v_results_1377_ = lean_ctor_get(v_a_1362_, 1);
v_conditions_1378_ = lean_ctor_get(v_a_1362_, 2);
v_runs_1379_ = lean_ctor_get(v_a_1362_, 3);
v_order_1380_ = lean_ctor_get(v_a_1362_, 4);
v_depth_1381_ = lean_ctor_get(v_a_1362_, 5);
v_serial_1382_ = lean_ctor_get_uint32(v_a_1362_, sizeof(void*)*6);
v_count_1383_ = lean_ctor_get_uint32(v_a_1362_, sizeof(void*)*6 + 4);
v_runCount_1384_ = lean_ctor_get_uint32(v_a_1362_, sizeof(void*)*6 + 8);
v_misses_1385_ = lean_ctor_get_uint32(v_a_1362_, sizeof(void*)*6 + 12);
v_fuel_1386_ = lean_ctor_get_uint32(v_a_1362_, sizeof(void*)*6 + 16);
v___x_1387_ = 1;
v___x_1388_ = lean_uint32_dec_lt(v_fuel_1386_, v___x_1387_);
if (v___x_1388_ == 0)
{
lean_object* v___x_1390_; uint8_t v_isShared_1391_; uint8_t v_isSharedCheck_1424_;
lean_inc(v_depth_1381_);
lean_inc_ref(v_order_1380_);
lean_inc_ref(v_runs_1379_);
lean_inc_ref(v_conditions_1378_);
lean_inc_ref(v_results_1377_);
lean_inc_ref(v_nodes_1376_);
v_isSharedCheck_1424_ = !lean_is_exclusive(v_a_1362_);
if (v_isSharedCheck_1424_ == 0)
{
lean_object* v_unused_1425_; lean_object* v_unused_1426_; lean_object* v_unused_1427_; lean_object* v_unused_1428_; lean_object* v_unused_1429_; lean_object* v_unused_1430_;
v_unused_1425_ = lean_ctor_get(v_a_1362_, 5);
lean_dec(v_unused_1425_);
v_unused_1426_ = lean_ctor_get(v_a_1362_, 4);
lean_dec(v_unused_1426_);
v_unused_1427_ = lean_ctor_get(v_a_1362_, 3);
lean_dec(v_unused_1427_);
v_unused_1428_ = lean_ctor_get(v_a_1362_, 2);
lean_dec(v_unused_1428_);
v_unused_1429_ = lean_ctor_get(v_a_1362_, 1);
lean_dec(v_unused_1429_);
v_unused_1430_ = lean_ctor_get(v_a_1362_, 0);
lean_dec(v_unused_1430_);
v___x_1390_ = v_a_1362_;
v_isShared_1391_ = v_isSharedCheck_1424_;
goto v_resetjp_1389_;
}
else
{
lean_dec(v_a_1362_);
v___x_1390_ = lean_box(0);
v_isShared_1391_ = v_isSharedCheck_1424_;
goto v_resetjp_1389_;
}
v_resetjp_1389_:
{
lean_object* v_one_1392_; lean_object* v_n_1393_; uint32_t v___x_1394_; lean_object* v___x_1396_;
v_one_1392_ = lean_unsigned_to_nat(1u);
v_n_1393_ = lean_nat_sub(v_x_1361_, v_one_1392_);
v___x_1394_ = lean_uint32_sub(v_fuel_1386_, v___x_1387_);
if (v_isShared_1391_ == 0)
{
v___x_1396_ = v___x_1390_;
goto v_reusejp_1395_;
}
else
{
lean_object* v_reuseFailAlloc_1423_;
v_reuseFailAlloc_1423_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_1423_, 0, v_nodes_1376_);
lean_ctor_set(v_reuseFailAlloc_1423_, 1, v_results_1377_);
lean_ctor_set(v_reuseFailAlloc_1423_, 2, v_conditions_1378_);
lean_ctor_set(v_reuseFailAlloc_1423_, 3, v_runs_1379_);
lean_ctor_set(v_reuseFailAlloc_1423_, 4, v_order_1380_);
lean_ctor_set(v_reuseFailAlloc_1423_, 5, v_depth_1381_);
lean_ctor_set_uint32(v_reuseFailAlloc_1423_, sizeof(void*)*6, v_serial_1382_);
lean_ctor_set_uint32(v_reuseFailAlloc_1423_, sizeof(void*)*6 + 4, v_count_1383_);
lean_ctor_set_uint32(v_reuseFailAlloc_1423_, sizeof(void*)*6 + 8, v_runCount_1384_);
lean_ctor_set_uint32(v_reuseFailAlloc_1423_, sizeof(void*)*6 + 12, v_misses_1385_);
v___x_1396_ = v_reuseFailAlloc_1423_;
goto v_reusejp_1395_;
}
v_reusejp_1395_:
{
uint32_t v___x_1397_; uint32_t v___x_1398_; lean_object* v___x_1399_; lean_object* v___x_1400_; lean_object* v___x_1401_;
lean_ctor_set_uint32(v___x_1396_, sizeof(void*)*6 + 16, v___x_1394_);
v___x_1397_ = lean_uint32_of_nat(v_n_1393_);
v___x_1398_ = lean_uint32_shift_left(v___x_1387_, v___x_1397_);
v___x_1399_ = lean_uint32_to_nat(v___x_1398_);
v___x_1400_ = lean_nat_add(v_start_1360_, v___x_1399_);
lean_dec(v___x_1399_);
v___x_1401_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v_i_1357_, v_a_1358_, v_bits_1359_, v___x_1400_, v_n_1393_, v___x_1396_);
lean_dec(v___x_1400_);
if (lean_obj_tag(v___x_1401_) == 0)
{
lean_object* v_a_1402_; lean_object* v_a_1403_; lean_object* v___x_1404_;
v_a_1402_ = lean_ctor_get(v___x_1401_, 0);
lean_inc(v_a_1402_);
v_a_1403_ = lean_ctor_get(v___x_1401_, 1);
lean_inc(v_a_1403_);
lean_dec_ref_known(v___x_1401_, 2);
v___x_1404_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v_i_1357_, v_a_1358_, v_bits_1359_, v_start_1360_, v_n_1393_, v_a_1403_);
if (lean_obj_tag(v___x_1404_) == 0)
{
lean_object* v_a_1405_; lean_object* v_a_1406_; lean_object* v___y_1408_; lean_object* v___x_1419_; uint8_t v___x_1420_;
v_a_1405_ = lean_ctor_get(v___x_1404_, 0);
lean_inc(v_a_1405_);
v_a_1406_ = lean_ctor_get(v___x_1404_, 1);
lean_inc(v_a_1406_);
lean_dec_ref_known(v___x_1404_, 2);
v___x_1419_ = lean_array_get_size(v_bits_1359_);
v___x_1420_ = lean_nat_dec_lt(v_n_1393_, v___x_1419_);
if (v___x_1420_ == 0)
{
lean_object* v___x_1421_;
lean_dec(v_n_1393_);
v___x_1421_ = lean_box(0);
v___y_1408_ = v___x_1421_;
goto v___jp_1407_;
}
else
{
lean_object* v___x_1422_;
v___x_1422_ = lean_array_fget_borrowed(v_bits_1359_, v_n_1393_);
lean_dec(v_n_1393_);
lean_inc(v___x_1422_);
v___y_1408_ = v___x_1422_;
goto v___jp_1407_;
}
v___jp_1407_:
{
lean_object* v___x_1409_;
v___x_1409_ = lp_limen_Limen_choose(v___y_1408_, v_a_1402_, v_a_1405_, v_a_1406_);
if (lean_obj_tag(v___x_1409_) == 0)
{
lean_object* v_a_1410_; lean_object* v_a_1411_; lean_object* v___x_1413_; uint8_t v_isShared_1414_; uint8_t v_isSharedCheck_1418_;
v_a_1410_ = lean_ctor_get(v___x_1409_, 0);
v_a_1411_ = lean_ctor_get(v___x_1409_, 1);
v_isSharedCheck_1418_ = !lean_is_exclusive(v___x_1409_);
if (v_isSharedCheck_1418_ == 0)
{
v___x_1413_ = v___x_1409_;
v_isShared_1414_ = v_isSharedCheck_1418_;
goto v_resetjp_1412_;
}
else
{
lean_inc(v_a_1411_);
lean_inc(v_a_1410_);
lean_dec(v___x_1409_);
v___x_1413_ = lean_box(0);
v_isShared_1414_ = v_isSharedCheck_1418_;
goto v_resetjp_1412_;
}
v_resetjp_1412_:
{
lean_object* v___x_1416_;
if (v_isShared_1414_ == 0)
{
v___x_1416_ = v___x_1413_;
goto v_reusejp_1415_;
}
else
{
lean_object* v_reuseFailAlloc_1417_;
v_reuseFailAlloc_1417_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1417_, 0, v_a_1410_);
lean_ctor_set(v_reuseFailAlloc_1417_, 1, v_a_1411_);
v___x_1416_ = v_reuseFailAlloc_1417_;
goto v_reusejp_1415_;
}
v_reusejp_1415_:
{
return v___x_1416_;
}
}
}
else
{
return v___x_1409_;
}
}
}
else
{
lean_dec(v_a_1402_);
lean_dec(v_n_1393_);
return v___x_1404_;
}
}
else
{
lean_dec(v_n_1393_);
return v___x_1401_;
}
}
}
}
else
{
lean_object* v___x_1431_; lean_object* v___x_1432_;
v___x_1431_ = lean_box(0);
v___x_1432_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1432_, 0, v___x_1431_);
lean_ctor_set(v___x_1432_, 1, v_a_1362_);
return v___x_1432_;
}
}
}
}
static lean_object* lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(lean_object* v_a_1440_, lean_object* v_b_1441_, lean_object* v_count_1442_, lean_object* v_lower_1443_, lean_object* v_a_1444_){
_start:
{
lean_object* v_a_1446_; lean_object* v_a_1447_; lean_object* v___x_1450_; uint8_t v___x_1451_;
v___x_1450_ = lean_array_get_size(v_lower_1443_);
v___x_1451_ = lean_nat_dec_lt(v___x_1450_, v_count_1442_);
if (v___x_1451_ == 0)
{
lean_object* v___x_1452_;
v___x_1452_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1452_, 0, v_lower_1443_);
lean_ctor_set(v___x_1452_, 1, v_a_1444_);
return v___x_1452_;
}
else
{
lean_object* v_nodes_1453_; lean_object* v_results_1454_; lean_object* v_conditions_1455_; lean_object* v_runs_1456_; lean_object* v_order_1457_; lean_object* v_depth_1458_; uint32_t v_serial_1459_; uint32_t v_count_1460_; uint32_t v_runCount_1461_; uint32_t v_misses_1462_; uint32_t v_fuel_1463_; uint32_t v___x_1464_; uint8_t v___x_1465_;
v_nodes_1453_ = lean_ctor_get(v_a_1444_, 0);
v_results_1454_ = lean_ctor_get(v_a_1444_, 1);
v_conditions_1455_ = lean_ctor_get(v_a_1444_, 2);
v_runs_1456_ = lean_ctor_get(v_a_1444_, 3);
v_order_1457_ = lean_ctor_get(v_a_1444_, 4);
v_depth_1458_ = lean_ctor_get(v_a_1444_, 5);
v_serial_1459_ = lean_ctor_get_uint32(v_a_1444_, sizeof(void*)*6);
v_count_1460_ = lean_ctor_get_uint32(v_a_1444_, sizeof(void*)*6 + 4);
v_runCount_1461_ = lean_ctor_get_uint32(v_a_1444_, sizeof(void*)*6 + 8);
v_misses_1462_ = lean_ctor_get_uint32(v_a_1444_, sizeof(void*)*6 + 12);
v_fuel_1463_ = lean_ctor_get_uint32(v_a_1444_, sizeof(void*)*6 + 16);
v___x_1464_ = 1;
v___x_1465_ = lean_uint32_dec_lt(v_fuel_1463_, v___x_1464_);
if (v___x_1465_ == 0)
{
lean_object* v___x_1467_; uint8_t v_isShared_1468_; uint8_t v_isSharedCheck_1489_;
lean_inc(v_depth_1458_);
lean_inc_ref(v_order_1457_);
lean_inc_ref(v_runs_1456_);
lean_inc_ref(v_conditions_1455_);
lean_inc_ref(v_results_1454_);
lean_inc_ref(v_nodes_1453_);
v_isSharedCheck_1489_ = !lean_is_exclusive(v_a_1444_);
if (v_isSharedCheck_1489_ == 0)
{
lean_object* v_unused_1490_; lean_object* v_unused_1491_; lean_object* v_unused_1492_; lean_object* v_unused_1493_; lean_object* v_unused_1494_; lean_object* v_unused_1495_;
v_unused_1490_ = lean_ctor_get(v_a_1444_, 5);
lean_dec(v_unused_1490_);
v_unused_1491_ = lean_ctor_get(v_a_1444_, 4);
lean_dec(v_unused_1491_);
v_unused_1492_ = lean_ctor_get(v_a_1444_, 3);
lean_dec(v_unused_1492_);
v_unused_1493_ = lean_ctor_get(v_a_1444_, 2);
lean_dec(v_unused_1493_);
v_unused_1494_ = lean_ctor_get(v_a_1444_, 1);
lean_dec(v_unused_1494_);
v_unused_1495_ = lean_ctor_get(v_a_1444_, 0);
lean_dec(v_unused_1495_);
v___x_1467_ = v_a_1444_;
v_isShared_1468_ = v_isSharedCheck_1489_;
goto v_resetjp_1466_;
}
else
{
lean_dec(v_a_1444_);
v___x_1467_ = lean_box(0);
v_isShared_1468_ = v_isSharedCheck_1489_;
goto v_resetjp_1466_;
}
v_resetjp_1466_:
{
uint32_t v___x_1469_; lean_object* v___x_1471_;
v___x_1469_ = lean_uint32_sub(v_fuel_1463_, v___x_1464_);
if (v_isShared_1468_ == 0)
{
v___x_1471_ = v___x_1467_;
goto v_reusejp_1470_;
}
else
{
lean_object* v_reuseFailAlloc_1488_;
v_reuseFailAlloc_1488_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_1488_, 0, v_nodes_1453_);
lean_ctor_set(v_reuseFailAlloc_1488_, 1, v_results_1454_);
lean_ctor_set(v_reuseFailAlloc_1488_, 2, v_conditions_1455_);
lean_ctor_set(v_reuseFailAlloc_1488_, 3, v_runs_1456_);
lean_ctor_set(v_reuseFailAlloc_1488_, 4, v_order_1457_);
lean_ctor_set(v_reuseFailAlloc_1488_, 5, v_depth_1458_);
lean_ctor_set_uint32(v_reuseFailAlloc_1488_, sizeof(void*)*6, v_serial_1459_);
lean_ctor_set_uint32(v_reuseFailAlloc_1488_, sizeof(void*)*6 + 4, v_count_1460_);
lean_ctor_set_uint32(v_reuseFailAlloc_1488_, sizeof(void*)*6 + 8, v_runCount_1461_);
lean_ctor_set_uint32(v_reuseFailAlloc_1488_, sizeof(void*)*6 + 12, v_misses_1462_);
v___x_1471_ = v_reuseFailAlloc_1488_;
goto v_reusejp_1470_;
}
v_reusejp_1470_:
{
lean_object* v___x_1472_; lean_object* v___x_1473_; lean_object* v___x_1474_;
lean_ctor_set_uint32(v___x_1471_, sizeof(void*)*6 + 16, v___x_1469_);
v___x_1472_ = lean_unsigned_to_nat(0u);
v___x_1473_ = lean_unsigned_to_nat(5u);
v___x_1474_ = lp_limen_Limen_Bits_select___at___00Limen_Bits_shiftRight_spec__0___redArg(v___x_1450_, v_a_1440_, v_b_1441_, v___x_1472_, v___x_1473_, v___x_1471_);
if (lean_obj_tag(v___x_1474_) == 0)
{
lean_object* v_a_1475_; lean_object* v_a_1476_;
v_a_1475_ = lean_ctor_get(v___x_1474_, 0);
lean_inc(v_a_1475_);
v_a_1476_ = lean_ctor_get(v___x_1474_, 1);
lean_inc(v_a_1476_);
lean_dec_ref_known(v___x_1474_, 2);
v_a_1446_ = v_a_1475_;
v_a_1447_ = v_a_1476_;
goto v___jp_1445_;
}
else
{
if (lean_obj_tag(v___x_1474_) == 0)
{
lean_object* v_a_1477_; lean_object* v_a_1478_;
v_a_1477_ = lean_ctor_get(v___x_1474_, 0);
lean_inc(v_a_1477_);
v_a_1478_ = lean_ctor_get(v___x_1474_, 1);
lean_inc(v_a_1478_);
lean_dec_ref_known(v___x_1474_, 2);
v_a_1446_ = v_a_1477_;
v_a_1447_ = v_a_1478_;
goto v___jp_1445_;
}
else
{
lean_object* v_a_1479_; lean_object* v_a_1480_; lean_object* v___x_1482_; uint8_t v_isShared_1483_; uint8_t v_isSharedCheck_1487_;
lean_dec_ref(v_lower_1443_);
v_a_1479_ = lean_ctor_get(v___x_1474_, 0);
v_a_1480_ = lean_ctor_get(v___x_1474_, 1);
v_isSharedCheck_1487_ = !lean_is_exclusive(v___x_1474_);
if (v_isSharedCheck_1487_ == 0)
{
v___x_1482_ = v___x_1474_;
v_isShared_1483_ = v_isSharedCheck_1487_;
goto v_resetjp_1481_;
}
else
{
lean_inc(v_a_1480_);
lean_inc(v_a_1479_);
lean_dec(v___x_1474_);
v___x_1482_ = lean_box(0);
v_isShared_1483_ = v_isSharedCheck_1487_;
goto v_resetjp_1481_;
}
v_resetjp_1481_:
{
lean_object* v___x_1485_;
if (v_isShared_1483_ == 0)
{
v___x_1485_ = v___x_1482_;
goto v_reusejp_1484_;
}
else
{
lean_object* v_reuseFailAlloc_1486_;
v_reuseFailAlloc_1486_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1486_, 0, v_a_1479_);
lean_ctor_set(v_reuseFailAlloc_1486_, 1, v_a_1480_);
v___x_1485_ = v_reuseFailAlloc_1486_;
goto v_reusejp_1484_;
}
v_reusejp_1484_:
{
return v___x_1485_;
}
}
}
}
}
}
}
else
{
lean_object* v___x_1496_; lean_object* v___x_1497_;
lean_dec_ref(v_lower_1443_);
v___x_1496_ = lean_box(0);
v___x_1497_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_1497_, 0, v___x_1496_);
lean_ctor_set(v___x_1497_, 1, v_a_1444_);
return v___x_1497_;
}
}
v___jp_1445_:
{
lean_object* v___x_1448_;
v___x_1448_ = lean_array_push(v_lower_1443_, v_a_1446_);
v_lower_1443_ = v___x_1448_;
v_a_1444_ = v_a_1447_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Bits_shiftRight(lean_object* v_a_1504_, lean_object* v_b_1505_, lean_object* v_a_1506_){
_start:
{
lean_object* v___x_1507_; lean_object* v___x_1508_; lean_object* v___x_1509_; lean_object* v___x_1510_;
v___x_1507_ = lean_unsigned_to_nat(32u);
v___x_1508_ = lean_unsigned_to_nat(0u);
v___x_1509_ = lean_mk_empty_array_with_capacity(v___x_1508_);
v___x_1510_ = lp_limen_Limen_tabulate___at___00Limen_Bits_shiftRight_spec__1___redArg(v_a_1504_, v_b_1505_, v___x_1507_, v___x_1509_, v_a_1506_);
if (lean_obj_tag(v___x_1510_) == 0)
{
lean_object* v_a_1511_; lean_object* v_a_1512_; lean_object* v___x_1514_; uint8_t v_isShared_1515_; uint8_t v_isSharedCheck_1519_;
v_a_1511_ = lean_ctor_get(v___x_1510_, 0);
v_a_1512_ = lean_ctor_get(v___x_1510_, 1);
v_isSharedCheck_1519_ = !lean_is_exclusive(v___x_1510_);
if (v_isSharedCheck_1519_ == 0)
{
v___x_1514_ = v___x_1510_;
v_isShared_1515_ = v_isSharedCheck_1519_;
goto v_resetjp_1513_;
}
else
{
lean_inc(v_a_1512_);
lean_inc(v_a_1511_);
lean_dec(v___x_1510_);
v___x_1514_ = lean_box(0);
v_isShared_1515_ = v_isSharedCheck_1519_;
goto v_resetjp_1513_;
}
v_resetjp_1513_:
{
lean_object* v___x_1517_;
if (v_isShared_1515_ == 0)
{
v___x_1517_ = v___x_1514_;
goto v_reusejp_1516_;
}
else
{
lean_object* v_reuseFailAlloc_1518_;
v_reuseFailAlloc_1518_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1518_, 0, v_a_1511_);
lean_ctor_set(v_reuseFailAlloc_1518_, 1, v_a_1512_);
v___x_1517_ = v_reuseFailAlloc_1518_;
goto v_reusejp_1516_;
}
v_reusejp_1516_:
{
return v___x_1517_;
}
}
}
else
{
return v___x_1510_;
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
uint8_t v___x_13_; uint32_t v___x_14_; lean_object* v___x_15_;
v___x_13_ = 1;
v___x_14_ = lean_uint32_shift_left(v___x_9_, v___x_7_);
v___x_15_ = lp_limen_Limen_ifBelow(v_word_1_, v___x_14_, v___x_9_, v_clear_5_, v_set_4_, v___x_13_, v_a_6_);
if (lean_obj_tag(v___x_15_) == 0)
{
lean_object* v_a_16_; lean_object* v_a_17_; lean_object* v___x_19_; uint8_t v_isShared_20_; uint8_t v_isSharedCheck_24_;
v_a_16_ = lean_ctor_get(v___x_15_, 0);
v_a_17_ = lean_ctor_get(v___x_15_, 1);
v_isSharedCheck_24_ = !lean_is_exclusive(v___x_15_);
if (v_isSharedCheck_24_ == 0)
{
v___x_19_ = v___x_15_;
v_isShared_20_ = v_isSharedCheck_24_;
goto v_resetjp_18_;
}
else
{
lean_inc(v_a_17_);
lean_inc(v_a_16_);
lean_dec(v___x_15_);
v___x_19_ = lean_box(0);
v_isShared_20_ = v_isSharedCheck_24_;
goto v_resetjp_18_;
}
v_resetjp_18_:
{
lean_object* v___x_22_;
if (v_isShared_20_ == 0)
{
v___x_22_ = v___x_19_;
goto v_reusejp_21_;
}
else
{
lean_object* v_reuseFailAlloc_23_;
v_reuseFailAlloc_23_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_23_, 0, v_a_16_);
lean_ctor_set(v_reuseFailAlloc_23_, 1, v_a_17_);
v___x_22_ = v_reuseFailAlloc_23_;
goto v_reusejp_21_;
}
v_reusejp_21_:
{
return v___x_22_;
}
}
}
else
{
return v___x_15_;
}
}
else
{
lean_object* v___x_25_;
lean_dec(v_set_4_);
v___x_25_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_25_, 0, v_clear_5_);
lean_ctor_set(v___x_25_, 1, v_a_6_);
return v___x_25_;
}
}
}
static lean_object* lp_limen_Limen_belowByBits___redArg(uint32_t v_word_53_, uint32_t v_mask_54_, uint32_t v_bound_55_, lean_object* v_x_56_, lean_object* v_a_57_){
_start:
{
lean_object* v_zero_58_; uint8_t v_isZero_59_;
v_zero_58_ = lean_unsigned_to_nat(0u);
v_isZero_59_ = lean_nat_dec_eq(v_x_56_, v_zero_58_);
if (v_isZero_59_ == 1)
{
lean_object* v___x_60_; lean_object* v___x_61_;
v___x_60_ = lean_box(0);
v___x_61_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_61_, 0, v___x_60_);
lean_ctor_set(v___x_61_, 1, v_a_57_);
return v___x_61_;
}
else
{
lean_object* v_one_62_; lean_object* v_n_63_; lean_object* v___x_64_;
v_one_62_ = lean_unsigned_to_nat(1u);
v_n_63_ = lean_nat_sub(v_x_56_, v_one_62_);
v___x_64_ = lp_limen_Limen_belowByBits___redArg(v_word_53_, v_mask_54_, v_bound_55_, v_n_63_, v_a_57_);
if (lean_obj_tag(v___x_64_) == 0)
{
lean_object* v_a_65_; lean_object* v_a_66_; lean_object* v___y_68_; lean_object* v___y_69_; lean_object* v___y_81_; uint32_t v___x_84_; uint32_t v___x_85_; uint32_t v___x_86_; uint32_t v___x_87_; uint32_t v___x_88_; uint8_t v___x_89_;
v_a_65_ = lean_ctor_get(v___x_64_, 0);
lean_inc(v_a_65_);
v_a_66_ = lean_ctor_get(v___x_64_, 1);
lean_inc(v_a_66_);
lean_dec_ref_known(v___x_64_, 2);
v___x_84_ = lean_uint32_of_nat(v_n_63_);
v___x_85_ = lean_uint32_shift_right(v_bound_55_, v___x_84_);
v___x_86_ = 1;
v___x_87_ = lean_uint32_land(v___x_85_, v___x_86_);
v___x_88_ = 0;
v___x_89_ = lean_uint32_dec_eq(v___x_87_, v___x_88_);
if (v___x_89_ == 0)
{
v___y_81_ = v_a_65_;
goto v___jp_80_;
}
else
{
if (v_isZero_59_ == 0)
{
lean_object* v___x_90_;
v___x_90_ = lean_box(0);
v___y_68_ = v___x_90_;
v___y_69_ = v_a_65_;
goto v___jp_67_;
}
else
{
v___y_81_ = v_a_65_;
goto v___jp_80_;
}
}
v___jp_67_:
{
lean_object* v___x_70_;
v___x_70_ = lp_limen_Limen_ifBit___redArg(v_word_53_, v_mask_54_, v_n_63_, v___y_68_, v___y_69_, v_a_66_);
lean_dec(v_n_63_);
if (lean_obj_tag(v___x_70_) == 0)
{
lean_object* v_a_71_; lean_object* v_a_72_; lean_object* v___x_74_; uint8_t v_isShared_75_; uint8_t v_isSharedCheck_79_;
v_a_71_ = lean_ctor_get(v___x_70_, 0);
v_a_72_ = lean_ctor_get(v___x_70_, 1);
v_isSharedCheck_79_ = !lean_is_exclusive(v___x_70_);
if (v_isSharedCheck_79_ == 0)
{
v___x_74_ = v___x_70_;
v_isShared_75_ = v_isSharedCheck_79_;
goto v_resetjp_73_;
}
else
{
lean_inc(v_a_72_);
lean_inc(v_a_71_);
lean_dec(v___x_70_);
v___x_74_ = lean_box(0);
v_isShared_75_ = v_isSharedCheck_79_;
goto v_resetjp_73_;
}
v_resetjp_73_:
{
lean_object* v___x_77_;
if (v_isShared_75_ == 0)
{
v___x_77_ = v___x_74_;
goto v_reusejp_76_;
}
else
{
lean_object* v_reuseFailAlloc_78_;
v_reuseFailAlloc_78_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_78_, 0, v_a_71_);
lean_ctor_set(v_reuseFailAlloc_78_, 1, v_a_72_);
v___x_77_ = v_reuseFailAlloc_78_;
goto v_reusejp_76_;
}
v_reusejp_76_:
{
return v___x_77_;
}
}
}
else
{
return v___x_70_;
}
}
v___jp_80_:
{
uint64_t v___x_82_; lean_object* v___x_83_;
v___x_82_ = 0ULL;
v___x_83_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_83_, 0, v___x_82_);
v___y_68_ = v___y_81_;
v___y_69_ = v___x_83_;
goto v___jp_67_;
}
}
else
{
lean_dec(v_n_63_);
return v___x_64_;
}
}
}
}
static lean_object* lp_limen_Limen_byBits(lean_object* v_depth_117_, lean_object* v_diagram_118_, lean_object* v_a_119_){
_start:
{
if (lean_obj_tag(v_diagram_118_) == 2)
{
uint32_t v_serial_120_; uint32_t v_word_121_; uint32_t v_mask_122_; uint32_t v_bound_123_; lean_object* v_below_124_; lean_object* v_above_125_; lean_object* v_zero_126_; uint8_t v_isZero_127_;
v_serial_120_ = lean_ctor_get_uint32(v_diagram_118_, sizeof(void*)*2 + 8);
v_word_121_ = lean_ctor_get_uint32(v_diagram_118_, sizeof(void*)*2 + 12);
v_mask_122_ = lean_ctor_get_uint32(v_diagram_118_, sizeof(void*)*2 + 16);
v_bound_123_ = lean_ctor_get_uint32(v_diagram_118_, sizeof(void*)*2 + 20);
v_below_124_ = lean_ctor_get(v_diagram_118_, 0);
v_above_125_ = lean_ctor_get(v_diagram_118_, 1);
v_zero_126_ = lean_unsigned_to_nat(0u);
v_isZero_127_ = lean_nat_dec_eq(v_depth_117_, v_zero_126_);
if (v_isZero_127_ == 1)
{
lean_object* v___x_128_; lean_object* v___x_129_;
lean_dec_ref_known(v_diagram_118_, 2);
v___x_128_ = lean_box(0);
v___x_129_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_129_, 0, v___x_128_);
lean_ctor_set(v___x_129_, 1, v_a_119_);
return v___x_129_;
}
else
{
lean_object* v_nodes_130_; lean_object* v_results_131_; lean_object* v_conditions_132_; lean_object* v_runs_133_; lean_object* v_order_134_; lean_object* v_depth_135_; uint32_t v_serial_136_; uint32_t v_count_137_; uint32_t v_runCount_138_; uint32_t v_misses_139_; uint32_t v_fuel_140_; lean_object* v_one_141_; lean_object* v_n_142_; uint8_t v___x_185_; lean_object* v___x_186_; uint64_t v___x_187_; lean_object* v___x_188_; uint64_t v___x_189_; uint64_t v___x_190_; uint64_t v___x_191_; uint64_t v___x_192_; uint64_t v___x_193_; uint64_t v_hash_194_; uint64_t v___x_195_; uint64_t v___x_196_; uint32_t v___x_197_; uint32_t v___x_198_; uint32_t v___x_199_; uint32_t v___x_200_; uint32_t v___x_201_; lean_object* v___x_202_; uint8_t v___x_203_;
v_nodes_130_ = lean_ctor_get(v_a_119_, 0);
v_results_131_ = lean_ctor_get(v_a_119_, 1);
v_conditions_132_ = lean_ctor_get(v_a_119_, 2);
v_runs_133_ = lean_ctor_get(v_a_119_, 3);
v_order_134_ = lean_ctor_get(v_a_119_, 4);
v_depth_135_ = lean_ctor_get(v_a_119_, 5);
v_serial_136_ = lean_ctor_get_uint32(v_a_119_, sizeof(void*)*6);
v_count_137_ = lean_ctor_get_uint32(v_a_119_, sizeof(void*)*6 + 4);
v_runCount_138_ = lean_ctor_get_uint32(v_a_119_, sizeof(void*)*6 + 8);
v_misses_139_ = lean_ctor_get_uint32(v_a_119_, sizeof(void*)*6 + 12);
v_fuel_140_ = lean_ctor_get_uint32(v_a_119_, sizeof(void*)*6 + 16);
v_one_141_ = lean_unsigned_to_nat(1u);
v_n_142_ = lean_nat_sub(v_depth_117_, v_one_141_);
v___x_185_ = 0;
v___x_186_ = lean_array_get_size(v_results_131_);
v___x_187_ = lean_uint32_to_uint64(v_serial_120_);
v___x_188_ = lp_limen_Limen_Join_ctorIdx(v___x_185_);
v___x_189_ = lean_uint64_of_nat(v___x_188_);
lean_dec(v___x_188_);
v___x_190_ = 13787848793156543929ULL;
v___x_191_ = lean_uint64_mul(v___x_187_, v___x_190_);
v___x_192_ = lean_uint64_add(v___x_191_, v___x_189_);
v___x_193_ = 10723151780598845931ULL;
v_hash_194_ = lean_uint64_mul(v___x_192_, v___x_193_);
v___x_195_ = 36ULL;
v___x_196_ = lean_uint64_shift_right(v_hash_194_, v___x_195_);
v___x_197_ = lean_uint64_to_uint32(v___x_196_);
v___x_198_ = lean_uint32_of_nat(v___x_186_);
v___x_199_ = 1;
v___x_200_ = lean_uint32_sub(v___x_198_, v___x_199_);
v___x_201_ = lean_uint32_land(v___x_197_, v___x_200_);
v___x_202_ = lean_uint32_to_nat(v___x_201_);
v___x_203_ = lean_nat_dec_lt(v___x_202_, v___x_186_);
if (v___x_203_ == 0)
{
lean_dec(v___x_202_);
goto v___jp_143_;
}
else
{
lean_object* v___x_204_;
v___x_204_ = lean_array_fget_borrowed(v_results_131_, v___x_202_);
lean_dec(v___x_202_);
if (lean_obj_tag(v___x_204_) == 0)
{
goto v___jp_143_;
}
else
{
lean_object* v_a_205_;
v_a_205_ = lean_ctor_get(v___x_204_, 0);
if (lean_obj_tag(v_a_205_) == 0)
{
lean_object* v_b_206_;
v_b_206_ = lean_ctor_get(v___x_204_, 1);
if (lean_obj_tag(v_b_206_) == 2)
{
uint8_t v_join_207_; lean_object* v_result_208_; uint32_t v_serial_209_; uint8_t v___x_210_; uint8_t v___y_212_; uint8_t v___x_214_;
v_join_207_ = lean_ctor_get_uint8(v___x_204_, sizeof(void*)*3);
v_result_208_ = lean_ctor_get(v___x_204_, 2);
v_serial_209_ = lean_ctor_get_uint32(v_b_206_, sizeof(void*)*2 + 8);
v___x_210_ = lp_limen_Limen_instDecidableEqJoin(v_join_207_, v___x_185_);
v___x_214_ = lean_uint32_dec_eq(v_serial_209_, v_serial_120_);
if (v___x_214_ == 0)
{
v___y_212_ = v___x_214_;
goto v___jp_211_;
}
else
{
size_t v___x_215_; size_t v___x_216_; uint8_t v___x_217_;
v___x_215_ = lean_ptr_addr(v_b_206_);
v___x_216_ = lean_ptr_addr(v_diagram_118_);
v___x_217_ = lean_usize_dec_eq(v___x_215_, v___x_216_);
if (v___x_217_ == 0)
{
uint8_t v___x_218_;
v___x_218_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_b_206_, v_diagram_118_);
v___y_212_ = v___x_218_;
goto v___jp_211_;
}
else
{
v___y_212_ = v___x_217_;
goto v___jp_211_;
}
}
v___jp_211_:
{
if (v___y_212_ == 0)
{
goto v___jp_143_;
}
else
{
if (v___x_210_ == 0)
{
goto v___jp_143_;
}
else
{
lean_object* v___x_213_;
lean_inc(v_result_208_);
lean_dec(v_n_142_);
lean_dec_ref_known(v_diagram_118_, 2);
v___x_213_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_213_, 0, v_result_208_);
lean_ctor_set(v___x_213_, 1, v_a_119_);
return v___x_213_;
}
}
}
}
else
{
goto v___jp_143_;
}
}
else
{
goto v___jp_143_;
}
}
}
v___jp_143_:
{
uint32_t v___x_144_; uint8_t v___x_145_;
v___x_144_ = 32;
v___x_145_ = lean_uint32_dec_lt(v_fuel_140_, v___x_144_);
if (v___x_145_ == 0)
{
lean_object* v___x_147_; uint8_t v_isShared_148_; uint8_t v_isSharedCheck_176_;
lean_inc(v_depth_135_);
lean_inc_ref(v_order_134_);
lean_inc_ref(v_runs_133_);
lean_inc_ref(v_conditions_132_);
lean_inc_ref(v_results_131_);
lean_inc_ref(v_nodes_130_);
v_isSharedCheck_176_ = !lean_is_exclusive(v_a_119_);
if (v_isSharedCheck_176_ == 0)
{
lean_object* v_unused_177_; lean_object* v_unused_178_; lean_object* v_unused_179_; lean_object* v_unused_180_; lean_object* v_unused_181_; lean_object* v_unused_182_;
v_unused_177_ = lean_ctor_get(v_a_119_, 5);
lean_dec(v_unused_177_);
v_unused_178_ = lean_ctor_get(v_a_119_, 4);
lean_dec(v_unused_178_);
v_unused_179_ = lean_ctor_get(v_a_119_, 3);
lean_dec(v_unused_179_);
v_unused_180_ = lean_ctor_get(v_a_119_, 2);
lean_dec(v_unused_180_);
v_unused_181_ = lean_ctor_get(v_a_119_, 1);
lean_dec(v_unused_181_);
v_unused_182_ = lean_ctor_get(v_a_119_, 0);
lean_dec(v_unused_182_);
v___x_147_ = v_a_119_;
v_isShared_148_ = v_isSharedCheck_176_;
goto v_resetjp_146_;
}
else
{
lean_dec(v_a_119_);
v___x_147_ = lean_box(0);
v_isShared_148_ = v_isSharedCheck_176_;
goto v_resetjp_146_;
}
v_resetjp_146_:
{
uint32_t v___x_149_; lean_object* v___x_151_;
v___x_149_ = lean_uint32_sub(v_fuel_140_, v___x_144_);
if (v_isShared_148_ == 0)
{
v___x_151_ = v___x_147_;
goto v_reusejp_150_;
}
else
{
lean_object* v_reuseFailAlloc_175_;
v_reuseFailAlloc_175_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_175_, 0, v_nodes_130_);
lean_ctor_set(v_reuseFailAlloc_175_, 1, v_results_131_);
lean_ctor_set(v_reuseFailAlloc_175_, 2, v_conditions_132_);
lean_ctor_set(v_reuseFailAlloc_175_, 3, v_runs_133_);
lean_ctor_set(v_reuseFailAlloc_175_, 4, v_order_134_);
lean_ctor_set(v_reuseFailAlloc_175_, 5, v_depth_135_);
lean_ctor_set_uint32(v_reuseFailAlloc_175_, sizeof(void*)*6, v_serial_136_);
lean_ctor_set_uint32(v_reuseFailAlloc_175_, sizeof(void*)*6 + 4, v_count_137_);
lean_ctor_set_uint32(v_reuseFailAlloc_175_, sizeof(void*)*6 + 8, v_runCount_138_);
lean_ctor_set_uint32(v_reuseFailAlloc_175_, sizeof(void*)*6 + 12, v_misses_139_);
v___x_151_ = v_reuseFailAlloc_175_;
goto v_reusejp_150_;
}
v_reusejp_150_:
{
lean_object* v___x_152_;
lean_ctor_set_uint32(v___x_151_, sizeof(void*)*6 + 16, v___x_149_);
lean_inc(v_below_124_);
v___x_152_ = lp_limen_Limen_byBits(v_n_142_, v_below_124_, v___x_151_);
if (lean_obj_tag(v___x_152_) == 0)
{
lean_object* v_a_153_; lean_object* v_a_154_; lean_object* v___x_155_;
v_a_153_ = lean_ctor_get(v___x_152_, 0);
lean_inc(v_a_153_);
v_a_154_ = lean_ctor_get(v___x_152_, 1);
lean_inc(v_a_154_);
lean_dec_ref_known(v___x_152_, 2);
lean_inc(v_above_125_);
v___x_155_ = lp_limen_Limen_byBits(v_n_142_, v_above_125_, v_a_154_);
lean_dec(v_n_142_);
if (lean_obj_tag(v___x_155_) == 0)
{
lean_object* v_a_156_; lean_object* v_a_157_; lean_object* v___x_158_; lean_object* v___x_159_;
v_a_156_ = lean_ctor_get(v___x_155_, 0);
lean_inc(v_a_156_);
v_a_157_ = lean_ctor_get(v___x_155_, 1);
lean_inc(v_a_157_);
lean_dec_ref_known(v___x_155_, 2);
v___x_158_ = lean_unsigned_to_nat(32u);
v___x_159_ = lp_limen_Limen_belowByBits___redArg(v_word_121_, v_mask_122_, v_bound_123_, v___x_158_, v_a_157_);
if (lean_obj_tag(v___x_159_) == 0)
{
lean_object* v_a_160_; lean_object* v_a_161_; lean_object* v___x_162_;
v_a_160_ = lean_ctor_get(v___x_159_, 0);
lean_inc(v_a_160_);
v_a_161_ = lean_ctor_get(v___x_159_, 1);
lean_inc(v_a_161_);
lean_dec_ref_known(v___x_159_, 2);
v___x_162_ = lp_limen_Limen_choose(v_a_160_, v_a_153_, v_a_156_, v_a_161_);
if (lean_obj_tag(v___x_162_) == 0)
{
lean_object* v_a_163_; lean_object* v_a_164_; lean_object* v___x_166_; uint8_t v_isShared_167_; uint8_t v_isSharedCheck_174_;
v_a_163_ = lean_ctor_get(v___x_162_, 0);
v_a_164_ = lean_ctor_get(v___x_162_, 1);
v_isSharedCheck_174_ = !lean_is_exclusive(v___x_162_);
if (v_isSharedCheck_174_ == 0)
{
v___x_166_ = v___x_162_;
v_isShared_167_ = v_isSharedCheck_174_;
goto v_resetjp_165_;
}
else
{
lean_inc(v_a_164_);
lean_inc(v_a_163_);
lean_dec(v___x_162_);
v___x_166_ = lean_box(0);
v_isShared_167_ = v_isSharedCheck_174_;
goto v_resetjp_165_;
}
v_resetjp_165_:
{
uint8_t v___x_168_; lean_object* v___x_169_; lean_object* v___x_170_; lean_object* v___x_172_;
v___x_168_ = 0;
v___x_169_ = lean_box(0);
lean_inc(v_a_163_);
v___x_170_ = lp_limen_Limen_Store_remember(v_a_164_, v___x_168_, v___x_169_, v_diagram_118_, v_a_163_);
if (v_isShared_167_ == 0)
{
lean_ctor_set(v___x_166_, 1, v___x_170_);
v___x_172_ = v___x_166_;
goto v_reusejp_171_;
}
else
{
lean_object* v_reuseFailAlloc_173_;
v_reuseFailAlloc_173_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_173_, 0, v_a_163_);
lean_ctor_set(v_reuseFailAlloc_173_, 1, v___x_170_);
v___x_172_ = v_reuseFailAlloc_173_;
goto v_reusejp_171_;
}
v_reusejp_171_:
{
return v___x_172_;
}
}
}
else
{
lean_dec_ref_known(v_diagram_118_, 2);
return v___x_162_;
}
}
else
{
lean_dec(v_a_156_);
lean_dec(v_a_153_);
lean_dec_ref_known(v_diagram_118_, 2);
return v___x_159_;
}
}
else
{
lean_dec(v_a_153_);
lean_dec_ref_known(v_diagram_118_, 2);
return v___x_155_;
}
}
else
{
lean_dec(v_n_142_);
lean_dec_ref_known(v_diagram_118_, 2);
return v___x_152_;
}
}
}
}
else
{
lean_object* v___x_183_; lean_object* v___x_184_;
lean_dec(v_n_142_);
lean_dec_ref_known(v_diagram_118_, 2);
v___x_183_ = lean_box(0);
v___x_184_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_184_, 0, v___x_183_);
lean_ctor_set(v___x_184_, 1, v_a_119_);
return v___x_184_;
}
}
}
}
else
{
lean_object* v___x_219_;
v___x_219_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_219_, 0, v_diagram_118_);
lean_ctor_set(v___x_219_, 1, v_a_119_);
return v___x_219_;
}
}
}
static lean_object* lp_limen_Limen_Diagram_example(lean_object* v_words_224_, lean_object* v_x_225_){
_start:
{
if (lean_obj_tag(v_x_225_) == 2)
{
uint32_t v_word_226_; uint32_t v_mask_227_; uint32_t v_bound_228_; lean_object* v_below_229_; lean_object* v_above_230_; uint32_t v___y_232_; lean_object* v___y_233_; uint32_t v___y_234_; uint32_t v___y_245_;
v_word_226_ = lean_ctor_get_uint32(v_x_225_, sizeof(void*)*2 + 12);
v_mask_227_ = lean_ctor_get_uint32(v_x_225_, sizeof(void*)*2 + 16);
v_bound_228_ = lean_ctor_get_uint32(v_x_225_, sizeof(void*)*2 + 20);
v_below_229_ = lean_ctor_get(v_x_225_, 0);
v_above_230_ = lean_ctor_get(v_x_225_, 1);
if (lean_obj_tag(v_below_229_) == 0)
{
uint32_t v___x_255_; uint32_t v___x_256_; uint8_t v___x_257_;
v___x_255_ = lean_uint32_land(v_bound_228_, v_mask_227_);
v___x_256_ = 0;
v___x_257_ = lean_uint32_dec_eq(v___x_255_, v___x_256_);
if (v___x_257_ == 0)
{
v___y_245_ = v___x_255_;
goto v___jp_244_;
}
else
{
uint32_t v___x_258_; uint32_t v___x_259_;
v___x_258_ = lean_uint32_sub(v___x_256_, v_mask_227_);
v___x_259_ = lean_uint32_land(v_mask_227_, v___x_258_);
v___y_245_ = v___x_259_;
goto v___jp_244_;
}
}
else
{
v_x_225_ = v_below_229_;
goto _start;
}
v___jp_231_:
{
lean_object* v___x_235_; uint8_t v___x_236_;
v___x_235_ = lean_array_get_size(v_words_224_);
v___x_236_ = lean_nat_dec_lt(v___y_233_, v___x_235_);
if (v___x_236_ == 0)
{
lean_dec(v___y_233_);
v_x_225_ = v_above_230_;
goto _start;
}
else
{
uint32_t v___x_238_; uint32_t v___x_239_; uint32_t v___x_240_; lean_object* v___x_241_; lean_object* v___x_242_;
v___x_238_ = lean_uint32_complement(v_mask_227_);
v___x_239_ = lean_uint32_land(v___y_234_, v___x_238_);
v___x_240_ = lean_uint32_lor(v___x_239_, v___y_232_);
v___x_241_ = lean_box_uint32(v___x_240_);
v___x_242_ = lean_array_fset(v_words_224_, v___y_233_, v___x_241_);
lean_dec(v___y_233_);
v_words_224_ = v___x_242_;
v_x_225_ = v_above_230_;
goto _start;
}
}
v___jp_244_:
{
uint32_t v___x_246_; uint8_t v___x_247_;
v___x_246_ = 65536;
v___x_247_ = lean_uint32_dec_lt(v_word_226_, v___x_246_);
if (v___x_247_ == 0)
{
return v_words_224_;
}
else
{
lean_object* v___x_248_;
v___x_248_ = lean_uint32_to_nat(v_word_226_);
if (v___x_247_ == 0)
{
uint32_t v___x_249_;
v___x_249_ = 0;
v___y_232_ = v___y_245_;
v___y_233_ = v___x_248_;
v___y_234_ = v___x_249_;
goto v___jp_231_;
}
else
{
lean_object* v___x_250_; uint8_t v___x_251_;
v___x_250_ = lean_array_get_size(v_words_224_);
v___x_251_ = lean_nat_dec_lt(v___x_248_, v___x_250_);
if (v___x_251_ == 0)
{
uint32_t v___x_252_;
v___x_252_ = 0;
v___y_232_ = v___y_245_;
v___y_233_ = v___x_248_;
v___y_234_ = v___x_252_;
goto v___jp_231_;
}
else
{
lean_object* v___x_253_; uint32_t v___x_254_;
v___x_253_ = lean_array_fget_borrowed(v_words_224_, v___x_248_);
v___x_254_ = lean_unbox_uint32(v___x_253_);
v___y_232_ = v___y_245_;
v___y_233_ = v___x_248_;
v___y_234_ = v___x_254_;
goto v___jp_231_;
}
}
}
}
}
else
{
return v_words_224_;
}
}
}
static lean_object* lp_limen_Limen_joinWithin(uint8_t v_join_360_, lean_object* v_depth_361_, lean_object* v_a_362_, lean_object* v_b_363_, lean_object* v_a_364_){
_start:
{
lean_object* v___y_366_; uint32_t v___y_367_; lean_object* v___y_368_; uint32_t v___y_369_; lean_object* v___y_370_; lean_object* v___y_371_; uint32_t v___y_372_; uint64_t v___y_373_; lean_object* v___y_374_; lean_object* v___y_391_; lean_object* v___y_392_; uint32_t v___y_393_; uint32_t v___y_394_; uint8_t v___y_395_; lean_object* v___y_396_; lean_object* v___y_397_; lean_object* v___y_398_; uint64_t v___y_399_; uint32_t v___y_400_; uint8_t v___y_401_; lean_object* v___y_403_; uint32_t v___y_404_; uint32_t v___y_405_; lean_object* v___y_406_; lean_object* v___y_407_; uint64_t v___y_408_; uint32_t v___y_409_; lean_object* v___y_410_; lean_object* v___y_419_; uint32_t v___y_420_; uint32_t v___y_421_; uint8_t v___y_422_; lean_object* v___y_423_; lean_object* v___y_424_; lean_object* v___y_425_; uint32_t v___y_426_; uint64_t v___y_427_; uint8_t v___y_428_; lean_object* v___y_430_; uint32_t v___y_431_; uint32_t v___y_432_; lean_object* v___y_433_; lean_object* v___y_434_; uint32_t v___y_435_; uint64_t v___y_436_; lean_object* v___y_437_; lean_object* v___y_451_; lean_object* v___y_452_; uint32_t v___y_453_; uint32_t v___y_454_; lean_object* v___y_455_; lean_object* v___y_456_; uint8_t v___y_457_; uint64_t v___y_458_; uint32_t v___y_459_; uint8_t v___y_460_; lean_object* v___y_462_; uint32_t v___y_463_; uint32_t v___y_464_; lean_object* v___y_465_; uint64_t v___y_466_; uint32_t v___y_467_; lean_object* v___y_468_; lean_object* v___y_477_; uint32_t v___y_478_; lean_object* v___y_479_; uint32_t v___y_480_; lean_object* v___y_481_; uint8_t v___y_482_; uint32_t v___y_483_; uint64_t v___y_484_; uint8_t v___y_485_; lean_object* v___y_487_; lean_object* v___y_488_; lean_object* v___y_532_; uint8_t v___y_533_; lean_object* v___y_535_; uint32_t v___y_536_; uint32_t v___y_537_; lean_object* v___y_540_; uint32_t v___y_541_; lean_object* v___y_545_; uint64_t v___y_546_; uint64_t v___y_547_; lean_object* v___y_552_; uint64_t v___y_553_; lean_object* v___y_557_; uint64_t v___y_558_; uint64_t v___y_559_; lean_object* v___y_564_; uint64_t v___y_565_; uint8_t v___y_578_; lean_object* v___y_579_; uint8_t v___y_582_; lean_object* v___y_583_; uint8_t v___y_584_; lean_object* v___y_586_; uint8_t v___y_587_; lean_object* v___y_588_; lean_object* v___y_600_; uint8_t v___y_601_; lean_object* v___y_602_; uint8_t v___y_603_; lean_object* v___y_605_; uint64_t v___y_606_; lean_object* v___y_607_; uint64_t v___y_608_; lean_object* v___y_645_; lean_object* v___y_646_; uint64_t v___y_647_; uint8_t v___y_674_; uint8_t v___y_687_;
switch(v_join_360_)
{
case 0:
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
lean_object* v___x_706_;
lean_dec(v_b_363_);
v___x_706_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_706_, 0, v_a_362_);
lean_ctor_set(v___x_706_, 1, v_a_364_);
return v___x_706_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_707_;
v___x_707_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_707_, 0, v_a_362_);
lean_ctor_set(v___x_707_, 1, v_a_364_);
return v___x_707_;
}
else
{
goto v___jp_689_;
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
lean_object* v___x_708_;
lean_dec_ref_known(v_a_362_, 0);
v___x_708_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_708_, 0, v_b_363_);
lean_ctor_set(v___x_708_, 1, v_a_364_);
return v___x_708_;
}
case 0:
{
lean_dec(v_b_363_);
goto v___jp_667_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_dec(v_a_362_);
goto v___jp_667_;
}
else
{
goto v___jp_689_;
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
lean_object* v___x_709_;
v___x_709_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_709_, 0, v_b_363_);
lean_ctor_set(v___x_709_, 1, v_a_364_);
return v___x_709_;
}
case 1:
{
lean_object* v___x_710_; lean_object* v___x_711_;
lean_dec_ref_known(v_a_362_, 0);
lean_dec(v_b_363_);
v___x_710_ = lean_box(0);
v___x_711_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_711_, 0, v___x_710_);
lean_ctor_set(v___x_711_, 1, v_a_364_);
return v___x_711_;
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_dec(v_a_362_);
goto v___jp_667_;
}
else
{
goto v___jp_675_;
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
lean_object* v___x_712_;
v___x_712_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_712_, 0, v_b_363_);
lean_ctor_set(v___x_712_, 1, v_a_364_);
return v___x_712_;
}
case 1:
{
switch(lean_obj_tag(v_b_363_))
{
case 0:
{
lean_object* v___x_713_;
v___x_713_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_713_, 0, v_a_362_);
lean_ctor_set(v___x_713_, 1, v_a_364_);
return v___x_713_;
}
case 1:
{
uint64_t v_value_714_; uint64_t v_value_715_; uint8_t v___x_716_;
v_value_714_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_715_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_716_ = lean_uint64_dec_le(v_value_714_, v_value_715_);
if (v___x_716_ == 0)
{
lean_object* v___x_717_;
lean_dec_ref_known(v_a_362_, 0);
v___x_717_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_717_, 0, v_b_363_);
lean_ctor_set(v___x_717_, 1, v_a_364_);
return v___x_717_;
}
else
{
lean_object* v___x_718_;
lean_dec_ref_known(v_b_363_, 0);
v___x_718_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_718_, 0, v_a_362_);
lean_ctor_set(v___x_718_, 1, v_a_364_);
return v___x_718_;
}
}
default:
{
goto v___jp_689_;
}
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_719_;
v___x_719_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_719_, 0, v_a_362_);
lean_ctor_set(v___x_719_, 1, v_a_364_);
return v___x_719_;
}
else
{
goto v___jp_689_;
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
uint64_t v_value_720_; uint64_t v_value_721_; lean_object* v___x_723_; uint8_t v_isShared_724_; uint8_t v_isSharedCheck_733_;
v_value_720_ = lean_ctor_get_uint64(v_a_362_, 0);
lean_dec_ref_known(v_a_362_, 0);
v_value_721_ = lean_ctor_get_uint64(v_b_363_, 0);
v_isSharedCheck_733_ = !lean_is_exclusive(v_b_363_);
if (v_isSharedCheck_733_ == 0)
{
v___x_723_ = v_b_363_;
v_isShared_724_ = v_isSharedCheck_733_;
goto v_resetjp_722_;
}
else
{
lean_dec(v_b_363_);
v___x_723_ = lean_box(0);
v_isShared_724_ = v_isSharedCheck_733_;
goto v_resetjp_722_;
}
v_resetjp_722_:
{
uint8_t v___x_725_;
v___x_725_ = lean_uint64_dec_eq(v_value_720_, v_value_721_);
if (v___x_725_ == 0)
{
uint64_t v___x_726_; lean_object* v___x_728_;
v___x_726_ = 0ULL;
if (v_isShared_724_ == 0)
{
v___x_728_ = v___x_723_;
goto v_reusejp_727_;
}
else
{
lean_object* v_reuseFailAlloc_730_;
v_reuseFailAlloc_730_ = lean_alloc_ctor(1, 0, 8);
v___x_728_ = v_reuseFailAlloc_730_;
goto v_reusejp_727_;
}
v_reusejp_727_:
{
lean_object* v___x_729_;
lean_ctor_set_uint64(v___x_728_, 0, v___x_726_);
v___x_729_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_729_, 0, v___x_728_);
lean_ctor_set(v___x_729_, 1, v_a_364_);
return v___x_729_;
}
}
else
{
lean_object* v___x_731_; lean_object* v___x_732_;
lean_del_object(v___x_723_);
v___x_731_ = lean_box(0);
v___x_732_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_732_, 0, v___x_731_);
lean_ctor_set(v___x_732_, 1, v_a_364_);
return v___x_732_;
}
}
}
case 0:
{
lean_dec_ref_known(v_a_362_, 0);
goto v___jp_701_;
}
default:
{
goto v___jp_675_;
}
}
}
case 0:
{
if (lean_obj_tag(v_b_363_) == 1)
{
lean_dec_ref_known(v_b_363_, 0);
goto v___jp_701_;
}
else
{
goto v___jp_675_;
}
}
default:
{
goto v___jp_675_;
}
}
}
}
v___jp_365_:
{
lean_object* v___x_375_;
v___x_375_ = lp_limen_Limen_joinWithin(v_join_360_, v___y_366_, v___y_368_, v___y_374_, v___y_370_);
lean_dec(v___y_366_);
if (lean_obj_tag(v___x_375_) == 0)
{
lean_object* v_a_376_; lean_object* v_a_377_; uint8_t v___x_378_; lean_object* v___x_379_; lean_object* v_a_380_; lean_object* v_a_381_; lean_object* v___x_383_; uint8_t v_isShared_384_; uint8_t v_isSharedCheck_389_;
v_a_376_ = lean_ctor_get(v___x_375_, 0);
lean_inc(v_a_376_);
v_a_377_ = lean_ctor_get(v___x_375_, 1);
lean_inc(v_a_377_);
lean_dec_ref_known(v___x_375_, 2);
v___x_378_ = 1;
v___x_379_ = lp_limen_Limen_node(v___y_373_, v___y_369_, v___y_372_, v___y_367_, v___y_371_, v_a_376_, v___x_378_, v_a_377_);
v_a_380_ = lean_ctor_get(v___x_379_, 0);
v_a_381_ = lean_ctor_get(v___x_379_, 1);
v_isSharedCheck_389_ = !lean_is_exclusive(v___x_379_);
if (v_isSharedCheck_389_ == 0)
{
v___x_383_ = v___x_379_;
v_isShared_384_ = v_isSharedCheck_389_;
goto v_resetjp_382_;
}
else
{
lean_inc(v_a_381_);
lean_inc(v_a_380_);
lean_dec(v___x_379_);
v___x_383_ = lean_box(0);
v_isShared_384_ = v_isSharedCheck_389_;
goto v_resetjp_382_;
}
v_resetjp_382_:
{
lean_object* v___x_385_; lean_object* v___x_387_;
lean_inc(v_a_380_);
v___x_385_ = lp_limen_Limen_Store_remember(v_a_381_, v_join_360_, v_a_362_, v_b_363_, v_a_380_);
if (v_isShared_384_ == 0)
{
lean_ctor_set(v___x_383_, 1, v___x_385_);
v___x_387_ = v___x_383_;
goto v_reusejp_386_;
}
else
{
lean_object* v_reuseFailAlloc_388_;
v_reuseFailAlloc_388_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_388_, 0, v_a_380_);
lean_ctor_set(v_reuseFailAlloc_388_, 1, v___x_385_);
v___x_387_ = v_reuseFailAlloc_388_;
goto v_reusejp_386_;
}
v_reusejp_386_:
{
return v___x_387_;
}
}
}
else
{
lean_dec(v___y_371_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
return v___x_375_;
}
}
v___jp_390_:
{
if (v___y_401_ == 0)
{
lean_dec(v___y_396_);
lean_inc(v_b_363_);
v___y_366_ = v___y_391_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_394_;
v___y_370_ = v___y_397_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
else
{
if (v___y_395_ == 0)
{
lean_dec(v___y_396_);
lean_inc(v_b_363_);
v___y_366_ = v___y_391_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_394_;
v___y_370_ = v___y_397_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
else
{
v___y_366_ = v___y_391_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_392_;
v___y_369_ = v___y_394_;
v___y_370_ = v___y_397_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v___y_396_;
goto v___jp_365_;
}
}
}
v___jp_402_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_word_411_; uint32_t v_mask_412_; uint32_t v_bound_413_; lean_object* v_above_414_; uint8_t v___x_415_; uint8_t v___x_416_;
v_word_411_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 12);
v_mask_412_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 16);
v_bound_413_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v_above_414_ = lean_ctor_get(v_b_363_, 1);
v___x_415_ = lean_uint32_dec_le(v_bound_413_, v___y_404_);
v___x_416_ = lean_uint32_dec_eq(v_word_411_, v___y_405_);
if (v___x_416_ == 0)
{
lean_inc(v_above_414_);
v___y_391_ = v___y_403_;
v___y_392_ = v___y_410_;
v___y_393_ = v___y_404_;
v___y_394_ = v___y_405_;
v___y_395_ = v___x_415_;
v___y_396_ = v_above_414_;
v___y_397_ = v___y_406_;
v___y_398_ = v___y_407_;
v___y_399_ = v___y_408_;
v___y_400_ = v___y_409_;
v___y_401_ = v___x_416_;
goto v___jp_390_;
}
else
{
uint8_t v___x_417_;
v___x_417_ = lean_uint32_dec_eq(v_mask_412_, v___y_409_);
lean_inc(v_above_414_);
v___y_391_ = v___y_403_;
v___y_392_ = v___y_410_;
v___y_393_ = v___y_404_;
v___y_394_ = v___y_405_;
v___y_395_ = v___x_415_;
v___y_396_ = v_above_414_;
v___y_397_ = v___y_406_;
v___y_398_ = v___y_407_;
v___y_399_ = v___y_408_;
v___y_400_ = v___y_409_;
v___y_401_ = v___x_417_;
goto v___jp_390_;
}
}
else
{
lean_inc(v_b_363_);
v___y_366_ = v___y_403_;
v___y_367_ = v___y_404_;
v___y_368_ = v___y_410_;
v___y_369_ = v___y_405_;
v___y_370_ = v___y_406_;
v___y_371_ = v___y_407_;
v___y_372_ = v___y_409_;
v___y_373_ = v___y_408_;
v___y_374_ = v_b_363_;
goto v___jp_365_;
}
}
v___jp_418_:
{
if (v___y_428_ == 0)
{
lean_dec(v___y_425_);
lean_inc(v_a_362_);
v___y_403_ = v___y_419_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_421_;
v___y_406_ = v___y_423_;
v___y_407_ = v___y_424_;
v___y_408_ = v___y_427_;
v___y_409_ = v___y_426_;
v___y_410_ = v_a_362_;
goto v___jp_402_;
}
else
{
if (v___y_422_ == 0)
{
lean_dec(v___y_425_);
lean_inc(v_a_362_);
v___y_403_ = v___y_419_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_421_;
v___y_406_ = v___y_423_;
v___y_407_ = v___y_424_;
v___y_408_ = v___y_427_;
v___y_409_ = v___y_426_;
v___y_410_ = v_a_362_;
goto v___jp_402_;
}
else
{
v___y_403_ = v___y_419_;
v___y_404_ = v___y_420_;
v___y_405_ = v___y_421_;
v___y_406_ = v___y_423_;
v___y_407_ = v___y_424_;
v___y_408_ = v___y_427_;
v___y_409_ = v___y_426_;
v___y_410_ = v___y_425_;
goto v___jp_402_;
}
}
}
v___jp_429_:
{
lean_object* v___x_438_;
v___x_438_ = lp_limen_Limen_joinWithin(v_join_360_, v___y_430_, v___y_433_, v___y_437_, v___y_434_);
if (lean_obj_tag(v___x_438_) == 0)
{
if (lean_obj_tag(v_a_362_) == 2)
{
lean_object* v_a_439_; lean_object* v_a_440_; uint32_t v_word_441_; uint32_t v_mask_442_; uint32_t v_bound_443_; lean_object* v_above_444_; uint8_t v___x_445_; uint8_t v___x_446_;
v_a_439_ = lean_ctor_get(v___x_438_, 0);
lean_inc(v_a_439_);
v_a_440_ = lean_ctor_get(v___x_438_, 1);
lean_inc(v_a_440_);
lean_dec_ref_known(v___x_438_, 2);
v_word_441_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 12);
v_mask_442_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 16);
v_bound_443_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v_above_444_ = lean_ctor_get(v_a_362_, 1);
v___x_445_ = lean_uint32_dec_le(v_bound_443_, v___y_431_);
v___x_446_ = lean_uint32_dec_eq(v_word_441_, v___y_432_);
if (v___x_446_ == 0)
{
lean_inc(v_above_444_);
v___y_419_ = v___y_430_;
v___y_420_ = v___y_431_;
v___y_421_ = v___y_432_;
v___y_422_ = v___x_445_;
v___y_423_ = v_a_440_;
v___y_424_ = v_a_439_;
v___y_425_ = v_above_444_;
v___y_426_ = v___y_435_;
v___y_427_ = v___y_436_;
v___y_428_ = v___x_446_;
goto v___jp_418_;
}
else
{
uint8_t v___x_447_;
v___x_447_ = lean_uint32_dec_eq(v_mask_442_, v___y_435_);
lean_inc(v_above_444_);
v___y_419_ = v___y_430_;
v___y_420_ = v___y_431_;
v___y_421_ = v___y_432_;
v___y_422_ = v___x_445_;
v___y_423_ = v_a_440_;
v___y_424_ = v_a_439_;
v___y_425_ = v_above_444_;
v___y_426_ = v___y_435_;
v___y_427_ = v___y_436_;
v___y_428_ = v___x_447_;
goto v___jp_418_;
}
}
else
{
lean_object* v_a_448_; lean_object* v_a_449_;
v_a_448_ = lean_ctor_get(v___x_438_, 0);
lean_inc(v_a_448_);
v_a_449_ = lean_ctor_get(v___x_438_, 1);
lean_inc(v_a_449_);
lean_dec_ref_known(v___x_438_, 2);
lean_inc(v_a_362_);
v___y_403_ = v___y_430_;
v___y_404_ = v___y_431_;
v___y_405_ = v___y_432_;
v___y_406_ = v_a_449_;
v___y_407_ = v_a_448_;
v___y_408_ = v___y_436_;
v___y_409_ = v___y_435_;
v___y_410_ = v_a_362_;
goto v___jp_402_;
}
}
else
{
lean_dec(v___y_430_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
return v___x_438_;
}
}
v___jp_450_:
{
if (v___y_460_ == 0)
{
lean_dec(v___y_452_);
lean_inc(v_b_363_);
v___y_430_ = v___y_451_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_455_;
v___y_434_ = v___y_456_;
v___y_435_ = v___y_459_;
v___y_436_ = v___y_458_;
v___y_437_ = v_b_363_;
goto v___jp_429_;
}
else
{
if (v___y_457_ == 0)
{
lean_dec(v___y_452_);
lean_inc(v_b_363_);
v___y_430_ = v___y_451_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_455_;
v___y_434_ = v___y_456_;
v___y_435_ = v___y_459_;
v___y_436_ = v___y_458_;
v___y_437_ = v_b_363_;
goto v___jp_429_;
}
else
{
v___y_430_ = v___y_451_;
v___y_431_ = v___y_453_;
v___y_432_ = v___y_454_;
v___y_433_ = v___y_455_;
v___y_434_ = v___y_456_;
v___y_435_ = v___y_459_;
v___y_436_ = v___y_458_;
v___y_437_ = v___y_452_;
goto v___jp_429_;
}
}
}
v___jp_461_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_word_469_; uint32_t v_mask_470_; uint32_t v_bound_471_; lean_object* v_below_472_; uint8_t v___x_473_; uint8_t v___x_474_;
v_word_469_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 12);
v_mask_470_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 16);
v_bound_471_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v_below_472_ = lean_ctor_get(v_b_363_, 0);
v___x_473_ = lean_uint32_dec_le(v___y_463_, v_bound_471_);
v___x_474_ = lean_uint32_dec_eq(v_word_469_, v___y_464_);
if (v___x_474_ == 0)
{
lean_inc(v_below_472_);
v___y_451_ = v___y_462_;
v___y_452_ = v_below_472_;
v___y_453_ = v___y_463_;
v___y_454_ = v___y_464_;
v___y_455_ = v___y_468_;
v___y_456_ = v___y_465_;
v___y_457_ = v___x_473_;
v___y_458_ = v___y_466_;
v___y_459_ = v___y_467_;
v___y_460_ = v___x_474_;
goto v___jp_450_;
}
else
{
uint8_t v___x_475_;
v___x_475_ = lean_uint32_dec_eq(v_mask_470_, v___y_467_);
lean_inc(v_below_472_);
v___y_451_ = v___y_462_;
v___y_452_ = v_below_472_;
v___y_453_ = v___y_463_;
v___y_454_ = v___y_464_;
v___y_455_ = v___y_468_;
v___y_456_ = v___y_465_;
v___y_457_ = v___x_473_;
v___y_458_ = v___y_466_;
v___y_459_ = v___y_467_;
v___y_460_ = v___x_475_;
goto v___jp_450_;
}
}
else
{
lean_inc(v_b_363_);
v___y_430_ = v___y_462_;
v___y_431_ = v___y_463_;
v___y_432_ = v___y_464_;
v___y_433_ = v___y_468_;
v___y_434_ = v___y_465_;
v___y_435_ = v___y_467_;
v___y_436_ = v___y_466_;
v___y_437_ = v_b_363_;
goto v___jp_429_;
}
}
v___jp_476_:
{
if (v___y_485_ == 0)
{
lean_dec(v___y_479_);
lean_inc(v_a_362_);
v___y_462_ = v___y_477_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_480_;
v___y_465_ = v___y_481_;
v___y_466_ = v___y_484_;
v___y_467_ = v___y_483_;
v___y_468_ = v_a_362_;
goto v___jp_461_;
}
else
{
if (v___y_482_ == 0)
{
lean_dec(v___y_479_);
lean_inc(v_a_362_);
v___y_462_ = v___y_477_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_480_;
v___y_465_ = v___y_481_;
v___y_466_ = v___y_484_;
v___y_467_ = v___y_483_;
v___y_468_ = v_a_362_;
goto v___jp_461_;
}
else
{
v___y_462_ = v___y_477_;
v___y_463_ = v___y_478_;
v___y_464_ = v___y_480_;
v___y_465_ = v___y_481_;
v___y_466_ = v___y_484_;
v___y_467_ = v___y_483_;
v___y_468_ = v___y_479_;
goto v___jp_461_;
}
}
}
v___jp_486_:
{
if (lean_obj_tag(v___y_488_) == 2)
{
uint64_t v_rank_489_; uint32_t v_word_490_; uint32_t v_mask_491_; uint32_t v_bound_492_; lean_object* v_nodes_493_; lean_object* v_results_494_; lean_object* v_conditions_495_; lean_object* v_runs_496_; lean_object* v_order_497_; lean_object* v_depth_498_; uint32_t v_serial_499_; uint32_t v_count_500_; uint32_t v_runCount_501_; uint32_t v_misses_502_; uint32_t v_fuel_503_; uint32_t v___x_504_; uint8_t v___x_505_;
v_rank_489_ = lean_ctor_get_uint64(v___y_488_, sizeof(void*)*2);
v_word_490_ = lean_ctor_get_uint32(v___y_488_, sizeof(void*)*2 + 12);
v_mask_491_ = lean_ctor_get_uint32(v___y_488_, sizeof(void*)*2 + 16);
v_bound_492_ = lean_ctor_get_uint32(v___y_488_, sizeof(void*)*2 + 20);
lean_dec_ref_known(v___y_488_, 2);
v_nodes_493_ = lean_ctor_get(v_a_364_, 0);
v_results_494_ = lean_ctor_get(v_a_364_, 1);
v_conditions_495_ = lean_ctor_get(v_a_364_, 2);
v_runs_496_ = lean_ctor_get(v_a_364_, 3);
v_order_497_ = lean_ctor_get(v_a_364_, 4);
v_depth_498_ = lean_ctor_get(v_a_364_, 5);
v_serial_499_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*6);
v_count_500_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*6 + 4);
v_runCount_501_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*6 + 8);
v_misses_502_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*6 + 12);
v_fuel_503_ = lean_ctor_get_uint32(v_a_364_, sizeof(void*)*6 + 16);
v___x_504_ = 1;
v___x_505_ = lean_uint32_dec_lt(v_fuel_503_, v___x_504_);
if (v___x_505_ == 0)
{
lean_object* v___x_507_; uint8_t v_isShared_508_; uint8_t v_isSharedCheck_520_;
lean_inc(v_depth_498_);
lean_inc_ref(v_order_497_);
lean_inc_ref(v_runs_496_);
lean_inc_ref(v_conditions_495_);
lean_inc_ref(v_results_494_);
lean_inc_ref(v_nodes_493_);
v_isSharedCheck_520_ = !lean_is_exclusive(v_a_364_);
if (v_isSharedCheck_520_ == 0)
{
lean_object* v_unused_521_; lean_object* v_unused_522_; lean_object* v_unused_523_; lean_object* v_unused_524_; lean_object* v_unused_525_; lean_object* v_unused_526_;
v_unused_521_ = lean_ctor_get(v_a_364_, 5);
lean_dec(v_unused_521_);
v_unused_522_ = lean_ctor_get(v_a_364_, 4);
lean_dec(v_unused_522_);
v_unused_523_ = lean_ctor_get(v_a_364_, 3);
lean_dec(v_unused_523_);
v_unused_524_ = lean_ctor_get(v_a_364_, 2);
lean_dec(v_unused_524_);
v_unused_525_ = lean_ctor_get(v_a_364_, 1);
lean_dec(v_unused_525_);
v_unused_526_ = lean_ctor_get(v_a_364_, 0);
lean_dec(v_unused_526_);
v___x_507_ = v_a_364_;
v_isShared_508_ = v_isSharedCheck_520_;
goto v_resetjp_506_;
}
else
{
lean_dec(v_a_364_);
v___x_507_ = lean_box(0);
v_isShared_508_ = v_isSharedCheck_520_;
goto v_resetjp_506_;
}
v_resetjp_506_:
{
uint32_t v___x_509_; lean_object* v___x_511_;
v___x_509_ = lean_uint32_sub(v_fuel_503_, v___x_504_);
if (v_isShared_508_ == 0)
{
v___x_511_ = v___x_507_;
goto v_reusejp_510_;
}
else
{
lean_object* v_reuseFailAlloc_519_;
v_reuseFailAlloc_519_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_519_, 0, v_nodes_493_);
lean_ctor_set(v_reuseFailAlloc_519_, 1, v_results_494_);
lean_ctor_set(v_reuseFailAlloc_519_, 2, v_conditions_495_);
lean_ctor_set(v_reuseFailAlloc_519_, 3, v_runs_496_);
lean_ctor_set(v_reuseFailAlloc_519_, 4, v_order_497_);
lean_ctor_set(v_reuseFailAlloc_519_, 5, v_depth_498_);
lean_ctor_set_uint32(v_reuseFailAlloc_519_, sizeof(void*)*6, v_serial_499_);
lean_ctor_set_uint32(v_reuseFailAlloc_519_, sizeof(void*)*6 + 4, v_count_500_);
lean_ctor_set_uint32(v_reuseFailAlloc_519_, sizeof(void*)*6 + 8, v_runCount_501_);
lean_ctor_set_uint32(v_reuseFailAlloc_519_, sizeof(void*)*6 + 12, v_misses_502_);
v___x_511_ = v_reuseFailAlloc_519_;
goto v_reusejp_510_;
}
v_reusejp_510_:
{
lean_ctor_set_uint32(v___x_511_, sizeof(void*)*6 + 16, v___x_509_);
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_word_512_; uint32_t v_mask_513_; uint32_t v_bound_514_; lean_object* v_below_515_; uint8_t v___x_516_; uint8_t v___x_517_;
v_word_512_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 12);
v_mask_513_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 16);
v_bound_514_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v_below_515_ = lean_ctor_get(v_a_362_, 0);
v___x_516_ = lean_uint32_dec_le(v_bound_492_, v_bound_514_);
v___x_517_ = lean_uint32_dec_eq(v_word_512_, v_word_490_);
if (v___x_517_ == 0)
{
lean_inc(v_below_515_);
v___y_477_ = v___y_487_;
v___y_478_ = v_bound_492_;
v___y_479_ = v_below_515_;
v___y_480_ = v_word_490_;
v___y_481_ = v___x_511_;
v___y_482_ = v___x_516_;
v___y_483_ = v_mask_491_;
v___y_484_ = v_rank_489_;
v___y_485_ = v___x_517_;
goto v___jp_476_;
}
else
{
uint8_t v___x_518_;
v___x_518_ = lean_uint32_dec_eq(v_mask_513_, v_mask_491_);
lean_inc(v_below_515_);
v___y_477_ = v___y_487_;
v___y_478_ = v_bound_492_;
v___y_479_ = v_below_515_;
v___y_480_ = v_word_490_;
v___y_481_ = v___x_511_;
v___y_482_ = v___x_516_;
v___y_483_ = v_mask_491_;
v___y_484_ = v_rank_489_;
v___y_485_ = v___x_518_;
goto v___jp_476_;
}
}
else
{
lean_inc(v_a_362_);
v___y_462_ = v___y_487_;
v___y_463_ = v_bound_492_;
v___y_464_ = v_word_490_;
v___y_465_ = v___x_511_;
v___y_466_ = v_rank_489_;
v___y_467_ = v_mask_491_;
v___y_468_ = v_a_362_;
goto v___jp_461_;
}
}
}
}
else
{
lean_object* v___x_527_; lean_object* v___x_528_;
lean_dec(v___y_487_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_527_ = lean_box(0);
v___x_528_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_528_, 0, v___x_527_);
lean_ctor_set(v___x_528_, 1, v_a_364_);
return v___x_528_;
}
}
else
{
lean_object* v___x_529_; lean_object* v___x_530_;
lean_dec(v___y_488_);
lean_dec(v___y_487_);
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_529_ = lean_box(0);
v___x_530_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_530_, 0, v___x_529_);
lean_ctor_set(v___x_530_, 1, v_a_364_);
return v___x_530_;
}
}
v___jp_531_:
{
if (v___y_533_ == 0)
{
lean_inc(v_b_363_);
v___y_487_ = v___y_532_;
v___y_488_ = v_b_363_;
goto v___jp_486_;
}
else
{
lean_inc(v_a_362_);
v___y_487_ = v___y_532_;
v___y_488_ = v_a_362_;
goto v___jp_486_;
}
}
v___jp_534_:
{
uint8_t v___x_538_;
v___x_538_ = lean_uint32_dec_le(v___y_536_, v___y_537_);
v___y_532_ = v___y_535_;
v___y_533_ = v___x_538_;
goto v___jp_531_;
}
v___jp_539_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_bound_542_;
v_bound_542_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 20);
v___y_535_ = v___y_540_;
v___y_536_ = v___y_541_;
v___y_537_ = v_bound_542_;
goto v___jp_534_;
}
else
{
uint32_t v___x_543_;
v___x_543_ = 4294967295;
v___y_535_ = v___y_540_;
v___y_536_ = v___y_541_;
v___y_537_ = v___x_543_;
goto v___jp_534_;
}
}
v___jp_544_:
{
uint8_t v___x_548_;
v___x_548_ = lean_uint64_dec_eq(v___y_546_, v___y_547_);
if (v___x_548_ == 0)
{
v___y_532_ = v___y_545_;
v___y_533_ = v___x_548_;
goto v___jp_531_;
}
else
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_bound_549_;
v_bound_549_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 20);
v___y_540_ = v___y_545_;
v___y_541_ = v_bound_549_;
goto v___jp_539_;
}
else
{
uint32_t v___x_550_;
v___x_550_ = 4294967295;
v___y_540_ = v___y_545_;
v___y_541_ = v___x_550_;
goto v___jp_539_;
}
}
}
v___jp_551_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint64_t v_rank_554_;
v_rank_554_ = lean_ctor_get_uint64(v_b_363_, sizeof(void*)*2);
v___y_545_ = v___y_552_;
v___y_546_ = v___y_553_;
v___y_547_ = v_rank_554_;
goto v___jp_544_;
}
else
{
uint64_t v___x_555_;
v___x_555_ = 18446744073709551615ULL;
v___y_545_ = v___y_552_;
v___y_546_ = v___y_553_;
v___y_547_ = v___x_555_;
goto v___jp_544_;
}
}
v___jp_556_:
{
uint8_t v___x_560_;
v___x_560_ = lean_uint64_dec_lt(v___y_558_, v___y_559_);
if (v___x_560_ == 0)
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint64_t v_rank_561_;
v_rank_561_ = lean_ctor_get_uint64(v_a_362_, sizeof(void*)*2);
v___y_552_ = v___y_557_;
v___y_553_ = v_rank_561_;
goto v___jp_551_;
}
else
{
uint64_t v___x_562_;
v___x_562_ = 18446744073709551615ULL;
v___y_552_ = v___y_557_;
v___y_553_ = v___x_562_;
goto v___jp_551_;
}
}
else
{
v___y_532_ = v___y_557_;
v___y_533_ = v___x_560_;
goto v___jp_531_;
}
}
v___jp_563_:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint64_t v_rank_566_;
v_rank_566_ = lean_ctor_get_uint64(v_b_363_, sizeof(void*)*2);
v___y_557_ = v___y_564_;
v___y_558_ = v___y_565_;
v___y_559_ = v_rank_566_;
goto v___jp_556_;
}
else
{
uint64_t v___x_567_;
v___x_567_ = 18446744073709551615ULL;
v___y_557_ = v___y_564_;
v___y_558_ = v___y_565_;
v___y_559_ = v___x_567_;
goto v___jp_556_;
}
}
v___jp_568_:
{
lean_object* v_zero_569_; uint8_t v_isZero_570_;
v_zero_569_ = lean_unsigned_to_nat(0u);
v_isZero_570_ = lean_nat_dec_eq(v_depth_361_, v_zero_569_);
if (v_isZero_570_ == 0)
{
lean_object* v_one_571_; lean_object* v_n_572_;
v_one_571_ = lean_unsigned_to_nat(1u);
v_n_572_ = lean_nat_sub(v_depth_361_, v_one_571_);
if (lean_obj_tag(v_a_362_) == 2)
{
uint64_t v_rank_573_;
v_rank_573_ = lean_ctor_get_uint64(v_a_362_, sizeof(void*)*2);
v___y_564_ = v_n_572_;
v___y_565_ = v_rank_573_;
goto v___jp_563_;
}
else
{
uint64_t v___x_574_;
v___x_574_ = 18446744073709551615ULL;
v___y_564_ = v_n_572_;
v___y_565_ = v___x_574_;
goto v___jp_563_;
}
}
else
{
lean_object* v___x_575_; lean_object* v___x_576_;
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_575_ = lean_box(0);
v___x_576_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_576_, 0, v___x_575_);
lean_ctor_set(v___x_576_, 1, v_a_364_);
return v___x_576_;
}
}
v___jp_577_:
{
if (v___y_578_ == 0)
{
lean_dec(v___y_579_);
goto v___jp_568_;
}
else
{
lean_object* v___x_580_;
lean_dec(v_b_363_);
lean_dec(v_a_362_);
v___x_580_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_580_, 0, v___y_579_);
lean_ctor_set(v___x_580_, 1, v_a_364_);
return v___x_580_;
}
}
v___jp_581_:
{
if (v___y_584_ == 0)
{
lean_dec(v___y_583_);
goto v___jp_568_;
}
else
{
v___y_578_ = v___y_582_;
v___y_579_ = v___y_583_;
goto v___jp_577_;
}
}
v___jp_585_:
{
switch(lean_obj_tag(v___y_586_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
v___y_578_ = v___y_587_;
v___y_579_ = v___y_588_;
goto v___jp_577_;
}
else
{
lean_dec(v___y_588_);
goto v___jp_568_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_589_; uint64_t v_value_590_; uint8_t v___x_591_;
v_value_589_ = lean_ctor_get_uint64(v___y_586_, 0);
lean_dec_ref_known(v___y_586_, 0);
v_value_590_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_591_ = lean_uint64_dec_eq(v_value_589_, v_value_590_);
v___y_582_ = v___y_587_;
v___y_583_ = v___y_588_;
v___y_584_ = v___x_591_;
goto v___jp_581_;
}
else
{
lean_dec_ref_known(v___y_586_, 0);
lean_dec(v___y_588_);
goto v___jp_568_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_592_; uint32_t v_serial_593_; uint8_t v___x_594_;
v_serial_592_ = lean_ctor_get_uint32(v___y_586_, sizeof(void*)*2 + 8);
v_serial_593_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_594_ = lean_uint32_dec_eq(v_serial_592_, v_serial_593_);
if (v___x_594_ == 0)
{
lean_dec_ref_known(v___y_586_, 2);
v___y_582_ = v___y_587_;
v___y_583_ = v___y_588_;
v___y_584_ = v___x_594_;
goto v___jp_581_;
}
else
{
size_t v___x_595_; size_t v___x_596_; uint8_t v___x_597_;
v___x_595_ = lean_ptr_addr(v___y_586_);
v___x_596_ = lean_ptr_addr(v_b_363_);
v___x_597_ = lean_usize_dec_eq(v___x_595_, v___x_596_);
if (v___x_597_ == 0)
{
uint8_t v___x_598_;
v___x_598_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_586_, v_b_363_);
lean_dec_ref_known(v___y_586_, 2);
v___y_582_ = v___y_587_;
v___y_583_ = v___y_588_;
v___y_584_ = v___x_598_;
goto v___jp_581_;
}
else
{
lean_dec_ref_known(v___y_586_, 2);
v___y_582_ = v___y_587_;
v___y_583_ = v___y_588_;
v___y_584_ = v___x_597_;
goto v___jp_581_;
}
}
}
else
{
lean_dec_ref_known(v___y_586_, 2);
lean_dec(v___y_588_);
goto v___jp_568_;
}
}
}
}
v___jp_599_:
{
if (v___y_603_ == 0)
{
lean_dec(v___y_602_);
lean_dec(v___y_600_);
goto v___jp_568_;
}
else
{
v___y_586_ = v___y_600_;
v___y_587_ = v___y_601_;
v___y_588_ = v___y_602_;
goto v___jp_585_;
}
}
v___jp_604_:
{
lean_object* v___x_609_; uint64_t v___x_610_; uint64_t v___x_611_; uint64_t v___x_612_; uint64_t v___x_613_; uint64_t v___x_614_; uint64_t v___x_615_; uint64_t v___x_616_; uint64_t v___x_617_; uint64_t v_hash_618_; uint64_t v___x_619_; uint64_t v___x_620_; uint32_t v___x_621_; uint32_t v___x_622_; uint32_t v___x_623_; uint32_t v___x_624_; uint32_t v___x_625_; lean_object* v___x_626_; uint8_t v___x_627_;
v___x_609_ = lp_limen_Limen_Join_ctorIdx(v_join_360_);
v___x_610_ = lean_uint64_of_nat(v___x_609_);
lean_dec(v___x_609_);
v___x_611_ = 11400714819323198485ULL;
v___x_612_ = lean_uint64_mul(v___y_606_, v___x_611_);
v___x_613_ = lean_uint64_add(v___x_612_, v___y_608_);
v___x_614_ = 13787848793156543929ULL;
v___x_615_ = lean_uint64_mul(v___x_613_, v___x_614_);
v___x_616_ = lean_uint64_add(v___x_615_, v___x_610_);
v___x_617_ = 10723151780598845931ULL;
v_hash_618_ = lean_uint64_mul(v___x_616_, v___x_617_);
v___x_619_ = 36ULL;
v___x_620_ = lean_uint64_shift_right(v_hash_618_, v___x_619_);
v___x_621_ = lean_uint64_to_uint32(v___x_620_);
v___x_622_ = lean_uint32_of_nat(v___y_605_);
v___x_623_ = 1;
v___x_624_ = lean_uint32_sub(v___x_622_, v___x_623_);
v___x_625_ = lean_uint32_land(v___x_621_, v___x_624_);
v___x_626_ = lean_uint32_to_nat(v___x_625_);
v___x_627_ = lean_nat_dec_lt(v___x_626_, v___y_605_);
lean_dec(v___y_605_);
if (v___x_627_ == 0)
{
lean_dec(v___x_626_);
lean_dec_ref(v___y_607_);
goto v___jp_568_;
}
else
{
lean_object* v___x_628_;
v___x_628_ = lean_array_fget(v___y_607_, v___x_626_);
lean_dec(v___x_626_);
lean_dec_ref(v___y_607_);
if (lean_obj_tag(v___x_628_) == 0)
{
goto v___jp_568_;
}
else
{
uint8_t v_join_629_; lean_object* v_a_630_; lean_object* v_b_631_; lean_object* v_result_632_; uint8_t v___x_633_;
v_join_629_ = lean_ctor_get_uint8(v___x_628_, sizeof(void*)*3);
v_a_630_ = lean_ctor_get(v___x_628_, 0);
lean_inc(v_a_630_);
v_b_631_ = lean_ctor_get(v___x_628_, 1);
lean_inc(v_b_631_);
v_result_632_ = lean_ctor_get(v___x_628_, 2);
lean_inc(v_result_632_);
lean_dec_ref_known(v___x_628_, 3);
v___x_633_ = lp_limen_Limen_instDecidableEqJoin(v_join_629_, v_join_360_);
switch(lean_obj_tag(v_a_630_))
{
case 0:
{
if (lean_obj_tag(v_a_362_) == 0)
{
v___y_586_ = v_b_631_;
v___y_587_ = v___x_633_;
v___y_588_ = v_result_632_;
goto v___jp_585_;
}
else
{
lean_dec(v_result_632_);
lean_dec(v_b_631_);
goto v___jp_568_;
}
}
case 1:
{
if (lean_obj_tag(v_a_362_) == 1)
{
uint64_t v_value_634_; uint64_t v_value_635_; uint8_t v___x_636_;
v_value_634_ = lean_ctor_get_uint64(v_a_630_, 0);
lean_dec_ref_known(v_a_630_, 0);
v_value_635_ = lean_ctor_get_uint64(v_a_362_, 0);
v___x_636_ = lean_uint64_dec_eq(v_value_634_, v_value_635_);
v___y_600_ = v_b_631_;
v___y_601_ = v___x_633_;
v___y_602_ = v_result_632_;
v___y_603_ = v___x_636_;
goto v___jp_599_;
}
else
{
lean_dec_ref_known(v_a_630_, 0);
lean_dec(v_result_632_);
lean_dec(v_b_631_);
goto v___jp_568_;
}
}
default:
{
if (lean_obj_tag(v_a_362_) == 2)
{
uint32_t v_serial_637_; uint32_t v_serial_638_; uint8_t v___x_639_;
v_serial_637_ = lean_ctor_get_uint32(v_a_630_, sizeof(void*)*2 + 8);
v_serial_638_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v___x_639_ = lean_uint32_dec_eq(v_serial_637_, v_serial_638_);
if (v___x_639_ == 0)
{
lean_dec_ref_known(v_a_630_, 2);
v___y_600_ = v_b_631_;
v___y_601_ = v___x_633_;
v___y_602_ = v_result_632_;
v___y_603_ = v___x_639_;
goto v___jp_599_;
}
else
{
size_t v___x_640_; size_t v___x_641_; uint8_t v___x_642_;
v___x_640_ = lean_ptr_addr(v_a_630_);
v___x_641_ = lean_ptr_addr(v_a_362_);
v___x_642_ = lean_usize_dec_eq(v___x_640_, v___x_641_);
if (v___x_642_ == 0)
{
uint8_t v___x_643_;
v___x_643_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_630_, v_a_362_);
lean_dec_ref_known(v_a_630_, 2);
v___y_600_ = v_b_631_;
v___y_601_ = v___x_633_;
v___y_602_ = v_result_632_;
v___y_603_ = v___x_643_;
goto v___jp_599_;
}
else
{
lean_dec_ref_known(v_a_630_, 2);
v___y_600_ = v_b_631_;
v___y_601_ = v___x_633_;
v___y_602_ = v_result_632_;
v___y_603_ = v___x_642_;
goto v___jp_599_;
}
}
}
else
{
lean_dec_ref_known(v_a_630_, 2);
lean_dec(v_result_632_);
lean_dec(v_b_631_);
goto v___jp_568_;
}
}
}
}
}
}
v___jp_644_:
{
switch(lean_obj_tag(v_b_363_))
{
case 0:
{
uint64_t v___x_648_;
v___x_648_ = 0ULL;
v___y_605_ = v___y_645_;
v___y_606_ = v___y_647_;
v___y_607_ = v___y_646_;
v___y_608_ = v___x_648_;
goto v___jp_604_;
}
case 1:
{
uint64_t v_value_649_; uint64_t v___x_650_; uint64_t v___x_651_; uint64_t v___x_652_; uint64_t v___x_653_;
v_value_649_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_650_ = 2685821657736338717ULL;
v___x_651_ = lean_uint64_mul(v_value_649_, v___x_650_);
v___x_652_ = 1481765933ULL;
v___x_653_ = lean_uint64_add(v___x_651_, v___x_652_);
v___y_605_ = v___y_645_;
v___y_606_ = v___y_647_;
v___y_607_ = v___y_646_;
v___y_608_ = v___x_653_;
goto v___jp_604_;
}
default:
{
uint32_t v_serial_654_; uint64_t v___x_655_;
v_serial_654_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_655_ = lean_uint32_to_uint64(v_serial_654_);
v___y_605_ = v___y_645_;
v___y_606_ = v___y_647_;
v___y_607_ = v___y_646_;
v___y_608_ = v___x_655_;
goto v___jp_604_;
}
}
}
v___jp_656_:
{
lean_object* v_results_657_; lean_object* v___x_658_;
v_results_657_ = lean_ctor_get(v_a_364_, 1);
v___x_658_ = lean_array_get_size(v_results_657_);
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
uint64_t v___x_659_;
v___x_659_ = 0ULL;
lean_inc_ref(v_results_657_);
v___y_645_ = v___x_658_;
v___y_646_ = v_results_657_;
v___y_647_ = v___x_659_;
goto v___jp_644_;
}
case 1:
{
uint64_t v_value_660_; uint64_t v___x_661_; uint64_t v___x_662_; uint64_t v___x_663_; uint64_t v___x_664_;
v_value_660_ = lean_ctor_get_uint64(v_a_362_, 0);
v___x_661_ = 2685821657736338717ULL;
v___x_662_ = lean_uint64_mul(v_value_660_, v___x_661_);
v___x_663_ = 1481765933ULL;
v___x_664_ = lean_uint64_add(v___x_662_, v___x_663_);
lean_inc_ref(v_results_657_);
v___y_645_ = v___x_658_;
v___y_646_ = v_results_657_;
v___y_647_ = v___x_664_;
goto v___jp_644_;
}
default:
{
uint32_t v_serial_665_; uint64_t v___x_666_;
v_serial_665_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v___x_666_ = lean_uint32_to_uint64(v_serial_665_);
lean_inc_ref(v_results_657_);
v___y_645_ = v___x_658_;
v___y_646_ = v_results_657_;
v___y_647_ = v___x_666_;
goto v___jp_644_;
}
}
}
v___jp_667_:
{
lean_object* v___x_668_; lean_object* v___x_669_;
v___x_668_ = lean_box(0);
v___x_669_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_669_, 0, v___x_668_);
lean_ctor_set(v___x_669_, 1, v_a_364_);
return v___x_669_;
}
v___jp_670_:
{
lean_object* v___x_671_; lean_object* v___x_672_;
v___x_671_ = lean_box(0);
v___x_672_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_672_, 0, v___x_671_);
lean_ctor_set(v___x_672_, 1, v_a_364_);
return v___x_672_;
}
v___jp_673_:
{
if (v___y_674_ == 0)
{
goto v___jp_656_;
}
else
{
lean_dec(v_b_363_);
lean_dec(v_a_362_);
goto v___jp_670_;
}
}
v___jp_675_:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
goto v___jp_670_;
}
else
{
goto v___jp_656_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_676_; uint64_t v_value_677_; uint8_t v___x_678_;
v_value_676_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_677_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_678_ = lean_uint64_dec_eq(v_value_676_, v_value_677_);
v___y_674_ = v___x_678_;
goto v___jp_673_;
}
else
{
goto v___jp_656_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_679_; uint32_t v_serial_680_; uint8_t v___x_681_;
v_serial_679_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v_serial_680_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_681_ = lean_uint32_dec_eq(v_serial_679_, v_serial_680_);
if (v___x_681_ == 0)
{
v___y_674_ = v___x_681_;
goto v___jp_673_;
}
else
{
size_t v___x_682_; size_t v___x_683_; uint8_t v___x_684_;
v___x_682_ = lean_ptr_addr(v_a_362_);
v___x_683_ = lean_ptr_addr(v_b_363_);
v___x_684_ = lean_usize_dec_eq(v___x_682_, v___x_683_);
if (v___x_684_ == 0)
{
uint8_t v___x_685_;
v___x_685_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_362_, v_b_363_);
v___y_674_ = v___x_685_;
goto v___jp_673_;
}
else
{
v___y_674_ = v___x_684_;
goto v___jp_673_;
}
}
}
else
{
goto v___jp_656_;
}
}
}
}
v___jp_686_:
{
if (v___y_687_ == 0)
{
goto v___jp_656_;
}
else
{
lean_object* v___x_688_;
lean_dec(v_b_363_);
v___x_688_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_688_, 0, v_a_362_);
lean_ctor_set(v___x_688_, 1, v_a_364_);
return v___x_688_;
}
}
v___jp_689_:
{
switch(lean_obj_tag(v_a_362_))
{
case 0:
{
if (lean_obj_tag(v_b_363_) == 0)
{
lean_object* v___x_690_;
v___x_690_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_690_, 0, v_a_362_);
lean_ctor_set(v___x_690_, 1, v_a_364_);
return v___x_690_;
}
else
{
goto v___jp_656_;
}
}
case 1:
{
if (lean_obj_tag(v_b_363_) == 1)
{
uint64_t v_value_691_; uint64_t v_value_692_; uint8_t v___x_693_;
v_value_691_ = lean_ctor_get_uint64(v_a_362_, 0);
v_value_692_ = lean_ctor_get_uint64(v_b_363_, 0);
v___x_693_ = lean_uint64_dec_eq(v_value_691_, v_value_692_);
v___y_687_ = v___x_693_;
goto v___jp_686_;
}
else
{
goto v___jp_656_;
}
}
default:
{
if (lean_obj_tag(v_b_363_) == 2)
{
uint32_t v_serial_694_; uint32_t v_serial_695_; uint8_t v___x_696_;
v_serial_694_ = lean_ctor_get_uint32(v_a_362_, sizeof(void*)*2 + 8);
v_serial_695_ = lean_ctor_get_uint32(v_b_363_, sizeof(void*)*2 + 8);
v___x_696_ = lean_uint32_dec_eq(v_serial_694_, v_serial_695_);
if (v___x_696_ == 0)
{
v___y_687_ = v___x_696_;
goto v___jp_686_;
}
else
{
size_t v___x_697_; size_t v___x_698_; uint8_t v___x_699_;
v___x_697_ = lean_ptr_addr(v_a_362_);
v___x_698_ = lean_ptr_addr(v_b_363_);
v___x_699_ = lean_usize_dec_eq(v___x_697_, v___x_698_);
if (v___x_699_ == 0)
{
uint8_t v___x_700_;
v___x_700_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_362_, v_b_363_);
v___y_687_ = v___x_700_;
goto v___jp_686_;
}
else
{
v___y_687_ = v___x_699_;
goto v___jp_686_;
}
}
}
else
{
goto v___jp_656_;
}
}
}
}
v___jp_701_:
{
uint64_t v___x_702_; lean_object* v___x_703_; lean_object* v___x_704_;
v___x_702_ = 0ULL;
v___x_703_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_703_, 0, v___x_702_);
v___x_704_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_704_, 0, v___x_703_);
lean_ctor_set(v___x_704_, 1, v_a_364_);
return v___x_704_;
}
}
}
static lean_object* lp_limen_Limen_choose(lean_object* v_condition_753_, lean_object* v_yes_754_, lean_object* v_no_755_, lean_object* v_a_756_){
_start:
{
lean_object* v_depth_757_; uint8_t v___x_758_; lean_object* v___x_759_;
v_depth_757_ = lean_ctor_get(v_a_756_, 5);
lean_inc(v_depth_757_);
v___x_758_ = 1;
lean_inc(v_condition_753_);
v___x_759_ = lp_limen_Limen_joinWithin(v___x_758_, v_depth_757_, v_condition_753_, v_yes_754_, v_a_756_);
lean_dec(v_depth_757_);
if (lean_obj_tag(v___x_759_) == 0)
{
lean_object* v_a_760_; lean_object* v_a_761_; lean_object* v_depth_762_; uint8_t v___x_763_; lean_object* v___x_764_;
v_a_760_ = lean_ctor_get(v___x_759_, 1);
lean_inc(v_a_760_);
v_a_761_ = lean_ctor_get(v___x_759_, 0);
lean_inc(v_a_761_);
lean_dec_ref_known(v___x_759_, 2);
v_depth_762_ = lean_ctor_get(v_a_760_, 5);
lean_inc(v_depth_762_);
v___x_763_ = 2;
v___x_764_ = lp_limen_Limen_joinWithin(v___x_763_, v_depth_762_, v_condition_753_, v_no_755_, v_a_760_);
lean_dec(v_depth_762_);
if (lean_obj_tag(v___x_764_) == 0)
{
lean_object* v_a_765_; lean_object* v_a_766_; lean_object* v_depth_767_; uint8_t v___x_768_; lean_object* v___x_769_;
v_a_765_ = lean_ctor_get(v___x_764_, 1);
lean_inc(v_a_765_);
v_a_766_ = lean_ctor_get(v___x_764_, 0);
lean_inc(v_a_766_);
lean_dec_ref_known(v___x_764_, 2);
v_depth_767_ = lean_ctor_get(v_a_765_, 5);
lean_inc(v_depth_767_);
v___x_768_ = 0;
v___x_769_ = lp_limen_Limen_joinWithin(v___x_768_, v_depth_767_, v_a_761_, v_a_766_, v_a_765_);
lean_dec(v_depth_767_);
if (lean_obj_tag(v___x_769_) == 0)
{
lean_object* v_a_770_; lean_object* v_a_771_; lean_object* v___x_773_; uint8_t v_isShared_774_; uint8_t v_isSharedCheck_778_;
v_a_770_ = lean_ctor_get(v___x_769_, 0);
v_a_771_ = lean_ctor_get(v___x_769_, 1);
v_isSharedCheck_778_ = !lean_is_exclusive(v___x_769_);
if (v_isSharedCheck_778_ == 0)
{
v___x_773_ = v___x_769_;
v_isShared_774_ = v_isSharedCheck_778_;
goto v_resetjp_772_;
}
else
{
lean_inc(v_a_771_);
lean_inc(v_a_770_);
lean_dec(v___x_769_);
v___x_773_ = lean_box(0);
v_isShared_774_ = v_isSharedCheck_778_;
goto v_resetjp_772_;
}
v_resetjp_772_:
{
lean_object* v___x_776_;
if (v_isShared_774_ == 0)
{
v___x_776_ = v___x_773_;
goto v_reusejp_775_;
}
else
{
lean_object* v_reuseFailAlloc_777_;
v_reuseFailAlloc_777_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_777_, 0, v_a_770_);
lean_ctor_set(v_reuseFailAlloc_777_, 1, v_a_771_);
v___x_776_ = v_reuseFailAlloc_777_;
goto v_reusejp_775_;
}
v_reusejp_775_:
{
return v___x_776_;
}
}
}
else
{
return v___x_769_;
}
}
else
{
lean_dec(v_a_761_);
return v___x_764_;
}
}
else
{
lean_dec(v_no_755_);
lean_dec(v_condition_753_);
return v___x_759_;
}
}
}
static lean_object* lp_limen_Limen_onwards(uint32_t v_word_779_, uint32_t v_mask_780_, uint32_t v_bound_781_, lean_object* v_diagram_782_, lean_object* v_a_783_){
_start:
{
if (lean_obj_tag(v_diagram_782_) == 2)
{
uint32_t v_word_784_; uint32_t v_mask_785_; uint32_t v_bound_786_; lean_object* v_above_787_; uint8_t v___x_788_;
v_word_784_ = lean_ctor_get_uint32(v_diagram_782_, sizeof(void*)*2 + 12);
v_mask_785_ = lean_ctor_get_uint32(v_diagram_782_, sizeof(void*)*2 + 16);
v_bound_786_ = lean_ctor_get_uint32(v_diagram_782_, sizeof(void*)*2 + 20);
v_above_787_ = lean_ctor_get(v_diagram_782_, 1);
v___x_788_ = lean_uint32_dec_eq(v_word_784_, v_word_779_);
if (v___x_788_ == 0)
{
lean_object* v___x_789_;
v___x_789_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_789_, 0, v_diagram_782_);
lean_ctor_set(v___x_789_, 1, v_a_783_);
return v___x_789_;
}
else
{
uint8_t v___x_790_;
v___x_790_ = lean_uint32_dec_eq(v_mask_785_, v_mask_780_);
if (v___x_790_ == 0)
{
lean_object* v___x_791_;
v___x_791_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_791_, 0, v_diagram_782_);
lean_ctor_set(v___x_791_, 1, v_a_783_);
return v___x_791_;
}
else
{
uint8_t v___x_792_;
v___x_792_ = lean_uint32_dec_le(v_bound_786_, v_bound_781_);
if (v___x_792_ == 0)
{
lean_object* v___x_793_;
v___x_793_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_793_, 0, v_diagram_782_);
lean_ctor_set(v___x_793_, 1, v_a_783_);
return v___x_793_;
}
else
{
lean_object* v_nodes_794_; lean_object* v_results_795_; lean_object* v_conditions_796_; lean_object* v_runs_797_; lean_object* v_order_798_; lean_object* v_depth_799_; uint32_t v_serial_800_; uint32_t v_count_801_; uint32_t v_runCount_802_; uint32_t v_misses_803_; uint32_t v_fuel_804_; uint32_t v___x_805_; uint8_t v___x_806_;
lean_inc(v_above_787_);
lean_dec_ref_known(v_diagram_782_, 2);
v_nodes_794_ = lean_ctor_get(v_a_783_, 0);
v_results_795_ = lean_ctor_get(v_a_783_, 1);
v_conditions_796_ = lean_ctor_get(v_a_783_, 2);
v_runs_797_ = lean_ctor_get(v_a_783_, 3);
v_order_798_ = lean_ctor_get(v_a_783_, 4);
v_depth_799_ = lean_ctor_get(v_a_783_, 5);
v_serial_800_ = lean_ctor_get_uint32(v_a_783_, sizeof(void*)*6);
v_count_801_ = lean_ctor_get_uint32(v_a_783_, sizeof(void*)*6 + 4);
v_runCount_802_ = lean_ctor_get_uint32(v_a_783_, sizeof(void*)*6 + 8);
v_misses_803_ = lean_ctor_get_uint32(v_a_783_, sizeof(void*)*6 + 12);
v_fuel_804_ = lean_ctor_get_uint32(v_a_783_, sizeof(void*)*6 + 16);
v___x_805_ = 1;
v___x_806_ = lean_uint32_dec_lt(v_fuel_804_, v___x_805_);
if (v___x_806_ == 0)
{
lean_object* v___x_808_; uint8_t v_isShared_809_; uint8_t v_isSharedCheck_824_;
lean_inc(v_depth_799_);
lean_inc_ref(v_order_798_);
lean_inc_ref(v_runs_797_);
lean_inc_ref(v_conditions_796_);
lean_inc_ref(v_results_795_);
lean_inc_ref(v_nodes_794_);
v_isSharedCheck_824_ = !lean_is_exclusive(v_a_783_);
if (v_isSharedCheck_824_ == 0)
{
lean_object* v_unused_825_; lean_object* v_unused_826_; lean_object* v_unused_827_; lean_object* v_unused_828_; lean_object* v_unused_829_; lean_object* v_unused_830_;
v_unused_825_ = lean_ctor_get(v_a_783_, 5);
lean_dec(v_unused_825_);
v_unused_826_ = lean_ctor_get(v_a_783_, 4);
lean_dec(v_unused_826_);
v_unused_827_ = lean_ctor_get(v_a_783_, 3);
lean_dec(v_unused_827_);
v_unused_828_ = lean_ctor_get(v_a_783_, 2);
lean_dec(v_unused_828_);
v_unused_829_ = lean_ctor_get(v_a_783_, 1);
lean_dec(v_unused_829_);
v_unused_830_ = lean_ctor_get(v_a_783_, 0);
lean_dec(v_unused_830_);
v___x_808_ = v_a_783_;
v_isShared_809_ = v_isSharedCheck_824_;
goto v_resetjp_807_;
}
else
{
lean_dec(v_a_783_);
v___x_808_ = lean_box(0);
v_isShared_809_ = v_isSharedCheck_824_;
goto v_resetjp_807_;
}
v_resetjp_807_:
{
uint32_t v___x_810_; lean_object* v___x_812_;
v___x_810_ = lean_uint32_sub(v_fuel_804_, v___x_805_);
if (v_isShared_809_ == 0)
{
v___x_812_ = v___x_808_;
goto v_reusejp_811_;
}
else
{
lean_object* v_reuseFailAlloc_823_;
v_reuseFailAlloc_823_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_823_, 0, v_nodes_794_);
lean_ctor_set(v_reuseFailAlloc_823_, 1, v_results_795_);
lean_ctor_set(v_reuseFailAlloc_823_, 2, v_conditions_796_);
lean_ctor_set(v_reuseFailAlloc_823_, 3, v_runs_797_);
lean_ctor_set(v_reuseFailAlloc_823_, 4, v_order_798_);
lean_ctor_set(v_reuseFailAlloc_823_, 5, v_depth_799_);
lean_ctor_set_uint32(v_reuseFailAlloc_823_, sizeof(void*)*6, v_serial_800_);
lean_ctor_set_uint32(v_reuseFailAlloc_823_, sizeof(void*)*6 + 4, v_count_801_);
lean_ctor_set_uint32(v_reuseFailAlloc_823_, sizeof(void*)*6 + 8, v_runCount_802_);
lean_ctor_set_uint32(v_reuseFailAlloc_823_, sizeof(void*)*6 + 12, v_misses_803_);
v___x_812_ = v_reuseFailAlloc_823_;
goto v_reusejp_811_;
}
v_reusejp_811_:
{
lean_object* v___x_813_;
lean_ctor_set_uint32(v___x_812_, sizeof(void*)*6 + 16, v___x_810_);
v___x_813_ = lp_limen_Limen_onwards(v_word_779_, v_mask_780_, v_bound_781_, v_above_787_, v___x_812_);
if (lean_obj_tag(v___x_813_) == 0)
{
lean_object* v_a_814_; lean_object* v_a_815_; lean_object* v___x_817_; uint8_t v_isShared_818_; uint8_t v_isSharedCheck_822_;
v_a_814_ = lean_ctor_get(v___x_813_, 0);
v_a_815_ = lean_ctor_get(v___x_813_, 1);
v_isSharedCheck_822_ = !lean_is_exclusive(v___x_813_);
if (v_isSharedCheck_822_ == 0)
{
v___x_817_ = v___x_813_;
v_isShared_818_ = v_isSharedCheck_822_;
goto v_resetjp_816_;
}
else
{
lean_inc(v_a_815_);
lean_inc(v_a_814_);
lean_dec(v___x_813_);
v___x_817_ = lean_box(0);
v_isShared_818_ = v_isSharedCheck_822_;
goto v_resetjp_816_;
}
v_resetjp_816_:
{
lean_object* v___x_820_;
if (v_isShared_818_ == 0)
{
v___x_820_ = v___x_817_;
goto v_reusejp_819_;
}
else
{
lean_object* v_reuseFailAlloc_821_;
v_reuseFailAlloc_821_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_821_, 0, v_a_814_);
lean_ctor_set(v_reuseFailAlloc_821_, 1, v_a_815_);
v___x_820_ = v_reuseFailAlloc_821_;
goto v_reusejp_819_;
}
v_reusejp_819_:
{
return v___x_820_;
}
}
}
else
{
return v___x_813_;
}
}
}
}
else
{
lean_object* v___x_831_; lean_object* v___x_832_;
lean_dec(v_above_787_);
v___x_831_ = lean_box(0);
v___x_832_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_832_, 0, v___x_831_);
lean_ctor_set(v___x_832_, 1, v_a_783_);
return v___x_832_;
}
}
}
}
}
else
{
lean_object* v___x_833_;
v___x_833_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_833_, 0, v_diagram_782_);
lean_ctor_set(v___x_833_, 1, v_a_783_);
return v___x_833_;
}
}
}
static lean_object* lp_limen_Limen_splice(uint64_t v_rank_843_, uint32_t v_word_844_, uint32_t v_mask_845_, uint32_t v_bound_846_, lean_object* v_above_847_, uint8_t v_shared_848_, lean_object* v_x_849_, lean_object* v_x_850_, lean_object* v_a_851_){
_start:
{
lean_object* v_zero_852_; uint8_t v_isZero_853_;
v_zero_852_ = lean_unsigned_to_nat(0u);
v_isZero_853_ = lean_nat_dec_eq(v_x_849_, v_zero_852_);
if (v_isZero_853_ == 1)
{
lean_object* v___x_854_; lean_object* v___x_855_;
lean_dec(v_x_850_);
lean_dec(v_above_847_);
v___x_854_ = lean_box(0);
v___x_855_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_855_, 0, v___x_854_);
lean_ctor_set(v___x_855_, 1, v_a_851_);
return v___x_855_;
}
else
{
lean_object* v_nodes_856_; lean_object* v_results_857_; lean_object* v_conditions_858_; lean_object* v_runs_859_; lean_object* v_order_860_; lean_object* v_depth_861_; uint32_t v_serial_862_; uint32_t v_count_863_; uint32_t v_runCount_864_; uint32_t v_misses_865_; uint32_t v_fuel_866_; uint32_t v___x_867_; uint8_t v___x_868_;
v_nodes_856_ = lean_ctor_get(v_a_851_, 0);
v_results_857_ = lean_ctor_get(v_a_851_, 1);
v_conditions_858_ = lean_ctor_get(v_a_851_, 2);
v_runs_859_ = lean_ctor_get(v_a_851_, 3);
v_order_860_ = lean_ctor_get(v_a_851_, 4);
v_depth_861_ = lean_ctor_get(v_a_851_, 5);
v_serial_862_ = lean_ctor_get_uint32(v_a_851_, sizeof(void*)*6);
v_count_863_ = lean_ctor_get_uint32(v_a_851_, sizeof(void*)*6 + 4);
v_runCount_864_ = lean_ctor_get_uint32(v_a_851_, sizeof(void*)*6 + 8);
v_misses_865_ = lean_ctor_get_uint32(v_a_851_, sizeof(void*)*6 + 12);
v_fuel_866_ = lean_ctor_get_uint32(v_a_851_, sizeof(void*)*6 + 16);
v___x_867_ = 1;
v___x_868_ = lean_uint32_dec_lt(v_fuel_866_, v___x_867_);
if (v___x_868_ == 0)
{
lean_object* v___x_870_; uint8_t v_isShared_871_; uint8_t v_isSharedCheck_912_;
lean_inc(v_depth_861_);
lean_inc_ref(v_order_860_);
lean_inc_ref(v_runs_859_);
lean_inc_ref(v_conditions_858_);
lean_inc_ref(v_results_857_);
lean_inc_ref(v_nodes_856_);
v_isSharedCheck_912_ = !lean_is_exclusive(v_a_851_);
if (v_isSharedCheck_912_ == 0)
{
lean_object* v_unused_913_; lean_object* v_unused_914_; lean_object* v_unused_915_; lean_object* v_unused_916_; lean_object* v_unused_917_; lean_object* v_unused_918_;
v_unused_913_ = lean_ctor_get(v_a_851_, 5);
lean_dec(v_unused_913_);
v_unused_914_ = lean_ctor_get(v_a_851_, 4);
lean_dec(v_unused_914_);
v_unused_915_ = lean_ctor_get(v_a_851_, 3);
lean_dec(v_unused_915_);
v_unused_916_ = lean_ctor_get(v_a_851_, 2);
lean_dec(v_unused_916_);
v_unused_917_ = lean_ctor_get(v_a_851_, 1);
lean_dec(v_unused_917_);
v_unused_918_ = lean_ctor_get(v_a_851_, 0);
lean_dec(v_unused_918_);
v___x_870_ = v_a_851_;
v_isShared_871_ = v_isSharedCheck_912_;
goto v_resetjp_869_;
}
else
{
lean_dec(v_a_851_);
v___x_870_ = lean_box(0);
v_isShared_871_ = v_isSharedCheck_912_;
goto v_resetjp_869_;
}
v_resetjp_869_:
{
uint32_t v___x_872_; lean_object* v___x_874_;
v___x_872_ = lean_uint32_sub(v_fuel_866_, v___x_867_);
if (v_isShared_871_ == 0)
{
v___x_874_ = v___x_870_;
goto v_reusejp_873_;
}
else
{
lean_object* v_reuseFailAlloc_911_;
v_reuseFailAlloc_911_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_911_, 0, v_nodes_856_);
lean_ctor_set(v_reuseFailAlloc_911_, 1, v_results_857_);
lean_ctor_set(v_reuseFailAlloc_911_, 2, v_conditions_858_);
lean_ctor_set(v_reuseFailAlloc_911_, 3, v_runs_859_);
lean_ctor_set(v_reuseFailAlloc_911_, 4, v_order_860_);
lean_ctor_set(v_reuseFailAlloc_911_, 5, v_depth_861_);
lean_ctor_set_uint32(v_reuseFailAlloc_911_, sizeof(void*)*6, v_serial_862_);
lean_ctor_set_uint32(v_reuseFailAlloc_911_, sizeof(void*)*6 + 4, v_count_863_);
lean_ctor_set_uint32(v_reuseFailAlloc_911_, sizeof(void*)*6 + 8, v_runCount_864_);
lean_ctor_set_uint32(v_reuseFailAlloc_911_, sizeof(void*)*6 + 12, v_misses_865_);
v___x_874_ = v_reuseFailAlloc_911_;
goto v_reusejp_873_;
}
v_reusejp_873_:
{
lean_ctor_set_uint32(v___x_874_, sizeof(void*)*6 + 16, v___x_872_);
if (lean_obj_tag(v_x_850_) == 2)
{
uint32_t v_word_875_; uint32_t v_mask_876_; uint32_t v_bound_877_; lean_object* v_below_878_; lean_object* v_above_879_; uint8_t v___x_880_;
v_word_875_ = lean_ctor_get_uint32(v_x_850_, sizeof(void*)*2 + 12);
v_mask_876_ = lean_ctor_get_uint32(v_x_850_, sizeof(void*)*2 + 16);
v_bound_877_ = lean_ctor_get_uint32(v_x_850_, sizeof(void*)*2 + 20);
v_below_878_ = lean_ctor_get(v_x_850_, 0);
v_above_879_ = lean_ctor_get(v_x_850_, 1);
v___x_880_ = lean_uint32_dec_eq(v_word_875_, v_word_844_);
if (v___x_880_ == 0)
{
lean_object* v___x_881_;
v___x_881_ = lp_limen_Limen_node(v_rank_843_, v_word_844_, v_mask_845_, v_bound_846_, v_x_850_, v_above_847_, v_shared_848_, v___x_874_);
return v___x_881_;
}
else
{
uint8_t v___x_882_;
v___x_882_ = lean_uint32_dec_eq(v_mask_876_, v_mask_845_);
if (v___x_882_ == 0)
{
lean_object* v___x_883_;
v___x_883_ = lp_limen_Limen_node(v_rank_843_, v_word_844_, v_mask_845_, v_bound_846_, v_x_850_, v_above_847_, v_shared_848_, v___x_874_);
return v___x_883_;
}
else
{
uint8_t v___x_884_;
lean_inc(v_above_879_);
lean_inc(v_below_878_);
lean_dec_ref_known(v_x_850_, 2);
v___x_884_ = lean_uint32_dec_lt(v_bound_877_, v_bound_846_);
if (v___x_884_ == 0)
{
lean_object* v___x_885_; lean_object* v_a_886_; lean_object* v_a_887_; lean_object* v___x_889_; uint8_t v_isShared_890_; uint8_t v_isSharedCheck_894_;
lean_dec(v_above_879_);
v___x_885_ = lp_limen_Limen_node(v_rank_843_, v_word_844_, v_mask_845_, v_bound_846_, v_below_878_, v_above_847_, v_shared_848_, v___x_874_);
v_a_886_ = lean_ctor_get(v___x_885_, 0);
v_a_887_ = lean_ctor_get(v___x_885_, 1);
v_isSharedCheck_894_ = !lean_is_exclusive(v___x_885_);
if (v_isSharedCheck_894_ == 0)
{
v___x_889_ = v___x_885_;
v_isShared_890_ = v_isSharedCheck_894_;
goto v_resetjp_888_;
}
else
{
lean_inc(v_a_887_);
lean_inc(v_a_886_);
lean_dec(v___x_885_);
v___x_889_ = lean_box(0);
v_isShared_890_ = v_isSharedCheck_894_;
goto v_resetjp_888_;
}
v_resetjp_888_:
{
lean_object* v___x_892_;
if (v_isShared_890_ == 0)
{
v___x_892_ = v___x_889_;
goto v_reusejp_891_;
}
else
{
lean_object* v_reuseFailAlloc_893_;
v_reuseFailAlloc_893_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_893_, 0, v_a_886_);
lean_ctor_set(v_reuseFailAlloc_893_, 1, v_a_887_);
v___x_892_ = v_reuseFailAlloc_893_;
goto v_reusejp_891_;
}
v_reusejp_891_:
{
return v___x_892_;
}
}
}
else
{
lean_object* v_one_895_; lean_object* v_n_896_; lean_object* v___x_897_;
v_one_895_ = lean_unsigned_to_nat(1u);
v_n_896_ = lean_nat_sub(v_x_849_, v_one_895_);
v___x_897_ = lp_limen_Limen_splice(v_rank_843_, v_word_844_, v_mask_845_, v_bound_846_, v_above_847_, v_shared_848_, v_n_896_, v_above_879_, v___x_874_);
lean_dec(v_n_896_);
if (lean_obj_tag(v___x_897_) == 0)
{
lean_object* v_a_898_; lean_object* v_a_899_; lean_object* v___x_900_; lean_object* v_a_901_; lean_object* v_a_902_; lean_object* v___x_904_; uint8_t v_isShared_905_; uint8_t v_isSharedCheck_909_;
v_a_898_ = lean_ctor_get(v___x_897_, 0);
lean_inc(v_a_898_);
v_a_899_ = lean_ctor_get(v___x_897_, 1);
lean_inc(v_a_899_);
lean_dec_ref_known(v___x_897_, 2);
v___x_900_ = lp_limen_Limen_node(v_rank_843_, v_word_844_, v_mask_845_, v_bound_877_, v_below_878_, v_a_898_, v_shared_848_, v_a_899_);
v_a_901_ = lean_ctor_get(v___x_900_, 0);
v_a_902_ = lean_ctor_get(v___x_900_, 1);
v_isSharedCheck_909_ = !lean_is_exclusive(v___x_900_);
if (v_isSharedCheck_909_ == 0)
{
v___x_904_ = v___x_900_;
v_isShared_905_ = v_isSharedCheck_909_;
goto v_resetjp_903_;
}
else
{
lean_inc(v_a_902_);
lean_inc(v_a_901_);
lean_dec(v___x_900_);
v___x_904_ = lean_box(0);
v_isShared_905_ = v_isSharedCheck_909_;
goto v_resetjp_903_;
}
v_resetjp_903_:
{
lean_object* v___x_907_;
if (v_isShared_905_ == 0)
{
v___x_907_ = v___x_904_;
goto v_reusejp_906_;
}
else
{
lean_object* v_reuseFailAlloc_908_;
v_reuseFailAlloc_908_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_908_, 0, v_a_901_);
lean_ctor_set(v_reuseFailAlloc_908_, 1, v_a_902_);
v___x_907_ = v_reuseFailAlloc_908_;
goto v_reusejp_906_;
}
v_reusejp_906_:
{
return v___x_907_;
}
}
}
else
{
lean_dec(v_below_878_);
return v___x_897_;
}
}
}
}
}
else
{
lean_object* v___x_910_;
v___x_910_ = lp_limen_Limen_node(v_rank_843_, v_word_844_, v_mask_845_, v_bound_846_, v_x_850_, v_above_847_, v_shared_848_, v___x_874_);
return v___x_910_;
}
}
}
}
else
{
lean_object* v___x_919_; lean_object* v___x_920_;
lean_dec(v_x_850_);
lean_dec(v_above_847_);
v___x_919_ = lean_box(0);
v___x_920_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_920_, 0, v___x_919_);
lean_ctor_set(v___x_920_, 1, v_a_851_);
return v___x_920_;
}
}
}
}
static lean_object* lp_limen_Limen_ifBelow(uint32_t v_word_936_, uint32_t v_mask_937_, uint32_t v_bound_938_, lean_object* v_below_939_, lean_object* v_above_940_, uint8_t v_shared_941_, lean_object* v_a_942_){
_start:
{
lean_object* v___y_944_; uint64_t v___y_945_; uint8_t v___y_946_; lean_object* v___y_1008_; uint64_t v___y_1009_; uint64_t v___y_1010_; lean_object* v___y_1013_; uint64_t v___y_1014_; uint64_t v___y_1015_; uint64_t v_a_1020_; lean_object* v_a_1021_; uint32_t v___x_1024_; uint8_t v___x_1025_;
v___x_1024_ = 0;
v___x_1025_ = lean_uint32_dec_eq(v_bound_938_, v___x_1024_);
if (v___x_1025_ == 0)
{
uint8_t v___x_1026_;
v___x_1026_ = lean_uint32_dec_lt(v_mask_937_, v_bound_938_);
if (v___x_1026_ == 0)
{
lean_object* v_order_1027_; uint32_t v_word_1028_; uint32_t v_mask_1029_; uint8_t v_interleaved_1030_; uint32_t v___x_1031_; uint64_t v_word_1032_; uint32_t v___x_1033_; uint64_t v_mask_1034_;
v_order_1027_ = lean_ctor_get(v_a_942_, 4);
v_word_1028_ = lean_ctor_get_uint32(v_order_1027_, 0);
v_mask_1029_ = lean_ctor_get_uint32(v_order_1027_, 4);
v_interleaved_1030_ = lean_ctor_get_uint8(v_order_1027_, 8);
v___x_1031_ = lean_uint32_xor(v_word_936_, v_word_1028_);
v_word_1032_ = lean_uint32_to_uint64(v___x_1031_);
v___x_1033_ = lean_uint32_xor(v_mask_937_, v_mask_1029_);
v_mask_1034_ = lean_uint32_to_uint64(v___x_1033_);
if (v_interleaved_1030_ == 0)
{
uint64_t v___x_1035_; uint64_t v___x_1036_; uint64_t v___x_1037_;
v___x_1035_ = 32ULL;
v___x_1036_ = lean_uint64_shift_left(v_word_1032_, v___x_1035_);
v___x_1037_ = lean_uint64_lor(v___x_1036_, v_mask_1034_);
v_a_1020_ = v___x_1037_;
v_a_1021_ = v_a_942_;
goto v___jp_1019_;
}
else
{
uint64_t v___x_1038_; uint64_t v___x_1039_; uint64_t v___x_1040_;
v___x_1038_ = 31ULL;
v___x_1039_ = lean_uint64_shift_left(v_mask_1034_, v___x_1038_);
v___x_1040_ = lean_uint64_lor(v___x_1039_, v_word_1032_);
v_a_1020_ = v___x_1040_;
v_a_1021_ = v_a_942_;
goto v___jp_1019_;
}
}
else
{
lean_object* v___x_1041_;
lean_dec(v_above_940_);
v___x_1041_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1041_, 0, v_below_939_);
lean_ctor_set(v___x_1041_, 1, v_a_942_);
return v___x_1041_;
}
}
else
{
lean_object* v___x_1042_;
lean_dec(v_below_939_);
v___x_1042_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1042_, 0, v_above_940_);
lean_ctor_set(v___x_1042_, 1, v_a_942_);
return v___x_1042_;
}
v___jp_943_:
{
if (v___y_946_ == 0)
{
lean_object* v_nodes_947_; lean_object* v_results_948_; lean_object* v_conditions_949_; lean_object* v_runs_950_; lean_object* v_order_951_; lean_object* v_depth_952_; uint32_t v_serial_953_; uint32_t v_count_954_; uint32_t v_runCount_955_; uint32_t v_misses_956_; uint32_t v_fuel_957_; uint32_t v___x_958_; uint8_t v___x_959_;
v_nodes_947_ = lean_ctor_get(v___y_944_, 0);
v_results_948_ = lean_ctor_get(v___y_944_, 1);
v_conditions_949_ = lean_ctor_get(v___y_944_, 2);
v_runs_950_ = lean_ctor_get(v___y_944_, 3);
v_order_951_ = lean_ctor_get(v___y_944_, 4);
v_depth_952_ = lean_ctor_get(v___y_944_, 5);
v_serial_953_ = lean_ctor_get_uint32(v___y_944_, sizeof(void*)*6);
v_count_954_ = lean_ctor_get_uint32(v___y_944_, sizeof(void*)*6 + 4);
v_runCount_955_ = lean_ctor_get_uint32(v___y_944_, sizeof(void*)*6 + 8);
v_misses_956_ = lean_ctor_get_uint32(v___y_944_, sizeof(void*)*6 + 12);
v_fuel_957_ = lean_ctor_get_uint32(v___y_944_, sizeof(void*)*6 + 16);
v___x_958_ = 1;
v___x_959_ = lean_uint32_dec_lt(v_fuel_957_, v___x_958_);
if (v___x_959_ == 0)
{
lean_object* v___x_961_; uint8_t v_isShared_962_; uint8_t v_isSharedCheck_984_;
lean_inc(v_depth_952_);
lean_inc_ref(v_order_951_);
lean_inc_ref(v_runs_950_);
lean_inc_ref(v_conditions_949_);
lean_inc_ref(v_results_948_);
lean_inc_ref(v_nodes_947_);
v_isSharedCheck_984_ = !lean_is_exclusive(v___y_944_);
if (v_isSharedCheck_984_ == 0)
{
lean_object* v_unused_985_; lean_object* v_unused_986_; lean_object* v_unused_987_; lean_object* v_unused_988_; lean_object* v_unused_989_; lean_object* v_unused_990_;
v_unused_985_ = lean_ctor_get(v___y_944_, 5);
lean_dec(v_unused_985_);
v_unused_986_ = lean_ctor_get(v___y_944_, 4);
lean_dec(v_unused_986_);
v_unused_987_ = lean_ctor_get(v___y_944_, 3);
lean_dec(v_unused_987_);
v_unused_988_ = lean_ctor_get(v___y_944_, 2);
lean_dec(v_unused_988_);
v_unused_989_ = lean_ctor_get(v___y_944_, 1);
lean_dec(v_unused_989_);
v_unused_990_ = lean_ctor_get(v___y_944_, 0);
lean_dec(v_unused_990_);
v___x_961_ = v___y_944_;
v_isShared_962_ = v_isSharedCheck_984_;
goto v_resetjp_960_;
}
else
{
lean_dec(v___y_944_);
v___x_961_ = lean_box(0);
v_isShared_962_ = v_isSharedCheck_984_;
goto v_resetjp_960_;
}
v_resetjp_960_:
{
uint8_t v___x_963_; uint32_t v___x_964_; lean_object* v___x_966_;
v___x_963_ = 1;
v___x_964_ = lean_uint32_sub(v_fuel_957_, v___x_958_);
if (v_isShared_962_ == 0)
{
v___x_966_ = v___x_961_;
goto v_reusejp_965_;
}
else
{
lean_object* v_reuseFailAlloc_983_;
v_reuseFailAlloc_983_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_983_, 0, v_nodes_947_);
lean_ctor_set(v_reuseFailAlloc_983_, 1, v_results_948_);
lean_ctor_set(v_reuseFailAlloc_983_, 2, v_conditions_949_);
lean_ctor_set(v_reuseFailAlloc_983_, 3, v_runs_950_);
lean_ctor_set(v_reuseFailAlloc_983_, 4, v_order_951_);
lean_ctor_set(v_reuseFailAlloc_983_, 5, v_depth_952_);
lean_ctor_set_uint32(v_reuseFailAlloc_983_, sizeof(void*)*6, v_serial_953_);
lean_ctor_set_uint32(v_reuseFailAlloc_983_, sizeof(void*)*6 + 4, v_count_954_);
lean_ctor_set_uint32(v_reuseFailAlloc_983_, sizeof(void*)*6 + 8, v_runCount_955_);
lean_ctor_set_uint32(v_reuseFailAlloc_983_, sizeof(void*)*6 + 12, v_misses_956_);
v___x_966_ = v_reuseFailAlloc_983_;
goto v_reusejp_965_;
}
v_reusejp_965_:
{
uint64_t v___x_967_; lean_object* v___x_968_; lean_object* v___x_969_; lean_object* v___x_970_; lean_object* v_a_971_; lean_object* v_a_972_; lean_object* v___x_973_;
lean_ctor_set_uint32(v___x_966_, sizeof(void*)*6 + 16, v___x_964_);
v___x_967_ = 0ULL;
v___x_968_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_968_, 0, v___x_967_);
v___x_969_ = lean_box(0);
v___x_970_ = lp_limen_Limen_node(v___y_945_, v_word_936_, v_mask_937_, v_bound_938_, v___x_968_, v___x_969_, v___x_963_, v___x_966_);
v_a_971_ = lean_ctor_get(v___x_970_, 0);
lean_inc(v_a_971_);
v_a_972_ = lean_ctor_get(v___x_970_, 1);
lean_inc(v_a_972_);
lean_dec_ref(v___x_970_);
v___x_973_ = lp_limen_Limen_choose(v_a_971_, v_below_939_, v_above_940_, v_a_972_);
if (lean_obj_tag(v___x_973_) == 0)
{
lean_object* v_a_974_; lean_object* v_a_975_; lean_object* v___x_977_; uint8_t v_isShared_978_; uint8_t v_isSharedCheck_982_;
v_a_974_ = lean_ctor_get(v___x_973_, 0);
v_a_975_ = lean_ctor_get(v___x_973_, 1);
v_isSharedCheck_982_ = !lean_is_exclusive(v___x_973_);
if (v_isSharedCheck_982_ == 0)
{
v___x_977_ = v___x_973_;
v_isShared_978_ = v_isSharedCheck_982_;
goto v_resetjp_976_;
}
else
{
lean_inc(v_a_975_);
lean_inc(v_a_974_);
lean_dec(v___x_973_);
v___x_977_ = lean_box(0);
v_isShared_978_ = v_isSharedCheck_982_;
goto v_resetjp_976_;
}
v_resetjp_976_:
{
lean_object* v___x_980_;
if (v_isShared_978_ == 0)
{
v___x_980_ = v___x_977_;
goto v_reusejp_979_;
}
else
{
lean_object* v_reuseFailAlloc_981_;
v_reuseFailAlloc_981_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_981_, 0, v_a_974_);
lean_ctor_set(v_reuseFailAlloc_981_, 1, v_a_975_);
v___x_980_ = v_reuseFailAlloc_981_;
goto v_reusejp_979_;
}
v_reusejp_979_:
{
return v___x_980_;
}
}
}
else
{
return v___x_973_;
}
}
}
}
else
{
lean_object* v___x_991_; lean_object* v___x_992_;
lean_dec(v_above_940_);
lean_dec(v_below_939_);
v___x_991_ = lean_box(0);
v___x_992_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_992_, 0, v___x_991_);
lean_ctor_set(v___x_992_, 1, v___y_944_);
return v___x_992_;
}
}
else
{
lean_object* v___x_993_;
v___x_993_ = lp_limen_Limen_onwards(v_word_936_, v_mask_937_, v_bound_938_, v_above_940_, v___y_944_);
if (lean_obj_tag(v___x_993_) == 0)
{
lean_object* v_a_994_; lean_object* v_a_995_; lean_object* v_depth_996_; lean_object* v___x_997_;
v_a_994_ = lean_ctor_get(v___x_993_, 1);
lean_inc(v_a_994_);
v_a_995_ = lean_ctor_get(v___x_993_, 0);
lean_inc(v_a_995_);
lean_dec_ref_known(v___x_993_, 2);
v_depth_996_ = lean_ctor_get(v_a_994_, 5);
lean_inc(v_depth_996_);
v___x_997_ = lp_limen_Limen_splice(v___y_945_, v_word_936_, v_mask_937_, v_bound_938_, v_a_995_, v_shared_941_, v_depth_996_, v_below_939_, v_a_994_);
lean_dec(v_depth_996_);
if (lean_obj_tag(v___x_997_) == 0)
{
lean_object* v_a_998_; lean_object* v_a_999_; lean_object* v___x_1001_; uint8_t v_isShared_1002_; uint8_t v_isSharedCheck_1006_;
v_a_998_ = lean_ctor_get(v___x_997_, 0);
v_a_999_ = lean_ctor_get(v___x_997_, 1);
v_isSharedCheck_1006_ = !lean_is_exclusive(v___x_997_);
if (v_isSharedCheck_1006_ == 0)
{
v___x_1001_ = v___x_997_;
v_isShared_1002_ = v_isSharedCheck_1006_;
goto v_resetjp_1000_;
}
else
{
lean_inc(v_a_999_);
lean_inc(v_a_998_);
lean_dec(v___x_997_);
v___x_1001_ = lean_box(0);
v_isShared_1002_ = v_isSharedCheck_1006_;
goto v_resetjp_1000_;
}
v_resetjp_1000_:
{
lean_object* v___x_1004_;
if (v_isShared_1002_ == 0)
{
v___x_1004_ = v___x_1001_;
goto v_reusejp_1003_;
}
else
{
lean_object* v_reuseFailAlloc_1005_;
v_reuseFailAlloc_1005_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1005_, 0, v_a_998_);
lean_ctor_set(v_reuseFailAlloc_1005_, 1, v_a_999_);
v___x_1004_ = v_reuseFailAlloc_1005_;
goto v_reusejp_1003_;
}
v_reusejp_1003_:
{
return v___x_1004_;
}
}
}
else
{
return v___x_997_;
}
}
else
{
lean_dec(v_below_939_);
return v___x_993_;
}
}
}
v___jp_1007_:
{
uint8_t v___x_1011_;
v___x_1011_ = lean_uint64_dec_le(v___y_1009_, v___y_1010_);
v___y_944_ = v___y_1008_;
v___y_945_ = v___y_1009_;
v___y_946_ = v___x_1011_;
goto v___jp_943_;
}
v___jp_1012_:
{
uint8_t v___x_1016_;
v___x_1016_ = lean_uint64_dec_le(v___y_1014_, v___y_1015_);
if (v___x_1016_ == 0)
{
v___y_944_ = v___y_1013_;
v___y_945_ = v___y_1014_;
v___y_946_ = v___x_1016_;
goto v___jp_943_;
}
else
{
if (lean_obj_tag(v_above_940_) == 2)
{
uint64_t v_rank_1017_;
v_rank_1017_ = lean_ctor_get_uint64(v_above_940_, sizeof(void*)*2);
v___y_1008_ = v___y_1013_;
v___y_1009_ = v___y_1014_;
v___y_1010_ = v_rank_1017_;
goto v___jp_1007_;
}
else
{
uint64_t v___x_1018_;
v___x_1018_ = 18446744073709551615ULL;
v___y_1008_ = v___y_1013_;
v___y_1009_ = v___y_1014_;
v___y_1010_ = v___x_1018_;
goto v___jp_1007_;
}
}
}
v___jp_1019_:
{
if (lean_obj_tag(v_below_939_) == 2)
{
uint64_t v_rank_1022_;
v_rank_1022_ = lean_ctor_get_uint64(v_below_939_, sizeof(void*)*2);
v___y_1013_ = v_a_1021_;
v___y_1014_ = v_a_1020_;
v___y_1015_ = v_rank_1022_;
goto v___jp_1012_;
}
else
{
uint64_t v___x_1023_;
v___x_1023_ = 18446744073709551615ULL;
v___y_1013_ = v_a_1021_;
v___y_1014_ = v_a_1020_;
v___y_1015_ = v___x_1023_;
goto v___jp_1012_;
}
}
}
}
static lean_object* lp_limen_Limen_ifAtMost(uint32_t v_word_1055_, uint32_t v_mask_1056_, uint32_t v_most_1057_, lean_object* v_below_1058_, lean_object* v_above_1059_, uint8_t v_shared_1060_, lean_object* v_a_1061_){
_start:
{
uint8_t v___x_1062_;
v___x_1062_ = lean_uint32_dec_le(v_mask_1056_, v_most_1057_);
if (v___x_1062_ == 0)
{
uint32_t v___x_1063_; uint32_t v___x_1064_; lean_object* v___x_1065_;
v___x_1063_ = 1;
v___x_1064_ = lean_uint32_add(v_most_1057_, v___x_1063_);
v___x_1065_ = lp_limen_Limen_ifBelow(v_word_1055_, v_mask_1056_, v___x_1064_, v_below_1058_, v_above_1059_, v_shared_1060_, v_a_1061_);
if (lean_obj_tag(v___x_1065_) == 0)
{
lean_object* v_a_1066_; lean_object* v_a_1067_; lean_object* v___x_1069_; uint8_t v_isShared_1070_; uint8_t v_isSharedCheck_1074_;
v_a_1066_ = lean_ctor_get(v___x_1065_, 0);
v_a_1067_ = lean_ctor_get(v___x_1065_, 1);
v_isSharedCheck_1074_ = !lean_is_exclusive(v___x_1065_);
if (v_isSharedCheck_1074_ == 0)
{
v___x_1069_ = v___x_1065_;
v_isShared_1070_ = v_isSharedCheck_1074_;
goto v_resetjp_1068_;
}
else
{
lean_inc(v_a_1067_);
lean_inc(v_a_1066_);
lean_dec(v___x_1065_);
v___x_1069_ = lean_box(0);
v_isShared_1070_ = v_isSharedCheck_1074_;
goto v_resetjp_1068_;
}
v_resetjp_1068_:
{
lean_object* v___x_1072_;
if (v_isShared_1070_ == 0)
{
v___x_1072_ = v___x_1069_;
goto v_reusejp_1071_;
}
else
{
lean_object* v_reuseFailAlloc_1073_;
v_reuseFailAlloc_1073_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1073_, 0, v_a_1066_);
lean_ctor_set(v_reuseFailAlloc_1073_, 1, v_a_1067_);
v___x_1072_ = v_reuseFailAlloc_1073_;
goto v_reusejp_1071_;
}
v_reusejp_1071_:
{
return v___x_1072_;
}
}
}
else
{
return v___x_1065_;
}
}
else
{
lean_object* v___x_1075_;
lean_dec(v_above_1059_);
v___x_1075_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_1075_, 0, v_below_1058_);
lean_ctor_set(v___x_1075_, 1, v_a_1061_);
return v___x_1075_;
}
}
}
static lean_object* lp_limen_Limen_compare(uint32_t v_word_1088_, uint32_t v_mask_1089_, uint32_t v_value_1090_, lean_object* v_less_1091_, lean_object* v_equal_1092_, lean_object* v_greater_1093_, lean_object* v_a_1094_){
_start:
{
uint8_t v___x_1095_; lean_object* v___x_1096_;
v___x_1095_ = 1;
v___x_1096_ = lp_limen_Limen_ifAtMost(v_word_1088_, v_mask_1089_, v_value_1090_, v_equal_1092_, v_greater_1093_, v___x_1095_, v_a_1094_);
if (lean_obj_tag(v___x_1096_) == 0)
{
lean_object* v_a_1097_; lean_object* v_a_1098_; lean_object* v___x_1099_;
v_a_1097_ = lean_ctor_get(v___x_1096_, 0);
lean_inc(v_a_1097_);
v_a_1098_ = lean_ctor_get(v___x_1096_, 1);
lean_inc(v_a_1098_);
lean_dec_ref_known(v___x_1096_, 2);
v___x_1099_ = lp_limen_Limen_ifBelow(v_word_1088_, v_mask_1089_, v_value_1090_, v_less_1091_, v_a_1097_, v___x_1095_, v_a_1098_);
if (lean_obj_tag(v___x_1099_) == 0)
{
lean_object* v_a_1100_; lean_object* v_a_1101_; lean_object* v___x_1103_; uint8_t v_isShared_1104_; uint8_t v_isSharedCheck_1108_;
v_a_1100_ = lean_ctor_get(v___x_1099_, 0);
v_a_1101_ = lean_ctor_get(v___x_1099_, 1);
v_isSharedCheck_1108_ = !lean_is_exclusive(v___x_1099_);
if (v_isSharedCheck_1108_ == 0)
{
v___x_1103_ = v___x_1099_;
v_isShared_1104_ = v_isSharedCheck_1108_;
goto v_resetjp_1102_;
}
else
{
lean_inc(v_a_1101_);
lean_inc(v_a_1100_);
lean_dec(v___x_1099_);
v___x_1103_ = lean_box(0);
v_isShared_1104_ = v_isSharedCheck_1108_;
goto v_resetjp_1102_;
}
v_resetjp_1102_:
{
lean_object* v___x_1106_;
if (v_isShared_1104_ == 0)
{
v___x_1106_ = v___x_1103_;
goto v_reusejp_1105_;
}
else
{
lean_object* v_reuseFailAlloc_1107_;
v_reuseFailAlloc_1107_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1107_, 0, v_a_1100_);
lean_ctor_set(v_reuseFailAlloc_1107_, 1, v_a_1101_);
v___x_1106_ = v_reuseFailAlloc_1107_;
goto v_reusejp_1105_;
}
v_reusejp_1105_:
{
return v___x_1106_;
}
}
}
else
{
return v___x_1099_;
}
}
else
{
lean_dec(v_less_1091_);
return v___x_1096_;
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
uint32_t v_word_65_; uint32_t v_mask_66_; uint32_t v_low_67_; uint32_t v_high_68_; lean_object* v___x_69_; uint8_t v___x_70_; lean_object* v___x_71_;
v_word_65_ = lean_ctor_get_uint32(v_digit_62_, 0);
v_mask_66_ = lean_ctor_get_uint32(v_digit_62_, 4);
v_low_67_ = lean_ctor_get_uint32(v_digit_62_, 8);
v_high_68_ = lean_ctor_get_uint32(v_digit_62_, 12);
v___x_69_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_69_, 0, v_value_61_);
v___x_70_ = 1;
lean_inc(v_otherwise_63_);
v___x_71_ = lp_limen_Limen_ifAtMost(v_word_65_, v_mask_66_, v_high_68_, v___x_69_, v_otherwise_63_, v___x_70_, v_a_64_);
if (lean_obj_tag(v___x_71_) == 0)
{
lean_object* v_a_72_; lean_object* v_a_73_; lean_object* v___x_74_;
v_a_72_ = lean_ctor_get(v___x_71_, 0);
lean_inc(v_a_72_);
v_a_73_ = lean_ctor_get(v___x_71_, 1);
lean_inc(v_a_73_);
lean_dec_ref_known(v___x_71_, 2);
v___x_74_ = lp_limen_Limen_ifBelow(v_word_65_, v_mask_66_, v_low_67_, v_otherwise_63_, v_a_72_, v___x_70_, v_a_73_);
if (lean_obj_tag(v___x_74_) == 0)
{
lean_object* v_a_75_; lean_object* v_a_76_; lean_object* v___x_78_; uint8_t v_isShared_79_; uint8_t v_isSharedCheck_83_;
v_a_75_ = lean_ctor_get(v___x_74_, 0);
v_a_76_ = lean_ctor_get(v___x_74_, 1);
v_isSharedCheck_83_ = !lean_is_exclusive(v___x_74_);
if (v_isSharedCheck_83_ == 0)
{
v___x_78_ = v___x_74_;
v_isShared_79_ = v_isSharedCheck_83_;
goto v_resetjp_77_;
}
else
{
lean_inc(v_a_76_);
lean_inc(v_a_75_);
lean_dec(v___x_74_);
v___x_78_ = lean_box(0);
v_isShared_79_ = v_isSharedCheck_83_;
goto v_resetjp_77_;
}
v_resetjp_77_:
{
lean_object* v___x_81_;
if (v_isShared_79_ == 0)
{
v___x_81_ = v___x_78_;
goto v_reusejp_80_;
}
else
{
lean_object* v_reuseFailAlloc_82_;
v_reuseFailAlloc_82_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_82_, 0, v_a_75_);
lean_ctor_set(v_reuseFailAlloc_82_, 1, v_a_76_);
v___x_81_ = v_reuseFailAlloc_82_;
goto v_reusejp_80_;
}
v_reusejp_80_:
{
return v___x_81_;
}
}
}
else
{
return v___x_74_;
}
}
else
{
lean_dec(v_otherwise_63_);
return v___x_71_;
}
}
}
static lean_object* lp_limen_Limen_lowerBetween(uint64_t v_value_90_, lean_object* v_x_91_, lean_object* v_a_92_){
_start:
{
if (lean_obj_tag(v_x_91_) == 0)
{
lean_object* v___x_93_; lean_object* v___x_94_;
v___x_93_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_93_, 0, v_value_90_);
v___x_94_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_94_, 0, v___x_93_);
lean_ctor_set(v___x_94_, 1, v_a_92_);
return v___x_94_;
}
else
{
lean_object* v_tail_95_;
v_tail_95_ = lean_ctor_get(v_x_91_, 1);
if (lean_obj_tag(v_tail_95_) == 0)
{
lean_object* v_head_96_; lean_object* v___x_97_; lean_object* v___x_98_;
v_head_96_ = lean_ctor_get(v_x_91_, 0);
v___x_97_ = lean_box(0);
v___x_98_ = lp_limen_Limen_lowerDigit(v_value_90_, v_head_96_, v___x_97_, v_a_92_);
if (lean_obj_tag(v___x_98_) == 0)
{
lean_object* v_a_99_; lean_object* v_a_100_; lean_object* v___x_102_; uint8_t v_isShared_103_; uint8_t v_isSharedCheck_107_;
v_a_99_ = lean_ctor_get(v___x_98_, 0);
v_a_100_ = lean_ctor_get(v___x_98_, 1);
v_isSharedCheck_107_ = !lean_is_exclusive(v___x_98_);
if (v_isSharedCheck_107_ == 0)
{
v___x_102_ = v___x_98_;
v_isShared_103_ = v_isSharedCheck_107_;
goto v_resetjp_101_;
}
else
{
lean_inc(v_a_100_);
lean_inc(v_a_99_);
lean_dec(v___x_98_);
v___x_102_ = lean_box(0);
v_isShared_103_ = v_isSharedCheck_107_;
goto v_resetjp_101_;
}
v_resetjp_101_:
{
lean_object* v___x_105_;
if (v_isShared_103_ == 0)
{
v___x_105_ = v___x_102_;
goto v_reusejp_104_;
}
else
{
lean_object* v_reuseFailAlloc_106_;
v_reuseFailAlloc_106_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_106_, 0, v_a_99_);
lean_ctor_set(v_reuseFailAlloc_106_, 1, v_a_100_);
v___x_105_ = v_reuseFailAlloc_106_;
goto v_reusejp_104_;
}
v_reusejp_104_:
{
return v___x_105_;
}
}
}
else
{
return v___x_98_;
}
}
else
{
lean_object* v_head_108_; uint32_t v_word_109_; uint32_t v_mask_110_; uint32_t v_low_111_; uint32_t v_high_112_; uint8_t v___x_113_;
v_head_108_ = lean_ctor_get(v_x_91_, 0);
v_word_109_ = lean_ctor_get_uint32(v_head_108_, 0);
v_mask_110_ = lean_ctor_get_uint32(v_head_108_, 4);
v_low_111_ = lean_ctor_get_uint32(v_head_108_, 8);
v_high_112_ = lean_ctor_get_uint32(v_head_108_, 12);
v___x_113_ = lean_uint32_dec_eq(v_low_111_, v_high_112_);
if (v___x_113_ == 0)
{
lean_object* v___x_114_;
v___x_114_ = lp_limen_Limen_lowerAtLeast(v_value_90_, v_x_91_, v_a_92_);
if (lean_obj_tag(v___x_114_) == 0)
{
lean_object* v_a_115_; lean_object* v_a_116_; lean_object* v___x_117_;
v_a_115_ = lean_ctor_get(v___x_114_, 0);
lean_inc(v_a_115_);
v_a_116_ = lean_ctor_get(v___x_114_, 1);
lean_inc(v_a_116_);
lean_dec_ref_known(v___x_114_, 2);
v___x_117_ = lp_limen_Limen_lowerAtMost(v_value_90_, v_x_91_, v_a_116_);
if (lean_obj_tag(v___x_117_) == 0)
{
lean_object* v_a_118_; lean_object* v_a_119_; lean_object* v_depth_120_; uint8_t v___x_121_; lean_object* v___x_122_;
v_a_118_ = lean_ctor_get(v___x_117_, 1);
lean_inc(v_a_118_);
v_a_119_ = lean_ctor_get(v___x_117_, 0);
lean_inc(v_a_119_);
lean_dec_ref_known(v___x_117_, 2);
v_depth_120_ = lean_ctor_get(v_a_118_, 5);
lean_inc(v_depth_120_);
v___x_121_ = 1;
v___x_122_ = lp_limen_Limen_joinWithin(v___x_121_, v_depth_120_, v_a_115_, v_a_119_, v_a_118_);
lean_dec(v_depth_120_);
if (lean_obj_tag(v___x_122_) == 0)
{
lean_object* v_a_123_; lean_object* v_a_124_; lean_object* v___x_126_; uint8_t v_isShared_127_; uint8_t v_isSharedCheck_131_;
v_a_123_ = lean_ctor_get(v___x_122_, 0);
v_a_124_ = lean_ctor_get(v___x_122_, 1);
v_isSharedCheck_131_ = !lean_is_exclusive(v___x_122_);
if (v_isSharedCheck_131_ == 0)
{
v___x_126_ = v___x_122_;
v_isShared_127_ = v_isSharedCheck_131_;
goto v_resetjp_125_;
}
else
{
lean_inc(v_a_124_);
lean_inc(v_a_123_);
lean_dec(v___x_122_);
v___x_126_ = lean_box(0);
v_isShared_127_ = v_isSharedCheck_131_;
goto v_resetjp_125_;
}
v_resetjp_125_:
{
lean_object* v___x_129_;
if (v_isShared_127_ == 0)
{
v___x_129_ = v___x_126_;
goto v_reusejp_128_;
}
else
{
lean_object* v_reuseFailAlloc_130_;
v_reuseFailAlloc_130_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_130_, 0, v_a_123_);
lean_ctor_set(v_reuseFailAlloc_130_, 1, v_a_124_);
v___x_129_ = v_reuseFailAlloc_130_;
goto v_reusejp_128_;
}
v_reusejp_128_:
{
return v___x_129_;
}
}
}
else
{
return v___x_122_;
}
}
else
{
lean_dec(v_a_115_);
return v___x_117_;
}
}
else
{
return v___x_114_;
}
}
else
{
lean_object* v___x_132_;
v___x_132_ = lp_limen_Limen_lowerBetween(v_value_90_, v_tail_95_, v_a_92_);
if (lean_obj_tag(v___x_132_) == 0)
{
lean_object* v_a_133_; lean_object* v_a_134_; lean_object* v___x_135_; lean_object* v___x_136_;
v_a_133_ = lean_ctor_get(v___x_132_, 0);
lean_inc(v_a_133_);
v_a_134_ = lean_ctor_get(v___x_132_, 1);
lean_inc(v_a_134_);
lean_dec_ref_known(v___x_132_, 2);
v___x_135_ = lean_box(0);
v___x_136_ = lp_limen_Limen_compare(v_word_109_, v_mask_110_, v_low_111_, v___x_135_, v_a_133_, v___x_135_, v_a_134_);
if (lean_obj_tag(v___x_136_) == 0)
{
lean_object* v_a_137_; lean_object* v_a_138_; lean_object* v___x_140_; uint8_t v_isShared_141_; uint8_t v_isSharedCheck_145_;
v_a_137_ = lean_ctor_get(v___x_136_, 0);
v_a_138_ = lean_ctor_get(v___x_136_, 1);
v_isSharedCheck_145_ = !lean_is_exclusive(v___x_136_);
if (v_isSharedCheck_145_ == 0)
{
v___x_140_ = v___x_136_;
v_isShared_141_ = v_isSharedCheck_145_;
goto v_resetjp_139_;
}
else
{
lean_inc(v_a_138_);
lean_inc(v_a_137_);
lean_dec(v___x_136_);
v___x_140_ = lean_box(0);
v_isShared_141_ = v_isSharedCheck_145_;
goto v_resetjp_139_;
}
v_resetjp_139_:
{
lean_object* v___x_143_;
if (v_isShared_141_ == 0)
{
v___x_143_ = v___x_140_;
goto v_reusejp_142_;
}
else
{
lean_object* v_reuseFailAlloc_144_;
v_reuseFailAlloc_144_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_144_, 0, v_a_137_);
lean_ctor_set(v_reuseFailAlloc_144_, 1, v_a_138_);
v___x_143_ = v_reuseFailAlloc_144_;
goto v_reusejp_142_;
}
v_reusejp_142_:
{
return v___x_143_;
}
}
}
else
{
return v___x_136_;
}
}
else
{
return v___x_132_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(uint64_t v_value_512_, lean_object* v_n_513_, uint64_t v_value_514_, lean_object* v_parts_515_, lean_object* v_pile_516_, lean_object* v_a_517_){
_start:
{
if (lean_obj_tag(v_parts_515_) == 0)
{
uint8_t v___x_518_; lean_object* v___x_519_;
v___x_518_ = 0;
v___x_519_ = lp_limen_Limen_Pile_collapse(v___x_518_, v_pile_516_, v_a_517_);
if (lean_obj_tag(v___x_519_) == 0)
{
lean_object* v_a_520_; lean_object* v_a_521_; lean_object* v___x_523_; uint8_t v_isShared_524_; uint8_t v_isSharedCheck_528_;
v_a_520_ = lean_ctor_get(v___x_519_, 0);
v_a_521_ = lean_ctor_get(v___x_519_, 1);
v_isSharedCheck_528_ = !lean_is_exclusive(v___x_519_);
if (v_isSharedCheck_528_ == 0)
{
v___x_523_ = v___x_519_;
v_isShared_524_ = v_isSharedCheck_528_;
goto v_resetjp_522_;
}
else
{
lean_inc(v_a_521_);
lean_inc(v_a_520_);
lean_dec(v___x_519_);
v___x_523_ = lean_box(0);
v_isShared_524_ = v_isSharedCheck_528_;
goto v_resetjp_522_;
}
v_resetjp_522_:
{
lean_object* v___x_526_;
if (v_isShared_524_ == 0)
{
v___x_526_ = v___x_523_;
goto v_reusejp_525_;
}
else
{
lean_object* v_reuseFailAlloc_527_;
v_reuseFailAlloc_527_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_527_, 0, v_a_520_);
lean_ctor_set(v_reuseFailAlloc_527_, 1, v_a_521_);
v___x_526_ = v_reuseFailAlloc_527_;
goto v_reusejp_525_;
}
v_reusejp_525_:
{
return v___x_526_;
}
}
}
else
{
return v___x_519_;
}
}
else
{
lean_object* v_head_529_; lean_object* v_tail_530_; lean_object* v_a_532_; lean_object* v_a_533_; lean_object* v___y_545_; lean_object* v___y_558_;
v_head_529_ = lean_ctor_get(v_parts_515_, 0);
lean_inc(v_head_529_);
v_tail_530_ = lean_ctor_get(v_parts_515_, 1);
lean_inc(v_tail_530_);
lean_dec_ref_known(v_parts_515_, 2);
if (lean_obj_tag(v_head_529_) == 1)
{
lean_object* v_digits_572_;
v_digits_572_ = lean_ctor_get(v_head_529_, 0);
if (lean_obj_tag(v_digits_572_) == 1)
{
lean_object* v_head_573_; lean_object* v_tail_574_; lean_object* v___y_576_; uint8_t v___y_577_; lean_object* v___y_578_;
v_head_573_ = lean_ctor_get(v_digits_572_, 0);
v_tail_574_ = lean_ctor_get(v_digits_572_, 1);
if (lean_obj_tag(v_tail_574_) == 0)
{
uint32_t v_word_611_; uint32_t v_mask_612_; uint32_t v_high_613_; lean_object* v___y_615_; lean_object* v___y_616_; uint64_t v___y_617_; lean_object* v___y_618_; uint64_t v_a_622_; lean_object* v_a_623_; lean_object* v_order_626_; uint32_t v_word_627_; uint32_t v_mask_628_; uint8_t v_interleaved_629_; uint32_t v___x_630_; uint64_t v_word_631_; uint32_t v___x_632_; uint64_t v_mask_633_;
lean_inc(v_head_573_);
lean_dec_ref_known(v_head_529_, 1);
v_word_611_ = lean_ctor_get_uint32(v_head_573_, 0);
v_mask_612_ = lean_ctor_get_uint32(v_head_573_, 4);
v_high_613_ = lean_ctor_get_uint32(v_head_573_, 12);
v_order_626_ = lean_ctor_get(v_a_517_, 4);
v_word_627_ = lean_ctor_get_uint32(v_order_626_, 0);
v_mask_628_ = lean_ctor_get_uint32(v_order_626_, 4);
v_interleaved_629_ = lean_ctor_get_uint8(v_order_626_, 8);
v___x_630_ = lean_uint32_xor(v_word_611_, v_word_627_);
v_word_631_ = lean_uint32_to_uint64(v___x_630_);
v___x_632_ = lean_uint32_xor(v_mask_612_, v_mask_628_);
v_mask_633_ = lean_uint32_to_uint64(v___x_632_);
if (v_interleaved_629_ == 0)
{
uint64_t v___x_634_; uint64_t v___x_635_; uint64_t v___x_636_;
v___x_634_ = 32ULL;
v___x_635_ = lean_uint64_shift_left(v_word_631_, v___x_634_);
v___x_636_ = lean_uint64_lor(v___x_635_, v_mask_633_);
v_a_622_ = v___x_636_;
v_a_623_ = v_a_517_;
goto v___jp_621_;
}
else
{
uint64_t v___x_637_; uint64_t v___x_638_; uint64_t v___x_639_;
v___x_637_ = 31ULL;
v___x_638_ = lean_uint64_shift_left(v_mask_633_, v___x_637_);
v___x_639_ = lean_uint64_lor(v___x_638_, v_word_631_);
v_a_622_ = v___x_639_;
v_a_623_ = v_a_517_;
goto v___jp_621_;
}
v___jp_614_:
{
uint8_t v___x_619_;
v___x_619_ = lp_limen_Limen_Diagram_soonPasses(v___y_617_, v_high_613_, v___y_616_, v___y_618_);
if (v___x_619_ == 0)
{
lean_object* v___x_620_;
lean_dec(v___y_618_);
v___x_620_ = lean_box(0);
v___y_576_ = v___y_615_;
v___y_577_ = v___x_619_;
v___y_578_ = v___x_620_;
goto v___jp_575_;
}
else
{
v___y_576_ = v___y_615_;
v___y_577_ = v___x_619_;
v___y_578_ = v___y_618_;
goto v___jp_575_;
}
}
v___jp_621_:
{
lean_object* v___x_624_; lean_object* v_diagram_625_;
v___x_624_ = lean_unsigned_to_nat(6u);
v_diagram_625_ = lean_ctor_get(v_pile_516_, 0);
lean_inc(v_diagram_625_);
v___y_615_ = v_a_623_;
v___y_616_ = v___x_624_;
v___y_617_ = v_a_622_;
v___y_618_ = v_diagram_625_;
goto v___jp_614_;
}
}
else
{
v___y_558_ = v_a_517_;
goto v___jp_557_;
}
v___jp_575_:
{
lean_object* v___x_579_;
v___x_579_ = lp_limen_Limen_lowerDigit(v_value_514_, v_head_573_, v___y_578_, v___y_576_);
lean_dec(v_head_573_);
if (lean_obj_tag(v___x_579_) == 0)
{
if (v___y_577_ == 0)
{
lean_object* v_a_580_; lean_object* v_a_581_; uint8_t v___x_582_; uint8_t v___x_583_; lean_object* v___x_584_;
v_a_580_ = lean_ctor_get(v___x_579_, 0);
lean_inc(v_a_580_);
v_a_581_ = lean_ctor_get(v___x_579_, 1);
lean_inc(v_a_581_);
lean_dec_ref_known(v___x_579_, 2);
v___x_582_ = 0;
v___x_583_ = 0;
v___x_584_ = lp_limen_Limen_Pile_push(v___x_582_, v___x_583_, v_a_580_, v_pile_516_, v_a_581_);
if (lean_obj_tag(v___x_584_) == 0)
{
lean_object* v_a_585_; lean_object* v_a_586_;
v_a_585_ = lean_ctor_get(v___x_584_, 0);
lean_inc(v_a_585_);
v_a_586_ = lean_ctor_get(v___x_584_, 1);
lean_inc(v_a_586_);
lean_dec_ref_known(v___x_584_, 2);
v_a_532_ = v_a_585_;
v_a_533_ = v_a_586_;
goto v___jp_531_;
}
else
{
if (lean_obj_tag(v___x_584_) == 0)
{
lean_object* v_a_587_; lean_object* v_a_588_;
v_a_587_ = lean_ctor_get(v___x_584_, 0);
lean_inc(v_a_587_);
v_a_588_ = lean_ctor_get(v___x_584_, 1);
lean_inc(v_a_588_);
lean_dec_ref_known(v___x_584_, 2);
v_a_532_ = v_a_587_;
v_a_533_ = v_a_588_;
goto v___jp_531_;
}
else
{
v___y_545_ = v___x_584_;
goto v___jp_544_;
}
}
}
else
{
if (lean_obj_tag(v_pile_516_) == 0)
{
lean_object* v_a_589_; lean_object* v_a_590_; lean_object* v___x_592_; uint8_t v_isShared_593_; uint8_t v_isSharedCheck_597_;
v_a_589_ = lean_ctor_get(v___x_579_, 0);
lean_inc(v_a_589_);
v_a_590_ = lean_ctor_get(v___x_579_, 1);
lean_inc(v_a_590_);
lean_dec_ref_known(v___x_579_, 2);
v_isSharedCheck_597_ = !lean_is_exclusive(v_pile_516_);
if (v_isSharedCheck_597_ == 0)
{
lean_object* v_unused_598_;
v_unused_598_ = lean_ctor_get(v_pile_516_, 0);
lean_dec(v_unused_598_);
v___x_592_ = v_pile_516_;
v_isShared_593_ = v_isSharedCheck_597_;
goto v_resetjp_591_;
}
else
{
lean_dec(v_pile_516_);
v___x_592_ = lean_box(0);
v_isShared_593_ = v_isSharedCheck_597_;
goto v_resetjp_591_;
}
v_resetjp_591_:
{
lean_object* v___x_595_;
if (v_isShared_593_ == 0)
{
lean_ctor_set(v___x_592_, 0, v_a_589_);
v___x_595_ = v___x_592_;
goto v_reusejp_594_;
}
else
{
lean_object* v_reuseFailAlloc_596_;
v_reuseFailAlloc_596_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_596_, 0, v_a_589_);
v___x_595_ = v_reuseFailAlloc_596_;
goto v_reusejp_594_;
}
v_reusejp_594_:
{
v_a_532_ = v___x_595_;
v_a_533_ = v_a_590_;
goto v___jp_531_;
}
}
}
else
{
lean_object* v_a_599_; lean_object* v_a_600_; uint8_t v_height_601_; lean_object* v_rest_602_; lean_object* v___x_604_; uint8_t v_isShared_605_; uint8_t v_isSharedCheck_609_;
v_a_599_ = lean_ctor_get(v___x_579_, 0);
lean_inc(v_a_599_);
v_a_600_ = lean_ctor_get(v___x_579_, 1);
lean_inc(v_a_600_);
lean_dec_ref_known(v___x_579_, 2);
v_height_601_ = lean_ctor_get_uint8(v_pile_516_, sizeof(void*)*2);
v_rest_602_ = lean_ctor_get(v_pile_516_, 1);
v_isSharedCheck_609_ = !lean_is_exclusive(v_pile_516_);
if (v_isSharedCheck_609_ == 0)
{
lean_object* v_unused_610_;
v_unused_610_ = lean_ctor_get(v_pile_516_, 0);
lean_dec(v_unused_610_);
v___x_604_ = v_pile_516_;
v_isShared_605_ = v_isSharedCheck_609_;
goto v_resetjp_603_;
}
else
{
lean_inc(v_rest_602_);
lean_dec(v_pile_516_);
v___x_604_ = lean_box(0);
v_isShared_605_ = v_isSharedCheck_609_;
goto v_resetjp_603_;
}
v_resetjp_603_:
{
lean_object* v___x_607_;
if (v_isShared_605_ == 0)
{
lean_ctor_set(v___x_604_, 0, v_a_599_);
v___x_607_ = v___x_604_;
goto v_reusejp_606_;
}
else
{
lean_object* v_reuseFailAlloc_608_;
v_reuseFailAlloc_608_ = lean_alloc_ctor(1, 2, 1);
lean_ctor_set(v_reuseFailAlloc_608_, 0, v_a_599_);
lean_ctor_set(v_reuseFailAlloc_608_, 1, v_rest_602_);
lean_ctor_set_uint8(v_reuseFailAlloc_608_, sizeof(void*)*2, v_height_601_);
v___x_607_ = v_reuseFailAlloc_608_;
goto v_reusejp_606_;
}
v_reusejp_606_:
{
v_a_532_ = v___x_607_;
v_a_533_ = v_a_600_;
goto v___jp_531_;
}
}
}
}
}
else
{
lean_dec(v_tail_530_);
lean_dec_ref(v_pile_516_);
return v___x_579_;
}
}
}
else
{
v___y_558_ = v_a_517_;
goto v___jp_557_;
}
}
else
{
v___y_558_ = v_a_517_;
goto v___jp_557_;
}
v___jp_531_:
{
lean_object* v___x_534_;
v___x_534_ = lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(v_value_512_, v_n_513_, v_value_514_, v_tail_530_, v_a_532_, v_a_533_);
if (lean_obj_tag(v___x_534_) == 0)
{
lean_object* v_a_535_; lean_object* v_a_536_; lean_object* v___x_538_; uint8_t v_isShared_539_; uint8_t v_isSharedCheck_543_;
v_a_535_ = lean_ctor_get(v___x_534_, 0);
v_a_536_ = lean_ctor_get(v___x_534_, 1);
v_isSharedCheck_543_ = !lean_is_exclusive(v___x_534_);
if (v_isSharedCheck_543_ == 0)
{
v___x_538_ = v___x_534_;
v_isShared_539_ = v_isSharedCheck_543_;
goto v_resetjp_537_;
}
else
{
lean_inc(v_a_536_);
lean_inc(v_a_535_);
lean_dec(v___x_534_);
v___x_538_ = lean_box(0);
v_isShared_539_ = v_isSharedCheck_543_;
goto v_resetjp_537_;
}
v_resetjp_537_:
{
lean_object* v___x_541_;
if (v_isShared_539_ == 0)
{
v___x_541_ = v___x_538_;
goto v_reusejp_540_;
}
else
{
lean_object* v_reuseFailAlloc_542_;
v_reuseFailAlloc_542_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_542_, 0, v_a_535_);
lean_ctor_set(v_reuseFailAlloc_542_, 1, v_a_536_);
v___x_541_ = v_reuseFailAlloc_542_;
goto v_reusejp_540_;
}
v_reusejp_540_:
{
return v___x_541_;
}
}
}
else
{
return v___x_534_;
}
}
v___jp_544_:
{
if (lean_obj_tag(v___y_545_) == 0)
{
lean_object* v_a_546_; lean_object* v_a_547_;
v_a_546_ = lean_ctor_get(v___y_545_, 0);
lean_inc(v_a_546_);
v_a_547_ = lean_ctor_get(v___y_545_, 1);
lean_inc(v_a_547_);
lean_dec_ref_known(v___y_545_, 2);
v_a_532_ = v_a_546_;
v_a_533_ = v_a_547_;
goto v___jp_531_;
}
else
{
lean_object* v_a_548_; lean_object* v_a_549_; lean_object* v___x_551_; uint8_t v_isShared_552_; uint8_t v_isSharedCheck_556_;
lean_dec(v_tail_530_);
v_a_548_ = lean_ctor_get(v___y_545_, 0);
v_a_549_ = lean_ctor_get(v___y_545_, 1);
v_isSharedCheck_556_ = !lean_is_exclusive(v___y_545_);
if (v_isSharedCheck_556_ == 0)
{
v___x_551_ = v___y_545_;
v_isShared_552_ = v_isSharedCheck_556_;
goto v_resetjp_550_;
}
else
{
lean_inc(v_a_549_);
lean_inc(v_a_548_);
lean_dec(v___y_545_);
v___x_551_ = lean_box(0);
v_isShared_552_ = v_isSharedCheck_556_;
goto v_resetjp_550_;
}
v_resetjp_550_:
{
lean_object* v___x_554_;
if (v_isShared_552_ == 0)
{
v___x_554_ = v___x_551_;
goto v_reusejp_553_;
}
else
{
lean_object* v_reuseFailAlloc_555_;
v_reuseFailAlloc_555_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_555_, 0, v_a_548_);
lean_ctor_set(v_reuseFailAlloc_555_, 1, v_a_549_);
v___x_554_ = v_reuseFailAlloc_555_;
goto v_reusejp_553_;
}
v_reusejp_553_:
{
return v___x_554_;
}
}
}
}
v___jp_557_:
{
lean_object* v___x_559_;
lean_inc(v_head_529_);
v___x_559_ = lp_limen_Limen_lowerWithin(v_value_512_, v_n_513_, v_head_529_, v___y_558_);
if (lean_obj_tag(v___x_559_) == 0)
{
if (lean_obj_tag(v_head_529_) == 1)
{
lean_object* v_a_560_; lean_object* v_a_561_; lean_object* v___x_562_;
lean_dec_ref_known(v_head_529_, 1);
v_a_560_ = lean_ctor_get(v___x_559_, 0);
lean_inc(v_a_560_);
v_a_561_ = lean_ctor_get(v___x_559_, 1);
lean_inc(v_a_561_);
lean_dec_ref_known(v___x_559_, 2);
v___x_562_ = lp_limen_Limen_Pile_pushRange(v_a_560_, v_pile_516_, v_a_561_);
if (lean_obj_tag(v___x_562_) == 0)
{
lean_object* v_a_563_; lean_object* v_a_564_;
v_a_563_ = lean_ctor_get(v___x_562_, 0);
lean_inc(v_a_563_);
v_a_564_ = lean_ctor_get(v___x_562_, 1);
lean_inc(v_a_564_);
lean_dec_ref_known(v___x_562_, 2);
v_a_532_ = v_a_563_;
v_a_533_ = v_a_564_;
goto v___jp_531_;
}
else
{
v___y_545_ = v___x_562_;
goto v___jp_544_;
}
}
else
{
lean_object* v_a_565_; lean_object* v_a_566_; uint8_t v___x_567_; uint8_t v___x_568_; lean_object* v___x_569_;
lean_dec(v_head_529_);
v_a_565_ = lean_ctor_get(v___x_559_, 0);
lean_inc(v_a_565_);
v_a_566_ = lean_ctor_get(v___x_559_, 1);
lean_inc(v_a_566_);
lean_dec_ref_known(v___x_559_, 2);
v___x_567_ = 0;
v___x_568_ = 0;
v___x_569_ = lp_limen_Limen_Pile_push(v___x_567_, v___x_568_, v_a_565_, v_pile_516_, v_a_566_);
if (lean_obj_tag(v___x_569_) == 0)
{
lean_object* v_a_570_; lean_object* v_a_571_;
v_a_570_ = lean_ctor_get(v___x_569_, 0);
lean_inc(v_a_570_);
v_a_571_ = lean_ctor_get(v___x_569_, 1);
lean_inc(v_a_571_);
lean_dec_ref_known(v___x_569_, 2);
v_a_532_ = v_a_570_;
v_a_533_ = v_a_571_;
goto v___jp_531_;
}
else
{
v___y_545_ = v___x_569_;
goto v___jp_544_;
}
}
}
else
{
lean_dec(v_tail_530_);
lean_dec(v_head_529_);
lean_dec_ref(v_pile_516_);
return v___x_559_;
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerWithin(uint64_t v_value_640_, lean_object* v_x_641_, lean_object* v_x_642_, lean_object* v_a_643_){
_start:
{
lean_object* v_zero_644_; uint8_t v_isZero_645_;
v_zero_644_ = lean_unsigned_to_nat(0u);
v_isZero_645_ = lean_nat_dec_eq(v_x_641_, v_zero_644_);
if (v_isZero_645_ == 1)
{
lean_object* v___x_646_; lean_object* v___x_647_;
lean_dec_ref(v_x_642_);
v___x_646_ = lean_box(0);
v___x_647_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_647_, 0, v___x_646_);
lean_ctor_set(v___x_647_, 1, v_a_643_);
return v___x_647_;
}
else
{
lean_object* v_one_648_; lean_object* v_n_649_;
v_one_648_ = lean_unsigned_to_nat(1u);
v_n_649_ = lean_nat_sub(v_x_641_, v_one_648_);
switch(lean_obj_tag(v_x_642_))
{
case 0:
{
uint8_t v_value_650_;
lean_dec(v_n_649_);
v_value_650_ = lean_ctor_get_uint8(v_x_642_, 0);
lean_dec_ref_known(v_x_642_, 0);
if (v_value_650_ == 0)
{
lean_object* v___x_651_; lean_object* v___x_652_;
v___x_651_ = lean_box(0);
v___x_652_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_652_, 0, v___x_651_);
lean_ctor_set(v___x_652_, 1, v_a_643_);
return v___x_652_;
}
else
{
lean_object* v___x_653_; lean_object* v___x_654_;
v___x_653_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_653_, 0, v_value_640_);
v___x_654_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_654_, 0, v___x_653_);
lean_ctor_set(v___x_654_, 1, v_a_643_);
return v___x_654_;
}
}
case 1:
{
lean_object* v_digits_655_; lean_object* v___x_656_;
lean_dec(v_n_649_);
v_digits_655_ = lean_ctor_get(v_x_642_, 0);
lean_inc(v_digits_655_);
lean_dec_ref_known(v_x_642_, 1);
v___x_656_ = lp_limen_Limen_lowerBetween(v_value_640_, v_digits_655_, v_a_643_);
lean_dec(v_digits_655_);
if (lean_obj_tag(v___x_656_) == 0)
{
lean_object* v_a_657_; lean_object* v_a_658_; lean_object* v___x_660_; uint8_t v_isShared_661_; uint8_t v_isSharedCheck_665_;
v_a_657_ = lean_ctor_get(v___x_656_, 0);
v_a_658_ = lean_ctor_get(v___x_656_, 1);
v_isSharedCheck_665_ = !lean_is_exclusive(v___x_656_);
if (v_isSharedCheck_665_ == 0)
{
v___x_660_ = v___x_656_;
v_isShared_661_ = v_isSharedCheck_665_;
goto v_resetjp_659_;
}
else
{
lean_inc(v_a_658_);
lean_inc(v_a_657_);
lean_dec(v___x_656_);
v___x_660_ = lean_box(0);
v_isShared_661_ = v_isSharedCheck_665_;
goto v_resetjp_659_;
}
v_resetjp_659_:
{
lean_object* v___x_663_;
if (v_isShared_661_ == 0)
{
v___x_663_ = v___x_660_;
goto v_reusejp_662_;
}
else
{
lean_object* v_reuseFailAlloc_664_;
v_reuseFailAlloc_664_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_664_, 0, v_a_657_);
lean_ctor_set(v_reuseFailAlloc_664_, 1, v_a_658_);
v___x_663_ = v_reuseFailAlloc_664_;
goto v_reusejp_662_;
}
v_reusejp_662_:
{
return v___x_663_;
}
}
}
else
{
return v___x_656_;
}
}
case 2:
{
lean_object* v_inner_666_; lean_object* v___x_667_;
v_inner_666_ = lean_ctor_get(v_x_642_, 0);
lean_inc_ref(v_inner_666_);
lean_dec_ref_known(v_x_642_, 1);
v___x_667_ = lp_limen_Limen_lowerWithin(v_value_640_, v_n_649_, v_inner_666_, v_a_643_);
lean_dec(v_n_649_);
if (lean_obj_tag(v___x_667_) == 0)
{
lean_object* v_a_668_; lean_object* v_a_669_; lean_object* v_depth_670_; uint8_t v___x_671_; lean_object* v___x_672_; lean_object* v___x_673_;
v_a_668_ = lean_ctor_get(v___x_667_, 1);
lean_inc(v_a_668_);
v_a_669_ = lean_ctor_get(v___x_667_, 0);
lean_inc(v_a_669_);
lean_dec_ref_known(v___x_667_, 2);
v_depth_670_ = lean_ctor_get(v_a_668_, 5);
lean_inc(v_depth_670_);
v___x_671_ = 2;
v___x_672_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_672_, 0, v_value_640_);
v___x_673_ = lp_limen_Limen_joinWithin(v___x_671_, v_depth_670_, v_a_669_, v___x_672_, v_a_668_);
lean_dec(v_depth_670_);
if (lean_obj_tag(v___x_673_) == 0)
{
lean_object* v_a_674_; lean_object* v_a_675_; lean_object* v___x_677_; uint8_t v_isShared_678_; uint8_t v_isSharedCheck_682_;
v_a_674_ = lean_ctor_get(v___x_673_, 0);
v_a_675_ = lean_ctor_get(v___x_673_, 1);
v_isSharedCheck_682_ = !lean_is_exclusive(v___x_673_);
if (v_isSharedCheck_682_ == 0)
{
v___x_677_ = v___x_673_;
v_isShared_678_ = v_isSharedCheck_682_;
goto v_resetjp_676_;
}
else
{
lean_inc(v_a_675_);
lean_inc(v_a_674_);
lean_dec(v___x_673_);
v___x_677_ = lean_box(0);
v_isShared_678_ = v_isSharedCheck_682_;
goto v_resetjp_676_;
}
v_resetjp_676_:
{
lean_object* v___x_680_;
if (v_isShared_678_ == 0)
{
v___x_680_ = v___x_677_;
goto v_reusejp_679_;
}
else
{
lean_object* v_reuseFailAlloc_681_;
v_reuseFailAlloc_681_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_681_, 0, v_a_674_);
lean_ctor_set(v_reuseFailAlloc_681_, 1, v_a_675_);
v___x_680_ = v_reuseFailAlloc_681_;
goto v_reusejp_679_;
}
v_reusejp_679_:
{
return v___x_680_;
}
}
}
else
{
return v___x_673_;
}
}
else
{
return v___x_667_;
}
}
case 3:
{
lean_object* v_parts_683_; lean_object* v___x_685_; uint8_t v_isShared_686_; uint8_t v_isSharedCheck_707_;
v_parts_683_ = lean_ctor_get(v_x_642_, 0);
v_isSharedCheck_707_ = !lean_is_exclusive(v_x_642_);
if (v_isSharedCheck_707_ == 0)
{
v___x_685_ = v_x_642_;
v_isShared_686_ = v_isSharedCheck_707_;
goto v_resetjp_684_;
}
else
{
lean_inc(v_parts_683_);
lean_dec(v_x_642_);
v___x_685_ = lean_box(0);
v_isShared_686_ = v_isSharedCheck_707_;
goto v_resetjp_684_;
}
v_resetjp_684_:
{
if (lean_obj_tag(v_parts_683_) == 0)
{
lean_object* v___x_687_; lean_object* v___x_688_;
lean_del_object(v___x_685_);
lean_dec(v_n_649_);
v___x_687_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_687_, 0, v_value_640_);
v___x_688_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_688_, 0, v___x_687_);
lean_ctor_set(v___x_688_, 1, v_a_643_);
return v___x_688_;
}
else
{
lean_object* v_head_689_; lean_object* v_tail_690_; lean_object* v___x_691_;
v_head_689_ = lean_ctor_get(v_parts_683_, 0);
lean_inc(v_head_689_);
v_tail_690_ = lean_ctor_get(v_parts_683_, 1);
lean_inc(v_tail_690_);
lean_dec_ref_known(v_parts_683_, 2);
v___x_691_ = lp_limen_Limen_lowerWithin(v_value_640_, v_n_649_, v_head_689_, v_a_643_);
if (lean_obj_tag(v___x_691_) == 0)
{
lean_object* v_a_692_; lean_object* v_a_693_; lean_object* v___x_695_;
v_a_692_ = lean_ctor_get(v___x_691_, 0);
lean_inc(v_a_692_);
v_a_693_ = lean_ctor_get(v___x_691_, 1);
lean_inc(v_a_693_);
lean_dec_ref_known(v___x_691_, 2);
if (v_isShared_686_ == 0)
{
lean_ctor_set_tag(v___x_685_, 0);
lean_ctor_set(v___x_685_, 0, v_a_692_);
v___x_695_ = v___x_685_;
goto v_reusejp_694_;
}
else
{
lean_object* v_reuseFailAlloc_706_;
v_reuseFailAlloc_706_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_706_, 0, v_a_692_);
v___x_695_ = v_reuseFailAlloc_706_;
goto v_reusejp_694_;
}
v_reusejp_694_:
{
lean_object* v___x_696_;
v___x_696_ = lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(v_value_640_, v_n_649_, v_tail_690_, v___x_695_, v_a_693_);
lean_dec(v_n_649_);
if (lean_obj_tag(v___x_696_) == 0)
{
lean_object* v_a_697_; lean_object* v_a_698_; lean_object* v___x_700_; uint8_t v_isShared_701_; uint8_t v_isSharedCheck_705_;
v_a_697_ = lean_ctor_get(v___x_696_, 0);
v_a_698_ = lean_ctor_get(v___x_696_, 1);
v_isSharedCheck_705_ = !lean_is_exclusive(v___x_696_);
if (v_isSharedCheck_705_ == 0)
{
v___x_700_ = v___x_696_;
v_isShared_701_ = v_isSharedCheck_705_;
goto v_resetjp_699_;
}
else
{
lean_inc(v_a_698_);
lean_inc(v_a_697_);
lean_dec(v___x_696_);
v___x_700_ = lean_box(0);
v_isShared_701_ = v_isSharedCheck_705_;
goto v_resetjp_699_;
}
v_resetjp_699_:
{
lean_object* v___x_703_;
if (v_isShared_701_ == 0)
{
v___x_703_ = v___x_700_;
goto v_reusejp_702_;
}
else
{
lean_object* v_reuseFailAlloc_704_;
v_reuseFailAlloc_704_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_704_, 0, v_a_697_);
lean_ctor_set(v_reuseFailAlloc_704_, 1, v_a_698_);
v___x_703_ = v_reuseFailAlloc_704_;
goto v_reusejp_702_;
}
v_reusejp_702_:
{
return v___x_703_;
}
}
}
else
{
return v___x_696_;
}
}
}
else
{
lean_dec(v_tail_690_);
lean_del_object(v___x_685_);
lean_dec(v_n_649_);
return v___x_691_;
}
}
}
}
default:
{
lean_object* v_parts_708_; lean_object* v___x_710_; uint8_t v_isShared_711_; uint8_t v_isSharedCheck_728_;
v_parts_708_ = lean_ctor_get(v_x_642_, 0);
v_isSharedCheck_728_ = !lean_is_exclusive(v_x_642_);
if (v_isSharedCheck_728_ == 0)
{
v___x_710_ = v_x_642_;
v_isShared_711_ = v_isSharedCheck_728_;
goto v_resetjp_709_;
}
else
{
lean_inc(v_parts_708_);
lean_dec(v_x_642_);
v___x_710_ = lean_box(0);
v_isShared_711_ = v_isSharedCheck_728_;
goto v_resetjp_709_;
}
v_resetjp_709_:
{
lean_object* v___x_712_; lean_object* v___x_713_; lean_object* v___x_714_; lean_object* v___x_716_;
v___x_712_ = lean_box(0);
v___x_713_ = lp_limen_Limen_reverse___redArg(v_parts_708_, v___x_712_);
v___x_714_ = lean_box(0);
if (v_isShared_711_ == 0)
{
lean_ctor_set_tag(v___x_710_, 0);
lean_ctor_set(v___x_710_, 0, v___x_714_);
v___x_716_ = v___x_710_;
goto v_reusejp_715_;
}
else
{
lean_object* v_reuseFailAlloc_727_;
v_reuseFailAlloc_727_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v_reuseFailAlloc_727_, 0, v___x_714_);
v___x_716_ = v_reuseFailAlloc_727_;
goto v_reusejp_715_;
}
v_reusejp_715_:
{
lean_object* v___x_717_;
v___x_717_ = lp_limen_Limen_lowerAny___at___00Limen_lowerWithin_spec__1___redArg(v_value_640_, v_n_649_, v_value_640_, v___x_713_, v___x_716_, v_a_643_);
lean_dec(v_n_649_);
if (lean_obj_tag(v___x_717_) == 0)
{
lean_object* v_a_718_; lean_object* v_a_719_; lean_object* v___x_721_; uint8_t v_isShared_722_; uint8_t v_isSharedCheck_726_;
v_a_718_ = lean_ctor_get(v___x_717_, 0);
v_a_719_ = lean_ctor_get(v___x_717_, 1);
v_isSharedCheck_726_ = !lean_is_exclusive(v___x_717_);
if (v_isSharedCheck_726_ == 0)
{
v___x_721_ = v___x_717_;
v_isShared_722_ = v_isSharedCheck_726_;
goto v_resetjp_720_;
}
else
{
lean_inc(v_a_719_);
lean_inc(v_a_718_);
lean_dec(v___x_717_);
v___x_721_ = lean_box(0);
v_isShared_722_ = v_isSharedCheck_726_;
goto v_resetjp_720_;
}
v_resetjp_720_:
{
lean_object* v___x_724_;
if (v_isShared_722_ == 0)
{
v___x_724_ = v___x_721_;
goto v_reusejp_723_;
}
else
{
lean_object* v_reuseFailAlloc_725_;
v_reuseFailAlloc_725_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_725_, 0, v_a_718_);
lean_ctor_set(v_reuseFailAlloc_725_, 1, v_a_719_);
v___x_724_ = v_reuseFailAlloc_725_;
goto v_reusejp_723_;
}
v_reusejp_723_:
{
return v___x_724_;
}
}
}
else
{
return v___x_717_;
}
}
}
}
}
}
}
}
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(uint64_t v_value_729_, lean_object* v_n_730_, lean_object* v_parts_731_, lean_object* v_pile_732_, lean_object* v_a_733_){
_start:
{
if (lean_obj_tag(v_parts_731_) == 0)
{
uint8_t v___x_734_; lean_object* v___x_735_;
v___x_734_ = 1;
v___x_735_ = lp_limen_Limen_Pile_collapse(v___x_734_, v_pile_732_, v_a_733_);
if (lean_obj_tag(v___x_735_) == 0)
{
lean_object* v_a_736_; lean_object* v_a_737_; lean_object* v___x_739_; uint8_t v_isShared_740_; uint8_t v_isSharedCheck_744_;
v_a_736_ = lean_ctor_get(v___x_735_, 0);
v_a_737_ = lean_ctor_get(v___x_735_, 1);
v_isSharedCheck_744_ = !lean_is_exclusive(v___x_735_);
if (v_isSharedCheck_744_ == 0)
{
v___x_739_ = v___x_735_;
v_isShared_740_ = v_isSharedCheck_744_;
goto v_resetjp_738_;
}
else
{
lean_inc(v_a_737_);
lean_inc(v_a_736_);
lean_dec(v___x_735_);
v___x_739_ = lean_box(0);
v_isShared_740_ = v_isSharedCheck_744_;
goto v_resetjp_738_;
}
v_resetjp_738_:
{
lean_object* v___x_742_;
if (v_isShared_740_ == 0)
{
v___x_742_ = v___x_739_;
goto v_reusejp_741_;
}
else
{
lean_object* v_reuseFailAlloc_743_;
v_reuseFailAlloc_743_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_743_, 0, v_a_736_);
lean_ctor_set(v_reuseFailAlloc_743_, 1, v_a_737_);
v___x_742_ = v_reuseFailAlloc_743_;
goto v_reusejp_741_;
}
v_reusejp_741_:
{
return v___x_742_;
}
}
}
else
{
return v___x_735_;
}
}
else
{
lean_object* v_head_745_; lean_object* v_tail_746_; lean_object* v___x_747_;
v_head_745_ = lean_ctor_get(v_parts_731_, 0);
lean_inc(v_head_745_);
v_tail_746_ = lean_ctor_get(v_parts_731_, 1);
lean_inc(v_tail_746_);
lean_dec_ref_known(v_parts_731_, 2);
v___x_747_ = lp_limen_Limen_lowerWithin(v_value_729_, v_n_730_, v_head_745_, v_a_733_);
if (lean_obj_tag(v___x_747_) == 0)
{
lean_object* v_a_748_; lean_object* v_a_749_; uint8_t v___x_750_; uint8_t v___x_751_; lean_object* v___x_752_;
v_a_748_ = lean_ctor_get(v___x_747_, 0);
lean_inc(v_a_748_);
v_a_749_ = lean_ctor_get(v___x_747_, 1);
lean_inc(v_a_749_);
lean_dec_ref_known(v___x_747_, 2);
v___x_750_ = 1;
v___x_751_ = 0;
v___x_752_ = lp_limen_Limen_Pile_push(v___x_750_, v___x_751_, v_a_748_, v_pile_732_, v_a_749_);
if (lean_obj_tag(v___x_752_) == 0)
{
lean_object* v_a_753_; lean_object* v_a_754_; lean_object* v___x_755_;
v_a_753_ = lean_ctor_get(v___x_752_, 0);
lean_inc(v_a_753_);
v_a_754_ = lean_ctor_get(v___x_752_, 1);
lean_inc(v_a_754_);
lean_dec_ref_known(v___x_752_, 2);
v___x_755_ = lp_limen_Limen_lowerAll___at___00Limen_lowerWithin_spec__0___redArg(v_value_729_, v_n_730_, v_tail_746_, v_a_753_, v_a_754_);
if (lean_obj_tag(v___x_755_) == 0)
{
lean_object* v_a_756_; lean_object* v_a_757_; lean_object* v___x_759_; uint8_t v_isShared_760_; uint8_t v_isSharedCheck_764_;
v_a_756_ = lean_ctor_get(v___x_755_, 0);
v_a_757_ = lean_ctor_get(v___x_755_, 1);
v_isSharedCheck_764_ = !lean_is_exclusive(v___x_755_);
if (v_isSharedCheck_764_ == 0)
{
v___x_759_ = v___x_755_;
v_isShared_760_ = v_isSharedCheck_764_;
goto v_resetjp_758_;
}
else
{
lean_inc(v_a_757_);
lean_inc(v_a_756_);
lean_dec(v___x_755_);
v___x_759_ = lean_box(0);
v_isShared_760_ = v_isSharedCheck_764_;
goto v_resetjp_758_;
}
v_resetjp_758_:
{
lean_object* v___x_762_;
if (v_isShared_760_ == 0)
{
v___x_762_ = v___x_759_;
goto v_reusejp_761_;
}
else
{
lean_object* v_reuseFailAlloc_763_;
v_reuseFailAlloc_763_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_763_, 0, v_a_756_);
lean_ctor_set(v_reuseFailAlloc_763_, 1, v_a_757_);
v___x_762_ = v_reuseFailAlloc_763_;
goto v_reusejp_761_;
}
v_reusejp_761_:
{
return v___x_762_;
}
}
}
else
{
return v___x_755_;
}
}
else
{
lean_object* v_a_765_; lean_object* v_a_766_; lean_object* v___x_768_; uint8_t v_isShared_769_; uint8_t v_isSharedCheck_773_;
lean_dec(v_tail_746_);
v_a_765_ = lean_ctor_get(v___x_752_, 0);
v_a_766_ = lean_ctor_get(v___x_752_, 1);
v_isSharedCheck_773_ = !lean_is_exclusive(v___x_752_);
if (v_isSharedCheck_773_ == 0)
{
v___x_768_ = v___x_752_;
v_isShared_769_ = v_isSharedCheck_773_;
goto v_resetjp_767_;
}
else
{
lean_inc(v_a_766_);
lean_inc(v_a_765_);
lean_dec(v___x_752_);
v___x_768_ = lean_box(0);
v_isShared_769_ = v_isSharedCheck_773_;
goto v_resetjp_767_;
}
v_resetjp_767_:
{
lean_object* v___x_771_;
if (v_isShared_769_ == 0)
{
v___x_771_ = v___x_768_;
goto v_reusejp_770_;
}
else
{
lean_object* v_reuseFailAlloc_772_;
v_reuseFailAlloc_772_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_772_, 0, v_a_765_);
lean_ctor_set(v_reuseFailAlloc_772_, 1, v_a_766_);
v___x_771_ = v_reuseFailAlloc_772_;
goto v_reusejp_770_;
}
v_reusejp_770_:
{
return v___x_771_;
}
}
}
}
else
{
lean_dec(v_tail_746_);
lean_dec_ref(v_pile_732_);
return v___x_747_;
}
}
}
}
static lean_object* lp_limen_Limen_Policy_lower_go___redArg(lean_object* v_earlier_840_, lean_object* v_later_841_, lean_object* v_pile_842_, lean_object* v_a_843_){
_start:
{
if (lean_obj_tag(v_earlier_840_) == 0)
{
uint8_t v___x_844_; lean_object* v___x_845_;
lean_dec(v_later_841_);
v___x_844_ = 0;
v___x_845_ = lp_limen_Limen_Pile_collapse(v___x_844_, v_pile_842_, v_a_843_);
if (lean_obj_tag(v___x_845_) == 0)
{
lean_object* v_a_846_; lean_object* v_a_847_; lean_object* v___x_849_; uint8_t v_isShared_850_; uint8_t v_isSharedCheck_854_;
v_a_846_ = lean_ctor_get(v___x_845_, 0);
v_a_847_ = lean_ctor_get(v___x_845_, 1);
v_isSharedCheck_854_ = !lean_is_exclusive(v___x_845_);
if (v_isSharedCheck_854_ == 0)
{
v___x_849_ = v___x_845_;
v_isShared_850_ = v_isSharedCheck_854_;
goto v_resetjp_848_;
}
else
{
lean_inc(v_a_847_);
lean_inc(v_a_846_);
lean_dec(v___x_845_);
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
v_reuseFailAlloc_853_ = lean_alloc_ctor(0, 2, 0);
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
else
{
return v___x_845_;
}
}
else
{
lean_object* v_head_855_; lean_object* v_tail_856_; lean_object* v___x_858_; uint8_t v_isShared_859_; uint8_t v_isSharedCheck_894_;
v_head_855_ = lean_ctor_get(v_earlier_840_, 0);
v_tail_856_ = lean_ctor_get(v_earlier_840_, 1);
v_isSharedCheck_894_ = !lean_is_exclusive(v_earlier_840_);
if (v_isSharedCheck_894_ == 0)
{
v___x_858_ = v_earlier_840_;
v_isShared_859_ = v_isSharedCheck_894_;
goto v_resetjp_857_;
}
else
{
lean_inc(v_tail_856_);
lean_inc(v_head_855_);
lean_dec(v_earlier_840_);
v___x_858_ = lean_box(0);
v_isShared_859_ = v_isSharedCheck_894_;
goto v_resetjp_857_;
}
v_resetjp_857_:
{
lean_object* v_condition_860_; uint32_t v_verdict_861_; lean_object* v_depth_862_; uint64_t v___x_863_; lean_object* v___x_864_;
v_condition_860_ = lean_ctor_get(v_head_855_, 0);
v_verdict_861_ = lean_ctor_get_uint32(v_head_855_, sizeof(void*)*1);
v_depth_862_ = lean_ctor_get(v_a_843_, 5);
lean_inc(v_depth_862_);
v___x_863_ = lean_uint32_to_uint64(v_verdict_861_);
lean_inc_ref(v_condition_860_);
v___x_864_ = lp_limen_Limen_lowerWithin(v___x_863_, v_depth_862_, v_condition_860_, v_a_843_);
lean_dec(v_depth_862_);
if (lean_obj_tag(v___x_864_) == 0)
{
lean_object* v_a_865_; lean_object* v_a_866_; uint8_t v___x_867_; uint8_t v___x_868_; lean_object* v___x_869_;
v_a_865_ = lean_ctor_get(v___x_864_, 0);
lean_inc(v_a_865_);
v_a_866_ = lean_ctor_get(v___x_864_, 1);
lean_inc(v_a_866_);
lean_dec_ref_known(v___x_864_, 2);
v___x_867_ = 0;
v___x_868_ = 0;
v___x_869_ = lp_limen_Limen_Pile_push(v___x_867_, v___x_868_, v_a_865_, v_pile_842_, v_a_866_);
if (lean_obj_tag(v___x_869_) == 0)
{
lean_object* v_a_870_; lean_object* v_a_871_; lean_object* v___x_873_;
v_a_870_ = lean_ctor_get(v___x_869_, 0);
lean_inc(v_a_870_);
v_a_871_ = lean_ctor_get(v___x_869_, 1);
lean_inc(v_a_871_);
lean_dec_ref_known(v___x_869_, 2);
if (v_isShared_859_ == 0)
{
lean_ctor_set(v___x_858_, 1, v_later_841_);
v___x_873_ = v___x_858_;
goto v_reusejp_872_;
}
else
{
lean_object* v_reuseFailAlloc_884_;
v_reuseFailAlloc_884_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_884_, 0, v_head_855_);
lean_ctor_set(v_reuseFailAlloc_884_, 1, v_later_841_);
v___x_873_ = v_reuseFailAlloc_884_;
goto v_reusejp_872_;
}
v_reusejp_872_:
{
lean_object* v___x_874_;
v___x_874_ = lp_limen_Limen_Policy_lower_go___redArg(v_tail_856_, v___x_873_, v_a_870_, v_a_871_);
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
}
else
{
lean_object* v_a_885_; lean_object* v_a_886_; lean_object* v___x_888_; uint8_t v_isShared_889_; uint8_t v_isSharedCheck_893_;
lean_del_object(v___x_858_);
lean_dec(v_tail_856_);
lean_dec(v_head_855_);
lean_dec(v_later_841_);
v_a_885_ = lean_ctor_get(v___x_869_, 0);
v_a_886_ = lean_ctor_get(v___x_869_, 1);
v_isSharedCheck_893_ = !lean_is_exclusive(v___x_869_);
if (v_isSharedCheck_893_ == 0)
{
v___x_888_ = v___x_869_;
v_isShared_889_ = v_isSharedCheck_893_;
goto v_resetjp_887_;
}
else
{
lean_inc(v_a_886_);
lean_inc(v_a_885_);
lean_dec(v___x_869_);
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
v_reuseFailAlloc_892_ = lean_alloc_ctor(1, 2, 0);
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
}
else
{
lean_del_object(v___x_858_);
lean_dec(v_tail_856_);
lean_dec(v_head_855_);
lean_dec_ref(v_pile_842_);
lean_dec(v_later_841_);
return v___x_864_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Policy_lower(lean_object* v_policy_909_, lean_object* v_a_910_){
_start:
{
lean_object* v_rules_911_; uint32_t v_default_912_; lean_object* v___x_913_; lean_object* v___x_914_; uint64_t v___x_915_; lean_object* v___x_916_; lean_object* v___x_917_; lean_object* v___x_918_;
v_rules_911_ = lean_ctor_get(v_policy_909_, 0);
lean_inc(v_rules_911_);
v_default_912_ = lean_ctor_get_uint32(v_policy_909_, sizeof(void*)*1);
lean_dec_ref(v_policy_909_);
v___x_913_ = lean_box(0);
v___x_914_ = lp_limen_Limen_reverse___redArg(v_rules_911_, v___x_913_);
v___x_915_ = lean_uint32_to_uint64(v_default_912_);
v___x_916_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_916_, 0, v___x_915_);
v___x_917_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_917_, 0, v___x_916_);
v___x_918_ = lp_limen_Limen_Policy_lower_go___redArg(v___x_914_, v___x_913_, v___x_917_, v_a_910_);
if (lean_obj_tag(v___x_918_) == 0)
{
lean_object* v_a_919_; lean_object* v_a_920_; lean_object* v___x_922_; uint8_t v_isShared_923_; uint8_t v_isSharedCheck_927_;
v_a_919_ = lean_ctor_get(v___x_918_, 0);
v_a_920_ = lean_ctor_get(v___x_918_, 1);
v_isSharedCheck_927_ = !lean_is_exclusive(v___x_918_);
if (v_isSharedCheck_927_ == 0)
{
v___x_922_ = v___x_918_;
v_isShared_923_ = v_isSharedCheck_927_;
goto v_resetjp_921_;
}
else
{
lean_inc(v_a_920_);
lean_inc(v_a_919_);
lean_dec(v___x_918_);
v___x_922_ = lean_box(0);
v_isShared_923_ = v_isSharedCheck_927_;
goto v_resetjp_921_;
}
v_resetjp_921_:
{
lean_object* v___x_925_;
if (v_isShared_923_ == 0)
{
v___x_925_ = v___x_922_;
goto v_reusejp_924_;
}
else
{
lean_object* v_reuseFailAlloc_926_;
v_reuseFailAlloc_926_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_926_, 0, v_a_919_);
lean_ctor_set(v_reuseFailAlloc_926_, 1, v_a_920_);
v___x_925_ = v_reuseFailAlloc_926_;
goto v_reusejp_924_;
}
v_reusejp_924_:
{
return v___x_925_;
}
}
}
else
{
return v___x_918_;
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
v_depth_95_ = lean_ctor_get(v_a_88_, 5);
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
v_depth_185_ = lean_ctor_get(v_a_178_, 5);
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
v_depth_483_ = lean_ctor_get(v_a_481_, 5);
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
static uint64_t lp_limen_Limen_hashDigits(uint64_t v_hash_1_, lean_object* v_x_2_){
_start:
{
if (lean_obj_tag(v_x_2_) == 0)
{
return v_hash_1_;
}
else
{
lean_object* v_head_3_; lean_object* v_tail_4_; uint32_t v_word_5_; uint32_t v_mask_6_; uint32_t v_low_7_; uint32_t v_high_8_; uint64_t v___x_9_; uint64_t v___x_10_; uint64_t v___x_11_; uint64_t v___x_12_; uint64_t v___x_13_; uint64_t v___x_14_; uint64_t v___x_15_; uint64_t v_mixed_16_; uint64_t v___x_17_; uint64_t v___x_18_; uint64_t v___x_19_; uint64_t v___x_20_; uint64_t v___x_21_; uint64_t v___x_22_; uint64_t v___x_23_; uint64_t v___x_24_; uint64_t v_mixed_25_; uint64_t v___x_26_; uint64_t v___x_27_;
v_head_3_ = lean_ctor_get(v_x_2_, 0);
v_tail_4_ = lean_ctor_get(v_x_2_, 1);
v_word_5_ = lean_ctor_get_uint32(v_head_3_, 0);
v_mask_6_ = lean_ctor_get_uint32(v_head_3_, 4);
v_low_7_ = lean_ctor_get_uint32(v_head_3_, 8);
v_high_8_ = lean_ctor_get_uint32(v_head_3_, 12);
v___x_9_ = lean_uint32_to_uint64(v_word_5_);
v___x_10_ = lean_uint32_to_uint64(v_mask_6_);
v___x_11_ = lean_uint64_add(v_hash_1_, v___x_9_);
v___x_12_ = 11400714819323198485ULL;
v___x_13_ = lean_uint64_mul(v___x_11_, v___x_12_);
v___x_14_ = lean_uint64_add(v___x_13_, v___x_10_);
v___x_15_ = 13787848793156543929ULL;
v_mixed_16_ = lean_uint64_mul(v___x_14_, v___x_15_);
v___x_17_ = 32ULL;
v___x_18_ = lean_uint64_shift_right(v_mixed_16_, v___x_17_);
v___x_19_ = lean_uint64_xor(v_mixed_16_, v___x_18_);
v___x_20_ = lean_uint32_to_uint64(v_low_7_);
v___x_21_ = lean_uint32_to_uint64(v_high_8_);
v___x_22_ = lean_uint64_add(v___x_19_, v___x_20_);
v___x_23_ = lean_uint64_mul(v___x_22_, v___x_12_);
v___x_24_ = lean_uint64_add(v___x_23_, v___x_21_);
v_mixed_25_ = lean_uint64_mul(v___x_24_, v___x_15_);
v___x_26_ = lean_uint64_shift_right(v_mixed_25_, v___x_17_);
v___x_27_ = lean_uint64_xor(v_mixed_25_, v___x_26_);
v_hash_1_ = v___x_27_;
v_x_2_ = v_tail_4_;
goto _start;
}
}
}
static uint8_t lp_limen_Limen_sameDigits(lean_object* v_x_34_, lean_object* v_x_35_){
_start:
{
if (lean_obj_tag(v_x_34_) == 0)
{
if (lean_obj_tag(v_x_35_) == 0)
{
uint8_t v___x_36_;
v___x_36_ = 1;
return v___x_36_;
}
else
{
uint8_t v___x_37_;
v___x_37_ = 0;
return v___x_37_;
}
}
else
{
if (lean_obj_tag(v_x_35_) == 1)
{
lean_object* v_head_38_; lean_object* v_head_39_; lean_object* v_tail_40_; lean_object* v_tail_41_; uint32_t v_word_42_; uint32_t v_mask_43_; uint32_t v_low_44_; uint32_t v_high_45_; uint32_t v_word_46_; uint32_t v_mask_47_; uint32_t v_low_48_; uint32_t v_high_49_; uint8_t v___y_51_; uint8_t v___x_55_;
v_head_38_ = lean_ctor_get(v_x_34_, 0);
v_head_39_ = lean_ctor_get(v_x_35_, 0);
v_tail_40_ = lean_ctor_get(v_x_34_, 1);
v_tail_41_ = lean_ctor_get(v_x_35_, 1);
v_word_42_ = lean_ctor_get_uint32(v_head_38_, 0);
v_mask_43_ = lean_ctor_get_uint32(v_head_38_, 4);
v_low_44_ = lean_ctor_get_uint32(v_head_38_, 8);
v_high_45_ = lean_ctor_get_uint32(v_head_38_, 12);
v_word_46_ = lean_ctor_get_uint32(v_head_39_, 0);
v_mask_47_ = lean_ctor_get_uint32(v_head_39_, 4);
v_low_48_ = lean_ctor_get_uint32(v_head_39_, 8);
v_high_49_ = lean_ctor_get_uint32(v_head_39_, 12);
v___x_55_ = lean_uint32_dec_eq(v_word_42_, v_word_46_);
if (v___x_55_ == 0)
{
v___y_51_ = v___x_55_;
goto v___jp_50_;
}
else
{
uint8_t v___x_56_;
v___x_56_ = lean_uint32_dec_eq(v_mask_43_, v_mask_47_);
v___y_51_ = v___x_56_;
goto v___jp_50_;
}
v___jp_50_:
{
if (v___y_51_ == 0)
{
return v___y_51_;
}
else
{
uint8_t v___x_52_;
v___x_52_ = lean_uint32_dec_eq(v_low_44_, v_low_48_);
if (v___x_52_ == 0)
{
return v___x_52_;
}
else
{
uint8_t v___x_53_;
v___x_53_ = lean_uint32_dec_eq(v_high_45_, v_high_49_);
if (v___x_53_ == 0)
{
return v___x_53_;
}
else
{
v_x_34_ = v_tail_40_;
v_x_35_ = v_tail_41_;
goto _start;
}
}
}
}
}
else
{
uint8_t v___x_57_;
v___x_57_ = 0;
return v___x_57_;
}
}
}
}
static uint64_t lp_limen_Limen_hashCondition(uint64_t v_hash_91_, lean_object* v_x_92_){
_start:
{
switch(lean_obj_tag(v_x_92_))
{
case 0:
{
uint8_t v_value_93_; uint64_t v___x_94_; uint64_t v___y_96_;
v_value_93_ = lean_ctor_get_uint8(v_x_92_, 0);
v___x_94_ = 1ULL;
if (v_value_93_ == 0)
{
uint64_t v___x_106_;
v___x_106_ = 0ULL;
v___y_96_ = v___x_106_;
goto v___jp_95_;
}
else
{
v___y_96_ = v___x_94_;
goto v___jp_95_;
}
v___jp_95_:
{
uint64_t v___x_97_; uint64_t v___x_98_; uint64_t v___x_99_; uint64_t v___x_100_; uint64_t v___x_101_; uint64_t v_mixed_102_; uint64_t v___x_103_; uint64_t v___x_104_; uint64_t v___x_105_;
v___x_97_ = lean_uint64_add(v_hash_91_, v___x_94_);
v___x_98_ = 11400714819323198485ULL;
v___x_99_ = lean_uint64_mul(v___x_97_, v___x_98_);
v___x_100_ = lean_uint64_add(v___x_99_, v___y_96_);
v___x_101_ = 13787848793156543929ULL;
v_mixed_102_ = lean_uint64_mul(v___x_100_, v___x_101_);
v___x_103_ = 32ULL;
v___x_104_ = lean_uint64_shift_right(v_mixed_102_, v___x_103_);
v___x_105_ = lean_uint64_xor(v_mixed_102_, v___x_104_);
return v___x_105_;
}
}
case 1:
{
lean_object* v_digits_107_; uint64_t v___x_108_;
v_digits_107_ = lean_ctor_get(v_x_92_, 0);
v___x_108_ = lp_limen_Limen_hashDigits(v_hash_91_, v_digits_107_);
return v___x_108_;
}
case 2:
{
lean_object* v_inner_109_; uint64_t v___x_110_; uint64_t v___x_111_; uint64_t v___x_112_; uint64_t v___x_113_; uint64_t v___x_114_; uint64_t v_mixed_115_; uint64_t v___x_116_; uint64_t v___x_117_; uint64_t v___x_118_;
v_inner_109_ = lean_ctor_get(v_x_92_, 0);
v___x_110_ = 2ULL;
v___x_111_ = lean_uint64_add(v_hash_91_, v___x_110_);
v___x_112_ = 11400714819323198485ULL;
v___x_113_ = lean_uint64_mul(v___x_111_, v___x_112_);
v___x_114_ = 13787848793156543929ULL;
v_mixed_115_ = lean_uint64_mul(v___x_113_, v___x_114_);
v___x_116_ = 32ULL;
v___x_117_ = lean_uint64_shift_right(v_mixed_115_, v___x_116_);
v___x_118_ = lean_uint64_xor(v_mixed_115_, v___x_117_);
v_hash_91_ = v___x_118_;
v_x_92_ = v_inner_109_;
goto _start;
}
case 3:
{
lean_object* v_parts_120_; uint64_t v___x_121_; uint64_t v___x_122_; uint64_t v___x_123_; uint64_t v___x_124_; uint64_t v___x_125_; uint64_t v_mixed_126_; uint64_t v___x_127_; uint64_t v___x_128_; uint64_t v___x_129_; uint64_t v___x_130_;
v_parts_120_ = lean_ctor_get(v_x_92_, 0);
v___x_121_ = 3ULL;
v___x_122_ = lean_uint64_add(v_hash_91_, v___x_121_);
v___x_123_ = 11400714819323198485ULL;
v___x_124_ = lean_uint64_mul(v___x_122_, v___x_123_);
v___x_125_ = 13787848793156543929ULL;
v_mixed_126_ = lean_uint64_mul(v___x_124_, v___x_125_);
v___x_127_ = 32ULL;
v___x_128_ = lean_uint64_shift_right(v_mixed_126_, v___x_127_);
v___x_129_ = lean_uint64_xor(v_mixed_126_, v___x_128_);
v___x_130_ = lp_limen_Limen_hashParts(v___x_129_, v_parts_120_);
return v___x_130_;
}
default:
{
lean_object* v_parts_131_; uint64_t v___x_132_; uint64_t v___x_133_; uint64_t v___x_134_; uint64_t v___x_135_; uint64_t v___x_136_; uint64_t v_mixed_137_; uint64_t v___x_138_; uint64_t v___x_139_; uint64_t v___x_140_; uint64_t v___x_141_;
v_parts_131_ = lean_ctor_get(v_x_92_, 0);
v___x_132_ = 4ULL;
v___x_133_ = lean_uint64_add(v_hash_91_, v___x_132_);
v___x_134_ = 11400714819323198485ULL;
v___x_135_ = lean_uint64_mul(v___x_133_, v___x_134_);
v___x_136_ = 13787848793156543929ULL;
v_mixed_137_ = lean_uint64_mul(v___x_135_, v___x_136_);
v___x_138_ = 32ULL;
v___x_139_ = lean_uint64_shift_right(v_mixed_137_, v___x_138_);
v___x_140_ = lean_uint64_xor(v_mixed_137_, v___x_139_);
v___x_141_ = lp_limen_Limen_hashParts(v___x_140_, v_parts_131_);
return v___x_141_;
}
}
}
}
static uint64_t lp_limen_Limen_hashParts(uint64_t v_hash_142_, lean_object* v_x_143_){
_start:
{
if (lean_obj_tag(v_x_143_) == 0)
{
return v_hash_142_;
}
else
{
lean_object* v_head_144_; lean_object* v_tail_145_; uint64_t v___x_146_;
v_head_144_ = lean_ctor_get(v_x_143_, 0);
v_tail_145_ = lean_ctor_get(v_x_143_, 1);
v___x_146_ = lp_limen_Limen_hashCondition(v_hash_142_, v_head_144_);
v_hash_142_ = v___x_146_;
v_x_143_ = v_tail_145_;
goto _start;
}
}
}
static uint8_t lp_limen_Limen_sameCondition(lean_object* v_x_158_, lean_object* v_x_159_){
_start:
{
switch(lean_obj_tag(v_x_158_))
{
case 0:
{
if (lean_obj_tag(v_x_159_) == 0)
{
uint8_t v_value_160_;
v_value_160_ = lean_ctor_get_uint8(v_x_158_, 0);
if (v_value_160_ == 0)
{
uint8_t v_value_161_;
v_value_161_ = lean_ctor_get_uint8(v_x_159_, 0);
if (v_value_161_ == 0)
{
uint8_t v___x_162_;
v___x_162_ = 1;
return v___x_162_;
}
else
{
return v_value_160_;
}
}
else
{
uint8_t v_value_163_;
v_value_163_ = lean_ctor_get_uint8(v_x_159_, 0);
return v_value_163_;
}
}
else
{
uint8_t v___x_164_;
v___x_164_ = 0;
return v___x_164_;
}
}
case 1:
{
if (lean_obj_tag(v_x_159_) == 1)
{
lean_object* v_digits_165_; lean_object* v_digits_166_; uint8_t v___x_167_;
v_digits_165_ = lean_ctor_get(v_x_158_, 0);
v_digits_166_ = lean_ctor_get(v_x_159_, 0);
v___x_167_ = lp_limen_Limen_sameDigits(v_digits_165_, v_digits_166_);
return v___x_167_;
}
else
{
uint8_t v___x_168_;
v___x_168_ = 0;
return v___x_168_;
}
}
case 2:
{
if (lean_obj_tag(v_x_159_) == 2)
{
lean_object* v_inner_169_; lean_object* v_inner_170_;
v_inner_169_ = lean_ctor_get(v_x_158_, 0);
v_inner_170_ = lean_ctor_get(v_x_159_, 0);
v_x_158_ = v_inner_169_;
v_x_159_ = v_inner_170_;
goto _start;
}
else
{
uint8_t v___x_172_;
v___x_172_ = 0;
return v___x_172_;
}
}
case 3:
{
if (lean_obj_tag(v_x_159_) == 3)
{
lean_object* v_parts_173_; lean_object* v_parts_174_; uint8_t v___x_175_;
v_parts_173_ = lean_ctor_get(v_x_158_, 0);
v_parts_174_ = lean_ctor_get(v_x_159_, 0);
v___x_175_ = lp_limen_Limen_sameParts(v_parts_173_, v_parts_174_);
return v___x_175_;
}
else
{
uint8_t v___x_176_;
v___x_176_ = 0;
return v___x_176_;
}
}
default:
{
if (lean_obj_tag(v_x_159_) == 4)
{
lean_object* v_parts_177_; lean_object* v_parts_178_; uint8_t v___x_179_;
v_parts_177_ = lean_ctor_get(v_x_158_, 0);
v_parts_178_ = lean_ctor_get(v_x_159_, 0);
v___x_179_ = lp_limen_Limen_sameParts(v_parts_177_, v_parts_178_);
return v___x_179_;
}
else
{
uint8_t v___x_180_;
v___x_180_ = 0;
return v___x_180_;
}
}
}
}
}
static uint8_t lp_limen_Limen_sameParts(lean_object* v_x_181_, lean_object* v_x_182_){
_start:
{
if (lean_obj_tag(v_x_181_) == 0)
{
if (lean_obj_tag(v_x_182_) == 0)
{
uint8_t v___x_183_;
v___x_183_ = 1;
return v___x_183_;
}
else
{
uint8_t v___x_184_;
v___x_184_ = 0;
return v___x_184_;
}
}
else
{
if (lean_obj_tag(v_x_182_) == 1)
{
lean_object* v_head_185_; lean_object* v_tail_186_; lean_object* v_head_187_; lean_object* v_tail_188_; uint8_t v___x_189_;
v_head_185_ = lean_ctor_get(v_x_181_, 0);
v_tail_186_ = lean_ctor_get(v_x_181_, 1);
v_head_187_ = lean_ctor_get(v_x_182_, 0);
v_tail_188_ = lean_ctor_get(v_x_182_, 1);
v___x_189_ = lp_limen_Limen_sameCondition(v_head_185_, v_head_187_);
if (v___x_189_ == 0)
{
return v___x_189_;
}
else
{
v_x_181_ = v_tail_186_;
v_x_182_ = v_tail_188_;
goto _start;
}
}
else
{
uint8_t v___x_191_;
v___x_191_ = 0;
return v___x_191_;
}
}
}
}
static lean_object* lp_limen_Limen_lowerOnce(lean_object* v_levels_301_, lean_object* v_condition_302_, lean_object* v_a_303_){
_start:
{
uint32_t v___y_305_; lean_object* v___y_306_; uint32_t v___y_307_; uint32_t v___y_308_; lean_object* v___y_309_; uint32_t v___y_310_; uint32_t v___y_311_; lean_object* v___y_312_; lean_object* v___y_313_; lean_object* v___y_314_; lean_object* v___y_315_; lean_object* v___y_316_; lean_object* v_conditions_319_; lean_object* v_depth_320_; uint64_t v___x_321_; uint64_t v___x_322_; uint64_t v___x_323_; uint64_t v___x_324_; uint64_t v___x_325_; uint64_t v___x_326_; uint64_t v___x_327_; uint64_t v_hash_328_; uint64_t v___x_329_; uint64_t v___x_330_; uint32_t v___x_331_; uint32_t v___x_332_; uint32_t v___x_333_; lean_object* v_index_334_; lean_object* v_result_336_; lean_object* v___y_337_; lean_object* v___y_354_; lean_object* v_depth_355_; lean_object* v___x_374_; uint8_t v___x_375_;
v_conditions_319_ = lean_ctor_get(v_a_303_, 2);
v_depth_320_ = lean_ctor_get(v_a_303_, 5);
v___x_321_ = 0ULL;
v___x_322_ = lp_limen_Limen_hashCondition(v___x_321_, v_condition_302_);
v___x_323_ = 11400714819323198485ULL;
v___x_324_ = lean_uint64_mul(v___x_322_, v___x_323_);
v___x_325_ = 13787848793156543929ULL;
v___x_326_ = lean_uint64_mul(v___x_324_, v___x_325_);
v___x_327_ = 10723151780598845931ULL;
v_hash_328_ = lean_uint64_mul(v___x_326_, v___x_327_);
v___x_329_ = 36ULL;
v___x_330_ = lean_uint64_shift_right(v_hash_328_, v___x_329_);
v___x_331_ = lean_uint64_to_uint32(v___x_330_);
v___x_332_ = 1023;
v___x_333_ = lean_uint32_land(v___x_331_, v___x_332_);
v_index_334_ = lean_uint32_to_nat(v___x_333_);
v___x_374_ = lean_array_get_size(v_conditions_319_);
v___x_375_ = lean_nat_dec_lt(v_index_334_, v___x_374_);
if (v___x_375_ == 0)
{
goto v___jp_359_;
}
else
{
lean_object* v___x_376_;
v___x_376_ = lean_array_fget(v_conditions_319_, v_index_334_);
if (lean_obj_tag(v___x_376_) == 0)
{
goto v___jp_359_;
}
else
{
lean_object* v_condition_377_; lean_object* v_result_378_; lean_object* v___x_380_; uint8_t v_isShared_381_; uint8_t v_isSharedCheck_386_;
v_condition_377_ = lean_ctor_get(v___x_376_, 0);
v_result_378_ = lean_ctor_get(v___x_376_, 1);
v_isSharedCheck_386_ = !lean_is_exclusive(v___x_376_);
if (v_isSharedCheck_386_ == 0)
{
v___x_380_ = v___x_376_;
v_isShared_381_ = v_isSharedCheck_386_;
goto v_resetjp_379_;
}
else
{
lean_inc(v_result_378_);
lean_inc(v_condition_377_);
lean_dec(v___x_376_);
v___x_380_ = lean_box(0);
v_isShared_381_ = v_isSharedCheck_386_;
goto v_resetjp_379_;
}
v_resetjp_379_:
{
uint8_t v___x_382_;
v___x_382_ = lp_limen_Limen_sameCondition(v_condition_377_, v_condition_302_);
lean_dec_ref(v_condition_377_);
if (v___x_382_ == 0)
{
lean_del_object(v___x_380_);
lean_dec(v_result_378_);
goto v___jp_359_;
}
else
{
lean_object* v___x_384_;
lean_dec(v_index_334_);
lean_dec_ref(v_condition_302_);
if (v_isShared_381_ == 0)
{
lean_ctor_set_tag(v___x_380_, 0);
lean_ctor_set(v___x_380_, 1, v_a_303_);
lean_ctor_set(v___x_380_, 0, v_result_378_);
v___x_384_ = v___x_380_;
goto v_reusejp_383_;
}
else
{
lean_object* v_reuseFailAlloc_385_;
v_reuseFailAlloc_385_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_385_, 0, v_result_378_);
lean_ctor_set(v_reuseFailAlloc_385_, 1, v_a_303_);
v___x_384_ = v_reuseFailAlloc_385_;
goto v_reusejp_383_;
}
v_reusejp_383_:
{
return v___x_384_;
}
}
}
}
}
v___jp_304_:
{
lean_object* v___x_317_; lean_object* v___x_318_;
v___x_317_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v___x_317_, 0, v___y_315_);
lean_ctor_set(v___x_317_, 1, v___y_309_);
lean_ctor_set(v___x_317_, 2, v___y_316_);
lean_ctor_set(v___x_317_, 3, v___y_313_);
lean_ctor_set(v___x_317_, 4, v___y_312_);
lean_ctor_set(v___x_317_, 5, v___y_306_);
lean_ctor_set_uint32(v___x_317_, sizeof(void*)*6, v___y_311_);
lean_ctor_set_uint32(v___x_317_, sizeof(void*)*6 + 4, v___y_308_);
lean_ctor_set_uint32(v___x_317_, sizeof(void*)*6 + 8, v___y_307_);
lean_ctor_set_uint32(v___x_317_, sizeof(void*)*6 + 12, v___y_310_);
lean_ctor_set_uint32(v___x_317_, sizeof(void*)*6 + 16, v___y_305_);
v___x_318_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_318_, 0, v___y_314_);
lean_ctor_set(v___x_318_, 1, v___x_317_);
return v___x_318_;
}
v___jp_335_:
{
lean_object* v_nodes_338_; lean_object* v_results_339_; lean_object* v_conditions_340_; lean_object* v_runs_341_; lean_object* v_order_342_; lean_object* v_depth_343_; uint32_t v_serial_344_; uint32_t v_count_345_; uint32_t v_runCount_346_; uint32_t v_misses_347_; uint32_t v_fuel_348_; lean_object* v___x_349_; uint8_t v___x_350_;
v_nodes_338_ = lean_ctor_get(v___y_337_, 0);
lean_inc_ref(v_nodes_338_);
v_results_339_ = lean_ctor_get(v___y_337_, 1);
lean_inc_ref(v_results_339_);
v_conditions_340_ = lean_ctor_get(v___y_337_, 2);
lean_inc_ref(v_conditions_340_);
v_runs_341_ = lean_ctor_get(v___y_337_, 3);
lean_inc_ref(v_runs_341_);
v_order_342_ = lean_ctor_get(v___y_337_, 4);
lean_inc_ref(v_order_342_);
v_depth_343_ = lean_ctor_get(v___y_337_, 5);
lean_inc(v_depth_343_);
v_serial_344_ = lean_ctor_get_uint32(v___y_337_, sizeof(void*)*6);
v_count_345_ = lean_ctor_get_uint32(v___y_337_, sizeof(void*)*6 + 4);
v_runCount_346_ = lean_ctor_get_uint32(v___y_337_, sizeof(void*)*6 + 8);
v_misses_347_ = lean_ctor_get_uint32(v___y_337_, sizeof(void*)*6 + 12);
v_fuel_348_ = lean_ctor_get_uint32(v___y_337_, sizeof(void*)*6 + 16);
lean_dec_ref(v___y_337_);
v___x_349_ = lean_array_get_size(v_conditions_340_);
v___x_350_ = lean_nat_dec_lt(v_index_334_, v___x_349_);
if (v___x_350_ == 0)
{
lean_dec(v_index_334_);
lean_dec_ref(v_condition_302_);
v___y_305_ = v_fuel_348_;
v___y_306_ = v_depth_343_;
v___y_307_ = v_runCount_346_;
v___y_308_ = v_count_345_;
v___y_309_ = v_results_339_;
v___y_310_ = v_misses_347_;
v___y_311_ = v_serial_344_;
v___y_312_ = v_order_342_;
v___y_313_ = v_runs_341_;
v___y_314_ = v_result_336_;
v___y_315_ = v_nodes_338_;
v___y_316_ = v_conditions_340_;
goto v___jp_304_;
}
else
{
lean_object* v___x_351_; lean_object* v___x_352_;
lean_inc(v_result_336_);
v___x_351_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_351_, 0, v_condition_302_);
lean_ctor_set(v___x_351_, 1, v_result_336_);
v___x_352_ = lean_array_fset(v_conditions_340_, v_index_334_, v___x_351_);
lean_dec(v_index_334_);
v___y_305_ = v_fuel_348_;
v___y_306_ = v_depth_343_;
v___y_307_ = v_runCount_346_;
v___y_308_ = v_count_345_;
v___y_309_ = v_results_339_;
v___y_310_ = v_misses_347_;
v___y_311_ = v_serial_344_;
v___y_312_ = v_order_342_;
v___y_313_ = v_runs_341_;
v___y_314_ = v_result_336_;
v___y_315_ = v_nodes_338_;
v___y_316_ = v___x_352_;
goto v___jp_304_;
}
}
v___jp_353_:
{
lean_object* v___x_356_;
lean_inc_ref(v_condition_302_);
v___x_356_ = lp_limen_Limen_lowerWithin(v___x_321_, v_depth_355_, v_condition_302_, v___y_354_);
lean_dec(v_depth_355_);
if (lean_obj_tag(v___x_356_) == 0)
{
lean_object* v_a_357_; lean_object* v_a_358_;
v_a_357_ = lean_ctor_get(v___x_356_, 0);
lean_inc(v_a_357_);
v_a_358_ = lean_ctor_get(v___x_356_, 1);
lean_inc(v_a_358_);
lean_dec_ref_known(v___x_356_, 2);
v_result_336_ = v_a_357_;
v___y_337_ = v_a_358_;
goto v___jp_335_;
}
else
{
lean_dec(v_index_334_);
lean_dec_ref(v_condition_302_);
return v___x_356_;
}
}
v___jp_359_:
{
lean_object* v_zero_360_; uint8_t v_isZero_361_;
v_zero_360_ = lean_unsigned_to_nat(0u);
v_isZero_361_ = lean_nat_dec_eq(v_levels_301_, v_zero_360_);
if (v_isZero_361_ == 0)
{
if (lean_obj_tag(v_condition_302_) == 3)
{
lean_object* v_parts_362_;
v_parts_362_ = lean_ctor_get(v_condition_302_, 0);
if (lean_obj_tag(v_parts_362_) == 1)
{
lean_object* v_head_363_; lean_object* v_tail_364_; lean_object* v_one_365_; lean_object* v_n_366_; lean_object* v___x_367_;
v_head_363_ = lean_ctor_get(v_parts_362_, 0);
v_tail_364_ = lean_ctor_get(v_parts_362_, 1);
v_one_365_ = lean_unsigned_to_nat(1u);
v_n_366_ = lean_nat_sub(v_levels_301_, v_one_365_);
lean_inc(v_head_363_);
v___x_367_ = lp_limen_Limen_lowerOnce(v_n_366_, v_head_363_, v_a_303_);
if (lean_obj_tag(v___x_367_) == 0)
{
lean_object* v_a_368_; lean_object* v_a_369_; lean_object* v___x_370_; lean_object* v___x_371_;
v_a_368_ = lean_ctor_get(v___x_367_, 0);
lean_inc(v_a_368_);
v_a_369_ = lean_ctor_get(v___x_367_, 1);
lean_inc(v_a_369_);
lean_dec_ref_known(v___x_367_, 2);
v___x_370_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_370_, 0, v_a_368_);
lean_inc(v_tail_364_);
v___x_371_ = lp_limen_Limen_lowerAll___at___00Limen_lowerOnce_spec__0___redArg(v_n_366_, v_tail_364_, v___x_370_, v_a_369_);
lean_dec(v_n_366_);
if (lean_obj_tag(v___x_371_) == 0)
{
lean_object* v_a_372_; lean_object* v_a_373_;
v_a_372_ = lean_ctor_get(v___x_371_, 0);
lean_inc(v_a_372_);
v_a_373_ = lean_ctor_get(v___x_371_, 1);
lean_inc(v_a_373_);
lean_dec_ref_known(v___x_371_, 2);
v_result_336_ = v_a_372_;
v___y_337_ = v_a_373_;
goto v___jp_335_;
}
else
{
lean_dec_ref_known(v_condition_302_, 1);
lean_dec(v_index_334_);
return v___x_371_;
}
}
else
{
lean_dec(v_n_366_);
lean_dec_ref_known(v_condition_302_, 1);
lean_dec(v_index_334_);
return v___x_367_;
}
}
else
{
lean_inc(v_depth_320_);
v___y_354_ = v_a_303_;
v_depth_355_ = v_depth_320_;
goto v___jp_353_;
}
}
else
{
lean_inc(v_depth_320_);
v___y_354_ = v_a_303_;
v_depth_355_ = v_depth_320_;
goto v___jp_353_;
}
}
else
{
lean_inc(v_depth_320_);
v___y_354_ = v_a_303_;
v_depth_355_ = v_depth_320_;
goto v___jp_353_;
}
}
}
}
static lean_object* lp_limen_Limen_lowerAll___at___00Limen_lowerOnce_spec__0___redArg(lean_object* v_n_387_, lean_object* v_parts_388_, lean_object* v_pile_389_, lean_object* v_a_390_){
_start:
{
if (lean_obj_tag(v_parts_388_) == 0)
{
uint8_t v___x_391_; lean_object* v___x_392_;
v___x_391_ = 1;
v___x_392_ = lp_limen_Limen_Pile_collapse(v___x_391_, v_pile_389_, v_a_390_);
if (lean_obj_tag(v___x_392_) == 0)
{
lean_object* v_a_393_; lean_object* v_a_394_; lean_object* v___x_396_; uint8_t v_isShared_397_; uint8_t v_isSharedCheck_401_;
v_a_393_ = lean_ctor_get(v___x_392_, 0);
v_a_394_ = lean_ctor_get(v___x_392_, 1);
v_isSharedCheck_401_ = !lean_is_exclusive(v___x_392_);
if (v_isSharedCheck_401_ == 0)
{
v___x_396_ = v___x_392_;
v_isShared_397_ = v_isSharedCheck_401_;
goto v_resetjp_395_;
}
else
{
lean_inc(v_a_394_);
lean_inc(v_a_393_);
lean_dec(v___x_392_);
v___x_396_ = lean_box(0);
v_isShared_397_ = v_isSharedCheck_401_;
goto v_resetjp_395_;
}
v_resetjp_395_:
{
lean_object* v___x_399_;
if (v_isShared_397_ == 0)
{
v___x_399_ = v___x_396_;
goto v_reusejp_398_;
}
else
{
lean_object* v_reuseFailAlloc_400_;
v_reuseFailAlloc_400_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_400_, 0, v_a_393_);
lean_ctor_set(v_reuseFailAlloc_400_, 1, v_a_394_);
v___x_399_ = v_reuseFailAlloc_400_;
goto v_reusejp_398_;
}
v_reusejp_398_:
{
return v___x_399_;
}
}
}
else
{
return v___x_392_;
}
}
else
{
lean_object* v_head_402_; lean_object* v_tail_403_; lean_object* v___x_404_;
v_head_402_ = lean_ctor_get(v_parts_388_, 0);
lean_inc(v_head_402_);
v_tail_403_ = lean_ctor_get(v_parts_388_, 1);
lean_inc(v_tail_403_);
lean_dec_ref_known(v_parts_388_, 2);
v___x_404_ = lp_limen_Limen_lowerOnce(v_n_387_, v_head_402_, v_a_390_);
if (lean_obj_tag(v___x_404_) == 0)
{
lean_object* v_a_405_; lean_object* v_a_406_; uint8_t v___x_407_; uint8_t v___x_408_; lean_object* v___x_409_;
v_a_405_ = lean_ctor_get(v___x_404_, 0);
lean_inc(v_a_405_);
v_a_406_ = lean_ctor_get(v___x_404_, 1);
lean_inc(v_a_406_);
lean_dec_ref_known(v___x_404_, 2);
v___x_407_ = 1;
v___x_408_ = 0;
v___x_409_ = lp_limen_Limen_Pile_push(v___x_407_, v___x_408_, v_a_405_, v_pile_389_, v_a_406_);
if (lean_obj_tag(v___x_409_) == 0)
{
lean_object* v_a_410_; lean_object* v_a_411_; lean_object* v___x_412_;
v_a_410_ = lean_ctor_get(v___x_409_, 0);
lean_inc(v_a_410_);
v_a_411_ = lean_ctor_get(v___x_409_, 1);
lean_inc(v_a_411_);
lean_dec_ref_known(v___x_409_, 2);
v___x_412_ = lp_limen_Limen_lowerAll___at___00Limen_lowerOnce_spec__0___redArg(v_n_387_, v_tail_403_, v_a_410_, v_a_411_);
if (lean_obj_tag(v___x_412_) == 0)
{
lean_object* v_a_413_; lean_object* v_a_414_; lean_object* v___x_416_; uint8_t v_isShared_417_; uint8_t v_isSharedCheck_421_;
v_a_413_ = lean_ctor_get(v___x_412_, 0);
v_a_414_ = lean_ctor_get(v___x_412_, 1);
v_isSharedCheck_421_ = !lean_is_exclusive(v___x_412_);
if (v_isSharedCheck_421_ == 0)
{
v___x_416_ = v___x_412_;
v_isShared_417_ = v_isSharedCheck_421_;
goto v_resetjp_415_;
}
else
{
lean_inc(v_a_414_);
lean_inc(v_a_413_);
lean_dec(v___x_412_);
v___x_416_ = lean_box(0);
v_isShared_417_ = v_isSharedCheck_421_;
goto v_resetjp_415_;
}
v_resetjp_415_:
{
lean_object* v___x_419_;
if (v_isShared_417_ == 0)
{
v___x_419_ = v___x_416_;
goto v_reusejp_418_;
}
else
{
lean_object* v_reuseFailAlloc_420_;
v_reuseFailAlloc_420_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_420_, 0, v_a_413_);
lean_ctor_set(v_reuseFailAlloc_420_, 1, v_a_414_);
v___x_419_ = v_reuseFailAlloc_420_;
goto v_reusejp_418_;
}
v_reusejp_418_:
{
return v___x_419_;
}
}
}
else
{
return v___x_412_;
}
}
else
{
lean_object* v_a_422_; lean_object* v_a_423_; lean_object* v___x_425_; uint8_t v_isShared_426_; uint8_t v_isSharedCheck_430_;
lean_dec(v_tail_403_);
v_a_422_ = lean_ctor_get(v___x_409_, 0);
v_a_423_ = lean_ctor_get(v___x_409_, 1);
v_isSharedCheck_430_ = !lean_is_exclusive(v___x_409_);
if (v_isSharedCheck_430_ == 0)
{
v___x_425_ = v___x_409_;
v_isShared_426_ = v_isSharedCheck_430_;
goto v_resetjp_424_;
}
else
{
lean_inc(v_a_423_);
lean_inc(v_a_422_);
lean_dec(v___x_409_);
v___x_425_ = lean_box(0);
v_isShared_426_ = v_isSharedCheck_430_;
goto v_resetjp_424_;
}
v_resetjp_424_:
{
lean_object* v___x_428_;
if (v_isShared_426_ == 0)
{
v___x_428_ = v___x_425_;
goto v_reusejp_427_;
}
else
{
lean_object* v_reuseFailAlloc_429_;
v_reuseFailAlloc_429_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_429_, 0, v_a_422_);
lean_ctor_set(v_reuseFailAlloc_429_, 1, v_a_423_);
v___x_428_ = v_reuseFailAlloc_429_;
goto v_reusejp_427_;
}
v_reusejp_427_:
{
return v___x_428_;
}
}
}
}
else
{
lean_dec(v_tail_403_);
lean_dec_ref(v_pile_389_);
return v___x_404_;
}
}
}
}
static uint64_t lp_limen_Limen_hashRun(uint64_t v_rank_1_, uint64_t v_hash_2_, lean_object* v_x_3_){
_start:
{
uint64_t v___y_5_;
if (lean_obj_tag(v_x_3_) == 2)
{
uint64_t v_rank_14_; uint32_t v_serial_15_; uint32_t v_bound_16_; lean_object* v_below_17_; lean_object* v_above_18_; uint8_t v___x_19_;
v_rank_14_ = lean_ctor_get_uint64(v_x_3_, sizeof(void*)*2);
v_serial_15_ = lean_ctor_get_uint32(v_x_3_, sizeof(void*)*2 + 8);
v_bound_16_ = lean_ctor_get_uint32(v_x_3_, sizeof(void*)*2 + 20);
v_below_17_ = lean_ctor_get(v_x_3_, 0);
v_above_18_ = lean_ctor_get(v_x_3_, 1);
v___x_19_ = lean_uint64_dec_eq(v_rank_14_, v_rank_1_);
if (v___x_19_ == 0)
{
uint64_t v___x_20_; uint64_t v___x_21_; uint64_t v___x_22_; uint64_t v___x_23_; uint64_t v___x_24_; uint64_t v_mixed_25_; uint64_t v___x_26_; uint64_t v___x_27_; uint64_t v___x_28_;
v___x_20_ = lean_uint32_to_uint64(v_serial_15_);
v___x_21_ = 11400714819323198485ULL;
v___x_22_ = lean_uint64_mul(v_hash_2_, v___x_21_);
v___x_23_ = lean_uint64_add(v___x_22_, v___x_20_);
v___x_24_ = 13787848793156543929ULL;
v_mixed_25_ = lean_uint64_mul(v___x_23_, v___x_24_);
v___x_26_ = 32ULL;
v___x_27_ = lean_uint64_shift_right(v_mixed_25_, v___x_26_);
v___x_28_ = lean_uint64_xor(v_mixed_25_, v___x_27_);
return v___x_28_;
}
else
{
uint64_t v___x_29_; uint64_t v___y_31_;
v___x_29_ = lean_uint32_to_uint64(v_bound_16_);
switch(lean_obj_tag(v_below_17_))
{
case 0:
{
uint64_t v___x_42_;
v___x_42_ = 0ULL;
v___y_31_ = v___x_42_;
goto v___jp_30_;
}
case 1:
{
uint64_t v_value_43_; uint64_t v___x_44_; uint64_t v___x_45_; uint64_t v___x_46_; uint64_t v___x_47_;
v_value_43_ = lean_ctor_get_uint64(v_below_17_, 0);
v___x_44_ = 2685821657736338717ULL;
v___x_45_ = lean_uint64_mul(v_value_43_, v___x_44_);
v___x_46_ = 1481765933ULL;
v___x_47_ = lean_uint64_add(v___x_45_, v___x_46_);
v___y_31_ = v___x_47_;
goto v___jp_30_;
}
default:
{
uint32_t v_serial_48_; uint64_t v___x_49_;
v_serial_48_ = lean_ctor_get_uint32(v_below_17_, sizeof(void*)*2 + 8);
v___x_49_ = lean_uint32_to_uint64(v_serial_48_);
v___y_31_ = v___x_49_;
goto v___jp_30_;
}
}
v___jp_30_:
{
uint64_t v___x_32_; uint64_t v___x_33_; uint64_t v___x_34_; uint64_t v___x_35_; uint64_t v___x_36_; uint64_t v_mixed_37_; uint64_t v___x_38_; uint64_t v___x_39_; uint64_t v___x_40_;
v___x_32_ = lean_uint64_add(v_hash_2_, v___x_29_);
v___x_33_ = 11400714819323198485ULL;
v___x_34_ = lean_uint64_mul(v___x_32_, v___x_33_);
v___x_35_ = lean_uint64_add(v___x_34_, v___y_31_);
v___x_36_ = 13787848793156543929ULL;
v_mixed_37_ = lean_uint64_mul(v___x_35_, v___x_36_);
v___x_38_ = 32ULL;
v___x_39_ = lean_uint64_shift_right(v_mixed_37_, v___x_38_);
v___x_40_ = lean_uint64_xor(v_mixed_37_, v___x_39_);
v_hash_2_ = v___x_40_;
v_x_3_ = v_above_18_;
goto _start;
}
}
}
else
{
switch(lean_obj_tag(v_x_3_))
{
case 0:
{
uint64_t v___x_50_;
v___x_50_ = 0ULL;
v___y_5_ = v___x_50_;
goto v___jp_4_;
}
case 1:
{
uint64_t v_value_51_; uint64_t v___x_52_; uint64_t v___x_53_; uint64_t v___x_54_; uint64_t v___x_55_;
v_value_51_ = lean_ctor_get_uint64(v_x_3_, 0);
v___x_52_ = 2685821657736338717ULL;
v___x_53_ = lean_uint64_mul(v_value_51_, v___x_52_);
v___x_54_ = 1481765933ULL;
v___x_55_ = lean_uint64_add(v___x_53_, v___x_54_);
v___y_5_ = v___x_55_;
goto v___jp_4_;
}
default:
{
uint32_t v_serial_56_; uint64_t v___x_57_;
v_serial_56_ = lean_ctor_get_uint32(v_x_3_, sizeof(void*)*2 + 8);
v___x_57_ = lean_uint32_to_uint64(v_serial_56_);
v___y_5_ = v___x_57_;
goto v___jp_4_;
}
}
}
v___jp_4_:
{
uint64_t v___x_6_; uint64_t v___x_7_; uint64_t v___x_8_; uint64_t v___x_9_; uint64_t v_mixed_10_; uint64_t v___x_11_; uint64_t v___x_12_; uint64_t v___x_13_;
v___x_6_ = 11400714819323198485ULL;
v___x_7_ = lean_uint64_mul(v_hash_2_, v___x_6_);
v___x_8_ = lean_uint64_add(v___x_7_, v___y_5_);
v___x_9_ = 13787848793156543929ULL;
v_mixed_10_ = lean_uint64_mul(v___x_8_, v___x_9_);
v___x_11_ = 32ULL;
v___x_12_ = lean_uint64_shift_right(v_mixed_10_, v___x_11_);
v___x_13_ = lean_uint64_xor(v_mixed_10_, v___x_12_);
return v___x_13_;
}
}
}
static uint8_t lp_limen_Limen_sameRun(uint64_t v_rank_65_, lean_object* v_a_66_, lean_object* v_b_67_){
_start:
{
lean_object* v___y_69_; lean_object* v___y_70_; uint8_t v___y_71_; uint32_t v___y_74_; uint32_t v___y_75_; uint32_t v___y_76_; lean_object* v___y_77_; lean_object* v___y_78_; uint32_t v___y_79_; lean_object* v___y_80_; lean_object* v___y_81_; uint8_t v___y_82_; uint8_t v___y_116_;
switch(lean_obj_tag(v_a_66_))
{
case 0:
{
if (lean_obj_tag(v_b_67_) == 0)
{
uint8_t v___x_117_;
v___x_117_ = 1;
return v___x_117_;
}
else
{
goto v___jp_99_;
}
}
case 1:
{
if (lean_obj_tag(v_b_67_) == 1)
{
uint64_t v_value_118_; uint64_t v_value_119_; uint8_t v___x_120_;
v_value_118_ = lean_ctor_get_uint64(v_a_66_, 0);
v_value_119_ = lean_ctor_get_uint64(v_b_67_, 0);
v___x_120_ = lean_uint64_dec_eq(v_value_118_, v_value_119_);
v___y_116_ = v___x_120_;
goto v___jp_115_;
}
else
{
goto v___jp_99_;
}
}
default:
{
if (lean_obj_tag(v_b_67_) == 2)
{
uint32_t v_serial_121_; uint32_t v_serial_122_; uint8_t v___x_123_;
v_serial_121_ = lean_ctor_get_uint32(v_a_66_, sizeof(void*)*2 + 8);
v_serial_122_ = lean_ctor_get_uint32(v_b_67_, sizeof(void*)*2 + 8);
v___x_123_ = lean_uint32_dec_eq(v_serial_121_, v_serial_122_);
if (v___x_123_ == 0)
{
v___y_116_ = v___x_123_;
goto v___jp_115_;
}
else
{
size_t v___x_124_; size_t v___x_125_; uint8_t v___x_126_;
v___x_124_ = lean_ptr_addr(v_a_66_);
v___x_125_ = lean_ptr_addr(v_b_67_);
v___x_126_ = lean_usize_dec_eq(v___x_124_, v___x_125_);
if (v___x_126_ == 0)
{
uint8_t v___x_127_;
v___x_127_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_66_, v_b_67_);
v___y_116_ = v___x_127_;
goto v___jp_115_;
}
else
{
v___y_116_ = v___x_126_;
goto v___jp_115_;
}
}
}
else
{
goto v___jp_99_;
}
}
}
v___jp_68_:
{
if (v___y_71_ == 0)
{
return v___y_71_;
}
else
{
v_a_66_ = v___y_69_;
v_b_67_ = v___y_70_;
goto _start;
}
}
v___jp_73_:
{
if (v___y_82_ == 0)
{
return v___y_82_;
}
else
{
uint8_t v___x_83_;
v___x_83_ = lean_uint32_dec_eq(v___y_79_, v___y_76_);
if (v___x_83_ == 0)
{
return v___x_83_;
}
else
{
uint8_t v___x_84_;
v___x_84_ = lean_uint32_dec_eq(v___y_75_, v___y_74_);
if (v___x_84_ == 0)
{
return v___x_84_;
}
else
{
switch(lean_obj_tag(v___y_81_))
{
case 0:
{
if (lean_obj_tag(v___y_77_) == 0)
{
v_a_66_ = v___y_78_;
v_b_67_ = v___y_80_;
goto _start;
}
else
{
uint8_t v___x_86_;
v___x_86_ = 0;
return v___x_86_;
}
}
case 1:
{
if (lean_obj_tag(v___y_77_) == 1)
{
uint64_t v_value_87_; uint64_t v_value_88_; uint8_t v___x_89_;
v_value_87_ = lean_ctor_get_uint64(v___y_81_, 0);
v_value_88_ = lean_ctor_get_uint64(v___y_77_, 0);
v___x_89_ = lean_uint64_dec_eq(v_value_87_, v_value_88_);
v___y_69_ = v___y_78_;
v___y_70_ = v___y_80_;
v___y_71_ = v___x_89_;
goto v___jp_68_;
}
else
{
uint8_t v___x_90_;
v___x_90_ = 0;
return v___x_90_;
}
}
default:
{
if (lean_obj_tag(v___y_77_) == 2)
{
uint32_t v_serial_91_; uint32_t v_serial_92_; uint8_t v___x_93_;
v_serial_91_ = lean_ctor_get_uint32(v___y_81_, sizeof(void*)*2 + 8);
v_serial_92_ = lean_ctor_get_uint32(v___y_77_, sizeof(void*)*2 + 8);
v___x_93_ = lean_uint32_dec_eq(v_serial_91_, v_serial_92_);
if (v___x_93_ == 0)
{
v___y_69_ = v___y_78_;
v___y_70_ = v___y_80_;
v___y_71_ = v___x_93_;
goto v___jp_68_;
}
else
{
size_t v___x_94_; size_t v___x_95_; uint8_t v___x_96_;
v___x_94_ = lean_ptr_addr(v___y_81_);
v___x_95_ = lean_ptr_addr(v___y_77_);
v___x_96_ = lean_usize_dec_eq(v___x_94_, v___x_95_);
if (v___x_96_ == 0)
{
uint8_t v___x_97_;
v___x_97_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_81_, v___y_77_);
v___y_69_ = v___y_78_;
v___y_70_ = v___y_80_;
v___y_71_ = v___x_97_;
goto v___jp_68_;
}
else
{
v___y_69_ = v___y_78_;
v___y_70_ = v___y_80_;
v___y_71_ = v___x_96_;
goto v___jp_68_;
}
}
}
else
{
uint8_t v___x_98_;
v___x_98_ = 0;
return v___x_98_;
}
}
}
}
}
}
}
v___jp_99_:
{
if (lean_obj_tag(v_a_66_) == 2)
{
if (lean_obj_tag(v_b_67_) == 2)
{
uint64_t v_rank_100_; uint32_t v_word_101_; uint32_t v_mask_102_; uint32_t v_bound_103_; lean_object* v_below_104_; lean_object* v_above_105_; uint32_t v_word_106_; uint32_t v_mask_107_; uint32_t v_bound_108_; lean_object* v_below_109_; lean_object* v_above_110_; uint8_t v___x_111_;
v_rank_100_ = lean_ctor_get_uint64(v_a_66_, sizeof(void*)*2);
v_word_101_ = lean_ctor_get_uint32(v_a_66_, sizeof(void*)*2 + 12);
v_mask_102_ = lean_ctor_get_uint32(v_a_66_, sizeof(void*)*2 + 16);
v_bound_103_ = lean_ctor_get_uint32(v_a_66_, sizeof(void*)*2 + 20);
v_below_104_ = lean_ctor_get(v_a_66_, 0);
v_above_105_ = lean_ctor_get(v_a_66_, 1);
v_word_106_ = lean_ctor_get_uint32(v_b_67_, sizeof(void*)*2 + 12);
v_mask_107_ = lean_ctor_get_uint32(v_b_67_, sizeof(void*)*2 + 16);
v_bound_108_ = lean_ctor_get_uint32(v_b_67_, sizeof(void*)*2 + 20);
v_below_109_ = lean_ctor_get(v_b_67_, 0);
v_above_110_ = lean_ctor_get(v_b_67_, 1);
v___x_111_ = lean_uint64_dec_eq(v_rank_100_, v_rank_65_);
if (v___x_111_ == 0)
{
v___y_74_ = v_mask_107_;
v___y_75_ = v_mask_102_;
v___y_76_ = v_word_106_;
v___y_77_ = v_below_109_;
v___y_78_ = v_above_105_;
v___y_79_ = v_word_101_;
v___y_80_ = v_above_110_;
v___y_81_ = v_below_104_;
v___y_82_ = v___x_111_;
goto v___jp_73_;
}
else
{
uint8_t v___x_112_;
v___x_112_ = lean_uint32_dec_eq(v_bound_103_, v_bound_108_);
v___y_74_ = v_mask_107_;
v___y_75_ = v_mask_102_;
v___y_76_ = v_word_106_;
v___y_77_ = v_below_109_;
v___y_78_ = v_above_105_;
v___y_79_ = v_word_101_;
v___y_80_ = v_above_110_;
v___y_81_ = v_below_104_;
v___y_82_ = v___x_112_;
goto v___jp_73_;
}
}
else
{
uint8_t v___x_113_;
v___x_113_ = 0;
return v___x_113_;
}
}
else
{
uint8_t v___x_114_;
v___x_114_ = 0;
return v___x_114_;
}
}
v___jp_115_:
{
if (v___y_116_ == 0)
{
goto v___jp_99_;
}
else
{
return v___y_116_;
}
}
}
}
static lean_object* lp_limen_Limen_Runs_find(uint64_t v_hash_197_, lean_object* v_x_198_){
_start:
{
if (lean_obj_tag(v_x_198_) == 0)
{
lean_object* v___x_199_;
v___x_199_ = lean_box(0);
return v___x_199_;
}
else
{
uint64_t v_hash_200_; lean_object* v_run_201_; lean_object* v_rest_202_; uint8_t v___x_203_;
v_hash_200_ = lean_ctor_get_uint64(v_x_198_, sizeof(void*)*2);
v_run_201_ = lean_ctor_get(v_x_198_, 0);
v_rest_202_ = lean_ctor_get(v_x_198_, 1);
v___x_203_ = lean_uint64_dec_eq(v_hash_200_, v_hash_197_);
if (v___x_203_ == 0)
{
v_x_198_ = v_rest_202_;
goto _start;
}
else
{
lean_inc(v_run_201_);
return v_run_201_;
}
}
}
}
static lean_object* lp_limen_Limen_Runs_addTo(lean_object* v_table_209_, lean_object* v_x_210_){
_start:
{
if (lean_obj_tag(v_x_210_) == 0)
{
return v_table_209_;
}
else
{
uint64_t v_hash_211_; lean_object* v_run_212_; lean_object* v_rest_213_; lean_object* v___x_215_; uint8_t v_isShared_216_; uint8_t v_isSharedCheck_244_;
v_hash_211_ = lean_ctor_get_uint64(v_x_210_, sizeof(void*)*2);
v_run_212_ = lean_ctor_get(v_x_210_, 0);
v_rest_213_ = lean_ctor_get(v_x_210_, 1);
v_isSharedCheck_244_ = !lean_is_exclusive(v_x_210_);
if (v_isSharedCheck_244_ == 0)
{
v___x_215_ = v_x_210_;
v_isShared_216_ = v_isSharedCheck_244_;
goto v_resetjp_214_;
}
else
{
lean_inc(v_rest_213_);
lean_inc(v_run_212_);
lean_dec(v_x_210_);
v___x_215_ = lean_box(0);
v_isShared_216_ = v_isSharedCheck_244_;
goto v_resetjp_214_;
}
v_resetjp_214_:
{
lean_object* v___x_217_; uint64_t v___x_218_; uint64_t v___x_219_; uint64_t v___x_220_; uint64_t v___x_221_; uint64_t v___x_222_; uint64_t v_hash_223_; uint64_t v___x_224_; uint64_t v___x_225_; uint32_t v___x_226_; uint32_t v___x_227_; uint32_t v___x_228_; uint32_t v___x_229_; uint32_t v___x_230_; lean_object* v_index_231_; lean_object* v___y_233_; uint8_t v___x_241_;
v___x_217_ = lean_array_get_size(v_table_209_);
v___x_218_ = 11400714819323198485ULL;
v___x_219_ = lean_uint64_mul(v_hash_211_, v___x_218_);
v___x_220_ = 13787848793156543929ULL;
v___x_221_ = lean_uint64_mul(v___x_219_, v___x_220_);
v___x_222_ = 10723151780598845931ULL;
v_hash_223_ = lean_uint64_mul(v___x_221_, v___x_222_);
v___x_224_ = 36ULL;
v___x_225_ = lean_uint64_shift_right(v_hash_223_, v___x_224_);
v___x_226_ = lean_uint64_to_uint32(v___x_225_);
v___x_227_ = lean_uint32_of_nat(v___x_217_);
v___x_228_ = 1;
v___x_229_ = lean_uint32_sub(v___x_227_, v___x_228_);
v___x_230_ = lean_uint32_land(v___x_226_, v___x_229_);
v_index_231_ = lean_uint32_to_nat(v___x_230_);
v___x_241_ = lean_nat_dec_lt(v_index_231_, v___x_217_);
if (v___x_241_ == 0)
{
lean_object* v___x_242_;
v___x_242_ = lean_box(0);
v___y_233_ = v___x_242_;
goto v___jp_232_;
}
else
{
lean_object* v___x_243_;
v___x_243_ = lean_array_fget_borrowed(v_table_209_, v_index_231_);
lean_inc(v___x_243_);
v___y_233_ = v___x_243_;
goto v___jp_232_;
}
v___jp_232_:
{
uint8_t v___x_234_;
v___x_234_ = lean_nat_dec_lt(v_index_231_, v___x_217_);
if (v___x_234_ == 0)
{
lean_dec(v___y_233_);
lean_dec(v_index_231_);
lean_del_object(v___x_215_);
lean_dec(v_run_212_);
v_x_210_ = v_rest_213_;
goto _start;
}
else
{
lean_object* v___x_237_;
if (v_isShared_216_ == 0)
{
lean_ctor_set(v___x_215_, 1, v___y_233_);
v___x_237_ = v___x_215_;
goto v_reusejp_236_;
}
else
{
lean_object* v_reuseFailAlloc_240_;
v_reuseFailAlloc_240_ = lean_alloc_ctor(1, 2, 8);
lean_ctor_set(v_reuseFailAlloc_240_, 0, v_run_212_);
lean_ctor_set(v_reuseFailAlloc_240_, 1, v___y_233_);
lean_ctor_set_uint64(v_reuseFailAlloc_240_, sizeof(void*)*2, v_hash_211_);
v___x_237_ = v_reuseFailAlloc_240_;
goto v_reusejp_236_;
}
v_reusejp_236_:
{
lean_object* v___x_238_;
v___x_238_ = lean_array_fset(v_table_209_, v_index_231_, v___x_237_);
lean_dec(v_index_231_);
v_table_209_ = v___x_238_;
v_x_210_ = v_rest_213_;
goto _start;
}
}
}
}
}
}
}
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Store_withRun_spec__0(lean_object* v_as_245_, size_t v_i_246_, size_t v_stop_247_, lean_object* v_b_248_){
_start:
{
uint8_t v___x_249_;
v___x_249_ = lean_usize_dec_eq(v_i_246_, v_stop_247_);
if (v___x_249_ == 0)
{
lean_object* v___x_250_; lean_object* v___x_251_; size_t v___x_252_; size_t v___x_253_;
v___x_250_ = lean_array_uget_borrowed(v_as_245_, v_i_246_);
lean_inc(v___x_250_);
v___x_251_ = lp_limen_Limen_Runs_addTo(v_b_248_, v___x_250_);
v___x_252_ = ((size_t)1ULL);
v___x_253_ = lean_usize_add(v_i_246_, v___x_252_);
v_i_246_ = v___x_253_;
v_b_248_ = v___x_251_;
goto _start;
}
else
{
return v_b_248_;
}
}
}
static lean_object* lp_limen_Limen_Store_withRun(lean_object* v_store_262_, uint64_t v_hash_263_, lean_object* v_run_264_){
_start:
{
lean_object* v_nodes_265_; lean_object* v_results_266_; lean_object* v_conditions_267_; lean_object* v_runs_268_; lean_object* v_order_269_; lean_object* v_depth_270_; uint32_t v_serial_271_; uint32_t v_count_272_; uint32_t v_runCount_273_; uint32_t v_misses_274_; uint32_t v_fuel_275_; lean_object* v___x_277_; uint8_t v_isShared_278_; uint8_t v_isSharedCheck_304_;
v_nodes_265_ = lean_ctor_get(v_store_262_, 0);
v_results_266_ = lean_ctor_get(v_store_262_, 1);
v_conditions_267_ = lean_ctor_get(v_store_262_, 2);
v_runs_268_ = lean_ctor_get(v_store_262_, 3);
v_order_269_ = lean_ctor_get(v_store_262_, 4);
v_depth_270_ = lean_ctor_get(v_store_262_, 5);
v_serial_271_ = lean_ctor_get_uint32(v_store_262_, sizeof(void*)*6);
v_count_272_ = lean_ctor_get_uint32(v_store_262_, sizeof(void*)*6 + 4);
v_runCount_273_ = lean_ctor_get_uint32(v_store_262_, sizeof(void*)*6 + 8);
v_misses_274_ = lean_ctor_get_uint32(v_store_262_, sizeof(void*)*6 + 12);
v_fuel_275_ = lean_ctor_get_uint32(v_store_262_, sizeof(void*)*6 + 16);
v_isSharedCheck_304_ = !lean_is_exclusive(v_store_262_);
if (v_isSharedCheck_304_ == 0)
{
v___x_277_ = v_store_262_;
v_isShared_278_ = v_isSharedCheck_304_;
goto v_resetjp_276_;
}
else
{
lean_inc(v_depth_270_);
lean_inc(v_order_269_);
lean_inc(v_runs_268_);
lean_inc(v_conditions_267_);
lean_inc(v_results_266_);
lean_inc(v_nodes_265_);
lean_dec(v_store_262_);
v___x_277_ = lean_box(0);
v_isShared_278_ = v_isSharedCheck_304_;
goto v_resetjp_276_;
}
v_resetjp_276_:
{
lean_object* v___y_280_; lean_object* v___x_286_; lean_object* v___x_287_; lean_object* v_runs_288_; lean_object* v___x_289_; uint32_t v___x_290_; uint8_t v___x_291_;
v___x_286_ = lean_box(0);
v___x_287_ = lean_alloc_ctor(1, 2, 8);
lean_ctor_set(v___x_287_, 0, v_run_264_);
lean_ctor_set(v___x_287_, 1, v___x_286_);
lean_ctor_set_uint64(v___x_287_, sizeof(void*)*2, v_hash_263_);
v_runs_288_ = lp_limen_Limen_Runs_addTo(v_runs_268_, v___x_287_);
v___x_289_ = lean_array_get_size(v_runs_288_);
v___x_290_ = lean_uint32_of_nat(v___x_289_);
v___x_291_ = lean_uint32_dec_lt(v_runCount_273_, v___x_290_);
if (v___x_291_ == 0)
{
lean_object* v___x_292_; lean_object* v___x_293_; lean_object* v___x_294_; lean_object* v___x_295_; uint8_t v___x_296_;
v___x_292_ = lean_unsigned_to_nat(4u);
v___x_293_ = lean_nat_mul(v___x_292_, v___x_289_);
v___x_294_ = lean_mk_array(v___x_293_, v___x_286_);
v___x_295_ = lean_unsigned_to_nat(0u);
v___x_296_ = lean_nat_dec_lt(v___x_295_, v___x_289_);
if (v___x_296_ == 0)
{
lean_dec_ref(v_runs_288_);
v___y_280_ = v___x_294_;
goto v___jp_279_;
}
else
{
uint8_t v___x_297_;
v___x_297_ = lean_nat_dec_le(v___x_289_, v___x_289_);
if (v___x_297_ == 0)
{
if (v___x_296_ == 0)
{
lean_dec_ref(v_runs_288_);
v___y_280_ = v___x_294_;
goto v___jp_279_;
}
else
{
size_t v___x_298_; size_t v___x_299_; lean_object* v___x_300_;
v___x_298_ = ((size_t)0ULL);
v___x_299_ = lean_usize_of_nat(v___x_289_);
v___x_300_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Store_withRun_spec__0(v_runs_288_, v___x_298_, v___x_299_, v___x_294_);
lean_dec_ref(v_runs_288_);
v___y_280_ = v___x_300_;
goto v___jp_279_;
}
}
else
{
size_t v___x_301_; size_t v___x_302_; lean_object* v___x_303_;
v___x_301_ = ((size_t)0ULL);
v___x_302_ = lean_usize_of_nat(v___x_289_);
v___x_303_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_Store_withRun_spec__0(v_runs_288_, v___x_301_, v___x_302_, v___x_294_);
lean_dec_ref(v_runs_288_);
v___y_280_ = v___x_303_;
goto v___jp_279_;
}
}
}
else
{
v___y_280_ = v_runs_288_;
goto v___jp_279_;
}
v___jp_279_:
{
uint32_t v___x_281_; uint32_t v___x_282_; lean_object* v___x_284_;
v___x_281_ = 1;
v___x_282_ = lean_uint32_add(v_runCount_273_, v___x_281_);
if (v_isShared_278_ == 0)
{
lean_ctor_set(v___x_277_, 3, v___y_280_);
v___x_284_ = v___x_277_;
goto v_reusejp_283_;
}
else
{
lean_object* v_reuseFailAlloc_285_;
v_reuseFailAlloc_285_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_285_, 0, v_nodes_265_);
lean_ctor_set(v_reuseFailAlloc_285_, 1, v_results_266_);
lean_ctor_set(v_reuseFailAlloc_285_, 2, v_conditions_267_);
lean_ctor_set(v_reuseFailAlloc_285_, 3, v___y_280_);
lean_ctor_set(v_reuseFailAlloc_285_, 4, v_order_269_);
lean_ctor_set(v_reuseFailAlloc_285_, 5, v_depth_270_);
lean_ctor_set_uint32(v_reuseFailAlloc_285_, sizeof(void*)*6, v_serial_271_);
lean_ctor_set_uint32(v_reuseFailAlloc_285_, sizeof(void*)*6 + 4, v_count_272_);
lean_ctor_set_uint32(v_reuseFailAlloc_285_, sizeof(void*)*6 + 12, v_misses_274_);
lean_ctor_set_uint32(v_reuseFailAlloc_285_, sizeof(void*)*6 + 16, v_fuel_275_);
v___x_284_ = v_reuseFailAlloc_285_;
goto v_reusejp_283_;
}
v_reusejp_283_:
{
lean_ctor_set_uint32(v___x_284_, sizeof(void*)*6 + 8, v___x_282_);
return v___x_284_;
}
}
}
}
}
static lean_object* lp_limen_Limen_shareRun(lean_object* v_run_310_, lean_object* v_store_311_){
_start:
{
uint64_t v___y_313_; uint64_t v___y_314_; lean_object* v___y_315_; uint64_t v___y_322_;
if (lean_obj_tag(v_run_310_) == 2)
{
uint64_t v_rank_343_;
v_rank_343_ = lean_ctor_get_uint64(v_run_310_, sizeof(void*)*2);
v___y_322_ = v_rank_343_;
goto v___jp_321_;
}
else
{
uint64_t v___x_344_;
v___x_344_ = 18446744073709551615ULL;
v___y_322_ = v___x_344_;
goto v___jp_321_;
}
v___jp_312_:
{
lean_object* v_found_316_; uint8_t v___x_317_;
v_found_316_ = lp_limen_Limen_Runs_find(v___y_314_, v___y_315_);
lean_dec(v___y_315_);
v___x_317_ = lp_limen_Limen_sameRun(v___y_313_, v_found_316_, v_run_310_);
if (v___x_317_ == 0)
{
lean_object* v___x_318_; lean_object* v___x_319_;
lean_dec(v_found_316_);
lean_inc(v_run_310_);
v___x_318_ = lp_limen_Limen_Store_withRun(v_store_311_, v___y_314_, v_run_310_);
v___x_319_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_319_, 0, v_run_310_);
lean_ctor_set(v___x_319_, 1, v___x_318_);
return v___x_319_;
}
else
{
lean_object* v___x_320_;
lean_dec(v_run_310_);
v___x_320_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_320_, 0, v_found_316_);
lean_ctor_set(v___x_320_, 1, v_store_311_);
return v___x_320_;
}
}
v___jp_321_:
{
uint64_t v_hash_323_; lean_object* v_runs_324_; lean_object* v___x_325_; uint64_t v___x_326_; uint64_t v___x_327_; uint64_t v___x_328_; uint64_t v___x_329_; uint64_t v___x_330_; uint64_t v_hash_331_; uint64_t v___x_332_; uint64_t v___x_333_; uint32_t v___x_334_; uint32_t v___x_335_; uint32_t v___x_336_; uint32_t v___x_337_; uint32_t v___x_338_; lean_object* v___x_339_; uint8_t v___x_340_;
v_hash_323_ = lp_limen_Limen_hashRun(v___y_322_, v___y_322_, v_run_310_);
v_runs_324_ = lean_ctor_get(v_store_311_, 3);
v___x_325_ = lean_array_get_size(v_runs_324_);
v___x_326_ = 11400714819323198485ULL;
v___x_327_ = lean_uint64_mul(v_hash_323_, v___x_326_);
v___x_328_ = 13787848793156543929ULL;
v___x_329_ = lean_uint64_mul(v___x_327_, v___x_328_);
v___x_330_ = 10723151780598845931ULL;
v_hash_331_ = lean_uint64_mul(v___x_329_, v___x_330_);
v___x_332_ = 36ULL;
v___x_333_ = lean_uint64_shift_right(v_hash_331_, v___x_332_);
v___x_334_ = lean_uint64_to_uint32(v___x_333_);
v___x_335_ = lean_uint32_of_nat(v___x_325_);
v___x_336_ = 1;
v___x_337_ = lean_uint32_sub(v___x_335_, v___x_336_);
v___x_338_ = lean_uint32_land(v___x_334_, v___x_337_);
v___x_339_ = lean_uint32_to_nat(v___x_338_);
v___x_340_ = lean_nat_dec_lt(v___x_339_, v___x_325_);
if (v___x_340_ == 0)
{
lean_object* v___x_341_;
lean_dec(v___x_339_);
v___x_341_ = lean_box(0);
v___y_313_ = v___y_322_;
v___y_314_ = v_hash_323_;
v___y_315_ = v___x_341_;
goto v___jp_312_;
}
else
{
lean_object* v___x_342_;
v___x_342_ = lean_array_fget_borrowed(v_runs_324_, v___x_339_);
lean_dec(v___x_339_);
lean_inc(v___x_342_);
v___y_313_ = v___y_322_;
v___y_314_ = v_hash_323_;
v___y_315_ = v___x_342_;
goto v___jp_312_;
}
}
}
}
static lean_object* lp_limen_Limen_joinRuns(uint8_t v_join_345_, lean_object* v_depth_346_, uint64_t v_within_347_, lean_object* v_a_348_, lean_object* v_b_349_, lean_object* v_a_350_){
_start:
{
lean_object* v_shared_352_; lean_object* v___y_353_; lean_object* v___y_357_; uint64_t v___y_358_; lean_object* v___y_359_; uint64_t v___y_360_; uint8_t v___y_366_; lean_object* v___y_367_; lean_object* v___y_368_; uint32_t v___y_369_; lean_object* v___y_370_; uint64_t v___y_371_; uint32_t v___y_372_; uint64_t v___y_373_; lean_object* v___y_374_; uint32_t v___y_375_; lean_object* v___y_376_; lean_object* v___y_393_; uint8_t v___y_394_; lean_object* v___y_395_; uint32_t v___y_396_; lean_object* v___y_397_; uint64_t v___y_398_; uint64_t v___y_399_; uint32_t v___y_400_; lean_object* v___y_401_; uint8_t v___y_402_; lean_object* v___y_403_; uint32_t v___y_404_; uint8_t v___y_405_; uint8_t v___y_407_; lean_object* v___y_408_; uint32_t v___y_409_; lean_object* v___y_410_; uint64_t v___y_411_; uint64_t v___y_412_; uint32_t v___y_413_; lean_object* v___y_414_; uint32_t v___y_415_; lean_object* v___y_416_; uint8_t v___y_425_; lean_object* v___y_426_; uint32_t v___y_427_; lean_object* v___y_428_; uint64_t v___y_429_; uint32_t v___y_430_; uint64_t v___y_431_; lean_object* v___y_432_; lean_object* v___y_433_; uint8_t v___y_434_; uint32_t v___y_435_; uint8_t v___y_436_; uint8_t v___y_438_; lean_object* v___y_439_; uint32_t v___y_440_; uint64_t v___y_441_; uint32_t v___y_442_; uint64_t v___y_443_; lean_object* v___y_444_; uint32_t v___y_445_; lean_object* v___y_446_; lean_object* v___y_447_; lean_object* v___y_461_; uint8_t v___y_462_; uint8_t v___y_463_; uint32_t v___y_464_; uint64_t v___y_465_; uint64_t v___y_466_; uint32_t v___y_467_; lean_object* v___y_468_; lean_object* v___y_469_; uint32_t v___y_470_; lean_object* v___y_471_; uint8_t v___y_472_; uint8_t v___y_474_; uint32_t v___y_475_; uint64_t v___y_476_; uint64_t v___y_477_; uint32_t v___y_478_; lean_object* v___y_479_; uint32_t v___y_480_; lean_object* v___y_481_; lean_object* v___y_482_; uint8_t v___y_491_; uint8_t v___y_492_; uint32_t v___y_493_; uint64_t v___y_494_; lean_object* v___y_495_; uint32_t v___y_496_; uint64_t v___y_497_; lean_object* v___y_498_; uint32_t v___y_499_; lean_object* v___y_500_; uint8_t v___y_501_; uint32_t v___y_503_; uint32_t v___y_504_; uint64_t v___y_505_; uint32_t v___y_506_; uint32_t v___y_551_; uint64_t v___y_552_; uint32_t v___y_553_; lean_object* v___y_554_; uint8_t v___y_555_; uint32_t v___y_556_; uint32_t v___y_559_; uint64_t v___y_560_; uint32_t v___y_561_; uint8_t v___y_562_; lean_object* v___y_563_; uint32_t v___y_564_; uint8_t v___y_565_; uint32_t v___y_567_; lean_object* v___y_568_; uint32_t v___y_569_; uint64_t v___y_570_; uint8_t v___y_571_; lean_object* v___y_572_; uint32_t v___y_573_; uint32_t v___y_585_; lean_object* v___y_586_; uint64_t v___y_587_; uint32_t v___y_588_; lean_object* v___y_589_; uint8_t v___y_590_; uint32_t v___y_591_; uint8_t v___y_592_; lean_object* v___y_594_; lean_object* v___y_595_; uint64_t v___y_596_; uint32_t v___y_597_; uint64_t v___y_598_; uint32_t v___y_599_; uint32_t v___y_600_; uint64_t v___y_601_; lean_object* v___y_638_; lean_object* v___y_639_; uint32_t v___y_640_; uint32_t v___y_641_; uint64_t v___y_642_; uint32_t v___y_643_; uint64_t v___y_644_; lean_object* v___y_654_; uint8_t v___y_673_; uint32_t v___y_675_; uint32_t v___y_676_; uint32_t v___y_679_; uint64_t v___y_683_; uint64_t v___y_684_; uint64_t v___y_689_; uint64_t v___y_693_; uint64_t v___y_694_; uint64_t v___y_699_; uint8_t v___y_712_; uint8_t v___y_725_;
switch(v_join_345_)
{
case 0:
{
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
lean_object* v___x_743_;
v___x_743_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_743_, 0, v_b_349_);
lean_ctor_set(v___x_743_, 1, v_a_350_);
return v___x_743_;
}
case 1:
{
lean_object* v___x_744_;
lean_dec(v_b_349_);
v___x_744_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_744_, 0, v_a_348_);
lean_ctor_set(v___x_744_, 1, v_a_350_);
return v___x_744_;
}
default:
{
if (lean_obj_tag(v_b_349_) == 0)
{
lean_object* v___x_745_;
v___x_745_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_745_, 0, v_a_348_);
lean_ctor_set(v___x_745_, 1, v_a_350_);
return v___x_745_;
}
else
{
goto v___jp_727_;
}
}
}
}
case 1:
{
switch(lean_obj_tag(v_a_348_))
{
case 1:
{
lean_object* v___x_746_;
lean_dec_ref_known(v_a_348_, 0);
v___x_746_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_746_, 0, v_b_349_);
lean_ctor_set(v___x_746_, 1, v_a_350_);
return v___x_746_;
}
case 0:
{
lean_dec(v_b_349_);
goto v___jp_705_;
}
default:
{
if (lean_obj_tag(v_b_349_) == 0)
{
lean_dec(v_a_348_);
goto v___jp_705_;
}
else
{
goto v___jp_727_;
}
}
}
}
case 2:
{
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
lean_object* v___x_747_;
v___x_747_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_747_, 0, v_b_349_);
lean_ctor_set(v___x_747_, 1, v_a_350_);
return v___x_747_;
}
case 1:
{
lean_object* v___x_748_; lean_object* v___x_749_;
lean_dec_ref_known(v_a_348_, 0);
lean_dec(v_b_349_);
v___x_748_ = lean_box(0);
v___x_749_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_749_, 0, v___x_748_);
lean_ctor_set(v___x_749_, 1, v_a_350_);
return v___x_749_;
}
default:
{
if (lean_obj_tag(v_b_349_) == 0)
{
lean_dec(v_a_348_);
goto v___jp_705_;
}
else
{
goto v___jp_713_;
}
}
}
}
case 3:
{
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
lean_object* v___x_750_;
v___x_750_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_750_, 0, v_b_349_);
lean_ctor_set(v___x_750_, 1, v_a_350_);
return v___x_750_;
}
case 1:
{
switch(lean_obj_tag(v_b_349_))
{
case 0:
{
lean_object* v___x_751_;
v___x_751_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_751_, 0, v_a_348_);
lean_ctor_set(v___x_751_, 1, v_a_350_);
return v___x_751_;
}
case 1:
{
uint64_t v_value_752_; uint64_t v_value_753_; uint8_t v___x_754_;
v_value_752_ = lean_ctor_get_uint64(v_a_348_, 0);
v_value_753_ = lean_ctor_get_uint64(v_b_349_, 0);
v___x_754_ = lean_uint64_dec_le(v_value_752_, v_value_753_);
if (v___x_754_ == 0)
{
lean_object* v___x_755_;
lean_dec_ref_known(v_a_348_, 0);
v___x_755_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_755_, 0, v_b_349_);
lean_ctor_set(v___x_755_, 1, v_a_350_);
return v___x_755_;
}
else
{
lean_object* v___x_756_;
lean_dec_ref_known(v_b_349_, 0);
v___x_756_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_756_, 0, v_a_348_);
lean_ctor_set(v___x_756_, 1, v_a_350_);
return v___x_756_;
}
}
default:
{
goto v___jp_727_;
}
}
}
default:
{
if (lean_obj_tag(v_b_349_) == 0)
{
lean_object* v___x_757_;
v___x_757_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_757_, 0, v_a_348_);
lean_ctor_set(v___x_757_, 1, v_a_350_);
return v___x_757_;
}
else
{
goto v___jp_727_;
}
}
}
}
default:
{
switch(lean_obj_tag(v_a_348_))
{
case 1:
{
switch(lean_obj_tag(v_b_349_))
{
case 1:
{
uint64_t v_value_758_; uint64_t v_value_759_; lean_object* v___x_761_; uint8_t v_isShared_762_; uint8_t v_isSharedCheck_771_;
v_value_758_ = lean_ctor_get_uint64(v_a_348_, 0);
lean_dec_ref_known(v_a_348_, 0);
v_value_759_ = lean_ctor_get_uint64(v_b_349_, 0);
v_isSharedCheck_771_ = !lean_is_exclusive(v_b_349_);
if (v_isSharedCheck_771_ == 0)
{
v___x_761_ = v_b_349_;
v_isShared_762_ = v_isSharedCheck_771_;
goto v_resetjp_760_;
}
else
{
lean_dec(v_b_349_);
v___x_761_ = lean_box(0);
v_isShared_762_ = v_isSharedCheck_771_;
goto v_resetjp_760_;
}
v_resetjp_760_:
{
uint8_t v___x_763_;
v___x_763_ = lean_uint64_dec_eq(v_value_758_, v_value_759_);
if (v___x_763_ == 0)
{
uint64_t v___x_764_; lean_object* v___x_766_;
v___x_764_ = 0ULL;
if (v_isShared_762_ == 0)
{
v___x_766_ = v___x_761_;
goto v_reusejp_765_;
}
else
{
lean_object* v_reuseFailAlloc_768_;
v_reuseFailAlloc_768_ = lean_alloc_ctor(1, 0, 8);
v___x_766_ = v_reuseFailAlloc_768_;
goto v_reusejp_765_;
}
v_reusejp_765_:
{
lean_object* v___x_767_;
lean_ctor_set_uint64(v___x_766_, 0, v___x_764_);
v___x_767_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_767_, 0, v___x_766_);
lean_ctor_set(v___x_767_, 1, v_a_350_);
return v___x_767_;
}
}
else
{
lean_object* v___x_769_; lean_object* v___x_770_;
lean_del_object(v___x_761_);
v___x_769_ = lean_box(0);
v___x_770_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_770_, 0, v___x_769_);
lean_ctor_set(v___x_770_, 1, v_a_350_);
return v___x_770_;
}
}
}
case 0:
{
lean_dec_ref_known(v_a_348_, 0);
goto v___jp_739_;
}
default:
{
goto v___jp_713_;
}
}
}
case 0:
{
if (lean_obj_tag(v_b_349_) == 1)
{
lean_dec_ref_known(v_b_349_, 0);
goto v___jp_739_;
}
else
{
goto v___jp_713_;
}
}
default:
{
goto v___jp_713_;
}
}
}
}
v___jp_351_:
{
lean_object* v___x_354_; lean_object* v___x_355_;
lean_inc(v_shared_352_);
v___x_354_ = lp_limen_Limen_Store_remember(v___y_353_, v_join_345_, v_a_348_, v_b_349_, v_shared_352_);
v___x_355_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_355_, 0, v_shared_352_);
lean_ctor_set(v___x_355_, 1, v___x_354_);
return v___x_355_;
}
v___jp_356_:
{
uint8_t v___x_361_;
v___x_361_ = lean_uint64_dec_eq(v___y_360_, v___y_358_);
if (v___x_361_ == 0)
{
v_shared_352_ = v___y_359_;
v___y_353_ = v___y_357_;
goto v___jp_351_;
}
else
{
lean_object* v___x_362_; lean_object* v_a_363_; lean_object* v_a_364_;
v___x_362_ = lp_limen_Limen_shareRun(v___y_359_, v___y_357_);
v_a_363_ = lean_ctor_get(v___x_362_, 0);
lean_inc(v_a_363_);
v_a_364_ = lean_ctor_get(v___x_362_, 1);
lean_inc(v_a_364_);
lean_dec_ref(v___x_362_);
v_shared_352_ = v_a_363_;
v___y_353_ = v_a_364_;
goto v___jp_351_;
}
}
v___jp_365_:
{
lean_object* v___x_377_;
v___x_377_ = lp_limen_Limen_joinRuns(v_join_345_, v___y_374_, v___y_373_, v___y_367_, v___y_376_, v___y_370_);
lean_dec(v___y_374_);
if (lean_obj_tag(v___x_377_) == 0)
{
lean_object* v_a_378_; lean_object* v_a_379_; lean_object* v___x_380_; lean_object* v_a_381_; lean_object* v_a_382_; lean_object* v___x_384_; uint8_t v_isShared_385_; uint8_t v_isSharedCheck_391_;
v_a_378_ = lean_ctor_get(v___x_377_, 0);
lean_inc(v_a_378_);
v_a_379_ = lean_ctor_get(v___x_377_, 1);
lean_inc(v_a_379_);
lean_dec_ref_known(v___x_377_, 2);
v___x_380_ = lp_limen_Limen_node(v___y_373_, v___y_375_, v___y_369_, v___y_372_, v___y_368_, v_a_378_, v___y_366_, v_a_379_);
v_a_381_ = lean_ctor_get(v___x_380_, 0);
v_a_382_ = lean_ctor_get(v___x_380_, 1);
v_isSharedCheck_391_ = !lean_is_exclusive(v___x_380_);
if (v_isSharedCheck_391_ == 0)
{
v___x_384_ = v___x_380_;
v_isShared_385_ = v_isSharedCheck_391_;
goto v_resetjp_383_;
}
else
{
lean_inc(v_a_382_);
lean_inc(v_a_381_);
lean_dec(v___x_380_);
v___x_384_ = lean_box(0);
v_isShared_385_ = v_isSharedCheck_391_;
goto v_resetjp_383_;
}
v_resetjp_383_:
{
uint8_t v___x_386_;
v___x_386_ = lean_uint64_dec_eq(v___y_373_, v_within_347_);
if (v___x_386_ == 0)
{
lean_del_object(v___x_384_);
if (lean_obj_tag(v_a_381_) == 2)
{
uint64_t v_rank_387_;
v_rank_387_ = lean_ctor_get_uint64(v_a_381_, sizeof(void*)*2);
v___y_357_ = v_a_382_;
v___y_358_ = v___y_373_;
v___y_359_ = v_a_381_;
v___y_360_ = v_rank_387_;
goto v___jp_356_;
}
else
{
v___y_357_ = v_a_382_;
v___y_358_ = v___y_373_;
v___y_359_ = v_a_381_;
v___y_360_ = v___y_371_;
goto v___jp_356_;
}
}
else
{
lean_object* v___x_389_;
lean_dec(v_b_349_);
lean_dec(v_a_348_);
if (v_isShared_385_ == 0)
{
v___x_389_ = v___x_384_;
goto v_reusejp_388_;
}
else
{
lean_object* v_reuseFailAlloc_390_;
v_reuseFailAlloc_390_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_390_, 0, v_a_381_);
lean_ctor_set(v_reuseFailAlloc_390_, 1, v_a_382_);
v___x_389_ = v_reuseFailAlloc_390_;
goto v_reusejp_388_;
}
v_reusejp_388_:
{
return v___x_389_;
}
}
}
}
else
{
lean_dec(v___y_368_);
lean_dec(v_b_349_);
lean_dec(v_a_348_);
return v___x_377_;
}
}
v___jp_392_:
{
if (v___y_405_ == 0)
{
lean_dec(v___y_401_);
lean_inc(v_b_349_);
v___y_366_ = v___y_394_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_397_;
v___y_369_ = v___y_396_;
v___y_370_ = v___y_395_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v___y_403_;
v___y_375_ = v___y_404_;
v___y_376_ = v_b_349_;
goto v___jp_365_;
}
else
{
if (v___y_402_ == 0)
{
lean_dec(v___y_401_);
lean_inc(v_b_349_);
v___y_366_ = v___y_394_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_397_;
v___y_369_ = v___y_396_;
v___y_370_ = v___y_395_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v___y_403_;
v___y_375_ = v___y_404_;
v___y_376_ = v_b_349_;
goto v___jp_365_;
}
else
{
v___y_366_ = v___y_394_;
v___y_367_ = v___y_393_;
v___y_368_ = v___y_397_;
v___y_369_ = v___y_396_;
v___y_370_ = v___y_395_;
v___y_371_ = v___y_398_;
v___y_372_ = v___y_400_;
v___y_373_ = v___y_399_;
v___y_374_ = v___y_403_;
v___y_375_ = v___y_404_;
v___y_376_ = v___y_401_;
goto v___jp_365_;
}
}
}
v___jp_406_:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_word_417_; uint32_t v_mask_418_; uint32_t v_bound_419_; lean_object* v_above_420_; uint8_t v___x_421_; uint8_t v___x_422_;
v_word_417_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 12);
v_mask_418_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 16);
v_bound_419_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 20);
v_above_420_ = lean_ctor_get(v_b_349_, 1);
v___x_421_ = lean_uint32_dec_le(v_bound_419_, v___y_413_);
v___x_422_ = lean_uint32_dec_eq(v_word_417_, v___y_415_);
if (v___x_422_ == 0)
{
lean_inc(v_above_420_);
v___y_393_ = v___y_416_;
v___y_394_ = v___y_407_;
v___y_395_ = v___y_408_;
v___y_396_ = v___y_409_;
v___y_397_ = v___y_410_;
v___y_398_ = v___y_411_;
v___y_399_ = v___y_412_;
v___y_400_ = v___y_413_;
v___y_401_ = v_above_420_;
v___y_402_ = v___x_421_;
v___y_403_ = v___y_414_;
v___y_404_ = v___y_415_;
v___y_405_ = v___x_422_;
goto v___jp_392_;
}
else
{
uint8_t v___x_423_;
v___x_423_ = lean_uint32_dec_eq(v_mask_418_, v___y_409_);
lean_inc(v_above_420_);
v___y_393_ = v___y_416_;
v___y_394_ = v___y_407_;
v___y_395_ = v___y_408_;
v___y_396_ = v___y_409_;
v___y_397_ = v___y_410_;
v___y_398_ = v___y_411_;
v___y_399_ = v___y_412_;
v___y_400_ = v___y_413_;
v___y_401_ = v_above_420_;
v___y_402_ = v___x_421_;
v___y_403_ = v___y_414_;
v___y_404_ = v___y_415_;
v___y_405_ = v___x_423_;
goto v___jp_392_;
}
}
else
{
lean_inc(v_b_349_);
v___y_366_ = v___y_407_;
v___y_367_ = v___y_416_;
v___y_368_ = v___y_410_;
v___y_369_ = v___y_409_;
v___y_370_ = v___y_408_;
v___y_371_ = v___y_411_;
v___y_372_ = v___y_413_;
v___y_373_ = v___y_412_;
v___y_374_ = v___y_414_;
v___y_375_ = v___y_415_;
v___y_376_ = v_b_349_;
goto v___jp_365_;
}
}
v___jp_424_:
{
if (v___y_436_ == 0)
{
lean_dec(v___y_432_);
lean_inc(v_a_348_);
v___y_407_ = v___y_425_;
v___y_408_ = v___y_428_;
v___y_409_ = v___y_427_;
v___y_410_ = v___y_426_;
v___y_411_ = v___y_429_;
v___y_412_ = v___y_431_;
v___y_413_ = v___y_430_;
v___y_414_ = v___y_433_;
v___y_415_ = v___y_435_;
v___y_416_ = v_a_348_;
goto v___jp_406_;
}
else
{
if (v___y_434_ == 0)
{
lean_dec(v___y_432_);
lean_inc(v_a_348_);
v___y_407_ = v___y_425_;
v___y_408_ = v___y_428_;
v___y_409_ = v___y_427_;
v___y_410_ = v___y_426_;
v___y_411_ = v___y_429_;
v___y_412_ = v___y_431_;
v___y_413_ = v___y_430_;
v___y_414_ = v___y_433_;
v___y_415_ = v___y_435_;
v___y_416_ = v_a_348_;
goto v___jp_406_;
}
else
{
v___y_407_ = v___y_425_;
v___y_408_ = v___y_428_;
v___y_409_ = v___y_427_;
v___y_410_ = v___y_426_;
v___y_411_ = v___y_429_;
v___y_412_ = v___y_431_;
v___y_413_ = v___y_430_;
v___y_414_ = v___y_433_;
v___y_415_ = v___y_435_;
v___y_416_ = v___y_432_;
goto v___jp_406_;
}
}
}
v___jp_437_:
{
lean_object* v___x_448_;
v___x_448_ = lp_limen_Limen_joinRuns(v_join_345_, v___y_444_, v___y_441_, v___y_439_, v___y_447_, v___y_446_);
if (lean_obj_tag(v___x_448_) == 0)
{
if (lean_obj_tag(v_a_348_) == 2)
{
lean_object* v_a_449_; lean_object* v_a_450_; uint32_t v_word_451_; uint32_t v_mask_452_; uint32_t v_bound_453_; lean_object* v_above_454_; uint8_t v___x_455_; uint8_t v___x_456_;
v_a_449_ = lean_ctor_get(v___x_448_, 0);
lean_inc(v_a_449_);
v_a_450_ = lean_ctor_get(v___x_448_, 1);
lean_inc(v_a_450_);
lean_dec_ref_known(v___x_448_, 2);
v_word_451_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 12);
v_mask_452_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 16);
v_bound_453_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 20);
v_above_454_ = lean_ctor_get(v_a_348_, 1);
v___x_455_ = lean_uint32_dec_le(v_bound_453_, v___y_442_);
v___x_456_ = lean_uint32_dec_eq(v_word_451_, v___y_445_);
if (v___x_456_ == 0)
{
lean_inc(v_above_454_);
v___y_425_ = v___y_438_;
v___y_426_ = v_a_449_;
v___y_427_ = v___y_440_;
v___y_428_ = v_a_450_;
v___y_429_ = v___y_441_;
v___y_430_ = v___y_442_;
v___y_431_ = v___y_443_;
v___y_432_ = v_above_454_;
v___y_433_ = v___y_444_;
v___y_434_ = v___x_455_;
v___y_435_ = v___y_445_;
v___y_436_ = v___x_456_;
goto v___jp_424_;
}
else
{
uint8_t v___x_457_;
v___x_457_ = lean_uint32_dec_eq(v_mask_452_, v___y_440_);
lean_inc(v_above_454_);
v___y_425_ = v___y_438_;
v___y_426_ = v_a_449_;
v___y_427_ = v___y_440_;
v___y_428_ = v_a_450_;
v___y_429_ = v___y_441_;
v___y_430_ = v___y_442_;
v___y_431_ = v___y_443_;
v___y_432_ = v_above_454_;
v___y_433_ = v___y_444_;
v___y_434_ = v___x_455_;
v___y_435_ = v___y_445_;
v___y_436_ = v___x_457_;
goto v___jp_424_;
}
}
else
{
lean_object* v_a_458_; lean_object* v_a_459_;
v_a_458_ = lean_ctor_get(v___x_448_, 0);
lean_inc(v_a_458_);
v_a_459_ = lean_ctor_get(v___x_448_, 1);
lean_inc(v_a_459_);
lean_dec_ref_known(v___x_448_, 2);
lean_inc(v_a_348_);
v___y_407_ = v___y_438_;
v___y_408_ = v_a_459_;
v___y_409_ = v___y_440_;
v___y_410_ = v_a_458_;
v___y_411_ = v___y_441_;
v___y_412_ = v___y_443_;
v___y_413_ = v___y_442_;
v___y_414_ = v___y_444_;
v___y_415_ = v___y_445_;
v___y_416_ = v_a_348_;
goto v___jp_406_;
}
}
else
{
lean_dec(v___y_444_);
lean_dec(v_b_349_);
lean_dec(v_a_348_);
return v___x_448_;
}
}
v___jp_460_:
{
if (v___y_472_ == 0)
{
lean_dec(v___y_469_);
lean_inc(v_b_349_);
v___y_438_ = v___y_462_;
v___y_439_ = v___y_461_;
v___y_440_ = v___y_464_;
v___y_441_ = v___y_465_;
v___y_442_ = v___y_467_;
v___y_443_ = v___y_466_;
v___y_444_ = v___y_468_;
v___y_445_ = v___y_470_;
v___y_446_ = v___y_471_;
v___y_447_ = v_b_349_;
goto v___jp_437_;
}
else
{
if (v___y_463_ == 0)
{
lean_dec(v___y_469_);
lean_inc(v_b_349_);
v___y_438_ = v___y_462_;
v___y_439_ = v___y_461_;
v___y_440_ = v___y_464_;
v___y_441_ = v___y_465_;
v___y_442_ = v___y_467_;
v___y_443_ = v___y_466_;
v___y_444_ = v___y_468_;
v___y_445_ = v___y_470_;
v___y_446_ = v___y_471_;
v___y_447_ = v_b_349_;
goto v___jp_437_;
}
else
{
v___y_438_ = v___y_462_;
v___y_439_ = v___y_461_;
v___y_440_ = v___y_464_;
v___y_441_ = v___y_465_;
v___y_442_ = v___y_467_;
v___y_443_ = v___y_466_;
v___y_444_ = v___y_468_;
v___y_445_ = v___y_470_;
v___y_446_ = v___y_471_;
v___y_447_ = v___y_469_;
goto v___jp_437_;
}
}
}
v___jp_473_:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_word_483_; uint32_t v_mask_484_; uint32_t v_bound_485_; lean_object* v_below_486_; uint8_t v___x_487_; uint8_t v___x_488_;
v_word_483_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 12);
v_mask_484_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 16);
v_bound_485_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 20);
v_below_486_ = lean_ctor_get(v_b_349_, 0);
v___x_487_ = lean_uint32_dec_le(v___y_478_, v_bound_485_);
v___x_488_ = lean_uint32_dec_eq(v_word_483_, v___y_480_);
if (v___x_488_ == 0)
{
lean_inc(v_below_486_);
v___y_461_ = v___y_482_;
v___y_462_ = v___y_474_;
v___y_463_ = v___x_487_;
v___y_464_ = v___y_475_;
v___y_465_ = v___y_476_;
v___y_466_ = v___y_477_;
v___y_467_ = v___y_478_;
v___y_468_ = v___y_479_;
v___y_469_ = v_below_486_;
v___y_470_ = v___y_480_;
v___y_471_ = v___y_481_;
v___y_472_ = v___x_488_;
goto v___jp_460_;
}
else
{
uint8_t v___x_489_;
v___x_489_ = lean_uint32_dec_eq(v_mask_484_, v___y_475_);
lean_inc(v_below_486_);
v___y_461_ = v___y_482_;
v___y_462_ = v___y_474_;
v___y_463_ = v___x_487_;
v___y_464_ = v___y_475_;
v___y_465_ = v___y_476_;
v___y_466_ = v___y_477_;
v___y_467_ = v___y_478_;
v___y_468_ = v___y_479_;
v___y_469_ = v_below_486_;
v___y_470_ = v___y_480_;
v___y_471_ = v___y_481_;
v___y_472_ = v___x_489_;
goto v___jp_460_;
}
}
else
{
lean_inc(v_b_349_);
v___y_438_ = v___y_474_;
v___y_439_ = v___y_482_;
v___y_440_ = v___y_475_;
v___y_441_ = v___y_476_;
v___y_442_ = v___y_478_;
v___y_443_ = v___y_477_;
v___y_444_ = v___y_479_;
v___y_445_ = v___y_480_;
v___y_446_ = v___y_481_;
v___y_447_ = v_b_349_;
goto v___jp_437_;
}
}
v___jp_490_:
{
if (v___y_501_ == 0)
{
lean_dec(v___y_495_);
lean_inc(v_a_348_);
v___y_474_ = v___y_491_;
v___y_475_ = v___y_493_;
v___y_476_ = v___y_494_;
v___y_477_ = v___y_497_;
v___y_478_ = v___y_496_;
v___y_479_ = v___y_498_;
v___y_480_ = v___y_499_;
v___y_481_ = v___y_500_;
v___y_482_ = v_a_348_;
goto v___jp_473_;
}
else
{
if (v___y_492_ == 0)
{
lean_dec(v___y_495_);
lean_inc(v_a_348_);
v___y_474_ = v___y_491_;
v___y_475_ = v___y_493_;
v___y_476_ = v___y_494_;
v___y_477_ = v___y_497_;
v___y_478_ = v___y_496_;
v___y_479_ = v___y_498_;
v___y_480_ = v___y_499_;
v___y_481_ = v___y_500_;
v___y_482_ = v_a_348_;
goto v___jp_473_;
}
else
{
v___y_474_ = v___y_491_;
v___y_475_ = v___y_493_;
v___y_476_ = v___y_494_;
v___y_477_ = v___y_497_;
v___y_478_ = v___y_496_;
v___y_479_ = v___y_498_;
v___y_480_ = v___y_499_;
v___y_481_ = v___y_500_;
v___y_482_ = v___y_495_;
goto v___jp_473_;
}
}
}
v___jp_502_:
{
lean_object* v_zero_507_; uint8_t v_isZero_508_;
v_zero_507_ = lean_unsigned_to_nat(0u);
v_isZero_508_ = lean_nat_dec_eq(v_depth_346_, v_zero_507_);
if (v_isZero_508_ == 0)
{
lean_object* v_nodes_509_; lean_object* v_results_510_; lean_object* v_conditions_511_; lean_object* v_runs_512_; lean_object* v_order_513_; lean_object* v_depth_514_; uint32_t v_serial_515_; uint32_t v_count_516_; uint32_t v_runCount_517_; uint32_t v_misses_518_; uint32_t v_fuel_519_; uint32_t v___x_520_; uint8_t v___x_521_;
v_nodes_509_ = lean_ctor_get(v_a_350_, 0);
v_results_510_ = lean_ctor_get(v_a_350_, 1);
v_conditions_511_ = lean_ctor_get(v_a_350_, 2);
v_runs_512_ = lean_ctor_get(v_a_350_, 3);
v_order_513_ = lean_ctor_get(v_a_350_, 4);
v_depth_514_ = lean_ctor_get(v_a_350_, 5);
v_serial_515_ = lean_ctor_get_uint32(v_a_350_, sizeof(void*)*6);
v_count_516_ = lean_ctor_get_uint32(v_a_350_, sizeof(void*)*6 + 4);
v_runCount_517_ = lean_ctor_get_uint32(v_a_350_, sizeof(void*)*6 + 8);
v_misses_518_ = lean_ctor_get_uint32(v_a_350_, sizeof(void*)*6 + 12);
v_fuel_519_ = lean_ctor_get_uint32(v_a_350_, sizeof(void*)*6 + 16);
v___x_520_ = 1;
v___x_521_ = lean_uint32_dec_lt(v_fuel_519_, v___x_520_);
if (v___x_521_ == 0)
{
lean_object* v___x_523_; uint8_t v_isShared_524_; uint8_t v_isSharedCheck_539_;
lean_inc(v_depth_514_);
lean_inc_ref(v_order_513_);
lean_inc_ref(v_runs_512_);
lean_inc_ref(v_conditions_511_);
lean_inc_ref(v_results_510_);
lean_inc_ref(v_nodes_509_);
v_isSharedCheck_539_ = !lean_is_exclusive(v_a_350_);
if (v_isSharedCheck_539_ == 0)
{
lean_object* v_unused_540_; lean_object* v_unused_541_; lean_object* v_unused_542_; lean_object* v_unused_543_; lean_object* v_unused_544_; lean_object* v_unused_545_;
v_unused_540_ = lean_ctor_get(v_a_350_, 5);
lean_dec(v_unused_540_);
v_unused_541_ = lean_ctor_get(v_a_350_, 4);
lean_dec(v_unused_541_);
v_unused_542_ = lean_ctor_get(v_a_350_, 3);
lean_dec(v_unused_542_);
v_unused_543_ = lean_ctor_get(v_a_350_, 2);
lean_dec(v_unused_543_);
v_unused_544_ = lean_ctor_get(v_a_350_, 1);
lean_dec(v_unused_544_);
v_unused_545_ = lean_ctor_get(v_a_350_, 0);
lean_dec(v_unused_545_);
v___x_523_ = v_a_350_;
v_isShared_524_ = v_isSharedCheck_539_;
goto v_resetjp_522_;
}
else
{
lean_dec(v_a_350_);
v___x_523_ = lean_box(0);
v_isShared_524_ = v_isSharedCheck_539_;
goto v_resetjp_522_;
}
v_resetjp_522_:
{
lean_object* v_one_525_; lean_object* v_n_526_; uint32_t v___x_527_; lean_object* v___x_529_;
v_one_525_ = lean_unsigned_to_nat(1u);
v_n_526_ = lean_nat_sub(v_depth_346_, v_one_525_);
v___x_527_ = lean_uint32_sub(v_fuel_519_, v___x_520_);
if (v_isShared_524_ == 0)
{
v___x_529_ = v___x_523_;
goto v_reusejp_528_;
}
else
{
lean_object* v_reuseFailAlloc_538_;
v_reuseFailAlloc_538_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_538_, 0, v_nodes_509_);
lean_ctor_set(v_reuseFailAlloc_538_, 1, v_results_510_);
lean_ctor_set(v_reuseFailAlloc_538_, 2, v_conditions_511_);
lean_ctor_set(v_reuseFailAlloc_538_, 3, v_runs_512_);
lean_ctor_set(v_reuseFailAlloc_538_, 4, v_order_513_);
lean_ctor_set(v_reuseFailAlloc_538_, 5, v_depth_514_);
lean_ctor_set_uint32(v_reuseFailAlloc_538_, sizeof(void*)*6, v_serial_515_);
lean_ctor_set_uint32(v_reuseFailAlloc_538_, sizeof(void*)*6 + 4, v_count_516_);
lean_ctor_set_uint32(v_reuseFailAlloc_538_, sizeof(void*)*6 + 8, v_runCount_517_);
lean_ctor_set_uint32(v_reuseFailAlloc_538_, sizeof(void*)*6 + 12, v_misses_518_);
v___x_529_ = v_reuseFailAlloc_538_;
goto v_reusejp_528_;
}
v_reusejp_528_:
{
uint64_t v___x_530_;
lean_ctor_set_uint32(v___x_529_, sizeof(void*)*6 + 16, v___x_527_);
v___x_530_ = 18446744073709551615ULL;
if (lean_obj_tag(v_a_348_) == 2)
{
uint32_t v_word_531_; uint32_t v_mask_532_; uint32_t v_bound_533_; lean_object* v_below_534_; uint8_t v___x_535_; uint8_t v___x_536_;
v_word_531_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 12);
v_mask_532_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 16);
v_bound_533_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 20);
v_below_534_ = lean_ctor_get(v_a_348_, 0);
v___x_535_ = lean_uint32_dec_le(v___y_504_, v_bound_533_);
v___x_536_ = lean_uint32_dec_eq(v_word_531_, v___y_506_);
if (v___x_536_ == 0)
{
lean_inc(v_below_534_);
v___y_491_ = v___x_521_;
v___y_492_ = v___x_535_;
v___y_493_ = v___y_503_;
v___y_494_ = v___x_530_;
v___y_495_ = v_below_534_;
v___y_496_ = v___y_504_;
v___y_497_ = v___y_505_;
v___y_498_ = v_n_526_;
v___y_499_ = v___y_506_;
v___y_500_ = v___x_529_;
v___y_501_ = v___x_536_;
goto v___jp_490_;
}
else
{
uint8_t v___x_537_;
v___x_537_ = lean_uint32_dec_eq(v_mask_532_, v___y_503_);
lean_inc(v_below_534_);
v___y_491_ = v___x_521_;
v___y_492_ = v___x_535_;
v___y_493_ = v___y_503_;
v___y_494_ = v___x_530_;
v___y_495_ = v_below_534_;
v___y_496_ = v___y_504_;
v___y_497_ = v___y_505_;
v___y_498_ = v_n_526_;
v___y_499_ = v___y_506_;
v___y_500_ = v___x_529_;
v___y_501_ = v___x_537_;
goto v___jp_490_;
}
}
else
{
lean_inc(v_a_348_);
v___y_474_ = v___x_521_;
v___y_475_ = v___y_503_;
v___y_476_ = v___x_530_;
v___y_477_ = v___y_505_;
v___y_478_ = v___y_504_;
v___y_479_ = v_n_526_;
v___y_480_ = v___y_506_;
v___y_481_ = v___x_529_;
v___y_482_ = v_a_348_;
goto v___jp_473_;
}
}
}
}
else
{
lean_object* v___x_546_; lean_object* v___x_547_;
lean_dec(v_b_349_);
lean_dec(v_a_348_);
v___x_546_ = lean_box(0);
v___x_547_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_547_, 0, v___x_546_);
lean_ctor_set(v___x_547_, 1, v_a_350_);
return v___x_547_;
}
}
else
{
lean_object* v___x_548_; lean_object* v___x_549_;
lean_dec(v_b_349_);
lean_dec(v_a_348_);
v___x_548_ = lean_box(0);
v___x_549_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_549_, 0, v___x_548_);
lean_ctor_set(v___x_549_, 1, v_a_350_);
return v___x_549_;
}
}
v___jp_550_:
{
if (v___y_555_ == 0)
{
lean_dec(v___y_554_);
v___y_503_ = v___y_551_;
v___y_504_ = v___y_553_;
v___y_505_ = v___y_552_;
v___y_506_ = v___y_556_;
goto v___jp_502_;
}
else
{
lean_object* v___x_557_;
lean_dec(v_b_349_);
lean_dec(v_a_348_);
v___x_557_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_557_, 0, v___y_554_);
lean_ctor_set(v___x_557_, 1, v_a_350_);
return v___x_557_;
}
}
v___jp_558_:
{
if (v___y_565_ == 0)
{
lean_dec(v___y_563_);
v___y_503_ = v___y_559_;
v___y_504_ = v___y_561_;
v___y_505_ = v___y_560_;
v___y_506_ = v___y_564_;
goto v___jp_502_;
}
else
{
v___y_551_ = v___y_559_;
v___y_552_ = v___y_560_;
v___y_553_ = v___y_561_;
v___y_554_ = v___y_563_;
v___y_555_ = v___y_562_;
v___y_556_ = v___y_564_;
goto v___jp_550_;
}
}
v___jp_566_:
{
switch(lean_obj_tag(v___y_568_))
{
case 0:
{
if (lean_obj_tag(v_b_349_) == 0)
{
v___y_551_ = v___y_567_;
v___y_552_ = v___y_570_;
v___y_553_ = v___y_569_;
v___y_554_ = v___y_572_;
v___y_555_ = v___y_571_;
v___y_556_ = v___y_573_;
goto v___jp_550_;
}
else
{
lean_dec(v___y_572_);
v___y_503_ = v___y_567_;
v___y_504_ = v___y_569_;
v___y_505_ = v___y_570_;
v___y_506_ = v___y_573_;
goto v___jp_502_;
}
}
case 1:
{
if (lean_obj_tag(v_b_349_) == 1)
{
uint64_t v_value_574_; uint64_t v_value_575_; uint8_t v___x_576_;
v_value_574_ = lean_ctor_get_uint64(v___y_568_, 0);
lean_dec_ref_known(v___y_568_, 0);
v_value_575_ = lean_ctor_get_uint64(v_b_349_, 0);
v___x_576_ = lean_uint64_dec_eq(v_value_574_, v_value_575_);
v___y_559_ = v___y_567_;
v___y_560_ = v___y_570_;
v___y_561_ = v___y_569_;
v___y_562_ = v___y_571_;
v___y_563_ = v___y_572_;
v___y_564_ = v___y_573_;
v___y_565_ = v___x_576_;
goto v___jp_558_;
}
else
{
lean_dec_ref_known(v___y_568_, 0);
lean_dec(v___y_572_);
v___y_503_ = v___y_567_;
v___y_504_ = v___y_569_;
v___y_505_ = v___y_570_;
v___y_506_ = v___y_573_;
goto v___jp_502_;
}
}
default:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_serial_577_; uint32_t v_serial_578_; uint8_t v___x_579_;
v_serial_577_ = lean_ctor_get_uint32(v___y_568_, sizeof(void*)*2 + 8);
v_serial_578_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 8);
v___x_579_ = lean_uint32_dec_eq(v_serial_577_, v_serial_578_);
if (v___x_579_ == 0)
{
lean_dec_ref_known(v___y_568_, 2);
v___y_559_ = v___y_567_;
v___y_560_ = v___y_570_;
v___y_561_ = v___y_569_;
v___y_562_ = v___y_571_;
v___y_563_ = v___y_572_;
v___y_564_ = v___y_573_;
v___y_565_ = v___x_579_;
goto v___jp_558_;
}
else
{
size_t v___x_580_; size_t v___x_581_; uint8_t v___x_582_;
v___x_580_ = lean_ptr_addr(v___y_568_);
v___x_581_ = lean_ptr_addr(v_b_349_);
v___x_582_ = lean_usize_dec_eq(v___x_580_, v___x_581_);
if (v___x_582_ == 0)
{
uint8_t v___x_583_;
v___x_583_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_568_, v_b_349_);
lean_dec_ref_known(v___y_568_, 2);
v___y_559_ = v___y_567_;
v___y_560_ = v___y_570_;
v___y_561_ = v___y_569_;
v___y_562_ = v___y_571_;
v___y_563_ = v___y_572_;
v___y_564_ = v___y_573_;
v___y_565_ = v___x_583_;
goto v___jp_558_;
}
else
{
lean_dec_ref_known(v___y_568_, 2);
v___y_559_ = v___y_567_;
v___y_560_ = v___y_570_;
v___y_561_ = v___y_569_;
v___y_562_ = v___y_571_;
v___y_563_ = v___y_572_;
v___y_564_ = v___y_573_;
v___y_565_ = v___x_582_;
goto v___jp_558_;
}
}
}
else
{
lean_dec_ref_known(v___y_568_, 2);
lean_dec(v___y_572_);
v___y_503_ = v___y_567_;
v___y_504_ = v___y_569_;
v___y_505_ = v___y_570_;
v___y_506_ = v___y_573_;
goto v___jp_502_;
}
}
}
}
v___jp_584_:
{
if (v___y_592_ == 0)
{
lean_dec(v___y_589_);
lean_dec(v___y_586_);
v___y_503_ = v___y_585_;
v___y_504_ = v___y_588_;
v___y_505_ = v___y_587_;
v___y_506_ = v___y_591_;
goto v___jp_502_;
}
else
{
v___y_567_ = v___y_585_;
v___y_568_ = v___y_586_;
v___y_569_ = v___y_588_;
v___y_570_ = v___y_587_;
v___y_571_ = v___y_590_;
v___y_572_ = v___y_589_;
v___y_573_ = v___y_591_;
goto v___jp_566_;
}
}
v___jp_593_:
{
lean_object* v___x_602_; uint64_t v___x_603_; uint64_t v___x_604_; uint64_t v___x_605_; uint64_t v___x_606_; uint64_t v___x_607_; uint64_t v___x_608_; uint64_t v___x_609_; uint64_t v___x_610_; uint64_t v_hash_611_; uint64_t v___x_612_; uint64_t v___x_613_; uint32_t v___x_614_; uint32_t v___x_615_; uint32_t v___x_616_; uint32_t v___x_617_; uint32_t v___x_618_; lean_object* v___x_619_; uint8_t v___x_620_;
v___x_602_ = lp_limen_Limen_Join_ctorIdx(v_join_345_);
v___x_603_ = lean_uint64_of_nat(v___x_602_);
lean_dec(v___x_602_);
v___x_604_ = 11400714819323198485ULL;
v___x_605_ = lean_uint64_mul(v___y_596_, v___x_604_);
v___x_606_ = lean_uint64_add(v___x_605_, v___y_601_);
v___x_607_ = 13787848793156543929ULL;
v___x_608_ = lean_uint64_mul(v___x_606_, v___x_607_);
v___x_609_ = lean_uint64_add(v___x_608_, v___x_603_);
v___x_610_ = 10723151780598845931ULL;
v_hash_611_ = lean_uint64_mul(v___x_609_, v___x_610_);
v___x_612_ = 36ULL;
v___x_613_ = lean_uint64_shift_right(v_hash_611_, v___x_612_);
v___x_614_ = lean_uint64_to_uint32(v___x_613_);
v___x_615_ = lean_uint32_of_nat(v___y_595_);
v___x_616_ = 1;
v___x_617_ = lean_uint32_sub(v___x_615_, v___x_616_);
v___x_618_ = lean_uint32_land(v___x_614_, v___x_617_);
v___x_619_ = lean_uint32_to_nat(v___x_618_);
v___x_620_ = lean_nat_dec_lt(v___x_619_, v___y_595_);
lean_dec(v___y_595_);
if (v___x_620_ == 0)
{
lean_dec(v___x_619_);
lean_dec_ref(v___y_594_);
v___y_503_ = v___y_597_;
v___y_504_ = v___y_599_;
v___y_505_ = v___y_598_;
v___y_506_ = v___y_600_;
goto v___jp_502_;
}
else
{
lean_object* v___x_621_;
v___x_621_ = lean_array_fget(v___y_594_, v___x_619_);
lean_dec(v___x_619_);
lean_dec_ref(v___y_594_);
if (lean_obj_tag(v___x_621_) == 0)
{
v___y_503_ = v___y_597_;
v___y_504_ = v___y_599_;
v___y_505_ = v___y_598_;
v___y_506_ = v___y_600_;
goto v___jp_502_;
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
v___x_626_ = lp_limen_Limen_instDecidableEqJoin(v_join_622_, v_join_345_);
switch(lean_obj_tag(v_a_623_))
{
case 0:
{
if (lean_obj_tag(v_a_348_) == 0)
{
v___y_567_ = v___y_597_;
v___y_568_ = v_b_624_;
v___y_569_ = v___y_599_;
v___y_570_ = v___y_598_;
v___y_571_ = v___x_626_;
v___y_572_ = v_result_625_;
v___y_573_ = v___y_600_;
goto v___jp_566_;
}
else
{
lean_dec(v_result_625_);
lean_dec(v_b_624_);
v___y_503_ = v___y_597_;
v___y_504_ = v___y_599_;
v___y_505_ = v___y_598_;
v___y_506_ = v___y_600_;
goto v___jp_502_;
}
}
case 1:
{
if (lean_obj_tag(v_a_348_) == 1)
{
uint64_t v_value_627_; uint64_t v_value_628_; uint8_t v___x_629_;
v_value_627_ = lean_ctor_get_uint64(v_a_623_, 0);
lean_dec_ref_known(v_a_623_, 0);
v_value_628_ = lean_ctor_get_uint64(v_a_348_, 0);
v___x_629_ = lean_uint64_dec_eq(v_value_627_, v_value_628_);
v___y_585_ = v___y_597_;
v___y_586_ = v_b_624_;
v___y_587_ = v___y_598_;
v___y_588_ = v___y_599_;
v___y_589_ = v_result_625_;
v___y_590_ = v___x_626_;
v___y_591_ = v___y_600_;
v___y_592_ = v___x_629_;
goto v___jp_584_;
}
else
{
lean_dec_ref_known(v_a_623_, 0);
lean_dec(v_result_625_);
lean_dec(v_b_624_);
v___y_503_ = v___y_597_;
v___y_504_ = v___y_599_;
v___y_505_ = v___y_598_;
v___y_506_ = v___y_600_;
goto v___jp_502_;
}
}
default:
{
if (lean_obj_tag(v_a_348_) == 2)
{
uint32_t v_serial_630_; uint32_t v_serial_631_; uint8_t v___x_632_;
v_serial_630_ = lean_ctor_get_uint32(v_a_623_, sizeof(void*)*2 + 8);
v_serial_631_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 8);
v___x_632_ = lean_uint32_dec_eq(v_serial_630_, v_serial_631_);
if (v___x_632_ == 0)
{
lean_dec_ref_known(v_a_623_, 2);
v___y_585_ = v___y_597_;
v___y_586_ = v_b_624_;
v___y_587_ = v___y_598_;
v___y_588_ = v___y_599_;
v___y_589_ = v_result_625_;
v___y_590_ = v___x_626_;
v___y_591_ = v___y_600_;
v___y_592_ = v___x_632_;
goto v___jp_584_;
}
else
{
size_t v___x_633_; size_t v___x_634_; uint8_t v___x_635_;
v___x_633_ = lean_ptr_addr(v_a_623_);
v___x_634_ = lean_ptr_addr(v_a_348_);
v___x_635_ = lean_usize_dec_eq(v___x_633_, v___x_634_);
if (v___x_635_ == 0)
{
uint8_t v___x_636_;
v___x_636_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_623_, v_a_348_);
lean_dec_ref_known(v_a_623_, 2);
v___y_585_ = v___y_597_;
v___y_586_ = v_b_624_;
v___y_587_ = v___y_598_;
v___y_588_ = v___y_599_;
v___y_589_ = v_result_625_;
v___y_590_ = v___x_626_;
v___y_591_ = v___y_600_;
v___y_592_ = v___x_636_;
goto v___jp_584_;
}
else
{
lean_dec_ref_known(v_a_623_, 2);
v___y_585_ = v___y_597_;
v___y_586_ = v_b_624_;
v___y_587_ = v___y_598_;
v___y_588_ = v___y_599_;
v___y_589_ = v_result_625_;
v___y_590_ = v___x_626_;
v___y_591_ = v___y_600_;
v___y_592_ = v___x_635_;
goto v___jp_584_;
}
}
}
else
{
lean_dec_ref_known(v_a_623_, 2);
lean_dec(v_result_625_);
lean_dec(v_b_624_);
v___y_503_ = v___y_597_;
v___y_504_ = v___y_599_;
v___y_505_ = v___y_598_;
v___y_506_ = v___y_600_;
goto v___jp_502_;
}
}
}
}
}
}
v___jp_637_:
{
switch(lean_obj_tag(v_b_349_))
{
case 0:
{
uint64_t v___x_645_;
v___x_645_ = 0ULL;
v___y_594_ = v___y_638_;
v___y_595_ = v___y_639_;
v___y_596_ = v___y_644_;
v___y_597_ = v___y_640_;
v___y_598_ = v___y_642_;
v___y_599_ = v___y_641_;
v___y_600_ = v___y_643_;
v___y_601_ = v___x_645_;
goto v___jp_593_;
}
case 1:
{
uint64_t v_value_646_; uint64_t v___x_647_; uint64_t v___x_648_; uint64_t v___x_649_; uint64_t v___x_650_;
v_value_646_ = lean_ctor_get_uint64(v_b_349_, 0);
v___x_647_ = 2685821657736338717ULL;
v___x_648_ = lean_uint64_mul(v_value_646_, v___x_647_);
v___x_649_ = 1481765933ULL;
v___x_650_ = lean_uint64_add(v___x_648_, v___x_649_);
v___y_594_ = v___y_638_;
v___y_595_ = v___y_639_;
v___y_596_ = v___y_644_;
v___y_597_ = v___y_640_;
v___y_598_ = v___y_642_;
v___y_599_ = v___y_641_;
v___y_600_ = v___y_643_;
v___y_601_ = v___x_650_;
goto v___jp_593_;
}
default:
{
uint32_t v_serial_651_; uint64_t v___x_652_;
v_serial_651_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 8);
v___x_652_ = lean_uint32_to_uint64(v_serial_651_);
v___y_594_ = v___y_638_;
v___y_595_ = v___y_639_;
v___y_596_ = v___y_644_;
v___y_597_ = v___y_640_;
v___y_598_ = v___y_642_;
v___y_599_ = v___y_641_;
v___y_600_ = v___y_643_;
v___y_601_ = v___x_652_;
goto v___jp_593_;
}
}
}
v___jp_653_:
{
if (lean_obj_tag(v___y_654_) == 2)
{
uint64_t v_rank_655_; uint32_t v_word_656_; uint32_t v_mask_657_; uint32_t v_bound_658_; uint8_t v___x_659_;
v_rank_655_ = lean_ctor_get_uint64(v___y_654_, sizeof(void*)*2);
v_word_656_ = lean_ctor_get_uint32(v___y_654_, sizeof(void*)*2 + 12);
v_mask_657_ = lean_ctor_get_uint32(v___y_654_, sizeof(void*)*2 + 16);
v_bound_658_ = lean_ctor_get_uint32(v___y_654_, sizeof(void*)*2 + 20);
lean_dec_ref_known(v___y_654_, 2);
v___x_659_ = lean_uint64_dec_eq(v_rank_655_, v_within_347_);
if (v___x_659_ == 0)
{
lean_object* v_results_660_; lean_object* v___x_661_;
v_results_660_ = lean_ctor_get(v_a_350_, 1);
v___x_661_ = lean_array_get_size(v_results_660_);
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
uint64_t v___x_662_;
v___x_662_ = 0ULL;
lean_inc_ref(v_results_660_);
v___y_638_ = v_results_660_;
v___y_639_ = v___x_661_;
v___y_640_ = v_mask_657_;
v___y_641_ = v_bound_658_;
v___y_642_ = v_rank_655_;
v___y_643_ = v_word_656_;
v___y_644_ = v___x_662_;
goto v___jp_637_;
}
case 1:
{
uint64_t v_value_663_; uint64_t v___x_664_; uint64_t v___x_665_; uint64_t v___x_666_; uint64_t v___x_667_;
v_value_663_ = lean_ctor_get_uint64(v_a_348_, 0);
v___x_664_ = 2685821657736338717ULL;
v___x_665_ = lean_uint64_mul(v_value_663_, v___x_664_);
v___x_666_ = 1481765933ULL;
v___x_667_ = lean_uint64_add(v___x_665_, v___x_666_);
lean_inc_ref(v_results_660_);
v___y_638_ = v_results_660_;
v___y_639_ = v___x_661_;
v___y_640_ = v_mask_657_;
v___y_641_ = v_bound_658_;
v___y_642_ = v_rank_655_;
v___y_643_ = v_word_656_;
v___y_644_ = v___x_667_;
goto v___jp_637_;
}
default:
{
uint32_t v_serial_668_; uint64_t v___x_669_;
v_serial_668_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 8);
v___x_669_ = lean_uint32_to_uint64(v_serial_668_);
lean_inc_ref(v_results_660_);
v___y_638_ = v_results_660_;
v___y_639_ = v___x_661_;
v___y_640_ = v_mask_657_;
v___y_641_ = v_bound_658_;
v___y_642_ = v_rank_655_;
v___y_643_ = v_word_656_;
v___y_644_ = v___x_669_;
goto v___jp_637_;
}
}
}
else
{
v___y_503_ = v_mask_657_;
v___y_504_ = v_bound_658_;
v___y_505_ = v_rank_655_;
v___y_506_ = v_word_656_;
goto v___jp_502_;
}
}
else
{
lean_object* v___x_670_; lean_object* v___x_671_;
lean_dec(v___y_654_);
lean_dec(v_b_349_);
lean_dec(v_a_348_);
v___x_670_ = lean_box(0);
v___x_671_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_671_, 0, v___x_670_);
lean_ctor_set(v___x_671_, 1, v_a_350_);
return v___x_671_;
}
}
v___jp_672_:
{
if (v___y_673_ == 0)
{
lean_inc(v_b_349_);
v___y_654_ = v_b_349_;
goto v___jp_653_;
}
else
{
lean_inc(v_a_348_);
v___y_654_ = v_a_348_;
goto v___jp_653_;
}
}
v___jp_674_:
{
uint8_t v___x_677_;
v___x_677_ = lean_uint32_dec_le(v___y_675_, v___y_676_);
v___y_673_ = v___x_677_;
goto v___jp_672_;
}
v___jp_678_:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_bound_680_;
v_bound_680_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 20);
v___y_675_ = v___y_679_;
v___y_676_ = v_bound_680_;
goto v___jp_674_;
}
else
{
uint32_t v___x_681_;
v___x_681_ = 4294967295;
v___y_675_ = v___y_679_;
v___y_676_ = v___x_681_;
goto v___jp_674_;
}
}
v___jp_682_:
{
uint8_t v___x_685_;
v___x_685_ = lean_uint64_dec_eq(v___y_683_, v___y_684_);
if (v___x_685_ == 0)
{
v___y_673_ = v___x_685_;
goto v___jp_672_;
}
else
{
if (lean_obj_tag(v_a_348_) == 2)
{
uint32_t v_bound_686_;
v_bound_686_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 20);
v___y_679_ = v_bound_686_;
goto v___jp_678_;
}
else
{
uint32_t v___x_687_;
v___x_687_ = 4294967295;
v___y_679_ = v___x_687_;
goto v___jp_678_;
}
}
}
v___jp_688_:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint64_t v_rank_690_;
v_rank_690_ = lean_ctor_get_uint64(v_b_349_, sizeof(void*)*2);
v___y_683_ = v___y_689_;
v___y_684_ = v_rank_690_;
goto v___jp_682_;
}
else
{
uint64_t v___x_691_;
v___x_691_ = 18446744073709551615ULL;
v___y_683_ = v___y_689_;
v___y_684_ = v___x_691_;
goto v___jp_682_;
}
}
v___jp_692_:
{
uint8_t v___x_695_;
v___x_695_ = lean_uint64_dec_lt(v___y_693_, v___y_694_);
if (v___x_695_ == 0)
{
if (lean_obj_tag(v_a_348_) == 2)
{
uint64_t v_rank_696_;
v_rank_696_ = lean_ctor_get_uint64(v_a_348_, sizeof(void*)*2);
v___y_689_ = v_rank_696_;
goto v___jp_688_;
}
else
{
uint64_t v___x_697_;
v___x_697_ = 18446744073709551615ULL;
v___y_689_ = v___x_697_;
goto v___jp_688_;
}
}
else
{
v___y_673_ = v___x_695_;
goto v___jp_672_;
}
}
v___jp_698_:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint64_t v_rank_700_;
v_rank_700_ = lean_ctor_get_uint64(v_b_349_, sizeof(void*)*2);
v___y_693_ = v___y_699_;
v___y_694_ = v_rank_700_;
goto v___jp_692_;
}
else
{
uint64_t v___x_701_;
v___x_701_ = 18446744073709551615ULL;
v___y_693_ = v___y_699_;
v___y_694_ = v___x_701_;
goto v___jp_692_;
}
}
v___jp_702_:
{
if (lean_obj_tag(v_a_348_) == 2)
{
uint64_t v_rank_703_;
v_rank_703_ = lean_ctor_get_uint64(v_a_348_, sizeof(void*)*2);
v___y_699_ = v_rank_703_;
goto v___jp_698_;
}
else
{
uint64_t v___x_704_;
v___x_704_ = 18446744073709551615ULL;
v___y_699_ = v___x_704_;
goto v___jp_698_;
}
}
v___jp_705_:
{
lean_object* v___x_706_; lean_object* v___x_707_;
v___x_706_ = lean_box(0);
v___x_707_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_707_, 0, v___x_706_);
lean_ctor_set(v___x_707_, 1, v_a_350_);
return v___x_707_;
}
v___jp_708_:
{
lean_object* v___x_709_; lean_object* v___x_710_;
v___x_709_ = lean_box(0);
v___x_710_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_710_, 0, v___x_709_);
lean_ctor_set(v___x_710_, 1, v_a_350_);
return v___x_710_;
}
v___jp_711_:
{
if (v___y_712_ == 0)
{
goto v___jp_702_;
}
else
{
lean_dec(v_b_349_);
lean_dec(v_a_348_);
goto v___jp_708_;
}
}
v___jp_713_:
{
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
if (lean_obj_tag(v_b_349_) == 0)
{
goto v___jp_708_;
}
else
{
goto v___jp_702_;
}
}
case 1:
{
if (lean_obj_tag(v_b_349_) == 1)
{
uint64_t v_value_714_; uint64_t v_value_715_; uint8_t v___x_716_;
v_value_714_ = lean_ctor_get_uint64(v_a_348_, 0);
v_value_715_ = lean_ctor_get_uint64(v_b_349_, 0);
v___x_716_ = lean_uint64_dec_eq(v_value_714_, v_value_715_);
v___y_712_ = v___x_716_;
goto v___jp_711_;
}
else
{
goto v___jp_702_;
}
}
default:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_serial_717_; uint32_t v_serial_718_; uint8_t v___x_719_;
v_serial_717_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 8);
v_serial_718_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 8);
v___x_719_ = lean_uint32_dec_eq(v_serial_717_, v_serial_718_);
if (v___x_719_ == 0)
{
v___y_712_ = v___x_719_;
goto v___jp_711_;
}
else
{
size_t v___x_720_; size_t v___x_721_; uint8_t v___x_722_;
v___x_720_ = lean_ptr_addr(v_a_348_);
v___x_721_ = lean_ptr_addr(v_b_349_);
v___x_722_ = lean_usize_dec_eq(v___x_720_, v___x_721_);
if (v___x_722_ == 0)
{
uint8_t v___x_723_;
v___x_723_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_348_, v_b_349_);
v___y_712_ = v___x_723_;
goto v___jp_711_;
}
else
{
v___y_712_ = v___x_722_;
goto v___jp_711_;
}
}
}
else
{
goto v___jp_702_;
}
}
}
}
v___jp_724_:
{
if (v___y_725_ == 0)
{
goto v___jp_702_;
}
else
{
lean_object* v___x_726_;
lean_dec(v_b_349_);
v___x_726_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_726_, 0, v_a_348_);
lean_ctor_set(v___x_726_, 1, v_a_350_);
return v___x_726_;
}
}
v___jp_727_:
{
switch(lean_obj_tag(v_a_348_))
{
case 0:
{
if (lean_obj_tag(v_b_349_) == 0)
{
lean_object* v___x_728_;
v___x_728_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_728_, 0, v_a_348_);
lean_ctor_set(v___x_728_, 1, v_a_350_);
return v___x_728_;
}
else
{
goto v___jp_702_;
}
}
case 1:
{
if (lean_obj_tag(v_b_349_) == 1)
{
uint64_t v_value_729_; uint64_t v_value_730_; uint8_t v___x_731_;
v_value_729_ = lean_ctor_get_uint64(v_a_348_, 0);
v_value_730_ = lean_ctor_get_uint64(v_b_349_, 0);
v___x_731_ = lean_uint64_dec_eq(v_value_729_, v_value_730_);
v___y_725_ = v___x_731_;
goto v___jp_724_;
}
else
{
goto v___jp_702_;
}
}
default:
{
if (lean_obj_tag(v_b_349_) == 2)
{
uint32_t v_serial_732_; uint32_t v_serial_733_; uint8_t v___x_734_;
v_serial_732_ = lean_ctor_get_uint32(v_a_348_, sizeof(void*)*2 + 8);
v_serial_733_ = lean_ctor_get_uint32(v_b_349_, sizeof(void*)*2 + 8);
v___x_734_ = lean_uint32_dec_eq(v_serial_732_, v_serial_733_);
if (v___x_734_ == 0)
{
v___y_725_ = v___x_734_;
goto v___jp_724_;
}
else
{
size_t v___x_735_; size_t v___x_736_; uint8_t v___x_737_;
v___x_735_ = lean_ptr_addr(v_a_348_);
v___x_736_ = lean_ptr_addr(v_b_349_);
v___x_737_ = lean_usize_dec_eq(v___x_735_, v___x_736_);
if (v___x_737_ == 0)
{
uint8_t v___x_738_;
v___x_738_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_348_, v_b_349_);
v___y_725_ = v___x_738_;
goto v___jp_724_;
}
else
{
v___y_725_ = v___x_737_;
goto v___jp_724_;
}
}
}
else
{
goto v___jp_702_;
}
}
}
}
v___jp_739_:
{
uint64_t v___x_740_; lean_object* v___x_741_; lean_object* v___x_742_;
v___x_740_ = 0ULL;
v___x_741_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_741_, 0, v___x_740_);
v___x_742_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_742_, 0, v___x_741_);
lean_ctor_set(v___x_742_, 1, v_a_350_);
return v___x_742_;
}
}
}
static lean_object* lp_limen_Limen_Store_new(lean_object* v_order_120_, lean_object* v_depth_121_, uint32_t v_fuel_122_){
_start:
{
lean_object* v___x_123_; lean_object* v___x_124_; lean_object* v___x_125_; lean_object* v___x_126_; lean_object* v___x_127_; lean_object* v___x_128_; lean_object* v___x_129_; lean_object* v___x_130_; lean_object* v___x_131_; lean_object* v___x_132_; uint32_t v___x_133_; lean_object* v___x_134_;
v___x_123_ = lean_unsigned_to_nat(1024u);
v___x_124_ = lean_box(0);
v___x_125_ = lean_mk_array(v___x_123_, v___x_124_);
v___x_126_ = lean_unsigned_to_nat(256u);
v___x_127_ = lean_box(0);
v___x_128_ = lean_mk_array(v___x_126_, v___x_127_);
v___x_129_ = lean_box(0);
v___x_130_ = lean_mk_array(v___x_123_, v___x_129_);
v___x_131_ = lean_box(0);
v___x_132_ = lean_mk_array(v___x_126_, v___x_131_);
v___x_133_ = 0;
v___x_134_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v___x_134_, 0, v___x_125_);
lean_ctor_set(v___x_134_, 1, v___x_128_);
lean_ctor_set(v___x_134_, 2, v___x_130_);
lean_ctor_set(v___x_134_, 3, v___x_132_);
lean_ctor_set(v___x_134_, 4, v_order_120_);
lean_ctor_set(v___x_134_, 5, v_depth_121_);
lean_ctor_set_uint32(v___x_134_, sizeof(void*)*6, v___x_133_);
lean_ctor_set_uint32(v___x_134_, sizeof(void*)*6 + 4, v___x_133_);
lean_ctor_set_uint32(v___x_134_, sizeof(void*)*6 + 8, v___x_133_);
lean_ctor_set_uint32(v___x_134_, sizeof(void*)*6 + 12, v___x_133_);
lean_ctor_set_uint32(v___x_134_, sizeof(void*)*6 + 16, v_fuel_122_);
return v___x_134_;
}
}
static lean_object* lp_limen_Limen_probe_go(lean_object* v_nodes_348_, uint32_t v_word_349_, uint32_t v_mask_350_, uint32_t v_bound_351_, lean_object* v_below_352_, lean_object* v_above_353_, lean_object* v_index_354_, lean_object* v_tries_355_){
_start:
{
lean_object* v_zero_356_; uint8_t v_isZero_357_;
v_zero_356_ = lean_unsigned_to_nat(0u);
v_isZero_357_ = lean_nat_dec_eq(v_tries_355_, v_zero_356_);
if (v_isZero_357_ == 1)
{
lean_dec(v_tries_355_);
return v_index_354_;
}
else
{
lean_object* v_one_358_; lean_object* v_n_359_; uint8_t v___y_364_; lean_object* v___x_365_; uint8_t v___x_366_;
v_one_358_ = lean_unsigned_to_nat(1u);
v_n_359_ = lean_nat_sub(v_tries_355_, v_one_358_);
lean_dec(v_tries_355_);
v___x_365_ = lean_array_get_size(v_nodes_348_);
v___x_366_ = lean_nat_dec_lt(v_index_354_, v___x_365_);
if (v___x_366_ == 0)
{
lean_dec(v_index_354_);
v_index_354_ = v_zero_356_;
v_tries_355_ = v_n_359_;
goto _start;
}
else
{
lean_object* v___x_368_;
v___x_368_ = lean_array_fget_borrowed(v_nodes_348_, v_index_354_);
if (lean_obj_tag(v___x_368_) == 0)
{
lean_dec(v_n_359_);
return v_index_354_;
}
else
{
if (lean_obj_tag(v___x_368_) == 2)
{
uint32_t v_word_369_; uint32_t v_mask_370_; uint32_t v_bound_371_; lean_object* v_below_372_; lean_object* v_above_373_; uint8_t v___y_375_; uint8_t v___y_387_; uint8_t v___y_388_; uint8_t v___y_390_; uint8_t v___x_402_;
v_word_369_ = lean_ctor_get_uint32(v___x_368_, sizeof(void*)*2 + 12);
v_mask_370_ = lean_ctor_get_uint32(v___x_368_, sizeof(void*)*2 + 16);
v_bound_371_ = lean_ctor_get_uint32(v___x_368_, sizeof(void*)*2 + 20);
v_below_372_ = lean_ctor_get(v___x_368_, 0);
v_above_373_ = lean_ctor_get(v___x_368_, 1);
v___x_402_ = lean_uint32_dec_eq(v_bound_371_, v_bound_351_);
if (v___x_402_ == 0)
{
v___y_390_ = v___x_402_;
goto v___jp_389_;
}
else
{
uint8_t v___x_403_;
v___x_403_ = lean_uint32_dec_eq(v_word_369_, v_word_349_);
v___y_390_ = v___x_403_;
goto v___jp_389_;
}
v___jp_374_:
{
switch(lean_obj_tag(v_above_373_))
{
case 0:
{
if (lean_obj_tag(v_above_353_) == 0)
{
v___y_364_ = v___y_375_;
goto v___jp_363_;
}
else
{
goto v___jp_360_;
}
}
case 1:
{
if (lean_obj_tag(v_above_353_) == 1)
{
uint64_t v_value_376_; uint64_t v_value_377_; uint8_t v___x_378_;
v_value_376_ = lean_ctor_get_uint64(v_above_373_, 0);
v_value_377_ = lean_ctor_get_uint64(v_above_353_, 0);
v___x_378_ = lean_uint64_dec_eq(v_value_376_, v_value_377_);
v___y_364_ = v___x_378_;
goto v___jp_363_;
}
else
{
goto v___jp_360_;
}
}
default:
{
if (lean_obj_tag(v_above_353_) == 2)
{
uint32_t v_serial_379_; uint32_t v_serial_380_; uint8_t v___x_381_;
v_serial_379_ = lean_ctor_get_uint32(v_above_373_, sizeof(void*)*2 + 8);
v_serial_380_ = lean_ctor_get_uint32(v_above_353_, sizeof(void*)*2 + 8);
v___x_381_ = lean_uint32_dec_eq(v_serial_379_, v_serial_380_);
if (v___x_381_ == 0)
{
v___y_364_ = v___x_381_;
goto v___jp_363_;
}
else
{
size_t v___x_382_; size_t v___x_383_; uint8_t v___x_384_;
v___x_382_ = lean_ptr_addr(v_above_373_);
v___x_383_ = lean_ptr_addr(v_above_353_);
v___x_384_ = lean_usize_dec_eq(v___x_382_, v___x_383_);
if (v___x_384_ == 0)
{
uint8_t v___x_385_;
v___x_385_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_above_373_, v_above_353_);
v___y_364_ = v___x_385_;
goto v___jp_363_;
}
else
{
v___y_364_ = v___x_384_;
goto v___jp_363_;
}
}
}
else
{
goto v___jp_360_;
}
}
}
}
v___jp_386_:
{
if (v___y_388_ == 0)
{
goto v___jp_360_;
}
else
{
v___y_375_ = v___y_387_;
goto v___jp_374_;
}
}
v___jp_389_:
{
if (v___y_390_ == 0)
{
goto v___jp_360_;
}
else
{
uint8_t v___x_391_;
v___x_391_ = lean_uint32_dec_eq(v_mask_370_, v_mask_350_);
if (v___x_391_ == 0)
{
v___y_364_ = v___x_391_;
goto v___jp_363_;
}
else
{
switch(lean_obj_tag(v_below_372_))
{
case 0:
{
if (lean_obj_tag(v_below_352_) == 0)
{
v___y_375_ = v___x_391_;
goto v___jp_374_;
}
else
{
goto v___jp_360_;
}
}
case 1:
{
if (lean_obj_tag(v_below_352_) == 1)
{
uint64_t v_value_392_; uint64_t v_value_393_; uint8_t v___x_394_;
v_value_392_ = lean_ctor_get_uint64(v_below_372_, 0);
v_value_393_ = lean_ctor_get_uint64(v_below_352_, 0);
v___x_394_ = lean_uint64_dec_eq(v_value_392_, v_value_393_);
v___y_387_ = v___x_391_;
v___y_388_ = v___x_394_;
goto v___jp_386_;
}
else
{
goto v___jp_360_;
}
}
default:
{
if (lean_obj_tag(v_below_352_) == 2)
{
uint32_t v_serial_395_; uint32_t v_serial_396_; uint8_t v___x_397_;
v_serial_395_ = lean_ctor_get_uint32(v_below_372_, sizeof(void*)*2 + 8);
v_serial_396_ = lean_ctor_get_uint32(v_below_352_, sizeof(void*)*2 + 8);
v___x_397_ = lean_uint32_dec_eq(v_serial_395_, v_serial_396_);
if (v___x_397_ == 0)
{
v___y_387_ = v___x_391_;
v___y_388_ = v___x_397_;
goto v___jp_386_;
}
else
{
size_t v___x_398_; size_t v___x_399_; uint8_t v___x_400_;
v___x_398_ = lean_ptr_addr(v_below_372_);
v___x_399_ = lean_ptr_addr(v_below_352_);
v___x_400_ = lean_usize_dec_eq(v___x_398_, v___x_399_);
if (v___x_400_ == 0)
{
uint8_t v___x_401_;
v___x_401_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_below_372_, v_below_352_);
v___y_387_ = v___x_391_;
v___y_388_ = v___x_401_;
goto v___jp_386_;
}
else
{
v___y_387_ = v___x_391_;
v___y_388_ = v___x_400_;
goto v___jp_386_;
}
}
}
else
{
goto v___jp_360_;
}
}
}
}
}
}
}
else
{
goto v___jp_360_;
}
}
}
v___jp_360_:
{
lean_object* v___x_361_;
v___x_361_ = lean_nat_add(v_index_354_, v_one_358_);
lean_dec(v_index_354_);
v_index_354_ = v___x_361_;
v_tries_355_ = v_n_359_;
goto _start;
}
v___jp_363_:
{
if (v___y_364_ == 0)
{
goto v___jp_360_;
}
else
{
lean_dec(v_n_359_);
return v_index_354_;
}
}
}
}
}
static lean_object* lp_limen_Limen_probe(lean_object* v_nodes_416_, uint32_t v_word_417_, uint32_t v_mask_418_, uint32_t v_bound_419_, lean_object* v_below_420_, lean_object* v_above_421_){
_start:
{
lean_object* v___x_422_; uint64_t v___x_423_; uint64_t v___x_424_; uint64_t v___x_425_; uint64_t v___x_426_; uint64_t v___x_427_; uint64_t v___x_428_; uint64_t v___x_429_; uint64_t v___x_430_; uint64_t v___x_431_; uint64_t v___y_433_; uint64_t v___y_434_; uint64_t v___y_454_;
v___x_422_ = lean_array_get_size(v_nodes_416_);
v___x_423_ = lean_uint32_to_uint64(v_word_417_);
v___x_424_ = 32ULL;
v___x_425_ = lean_uint64_shift_left(v___x_423_, v___x_424_);
v___x_426_ = lean_uint32_to_uint64(v_bound_419_);
v___x_427_ = lean_uint64_lor(v___x_425_, v___x_426_);
v___x_428_ = lean_uint32_to_uint64(v_mask_418_);
v___x_429_ = 20ULL;
v___x_430_ = lean_uint64_shift_left(v___x_428_, v___x_429_);
v___x_431_ = lean_uint64_add(v___x_427_, v___x_430_);
switch(lean_obj_tag(v_below_420_))
{
case 0:
{
uint64_t v___x_463_;
v___x_463_ = 0ULL;
v___y_454_ = v___x_463_;
goto v___jp_453_;
}
case 1:
{
uint64_t v_value_464_; uint64_t v___x_465_; uint64_t v___x_466_; uint64_t v___x_467_; uint64_t v___x_468_;
v_value_464_ = lean_ctor_get_uint64(v_below_420_, 0);
v___x_465_ = 2685821657736338717ULL;
v___x_466_ = lean_uint64_mul(v_value_464_, v___x_465_);
v___x_467_ = 1481765933ULL;
v___x_468_ = lean_uint64_add(v___x_466_, v___x_467_);
v___y_454_ = v___x_468_;
goto v___jp_453_;
}
default:
{
uint32_t v_serial_469_; uint64_t v___x_470_;
v_serial_469_ = lean_ctor_get_uint32(v_below_420_, sizeof(void*)*2 + 8);
v___x_470_ = lean_uint32_to_uint64(v_serial_469_);
v___y_454_ = v___x_470_;
goto v___jp_453_;
}
}
v___jp_432_:
{
uint64_t v___x_435_; uint64_t v___x_436_; uint64_t v___x_437_; uint64_t v___x_438_; uint64_t v___x_439_; uint64_t v___x_440_; uint64_t v___x_441_; uint64_t v_hash_442_; uint64_t v___x_443_; uint64_t v___x_444_; uint32_t v___x_445_; uint32_t v___x_446_; uint32_t v___x_447_; uint32_t v___x_448_; uint32_t v___x_449_; lean_object* v___x_450_; lean_object* v___x_451_; lean_object* v___x_452_;
v___x_435_ = 11400714819323198485ULL;
v___x_436_ = lean_uint64_mul(v___x_431_, v___x_435_);
v___x_437_ = lean_uint64_add(v___x_436_, v___y_433_);
v___x_438_ = 13787848793156543929ULL;
v___x_439_ = lean_uint64_mul(v___x_437_, v___x_438_);
v___x_440_ = lean_uint64_add(v___x_439_, v___y_434_);
v___x_441_ = 10723151780598845931ULL;
v_hash_442_ = lean_uint64_mul(v___x_440_, v___x_441_);
v___x_443_ = 36ULL;
v___x_444_ = lean_uint64_shift_right(v_hash_442_, v___x_443_);
v___x_445_ = lean_uint64_to_uint32(v___x_444_);
v___x_446_ = lean_uint32_of_nat(v___x_422_);
v___x_447_ = 1;
v___x_448_ = lean_uint32_sub(v___x_446_, v___x_447_);
v___x_449_ = lean_uint32_land(v___x_445_, v___x_448_);
v___x_450_ = lean_uint32_to_nat(v___x_449_);
v___x_451_ = lean_unsigned_to_nat(64u);
v___x_452_ = lp_limen_Limen_probe_go(v_nodes_416_, v_word_417_, v_mask_418_, v_bound_419_, v_below_420_, v_above_421_, v___x_450_, v___x_451_);
return v___x_452_;
}
v___jp_453_:
{
switch(lean_obj_tag(v_above_421_))
{
case 0:
{
uint64_t v___x_455_;
v___x_455_ = 0ULL;
v___y_433_ = v___y_454_;
v___y_434_ = v___x_455_;
goto v___jp_432_;
}
case 1:
{
uint64_t v_value_456_; uint64_t v___x_457_; uint64_t v___x_458_; uint64_t v___x_459_; uint64_t v___x_460_;
v_value_456_ = lean_ctor_get_uint64(v_above_421_, 0);
v___x_457_ = 2685821657736338717ULL;
v___x_458_ = lean_uint64_mul(v_value_456_, v___x_457_);
v___x_459_ = 1481765933ULL;
v___x_460_ = lean_uint64_add(v___x_458_, v___x_459_);
v___y_433_ = v___y_454_;
v___y_434_ = v___x_460_;
goto v___jp_432_;
}
default:
{
uint32_t v_serial_461_; uint64_t v___x_462_;
v_serial_461_ = lean_ctor_get_uint32(v_above_421_, sizeof(void*)*2 + 8);
v___x_462_ = lean_uint32_to_uint64(v_serial_461_);
v___y_433_ = v___y_454_;
v___y_434_ = v___x_462_;
goto v___jp_432_;
}
}
}
}
}
static lean_object* lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(lean_object* v_as_481_, size_t v_i_482_, size_t v_stop_483_, lean_object* v_b_484_){
_start:
{
lean_object* v___y_486_; uint8_t v___x_490_;
v___x_490_ = lean_usize_dec_eq(v_i_482_, v_stop_483_);
if (v___x_490_ == 0)
{
lean_object* v___x_491_;
v___x_491_ = lean_array_uget_borrowed(v_as_481_, v_i_482_);
if (lean_obj_tag(v___x_491_) == 2)
{
uint32_t v_word_492_; uint32_t v_mask_493_; uint32_t v_bound_494_; lean_object* v_below_495_; lean_object* v_above_496_; lean_object* v___x_497_; lean_object* v___x_498_; uint8_t v___x_499_;
v_word_492_ = lean_ctor_get_uint32(v___x_491_, sizeof(void*)*2 + 12);
v_mask_493_ = lean_ctor_get_uint32(v___x_491_, sizeof(void*)*2 + 16);
v_bound_494_ = lean_ctor_get_uint32(v___x_491_, sizeof(void*)*2 + 20);
v_below_495_ = lean_ctor_get(v___x_491_, 0);
v_above_496_ = lean_ctor_get(v___x_491_, 1);
v___x_497_ = lp_limen_Limen_probe(v_b_484_, v_word_492_, v_mask_493_, v_bound_494_, v_below_495_, v_above_496_);
v___x_498_ = lean_array_get_size(v_b_484_);
v___x_499_ = lean_nat_dec_lt(v___x_497_, v___x_498_);
if (v___x_499_ == 0)
{
lean_dec(v___x_497_);
v___y_486_ = v_b_484_;
goto v___jp_485_;
}
else
{
lean_object* v___x_500_;
lean_inc_ref(v___x_491_);
v___x_500_ = lean_array_fset(v_b_484_, v___x_497_, v___x_491_);
lean_dec(v___x_497_);
v___y_486_ = v___x_500_;
goto v___jp_485_;
}
}
else
{
v___y_486_ = v_b_484_;
goto v___jp_485_;
}
}
else
{
return v_b_484_;
}
v___jp_485_:
{
size_t v___x_487_; size_t v___x_488_;
v___x_487_ = ((size_t)1ULL);
v___x_488_ = lean_usize_add(v_i_482_, v___x_487_);
v_i_482_ = v___x_488_;
v_b_484_ = v___y_486_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_rehashed(lean_object* v_nodes_508_){
_start:
{
lean_object* v___x_509_; lean_object* v___y_511_; lean_object* v___x_524_; uint8_t v___x_525_;
v___x_509_ = lean_array_get_size(v_nodes_508_);
v___x_524_ = lean_unsigned_to_nat(262144u);
v___x_525_ = lean_nat_dec_lt(v___x_509_, v___x_524_);
if (v___x_525_ == 0)
{
lean_object* v___x_526_;
v___x_526_ = lean_unsigned_to_nat(2u);
v___y_511_ = v___x_526_;
goto v___jp_510_;
}
else
{
lean_object* v___x_527_;
v___x_527_ = lean_unsigned_to_nat(4u);
v___y_511_ = v___x_527_;
goto v___jp_510_;
}
v___jp_510_:
{
lean_object* v___x_512_; lean_object* v___x_513_; lean_object* v___x_514_; lean_object* v___x_515_; uint8_t v___x_516_;
v___x_512_ = lean_nat_mul(v___x_509_, v___y_511_);
v___x_513_ = lean_box(0);
v___x_514_ = lean_mk_array(v___x_512_, v___x_513_);
v___x_515_ = lean_unsigned_to_nat(0u);
v___x_516_ = lean_nat_dec_lt(v___x_515_, v___x_509_);
if (v___x_516_ == 0)
{
return v___x_514_;
}
else
{
uint8_t v___x_517_;
v___x_517_ = lean_nat_dec_le(v___x_509_, v___x_509_);
if (v___x_517_ == 0)
{
if (v___x_516_ == 0)
{
return v___x_514_;
}
else
{
size_t v___x_518_; size_t v___x_519_; lean_object* v___x_520_;
v___x_518_ = ((size_t)0ULL);
v___x_519_ = lean_usize_of_nat(v___x_509_);
v___x_520_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(v_nodes_508_, v___x_518_, v___x_519_, v___x_514_);
return v___x_520_;
}
}
else
{
size_t v___x_521_; size_t v___x_522_; lean_object* v___x_523_;
v___x_521_ = ((size_t)0ULL);
v___x_522_ = lean_usize_of_nat(v___x_509_);
v___x_523_ = lp_limen___private_Init_Data_Array_Basic_0__Array_foldlMUnsafe_fold___at___00Limen_rehashed_spec__0(v_nodes_508_, v___x_521_, v___x_522_, v___x_514_);
return v___x_523_;
}
}
}
}
}
static lean_object* lp_limen_Limen_node(uint64_t v_rank_530_, uint32_t v_word_531_, uint32_t v_mask_532_, uint32_t v_bound_533_, lean_object* v_below_534_, lean_object* v_above_535_, uint8_t v_shared_536_, lean_object* v_store_537_){
_start:
{
lean_object* v___y_539_; lean_object* v___y_540_; uint32_t v___y_541_; lean_object* v___y_542_; lean_object* v___y_543_; uint32_t v___y_544_; lean_object* v___y_545_; uint32_t v___y_546_; uint32_t v___y_547_; lean_object* v___y_548_; uint32_t v___y_549_; lean_object* v___y_550_; lean_object* v___y_554_; uint32_t v___y_555_; lean_object* v___y_556_; lean_object* v___y_557_; uint32_t v___y_558_; lean_object* v___y_559_; uint32_t v___y_560_; lean_object* v___y_561_; uint32_t v___y_562_; uint32_t v___y_563_; uint32_t v___y_564_; lean_object* v___y_565_; lean_object* v___y_566_; lean_object* v___y_573_; lean_object* v___y_574_; lean_object* v___y_575_; uint32_t v___y_576_; lean_object* v___y_577_; lean_object* v___y_578_; lean_object* v___y_579_; uint32_t v___y_580_; lean_object* v___y_581_; uint32_t v___y_582_; uint32_t v___y_583_; uint32_t v___y_584_; uint32_t v___y_593_; lean_object* v___y_594_; lean_object* v___y_595_; uint32_t v___y_596_; lean_object* v___y_597_; uint32_t v___y_598_; lean_object* v___y_599_; lean_object* v___y_600_; lean_object* v___y_601_; lean_object* v___y_602_; lean_object* v___y_603_; uint32_t v___y_604_; uint32_t v___y_605_; uint8_t v___y_606_; lean_object* v___y_609_; uint32_t v___y_610_; lean_object* v___y_611_; lean_object* v___y_612_; uint32_t v___y_613_; lean_object* v___y_614_; uint32_t v___y_615_; lean_object* v___y_616_; lean_object* v___y_617_; lean_object* v___y_618_; lean_object* v___y_619_; lean_object* v___y_620_; uint32_t v___y_621_; uint8_t v___y_622_; uint32_t v___y_623_; lean_object* v___y_635_; uint32_t v___y_636_; lean_object* v___y_637_; lean_object* v___y_638_; uint32_t v___y_639_; lean_object* v___y_640_; uint32_t v___y_641_; lean_object* v___y_642_; lean_object* v___y_643_; lean_object* v___y_644_; lean_object* v___y_645_; lean_object* v___y_646_; uint32_t v___y_647_; uint8_t v___y_648_; uint32_t v___y_649_; uint8_t v___y_650_; lean_object* v___y_652_; uint32_t v___y_653_; lean_object* v___y_654_; lean_object* v___y_655_; uint32_t v___y_656_; lean_object* v___y_657_; uint32_t v___y_658_; uint32_t v___y_659_; lean_object* v___y_660_; lean_object* v___y_661_; lean_object* v___y_662_; lean_object* v___y_663_; lean_object* v___y_664_; lean_object* v___y_665_; uint32_t v___y_666_; uint32_t v___y_667_; uint8_t v___y_668_; uint8_t v___y_726_; lean_object* v___y_729_; uint32_t v_serial_730_; lean_object* v___y_738_;
if (lean_obj_tag(v_above_535_) == 2)
{
uint32_t v_serial_744_; uint32_t v_word_745_; uint32_t v_mask_746_; uint32_t v_bound_747_; lean_object* v_below_748_; uint8_t v___x_749_; uint8_t v___y_751_; uint8_t v___x_752_;
v_serial_744_ = lean_ctor_get_uint32(v_above_535_, sizeof(void*)*2 + 8);
v_word_745_ = lean_ctor_get_uint32(v_above_535_, sizeof(void*)*2 + 12);
v_mask_746_ = lean_ctor_get_uint32(v_above_535_, sizeof(void*)*2 + 16);
v_bound_747_ = lean_ctor_get_uint32(v_above_535_, sizeof(void*)*2 + 20);
v_below_748_ = lean_ctor_get(v_above_535_, 0);
v___x_749_ = lean_uint32_dec_le(v_bound_533_, v_bound_747_);
v___x_752_ = lean_uint32_dec_eq(v_word_745_, v_word_531_);
if (v___x_752_ == 0)
{
v___y_751_ = v___x_752_;
goto v___jp_750_;
}
else
{
uint8_t v___x_753_;
v___x_753_ = lean_uint32_dec_eq(v_mask_746_, v_mask_532_);
v___y_751_ = v___x_753_;
goto v___jp_750_;
}
v___jp_750_:
{
if (v___y_751_ == 0)
{
lean_inc_ref(v_above_535_);
v___y_729_ = v_above_535_;
v_serial_730_ = v_serial_744_;
goto v___jp_728_;
}
else
{
if (v___x_749_ == 0)
{
lean_inc_ref(v_above_535_);
v___y_729_ = v_above_535_;
v_serial_730_ = v_serial_744_;
goto v___jp_728_;
}
else
{
lean_inc(v_below_748_);
v___y_738_ = v_below_748_;
goto v___jp_737_;
}
}
}
}
else
{
lean_inc(v_above_535_);
v___y_738_ = v_above_535_;
goto v___jp_737_;
}
v___jp_538_:
{
lean_object* v___x_551_; lean_object* v___x_552_;
v___x_551_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v___x_551_, 0, v___y_550_);
lean_ctor_set(v___x_551_, 1, v___y_543_);
lean_ctor_set(v___x_551_, 2, v___y_545_);
lean_ctor_set(v___x_551_, 3, v___y_539_);
lean_ctor_set(v___x_551_, 4, v___y_540_);
lean_ctor_set(v___x_551_, 5, v___y_542_);
lean_ctor_set_uint32(v___x_551_, sizeof(void*)*6, v___y_541_);
lean_ctor_set_uint32(v___x_551_, sizeof(void*)*6 + 4, v___y_546_);
lean_ctor_set_uint32(v___x_551_, sizeof(void*)*6 + 8, v___y_544_);
lean_ctor_set_uint32(v___x_551_, sizeof(void*)*6 + 12, v___y_547_);
lean_ctor_set_uint32(v___x_551_, sizeof(void*)*6 + 16, v___y_549_);
v___x_552_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_552_, 0, v___y_548_);
lean_ctor_set(v___x_552_, 1, v___x_551_);
return v___x_552_;
}
v___jp_553_:
{
lean_object* v___x_567_; uint32_t v___x_568_; uint32_t v___x_569_; uint8_t v___x_570_;
v___x_567_ = lean_array_get_size(v___y_566_);
v___x_568_ = lean_uint32_of_nat(v___x_567_);
v___x_569_ = lean_uint32_shift_left(v___y_562_, v___y_555_);
v___x_570_ = lean_uint32_dec_lt(v___x_568_, v___x_569_);
if (v___x_570_ == 0)
{
v___y_539_ = v___y_554_;
v___y_540_ = v___y_556_;
v___y_541_ = v___y_558_;
v___y_542_ = v___y_557_;
v___y_543_ = v___y_559_;
v___y_544_ = v___y_560_;
v___y_545_ = v___y_561_;
v___y_546_ = v___y_562_;
v___y_547_ = v___y_563_;
v___y_548_ = v___y_565_;
v___y_549_ = v___y_564_;
v___y_550_ = v___y_566_;
goto v___jp_538_;
}
else
{
lean_object* v___x_571_;
v___x_571_ = lp_limen_Limen_rehashed(v___y_566_);
lean_dec_ref(v___y_566_);
v___y_539_ = v___y_554_;
v___y_540_ = v___y_556_;
v___y_541_ = v___y_558_;
v___y_542_ = v___y_557_;
v___y_543_ = v___y_559_;
v___y_544_ = v___y_560_;
v___y_545_ = v___y_561_;
v___y_546_ = v___y_562_;
v___y_547_ = v___y_563_;
v___y_548_ = v___y_565_;
v___y_549_ = v___y_564_;
v___y_550_ = v___x_571_;
goto v___jp_538_;
}
}
v___jp_572_:
{
uint32_t v___x_585_; uint32_t v_count_586_; uint32_t v_serial_587_; lean_object* v_made_588_; lean_object* v___x_589_; uint8_t v___x_590_;
v___x_585_ = 1;
v_count_586_ = lean_uint32_add(v___y_576_, v___x_585_);
v_serial_587_ = lean_uint32_add(v___y_583_, v___x_585_);
v_made_588_ = lean_alloc_ctor(2, 2, 24);
lean_ctor_set(v_made_588_, 0, v_below_534_);
lean_ctor_set(v_made_588_, 1, v_above_535_);
lean_ctor_set_uint64(v_made_588_, sizeof(void*)*2, v_rank_530_);
lean_ctor_set_uint32(v_made_588_, sizeof(void*)*2 + 8, v_serial_587_);
lean_ctor_set_uint32(v_made_588_, sizeof(void*)*2 + 12, v_word_531_);
lean_ctor_set_uint32(v_made_588_, sizeof(void*)*2 + 16, v_mask_532_);
lean_ctor_set_uint32(v_made_588_, sizeof(void*)*2 + 20, v_bound_533_);
v___x_589_ = lean_array_get_size(v___y_579_);
v___x_590_ = lean_nat_dec_lt(v___y_573_, v___x_589_);
if (v___x_590_ == 0)
{
lean_dec(v___y_573_);
v___y_554_ = v___y_574_;
v___y_555_ = v___x_585_;
v___y_556_ = v___y_575_;
v___y_557_ = v___y_577_;
v___y_558_ = v_serial_587_;
v___y_559_ = v___y_578_;
v___y_560_ = v___y_580_;
v___y_561_ = v___y_581_;
v___y_562_ = v_count_586_;
v___y_563_ = v___y_582_;
v___y_564_ = v___y_584_;
v___y_565_ = v_made_588_;
v___y_566_ = v___y_579_;
goto v___jp_553_;
}
else
{
lean_object* v___x_591_;
lean_inc_ref(v_made_588_);
v___x_591_ = lean_array_fset(v___y_579_, v___y_573_, v_made_588_);
lean_dec(v___y_573_);
v___y_554_ = v___y_574_;
v___y_555_ = v___x_585_;
v___y_556_ = v___y_575_;
v___y_557_ = v___y_577_;
v___y_558_ = v_serial_587_;
v___y_559_ = v___y_578_;
v___y_560_ = v___y_580_;
v___y_561_ = v___y_581_;
v___y_562_ = v_count_586_;
v___y_563_ = v___y_582_;
v___y_564_ = v___y_584_;
v___y_565_ = v_made_588_;
v___y_566_ = v___x_591_;
goto v___jp_553_;
}
}
v___jp_592_:
{
if (v___y_606_ == 0)
{
lean_dec(v___y_602_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_599_;
v___y_574_ = v___y_600_;
v___y_575_ = v___y_601_;
v___y_576_ = v___y_593_;
v___y_577_ = v___y_594_;
v___y_578_ = v___y_603_;
v___y_579_ = v___y_595_;
v___y_580_ = v___y_596_;
v___y_581_ = v___y_597_;
v___y_582_ = v___y_604_;
v___y_583_ = v___y_598_;
v___y_584_ = v___y_605_;
goto v___jp_572_;
}
else
{
lean_object* v___x_607_;
lean_dec_ref(v___y_603_);
lean_dec_ref(v___y_601_);
lean_dec_ref(v___y_600_);
lean_dec(v___y_599_);
lean_dec_ref(v___y_597_);
lean_dec_ref(v___y_595_);
lean_dec(v___y_594_);
lean_dec(v_above_535_);
lean_dec(v_below_534_);
v___x_607_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_607_, 0, v___y_602_);
lean_ctor_set(v___x_607_, 1, v_store_537_);
return v___x_607_;
}
}
v___jp_608_:
{
switch(lean_obj_tag(v___y_609_))
{
case 0:
{
if (lean_obj_tag(v_above_535_) == 0)
{
v___y_593_ = v___y_610_;
v___y_594_ = v___y_611_;
v___y_595_ = v___y_612_;
v___y_596_ = v___y_613_;
v___y_597_ = v___y_614_;
v___y_598_ = v___y_615_;
v___y_599_ = v___y_616_;
v___y_600_ = v___y_617_;
v___y_601_ = v___y_618_;
v___y_602_ = v___y_619_;
v___y_603_ = v___y_620_;
v___y_604_ = v___y_621_;
v___y_605_ = v___y_623_;
v___y_606_ = v___y_622_;
goto v___jp_592_;
}
else
{
lean_dec(v___y_619_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_616_;
v___y_574_ = v___y_617_;
v___y_575_ = v___y_618_;
v___y_576_ = v___y_610_;
v___y_577_ = v___y_611_;
v___y_578_ = v___y_620_;
v___y_579_ = v___y_612_;
v___y_580_ = v___y_613_;
v___y_581_ = v___y_614_;
v___y_582_ = v___y_621_;
v___y_583_ = v___y_615_;
v___y_584_ = v___y_623_;
goto v___jp_572_;
}
}
case 1:
{
if (lean_obj_tag(v_above_535_) == 1)
{
uint64_t v_value_624_; uint64_t v_value_625_; uint8_t v___x_626_;
v_value_624_ = lean_ctor_get_uint64(v___y_609_, 0);
lean_dec_ref_known(v___y_609_, 0);
v_value_625_ = lean_ctor_get_uint64(v_above_535_, 0);
v___x_626_ = lean_uint64_dec_eq(v_value_624_, v_value_625_);
v___y_593_ = v___y_610_;
v___y_594_ = v___y_611_;
v___y_595_ = v___y_612_;
v___y_596_ = v___y_613_;
v___y_597_ = v___y_614_;
v___y_598_ = v___y_615_;
v___y_599_ = v___y_616_;
v___y_600_ = v___y_617_;
v___y_601_ = v___y_618_;
v___y_602_ = v___y_619_;
v___y_603_ = v___y_620_;
v___y_604_ = v___y_621_;
v___y_605_ = v___y_623_;
v___y_606_ = v___x_626_;
goto v___jp_592_;
}
else
{
lean_dec_ref_known(v___y_609_, 0);
lean_dec(v___y_619_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_616_;
v___y_574_ = v___y_617_;
v___y_575_ = v___y_618_;
v___y_576_ = v___y_610_;
v___y_577_ = v___y_611_;
v___y_578_ = v___y_620_;
v___y_579_ = v___y_612_;
v___y_580_ = v___y_613_;
v___y_581_ = v___y_614_;
v___y_582_ = v___y_621_;
v___y_583_ = v___y_615_;
v___y_584_ = v___y_623_;
goto v___jp_572_;
}
}
default:
{
if (lean_obj_tag(v_above_535_) == 2)
{
uint32_t v_serial_627_; uint32_t v_serial_628_; uint8_t v___x_629_;
v_serial_627_ = lean_ctor_get_uint32(v___y_609_, sizeof(void*)*2 + 8);
v_serial_628_ = lean_ctor_get_uint32(v_above_535_, sizeof(void*)*2 + 8);
v___x_629_ = lean_uint32_dec_eq(v_serial_627_, v_serial_628_);
if (v___x_629_ == 0)
{
lean_dec_ref_known(v___y_609_, 2);
v___y_593_ = v___y_610_;
v___y_594_ = v___y_611_;
v___y_595_ = v___y_612_;
v___y_596_ = v___y_613_;
v___y_597_ = v___y_614_;
v___y_598_ = v___y_615_;
v___y_599_ = v___y_616_;
v___y_600_ = v___y_617_;
v___y_601_ = v___y_618_;
v___y_602_ = v___y_619_;
v___y_603_ = v___y_620_;
v___y_604_ = v___y_621_;
v___y_605_ = v___y_623_;
v___y_606_ = v___x_629_;
goto v___jp_592_;
}
else
{
size_t v___x_630_; size_t v___x_631_; uint8_t v___x_632_;
v___x_630_ = lean_ptr_addr(v___y_609_);
v___x_631_ = lean_ptr_addr(v_above_535_);
v___x_632_ = lean_usize_dec_eq(v___x_630_, v___x_631_);
if (v___x_632_ == 0)
{
uint8_t v___x_633_;
v___x_633_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_609_, v_above_535_);
lean_dec_ref_known(v___y_609_, 2);
v___y_593_ = v___y_610_;
v___y_594_ = v___y_611_;
v___y_595_ = v___y_612_;
v___y_596_ = v___y_613_;
v___y_597_ = v___y_614_;
v___y_598_ = v___y_615_;
v___y_599_ = v___y_616_;
v___y_600_ = v___y_617_;
v___y_601_ = v___y_618_;
v___y_602_ = v___y_619_;
v___y_603_ = v___y_620_;
v___y_604_ = v___y_621_;
v___y_605_ = v___y_623_;
v___y_606_ = v___x_633_;
goto v___jp_592_;
}
else
{
lean_dec_ref_known(v___y_609_, 2);
v___y_593_ = v___y_610_;
v___y_594_ = v___y_611_;
v___y_595_ = v___y_612_;
v___y_596_ = v___y_613_;
v___y_597_ = v___y_614_;
v___y_598_ = v___y_615_;
v___y_599_ = v___y_616_;
v___y_600_ = v___y_617_;
v___y_601_ = v___y_618_;
v___y_602_ = v___y_619_;
v___y_603_ = v___y_620_;
v___y_604_ = v___y_621_;
v___y_605_ = v___y_623_;
v___y_606_ = v___x_632_;
goto v___jp_592_;
}
}
}
else
{
lean_dec_ref_known(v___y_609_, 2);
lean_dec(v___y_619_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_616_;
v___y_574_ = v___y_617_;
v___y_575_ = v___y_618_;
v___y_576_ = v___y_610_;
v___y_577_ = v___y_611_;
v___y_578_ = v___y_620_;
v___y_579_ = v___y_612_;
v___y_580_ = v___y_613_;
v___y_581_ = v___y_614_;
v___y_582_ = v___y_621_;
v___y_583_ = v___y_615_;
v___y_584_ = v___y_623_;
goto v___jp_572_;
}
}
}
}
v___jp_634_:
{
if (v___y_650_ == 0)
{
lean_dec(v___y_644_);
lean_dec(v___y_635_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_642_;
v___y_574_ = v___y_643_;
v___y_575_ = v___y_645_;
v___y_576_ = v___y_636_;
v___y_577_ = v___y_637_;
v___y_578_ = v___y_646_;
v___y_579_ = v___y_638_;
v___y_580_ = v___y_639_;
v___y_581_ = v___y_640_;
v___y_582_ = v___y_647_;
v___y_583_ = v___y_641_;
v___y_584_ = v___y_649_;
goto v___jp_572_;
}
else
{
v___y_609_ = v___y_635_;
v___y_610_ = v___y_636_;
v___y_611_ = v___y_637_;
v___y_612_ = v___y_638_;
v___y_613_ = v___y_639_;
v___y_614_ = v___y_640_;
v___y_615_ = v___y_641_;
v___y_616_ = v___y_642_;
v___y_617_ = v___y_643_;
v___y_618_ = v___y_645_;
v___y_619_ = v___y_644_;
v___y_620_ = v___y_646_;
v___y_621_ = v___y_647_;
v___y_622_ = v___y_648_;
v___y_623_ = v___y_649_;
goto v___jp_608_;
}
}
v___jp_651_:
{
if (v___y_668_ == 0)
{
lean_dec(v___y_665_);
lean_dec(v___y_662_);
lean_dec(v___y_652_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_660_;
v___y_574_ = v___y_661_;
v___y_575_ = v___y_663_;
v___y_576_ = v___y_653_;
v___y_577_ = v___y_654_;
v___y_578_ = v___y_664_;
v___y_579_ = v___y_655_;
v___y_580_ = v___y_656_;
v___y_581_ = v___y_657_;
v___y_582_ = v___y_666_;
v___y_583_ = v___y_658_;
v___y_584_ = v___y_667_;
goto v___jp_572_;
}
else
{
uint8_t v___x_669_;
v___x_669_ = lean_uint32_dec_eq(v___y_659_, v_mask_532_);
if (v___x_669_ == 0)
{
lean_dec(v___y_665_);
lean_dec(v___y_652_);
v___y_593_ = v___y_653_;
v___y_594_ = v___y_654_;
v___y_595_ = v___y_655_;
v___y_596_ = v___y_656_;
v___y_597_ = v___y_657_;
v___y_598_ = v___y_658_;
v___y_599_ = v___y_660_;
v___y_600_ = v___y_661_;
v___y_601_ = v___y_663_;
v___y_602_ = v___y_662_;
v___y_603_ = v___y_664_;
v___y_604_ = v___y_666_;
v___y_605_ = v___y_667_;
v___y_606_ = v___x_669_;
goto v___jp_592_;
}
else
{
switch(lean_obj_tag(v___y_665_))
{
case 0:
{
if (lean_obj_tag(v_below_534_) == 0)
{
v___y_609_ = v___y_652_;
v___y_610_ = v___y_653_;
v___y_611_ = v___y_654_;
v___y_612_ = v___y_655_;
v___y_613_ = v___y_656_;
v___y_614_ = v___y_657_;
v___y_615_ = v___y_658_;
v___y_616_ = v___y_660_;
v___y_617_ = v___y_661_;
v___y_618_ = v___y_663_;
v___y_619_ = v___y_662_;
v___y_620_ = v___y_664_;
v___y_621_ = v___y_666_;
v___y_622_ = v___x_669_;
v___y_623_ = v___y_667_;
goto v___jp_608_;
}
else
{
lean_dec(v___y_662_);
lean_dec(v___y_652_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_660_;
v___y_574_ = v___y_661_;
v___y_575_ = v___y_663_;
v___y_576_ = v___y_653_;
v___y_577_ = v___y_654_;
v___y_578_ = v___y_664_;
v___y_579_ = v___y_655_;
v___y_580_ = v___y_656_;
v___y_581_ = v___y_657_;
v___y_582_ = v___y_666_;
v___y_583_ = v___y_658_;
v___y_584_ = v___y_667_;
goto v___jp_572_;
}
}
case 1:
{
if (lean_obj_tag(v_below_534_) == 1)
{
uint64_t v_value_670_; uint64_t v_value_671_; uint8_t v___x_672_;
v_value_670_ = lean_ctor_get_uint64(v___y_665_, 0);
lean_dec_ref_known(v___y_665_, 0);
v_value_671_ = lean_ctor_get_uint64(v_below_534_, 0);
v___x_672_ = lean_uint64_dec_eq(v_value_670_, v_value_671_);
v___y_635_ = v___y_652_;
v___y_636_ = v___y_653_;
v___y_637_ = v___y_654_;
v___y_638_ = v___y_655_;
v___y_639_ = v___y_656_;
v___y_640_ = v___y_657_;
v___y_641_ = v___y_658_;
v___y_642_ = v___y_660_;
v___y_643_ = v___y_661_;
v___y_644_ = v___y_662_;
v___y_645_ = v___y_663_;
v___y_646_ = v___y_664_;
v___y_647_ = v___y_666_;
v___y_648_ = v___x_669_;
v___y_649_ = v___y_667_;
v___y_650_ = v___x_672_;
goto v___jp_634_;
}
else
{
lean_dec_ref_known(v___y_665_, 0);
lean_dec(v___y_662_);
lean_dec(v___y_652_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_660_;
v___y_574_ = v___y_661_;
v___y_575_ = v___y_663_;
v___y_576_ = v___y_653_;
v___y_577_ = v___y_654_;
v___y_578_ = v___y_664_;
v___y_579_ = v___y_655_;
v___y_580_ = v___y_656_;
v___y_581_ = v___y_657_;
v___y_582_ = v___y_666_;
v___y_583_ = v___y_658_;
v___y_584_ = v___y_667_;
goto v___jp_572_;
}
}
default:
{
if (lean_obj_tag(v_below_534_) == 2)
{
uint32_t v_serial_673_; uint32_t v_serial_674_; uint8_t v___x_675_;
v_serial_673_ = lean_ctor_get_uint32(v___y_665_, sizeof(void*)*2 + 8);
v_serial_674_ = lean_ctor_get_uint32(v_below_534_, sizeof(void*)*2 + 8);
v___x_675_ = lean_uint32_dec_eq(v_serial_673_, v_serial_674_);
if (v___x_675_ == 0)
{
lean_dec_ref_known(v___y_665_, 2);
v___y_635_ = v___y_652_;
v___y_636_ = v___y_653_;
v___y_637_ = v___y_654_;
v___y_638_ = v___y_655_;
v___y_639_ = v___y_656_;
v___y_640_ = v___y_657_;
v___y_641_ = v___y_658_;
v___y_642_ = v___y_660_;
v___y_643_ = v___y_661_;
v___y_644_ = v___y_662_;
v___y_645_ = v___y_663_;
v___y_646_ = v___y_664_;
v___y_647_ = v___y_666_;
v___y_648_ = v___x_669_;
v___y_649_ = v___y_667_;
v___y_650_ = v___x_675_;
goto v___jp_634_;
}
else
{
size_t v___x_676_; size_t v___x_677_; uint8_t v___x_678_;
v___x_676_ = lean_ptr_addr(v___y_665_);
v___x_677_ = lean_ptr_addr(v_below_534_);
v___x_678_ = lean_usize_dec_eq(v___x_676_, v___x_677_);
if (v___x_678_ == 0)
{
uint8_t v___x_679_;
v___x_679_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_665_, v_below_534_);
lean_dec_ref_known(v___y_665_, 2);
v___y_635_ = v___y_652_;
v___y_636_ = v___y_653_;
v___y_637_ = v___y_654_;
v___y_638_ = v___y_655_;
v___y_639_ = v___y_656_;
v___y_640_ = v___y_657_;
v___y_641_ = v___y_658_;
v___y_642_ = v___y_660_;
v___y_643_ = v___y_661_;
v___y_644_ = v___y_662_;
v___y_645_ = v___y_663_;
v___y_646_ = v___y_664_;
v___y_647_ = v___y_666_;
v___y_648_ = v___x_669_;
v___y_649_ = v___y_667_;
v___y_650_ = v___x_679_;
goto v___jp_634_;
}
else
{
lean_dec_ref_known(v___y_665_, 2);
v___y_635_ = v___y_652_;
v___y_636_ = v___y_653_;
v___y_637_ = v___y_654_;
v___y_638_ = v___y_655_;
v___y_639_ = v___y_656_;
v___y_640_ = v___y_657_;
v___y_641_ = v___y_658_;
v___y_642_ = v___y_660_;
v___y_643_ = v___y_661_;
v___y_644_ = v___y_662_;
v___y_645_ = v___y_663_;
v___y_646_ = v___y_664_;
v___y_647_ = v___y_666_;
v___y_648_ = v___x_669_;
v___y_649_ = v___y_667_;
v___y_650_ = v___x_678_;
goto v___jp_634_;
}
}
}
else
{
lean_dec_ref_known(v___y_665_, 2);
lean_dec(v___y_662_);
lean_dec(v___y_652_);
lean_dec_ref(v_store_537_);
v___y_573_ = v___y_660_;
v___y_574_ = v___y_661_;
v___y_575_ = v___y_663_;
v___y_576_ = v___y_653_;
v___y_577_ = v___y_654_;
v___y_578_ = v___y_664_;
v___y_579_ = v___y_655_;
v___y_580_ = v___y_656_;
v___y_581_ = v___y_657_;
v___y_582_ = v___y_666_;
v___y_583_ = v___y_658_;
v___y_584_ = v___y_667_;
goto v___jp_572_;
}
}
}
}
}
}
v___jp_680_:
{
if (v_shared_536_ == 0)
{
lean_object* v_nodes_681_; lean_object* v_results_682_; lean_object* v_conditions_683_; lean_object* v_runs_684_; lean_object* v_order_685_; lean_object* v_depth_686_; uint32_t v_serial_687_; uint32_t v_count_688_; uint32_t v_runCount_689_; uint32_t v_misses_690_; uint32_t v_fuel_691_; lean_object* v___x_693_; uint8_t v_isShared_694_; uint8_t v_isSharedCheck_702_;
v_nodes_681_ = lean_ctor_get(v_store_537_, 0);
v_results_682_ = lean_ctor_get(v_store_537_, 1);
v_conditions_683_ = lean_ctor_get(v_store_537_, 2);
v_runs_684_ = lean_ctor_get(v_store_537_, 3);
v_order_685_ = lean_ctor_get(v_store_537_, 4);
v_depth_686_ = lean_ctor_get(v_store_537_, 5);
v_serial_687_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6);
v_count_688_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 4);
v_runCount_689_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 8);
v_misses_690_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 12);
v_fuel_691_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 16);
v_isSharedCheck_702_ = !lean_is_exclusive(v_store_537_);
if (v_isSharedCheck_702_ == 0)
{
v___x_693_ = v_store_537_;
v_isShared_694_ = v_isSharedCheck_702_;
goto v_resetjp_692_;
}
else
{
lean_inc(v_depth_686_);
lean_inc(v_order_685_);
lean_inc(v_runs_684_);
lean_inc(v_conditions_683_);
lean_inc(v_results_682_);
lean_inc(v_nodes_681_);
lean_dec(v_store_537_);
v___x_693_ = lean_box(0);
v_isShared_694_ = v_isSharedCheck_702_;
goto v_resetjp_692_;
}
v_resetjp_692_:
{
uint32_t v___x_695_; uint32_t v_serial_696_; lean_object* v___x_697_; lean_object* v___x_699_;
v___x_695_ = 1;
v_serial_696_ = lean_uint32_add(v_serial_687_, v___x_695_);
v___x_697_ = lean_alloc_ctor(2, 2, 24);
lean_ctor_set(v___x_697_, 0, v_below_534_);
lean_ctor_set(v___x_697_, 1, v_above_535_);
lean_ctor_set_uint64(v___x_697_, sizeof(void*)*2, v_rank_530_);
lean_ctor_set_uint32(v___x_697_, sizeof(void*)*2 + 8, v_serial_696_);
lean_ctor_set_uint32(v___x_697_, sizeof(void*)*2 + 12, v_word_531_);
lean_ctor_set_uint32(v___x_697_, sizeof(void*)*2 + 16, v_mask_532_);
lean_ctor_set_uint32(v___x_697_, sizeof(void*)*2 + 20, v_bound_533_);
if (v_isShared_694_ == 0)
{
v___x_699_ = v___x_693_;
goto v_reusejp_698_;
}
else
{
lean_object* v_reuseFailAlloc_701_;
v_reuseFailAlloc_701_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_701_, 0, v_nodes_681_);
lean_ctor_set(v_reuseFailAlloc_701_, 1, v_results_682_);
lean_ctor_set(v_reuseFailAlloc_701_, 2, v_conditions_683_);
lean_ctor_set(v_reuseFailAlloc_701_, 3, v_runs_684_);
lean_ctor_set(v_reuseFailAlloc_701_, 4, v_order_685_);
lean_ctor_set(v_reuseFailAlloc_701_, 5, v_depth_686_);
lean_ctor_set_uint32(v_reuseFailAlloc_701_, sizeof(void*)*6 + 4, v_count_688_);
lean_ctor_set_uint32(v_reuseFailAlloc_701_, sizeof(void*)*6 + 8, v_runCount_689_);
lean_ctor_set_uint32(v_reuseFailAlloc_701_, sizeof(void*)*6 + 12, v_misses_690_);
lean_ctor_set_uint32(v_reuseFailAlloc_701_, sizeof(void*)*6 + 16, v_fuel_691_);
v___x_699_ = v_reuseFailAlloc_701_;
goto v_reusejp_698_;
}
v_reusejp_698_:
{
lean_object* v___x_700_;
lean_ctor_set_uint32(v___x_699_, sizeof(void*)*6, v_serial_696_);
v___x_700_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_700_, 0, v___x_697_);
lean_ctor_set(v___x_700_, 1, v___x_699_);
return v___x_700_;
}
}
}
else
{
lean_object* v_nodes_703_; lean_object* v_results_704_; lean_object* v_conditions_705_; lean_object* v_runs_706_; lean_object* v_order_707_; lean_object* v_depth_708_; uint32_t v_serial_709_; uint32_t v_count_710_; uint32_t v_runCount_711_; uint32_t v_misses_712_; uint32_t v_fuel_713_; lean_object* v_index_714_; lean_object* v___x_715_; uint8_t v___x_716_;
v_nodes_703_ = lean_ctor_get(v_store_537_, 0);
v_results_704_ = lean_ctor_get(v_store_537_, 1);
v_conditions_705_ = lean_ctor_get(v_store_537_, 2);
v_runs_706_ = lean_ctor_get(v_store_537_, 3);
v_order_707_ = lean_ctor_get(v_store_537_, 4);
v_depth_708_ = lean_ctor_get(v_store_537_, 5);
v_serial_709_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6);
v_count_710_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 4);
v_runCount_711_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 8);
v_misses_712_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 12);
v_fuel_713_ = lean_ctor_get_uint32(v_store_537_, sizeof(void*)*6 + 16);
v_index_714_ = lp_limen_Limen_probe(v_nodes_703_, v_word_531_, v_mask_532_, v_bound_533_, v_below_534_, v_above_535_);
v___x_715_ = lean_array_get_size(v_nodes_703_);
v___x_716_ = lean_nat_dec_lt(v_index_714_, v___x_715_);
if (v___x_716_ == 0)
{
lean_inc(v_depth_708_);
lean_inc_ref(v_order_707_);
lean_inc_ref(v_runs_706_);
lean_inc_ref(v_conditions_705_);
lean_inc_ref(v_results_704_);
lean_inc_ref(v_nodes_703_);
lean_dec_ref(v_store_537_);
v___y_573_ = v_index_714_;
v___y_574_ = v_runs_706_;
v___y_575_ = v_order_707_;
v___y_576_ = v_count_710_;
v___y_577_ = v_depth_708_;
v___y_578_ = v_results_704_;
v___y_579_ = v_nodes_703_;
v___y_580_ = v_runCount_711_;
v___y_581_ = v_conditions_705_;
v___y_582_ = v_misses_712_;
v___y_583_ = v_serial_709_;
v___y_584_ = v_fuel_713_;
goto v___jp_572_;
}
else
{
lean_object* v___x_717_;
v___x_717_ = lean_array_fget_borrowed(v_nodes_703_, v_index_714_);
if (lean_obj_tag(v___x_717_) == 2)
{
uint32_t v_word_718_; uint32_t v_mask_719_; uint32_t v_bound_720_; lean_object* v_below_721_; lean_object* v_above_722_; uint8_t v___x_723_;
v_word_718_ = lean_ctor_get_uint32(v___x_717_, sizeof(void*)*2 + 12);
v_mask_719_ = lean_ctor_get_uint32(v___x_717_, sizeof(void*)*2 + 16);
v_bound_720_ = lean_ctor_get_uint32(v___x_717_, sizeof(void*)*2 + 20);
v_below_721_ = lean_ctor_get(v___x_717_, 0);
v_above_722_ = lean_ctor_get(v___x_717_, 1);
v___x_723_ = lean_uint32_dec_eq(v_bound_720_, v_bound_533_);
if (v___x_723_ == 0)
{
lean_inc(v_below_721_);
lean_inc_ref(v_results_704_);
lean_inc_ref(v_order_707_);
lean_inc_ref(v___x_717_);
lean_inc_ref(v_runs_706_);
lean_inc_ref(v_conditions_705_);
lean_inc_ref(v_nodes_703_);
lean_inc(v_depth_708_);
lean_inc(v_above_722_);
v___y_652_ = v_above_722_;
v___y_653_ = v_count_710_;
v___y_654_ = v_depth_708_;
v___y_655_ = v_nodes_703_;
v___y_656_ = v_runCount_711_;
v___y_657_ = v_conditions_705_;
v___y_658_ = v_serial_709_;
v___y_659_ = v_mask_719_;
v___y_660_ = v_index_714_;
v___y_661_ = v_runs_706_;
v___y_662_ = v___x_717_;
v___y_663_ = v_order_707_;
v___y_664_ = v_results_704_;
v___y_665_ = v_below_721_;
v___y_666_ = v_misses_712_;
v___y_667_ = v_fuel_713_;
v___y_668_ = v___x_723_;
goto v___jp_651_;
}
else
{
uint8_t v___x_724_;
v___x_724_ = lean_uint32_dec_eq(v_word_718_, v_word_531_);
lean_inc(v_below_721_);
lean_inc_ref(v_results_704_);
lean_inc_ref(v_order_707_);
lean_inc_ref(v___x_717_);
lean_inc_ref(v_runs_706_);
lean_inc_ref(v_conditions_705_);
lean_inc_ref(v_nodes_703_);
lean_inc(v_depth_708_);
lean_inc(v_above_722_);
v___y_652_ = v_above_722_;
v___y_653_ = v_count_710_;
v___y_654_ = v_depth_708_;
v___y_655_ = v_nodes_703_;
v___y_656_ = v_runCount_711_;
v___y_657_ = v_conditions_705_;
v___y_658_ = v_serial_709_;
v___y_659_ = v_mask_719_;
v___y_660_ = v_index_714_;
v___y_661_ = v_runs_706_;
v___y_662_ = v___x_717_;
v___y_663_ = v_order_707_;
v___y_664_ = v_results_704_;
v___y_665_ = v_below_721_;
v___y_666_ = v_misses_712_;
v___y_667_ = v_fuel_713_;
v___y_668_ = v___x_724_;
goto v___jp_651_;
}
}
else
{
lean_inc(v_depth_708_);
lean_inc_ref(v_order_707_);
lean_inc_ref(v_runs_706_);
lean_inc_ref(v_conditions_705_);
lean_inc_ref(v_results_704_);
lean_inc_ref(v_nodes_703_);
lean_dec_ref(v_store_537_);
v___y_573_ = v_index_714_;
v___y_574_ = v_runs_706_;
v___y_575_ = v_order_707_;
v___y_576_ = v_count_710_;
v___y_577_ = v_depth_708_;
v___y_578_ = v_results_704_;
v___y_579_ = v_nodes_703_;
v___y_580_ = v_runCount_711_;
v___y_581_ = v_conditions_705_;
v___y_582_ = v_misses_712_;
v___y_583_ = v_serial_709_;
v___y_584_ = v_fuel_713_;
goto v___jp_572_;
}
}
}
}
v___jp_725_:
{
if (v___y_726_ == 0)
{
goto v___jp_680_;
}
else
{
lean_object* v___x_727_;
lean_dec(v_below_534_);
v___x_727_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_727_, 0, v_above_535_);
lean_ctor_set(v___x_727_, 1, v_store_537_);
return v___x_727_;
}
}
v___jp_728_:
{
if (lean_obj_tag(v_below_534_) == 2)
{
uint32_t v_serial_731_; uint8_t v___x_732_;
v_serial_731_ = lean_ctor_get_uint32(v_below_534_, sizeof(void*)*2 + 8);
v___x_732_ = lean_uint32_dec_eq(v_serial_730_, v_serial_731_);
if (v___x_732_ == 0)
{
lean_dec(v___y_729_);
v___y_726_ = v___x_732_;
goto v___jp_725_;
}
else
{
size_t v___x_733_; size_t v___x_734_; uint8_t v___x_735_;
v___x_733_ = lean_ptr_addr(v___y_729_);
v___x_734_ = lean_ptr_addr(v_below_534_);
v___x_735_ = lean_usize_dec_eq(v___x_733_, v___x_734_);
if (v___x_735_ == 0)
{
uint8_t v___x_736_;
v___x_736_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___y_729_, v_below_534_);
lean_dec(v___y_729_);
v___y_726_ = v___x_736_;
goto v___jp_725_;
}
else
{
lean_dec(v___y_729_);
v___y_726_ = v___x_735_;
goto v___jp_725_;
}
}
}
else
{
lean_dec(v___y_729_);
goto v___jp_680_;
}
}
v___jp_737_:
{
switch(lean_obj_tag(v___y_738_))
{
case 0:
{
if (lean_obj_tag(v_below_534_) == 0)
{
lean_object* v___x_739_;
v___x_739_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_739_, 0, v_above_535_);
lean_ctor_set(v___x_739_, 1, v_store_537_);
return v___x_739_;
}
else
{
goto v___jp_680_;
}
}
case 1:
{
if (lean_obj_tag(v_below_534_) == 1)
{
uint64_t v_value_740_; uint64_t v_value_741_; uint8_t v___x_742_;
v_value_740_ = lean_ctor_get_uint64(v___y_738_, 0);
lean_dec_ref_known(v___y_738_, 0);
v_value_741_ = lean_ctor_get_uint64(v_below_534_, 0);
v___x_742_ = lean_uint64_dec_eq(v_value_740_, v_value_741_);
v___y_726_ = v___x_742_;
goto v___jp_725_;
}
else
{
lean_dec_ref_known(v___y_738_, 0);
goto v___jp_680_;
}
}
default:
{
uint32_t v_serial_743_;
v_serial_743_ = lean_ctor_get_uint32(v___y_738_, sizeof(void*)*2 + 8);
v___y_729_ = v___y_738_;
v_serial_730_ = v_serial_743_;
goto v___jp_728_;
}
}
}
}
}
static lean_object* lp_limen_Limen_Store_remember(lean_object* v_store_925_, uint8_t v_join_926_, lean_object* v_a_927_, lean_object* v_b_928_, lean_object* v_result_929_){
_start:
{
lean_object* v_nodes_930_; lean_object* v_results_931_; lean_object* v_conditions_932_; lean_object* v_runs_933_; lean_object* v_order_934_; lean_object* v_depth_935_; uint32_t v_serial_936_; uint32_t v_count_937_; uint32_t v_runCount_938_; uint32_t v_misses_939_; uint32_t v_fuel_940_; lean_object* v___x_942_; uint8_t v_isShared_943_; uint8_t v_isSharedCheck_1008_;
v_nodes_930_ = lean_ctor_get(v_store_925_, 0);
v_results_931_ = lean_ctor_get(v_store_925_, 1);
v_conditions_932_ = lean_ctor_get(v_store_925_, 2);
v_runs_933_ = lean_ctor_get(v_store_925_, 3);
v_order_934_ = lean_ctor_get(v_store_925_, 4);
v_depth_935_ = lean_ctor_get(v_store_925_, 5);
v_serial_936_ = lean_ctor_get_uint32(v_store_925_, sizeof(void*)*6);
v_count_937_ = lean_ctor_get_uint32(v_store_925_, sizeof(void*)*6 + 4);
v_runCount_938_ = lean_ctor_get_uint32(v_store_925_, sizeof(void*)*6 + 8);
v_misses_939_ = lean_ctor_get_uint32(v_store_925_, sizeof(void*)*6 + 12);
v_fuel_940_ = lean_ctor_get_uint32(v_store_925_, sizeof(void*)*6 + 16);
v_isSharedCheck_1008_ = !lean_is_exclusive(v_store_925_);
if (v_isSharedCheck_1008_ == 0)
{
v___x_942_ = v_store_925_;
v_isShared_943_ = v_isSharedCheck_1008_;
goto v_resetjp_941_;
}
else
{
lean_inc(v_depth_935_);
lean_inc(v_order_934_);
lean_inc(v_runs_933_);
lean_inc(v_conditions_932_);
lean_inc(v_results_931_);
lean_inc(v_nodes_930_);
lean_dec(v_store_925_);
v___x_942_ = lean_box(0);
v_isShared_943_ = v_isSharedCheck_1008_;
goto v_resetjp_941_;
}
v_resetjp_941_:
{
uint32_t v___y_945_; lean_object* v___y_946_; lean_object* v_size_951_; uint64_t v___y_953_; uint64_t v___y_954_; uint64_t v___y_977_; uint8_t v___y_987_; lean_object* v___x_1002_; uint8_t v___x_1003_;
v_size_951_ = lean_array_get_size(v_results_931_);
v___x_1002_ = lean_unsigned_to_nat(524288u);
v___x_1003_ = lean_nat_dec_lt(v_size_951_, v___x_1002_);
if (v___x_1003_ == 0)
{
v___y_987_ = v___x_1003_;
goto v___jp_986_;
}
else
{
uint32_t v___x_1004_; uint32_t v___x_1005_; uint32_t v___x_1006_; uint8_t v___x_1007_;
v___x_1004_ = lean_uint32_of_nat(v_size_951_);
v___x_1005_ = 3;
v___x_1006_ = lean_uint32_shift_left(v___x_1004_, v___x_1005_);
v___x_1007_ = lean_uint32_dec_lt(v___x_1006_, v_misses_939_);
v___y_987_ = v___x_1007_;
goto v___jp_986_;
}
v___jp_944_:
{
uint32_t v___x_947_; lean_object* v___x_949_;
v___x_947_ = lean_uint32_add(v_misses_939_, v___y_945_);
if (v_isShared_943_ == 0)
{
lean_ctor_set(v___x_942_, 1, v___y_946_);
v___x_949_ = v___x_942_;
goto v_reusejp_948_;
}
else
{
lean_object* v_reuseFailAlloc_950_;
v_reuseFailAlloc_950_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_950_, 0, v_nodes_930_);
lean_ctor_set(v_reuseFailAlloc_950_, 1, v___y_946_);
lean_ctor_set(v_reuseFailAlloc_950_, 2, v_conditions_932_);
lean_ctor_set(v_reuseFailAlloc_950_, 3, v_runs_933_);
lean_ctor_set(v_reuseFailAlloc_950_, 4, v_order_934_);
lean_ctor_set(v_reuseFailAlloc_950_, 5, v_depth_935_);
lean_ctor_set_uint32(v_reuseFailAlloc_950_, sizeof(void*)*6, v_serial_936_);
lean_ctor_set_uint32(v_reuseFailAlloc_950_, sizeof(void*)*6 + 4, v_count_937_);
lean_ctor_set_uint32(v_reuseFailAlloc_950_, sizeof(void*)*6 + 8, v_runCount_938_);
lean_ctor_set_uint32(v_reuseFailAlloc_950_, sizeof(void*)*6 + 16, v_fuel_940_);
v___x_949_ = v_reuseFailAlloc_950_;
goto v_reusejp_948_;
}
v_reusejp_948_:
{
lean_ctor_set_uint32(v___x_949_, sizeof(void*)*6 + 12, v___x_947_);
return v___x_949_;
}
}
v___jp_952_:
{
lean_object* v___x_955_; uint64_t v___x_956_; uint64_t v___x_957_; uint64_t v___x_958_; uint64_t v___x_959_; uint64_t v___x_960_; uint64_t v___x_961_; uint64_t v___x_962_; uint64_t v___x_963_; uint64_t v_hash_964_; uint64_t v___x_965_; uint64_t v___x_966_; uint32_t v___x_967_; uint32_t v___x_968_; uint32_t v___x_969_; uint32_t v___x_970_; uint32_t v___x_971_; lean_object* v___x_972_; uint8_t v___x_973_;
v___x_955_ = lp_limen_Limen_Join_ctorIdx(v_join_926_);
v___x_956_ = lean_uint64_of_nat(v___x_955_);
lean_dec(v___x_955_);
v___x_957_ = 11400714819323198485ULL;
v___x_958_ = lean_uint64_mul(v___y_953_, v___x_957_);
v___x_959_ = lean_uint64_add(v___x_958_, v___y_954_);
v___x_960_ = 13787848793156543929ULL;
v___x_961_ = lean_uint64_mul(v___x_959_, v___x_960_);
v___x_962_ = lean_uint64_add(v___x_961_, v___x_956_);
v___x_963_ = 10723151780598845931ULL;
v_hash_964_ = lean_uint64_mul(v___x_962_, v___x_963_);
v___x_965_ = 36ULL;
v___x_966_ = lean_uint64_shift_right(v_hash_964_, v___x_965_);
v___x_967_ = lean_uint64_to_uint32(v___x_966_);
v___x_968_ = lean_uint32_of_nat(v_size_951_);
v___x_969_ = 1;
v___x_970_ = lean_uint32_sub(v___x_968_, v___x_969_);
v___x_971_ = lean_uint32_land(v___x_967_, v___x_970_);
v___x_972_ = lean_uint32_to_nat(v___x_971_);
v___x_973_ = lean_nat_dec_lt(v___x_972_, v_size_951_);
if (v___x_973_ == 0)
{
lean_dec(v___x_972_);
lean_dec(v_result_929_);
lean_dec(v_b_928_);
lean_dec(v_a_927_);
v___y_945_ = v___x_969_;
v___y_946_ = v_results_931_;
goto v___jp_944_;
}
else
{
lean_object* v___x_974_; lean_object* v___x_975_;
v___x_974_ = lean_alloc_ctor(1, 3, 1);
lean_ctor_set(v___x_974_, 0, v_a_927_);
lean_ctor_set(v___x_974_, 1, v_b_928_);
lean_ctor_set(v___x_974_, 2, v_result_929_);
lean_ctor_set_uint8(v___x_974_, sizeof(void*)*3, v_join_926_);
v___x_975_ = lean_array_fset(v_results_931_, v___x_972_, v___x_974_);
lean_dec(v___x_972_);
v___y_945_ = v___x_969_;
v___y_946_ = v___x_975_;
goto v___jp_944_;
}
}
v___jp_976_:
{
switch(lean_obj_tag(v_b_928_))
{
case 0:
{
uint64_t v___x_978_;
v___x_978_ = 0ULL;
v___y_953_ = v___y_977_;
v___y_954_ = v___x_978_;
goto v___jp_952_;
}
case 1:
{
uint64_t v_value_979_; uint64_t v___x_980_; uint64_t v___x_981_; uint64_t v___x_982_; uint64_t v___x_983_;
v_value_979_ = lean_ctor_get_uint64(v_b_928_, 0);
v___x_980_ = 2685821657736338717ULL;
v___x_981_ = lean_uint64_mul(v_value_979_, v___x_980_);
v___x_982_ = 1481765933ULL;
v___x_983_ = lean_uint64_add(v___x_981_, v___x_982_);
v___y_953_ = v___y_977_;
v___y_954_ = v___x_983_;
goto v___jp_952_;
}
default:
{
uint32_t v_serial_984_; uint64_t v___x_985_;
v_serial_984_ = lean_ctor_get_uint32(v_b_928_, sizeof(void*)*2 + 8);
v___x_985_ = lean_uint32_to_uint64(v_serial_984_);
v___y_953_ = v___y_977_;
v___y_954_ = v___x_985_;
goto v___jp_952_;
}
}
}
v___jp_986_:
{
if (v___y_987_ == 0)
{
switch(lean_obj_tag(v_a_927_))
{
case 0:
{
uint64_t v___x_988_;
v___x_988_ = 0ULL;
v___y_977_ = v___x_988_;
goto v___jp_976_;
}
case 1:
{
uint64_t v_value_989_; uint64_t v___x_990_; uint64_t v___x_991_; uint64_t v___x_992_; uint64_t v___x_993_;
v_value_989_ = lean_ctor_get_uint64(v_a_927_, 0);
v___x_990_ = 2685821657736338717ULL;
v___x_991_ = lean_uint64_mul(v_value_989_, v___x_990_);
v___x_992_ = 1481765933ULL;
v___x_993_ = lean_uint64_add(v___x_991_, v___x_992_);
v___y_977_ = v___x_993_;
goto v___jp_976_;
}
default:
{
uint32_t v_serial_994_; uint64_t v___x_995_;
v_serial_994_ = lean_ctor_get_uint32(v_a_927_, sizeof(void*)*2 + 8);
v___x_995_ = lean_uint32_to_uint64(v_serial_994_);
v___y_977_ = v___x_995_;
goto v___jp_976_;
}
}
}
else
{
lean_object* v___x_996_; lean_object* v___x_997_; lean_object* v___x_998_; lean_object* v___x_999_; uint32_t v___x_1000_; lean_object* v___x_1001_;
lean_del_object(v___x_942_);
lean_dec_ref(v_results_931_);
lean_dec(v_result_929_);
lean_dec(v_b_928_);
lean_dec(v_a_927_);
v___x_996_ = lean_unsigned_to_nat(2u);
v___x_997_ = lean_nat_mul(v___x_996_, v_size_951_);
v___x_998_ = lean_box(0);
v___x_999_ = lean_mk_array(v___x_997_, v___x_998_);
v___x_1000_ = 0;
v___x_1001_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v___x_1001_, 0, v_nodes_930_);
lean_ctor_set(v___x_1001_, 1, v___x_999_);
lean_ctor_set(v___x_1001_, 2, v_conditions_932_);
lean_ctor_set(v___x_1001_, 3, v_runs_933_);
lean_ctor_set(v___x_1001_, 4, v_order_934_);
lean_ctor_set(v___x_1001_, 5, v_depth_935_);
lean_ctor_set_uint32(v___x_1001_, sizeof(void*)*6, v_serial_936_);
lean_ctor_set_uint32(v___x_1001_, sizeof(void*)*6 + 4, v_count_937_);
lean_ctor_set_uint32(v___x_1001_, sizeof(void*)*6 + 8, v_runCount_938_);
lean_ctor_set_uint32(v___x_1001_, sizeof(void*)*6 + 12, v___x_1000_);
lean_ctor_set_uint32(v___x_1001_, sizeof(void*)*6 + 16, v_fuel_940_);
return v___x_1001_;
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
static lean_object* lp_limen_Limen_Tables_endOf(lean_object* v_words_46_, lean_object* v_x_47_){
_start:
{
if (lean_obj_tag(v_x_47_) == 2)
{
uint32_t v_word_48_; uint32_t v_mask_49_; uint32_t v_bound_50_; lean_object* v_below_51_; lean_object* v_above_52_; uint32_t v___y_54_; uint32_t v___x_59_; uint8_t v___x_60_;
v_word_48_ = lean_ctor_get_uint32(v_x_47_, sizeof(void*)*2 + 12);
v_mask_49_ = lean_ctor_get_uint32(v_x_47_, sizeof(void*)*2 + 16);
v_bound_50_ = lean_ctor_get_uint32(v_x_47_, sizeof(void*)*2 + 20);
v_below_51_ = lean_ctor_get(v_x_47_, 0);
v_above_52_ = lean_ctor_get(v_x_47_, 1);
v___x_59_ = 65536;
v___x_60_ = lean_uint32_dec_lt(v_word_48_, v___x_59_);
if (v___x_60_ == 0)
{
uint32_t v___x_61_;
v___x_61_ = 0;
v___y_54_ = v___x_61_;
goto v___jp_53_;
}
else
{
lean_object* v___x_62_; lean_object* v___x_63_; uint8_t v___x_64_;
v___x_62_ = lean_uint32_to_nat(v_word_48_);
v___x_63_ = lean_array_get_size(v_words_46_);
v___x_64_ = lean_nat_dec_lt(v___x_62_, v___x_63_);
if (v___x_64_ == 0)
{
uint32_t v___x_65_;
lean_dec(v___x_62_);
v___x_65_ = 0;
v___y_54_ = v___x_65_;
goto v___jp_53_;
}
else
{
lean_object* v___x_66_; uint32_t v___x_67_;
v___x_66_ = lean_array_fget_borrowed(v_words_46_, v___x_62_);
lean_dec(v___x_62_);
v___x_67_ = lean_unbox_uint32(v___x_66_);
v___y_54_ = v___x_67_;
goto v___jp_53_;
}
}
v___jp_53_:
{
uint32_t v___x_55_; uint8_t v___x_56_;
v___x_55_ = lean_uint32_land(v___y_54_, v_mask_49_);
v___x_56_ = lean_uint32_dec_lt(v___x_55_, v_bound_50_);
if (v___x_56_ == 0)
{
v_x_47_ = v_above_52_;
goto _start;
}
else
{
v_x_47_ = v_below_51_;
goto _start;
}
}
}
else
{
lean_inc(v_x_47_);
return v_x_47_;
}
}
}
static lean_object* lp_limen_Limen_Tables_requireEqual(lean_object* v_a_71_, lean_object* v_b_72_, lean_object* v_a_73_){
_start:
{
lean_object* v_a_75_; lean_object* v_depth_78_; uint8_t v___x_79_; uint64_t v___x_80_; lean_object* v___x_81_;
v_depth_78_ = lean_ctor_get(v_a_73_, 5);
lean_inc(v_depth_78_);
v___x_79_ = 4;
v___x_80_ = 18446744073709551615ULL;
lean_inc(v_b_72_);
lean_inc(v_a_71_);
v___x_81_ = lp_limen_Limen_joinRuns(v___x_79_, v_depth_78_, v___x_80_, v_a_71_, v_b_72_, v_a_73_);
lean_dec(v_depth_78_);
if (lean_obj_tag(v___x_81_) == 0)
{
lean_object* v_a_82_;
v_a_82_ = lean_ctor_get(v___x_81_, 0);
lean_inc(v_a_82_);
if (lean_obj_tag(v_a_82_) == 0)
{
lean_object* v_a_83_; lean_object* v___x_85_; uint8_t v_isShared_86_; uint8_t v_isSharedCheck_91_;
lean_dec(v_b_72_);
lean_dec(v_a_71_);
v_a_83_ = lean_ctor_get(v___x_81_, 1);
v_isSharedCheck_91_ = !lean_is_exclusive(v___x_81_);
if (v_isSharedCheck_91_ == 0)
{
lean_object* v_unused_92_;
v_unused_92_ = lean_ctor_get(v___x_81_, 0);
lean_dec(v_unused_92_);
v___x_85_ = v___x_81_;
v_isShared_86_ = v_isSharedCheck_91_;
goto v_resetjp_84_;
}
else
{
lean_inc(v_a_83_);
lean_dec(v___x_81_);
v___x_85_ = lean_box(0);
v_isShared_86_ = v_isSharedCheck_91_;
goto v_resetjp_84_;
}
v_resetjp_84_:
{
lean_object* v___x_87_; lean_object* v___x_89_;
v___x_87_ = lean_box(0);
if (v_isShared_86_ == 0)
{
lean_ctor_set(v___x_85_, 0, v___x_87_);
v___x_89_ = v___x_85_;
goto v_reusejp_88_;
}
else
{
lean_object* v_reuseFailAlloc_90_;
v_reuseFailAlloc_90_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_90_, 0, v___x_87_);
lean_ctor_set(v_reuseFailAlloc_90_, 1, v_a_83_);
v___x_89_ = v_reuseFailAlloc_90_;
goto v_reusejp_88_;
}
v_reusejp_88_:
{
return v___x_89_;
}
}
}
else
{
lean_object* v_a_93_; lean_object* v___x_95_; uint8_t v_isShared_96_; uint8_t v_isSharedCheck_215_;
lean_dec(v_a_82_);
v_a_93_ = lean_ctor_get(v___x_81_, 1);
v_isSharedCheck_215_ = !lean_is_exclusive(v___x_81_);
if (v_isSharedCheck_215_ == 0)
{
lean_object* v_unused_216_;
v_unused_216_ = lean_ctor_get(v___x_81_, 0);
lean_dec(v_unused_216_);
v___x_95_ = v___x_81_;
v_isShared_96_ = v_isSharedCheck_215_;
goto v_resetjp_94_;
}
else
{
lean_inc(v_a_93_);
lean_dec(v___x_81_);
v___x_95_ = lean_box(0);
v_isShared_96_ = v_isSharedCheck_215_;
goto v_resetjp_94_;
}
v_resetjp_94_:
{
lean_object* v_nodes_97_; lean_object* v_results_98_; lean_object* v_conditions_99_; lean_object* v_runs_100_; lean_object* v_order_101_; lean_object* v_depth_102_; uint32_t v_serial_103_; uint32_t v_count_104_; uint32_t v_runCount_105_; uint32_t v_misses_106_; uint32_t v_fuel_107_; lean_object* v_a_109_; lean_object* v___y_132_; lean_object* v___y_133_; lean_object* v___y_149_; lean_object* v___y_150_; uint8_t v___y_151_; lean_object* v___y_153_; lean_object* v___y_154_; lean_object* v___y_184_; lean_object* v___y_185_; uint8_t v___y_186_; lean_object* v___y_188_; uint32_t v___x_200_; uint8_t v___x_201_;
v_nodes_97_ = lean_ctor_get(v_a_93_, 0);
v_results_98_ = lean_ctor_get(v_a_93_, 1);
v_conditions_99_ = lean_ctor_get(v_a_93_, 2);
v_runs_100_ = lean_ctor_get(v_a_93_, 3);
v_order_101_ = lean_ctor_get(v_a_93_, 4);
v_depth_102_ = lean_ctor_get(v_a_93_, 5);
v_serial_103_ = lean_ctor_get_uint32(v_a_93_, sizeof(void*)*6);
v_count_104_ = lean_ctor_get_uint32(v_a_93_, sizeof(void*)*6 + 4);
v_runCount_105_ = lean_ctor_get_uint32(v_a_93_, sizeof(void*)*6 + 8);
v_misses_106_ = lean_ctor_get_uint32(v_a_93_, sizeof(void*)*6 + 12);
v_fuel_107_ = lean_ctor_get_uint32(v_a_93_, sizeof(void*)*6 + 16);
v___x_200_ = 10000000;
v___x_201_ = lean_uint32_dec_le(v_fuel_107_, v___x_200_);
if (v___x_201_ == 0)
{
lean_object* v___x_203_; uint8_t v_isShared_204_; uint8_t v_isSharedCheck_208_;
lean_inc(v_depth_102_);
lean_inc_ref(v_order_101_);
lean_inc_ref(v_runs_100_);
lean_inc_ref(v_conditions_99_);
lean_inc_ref(v_results_98_);
lean_inc_ref(v_nodes_97_);
v_isSharedCheck_208_ = !lean_is_exclusive(v_a_93_);
if (v_isSharedCheck_208_ == 0)
{
lean_object* v_unused_209_; lean_object* v_unused_210_; lean_object* v_unused_211_; lean_object* v_unused_212_; lean_object* v_unused_213_; lean_object* v_unused_214_;
v_unused_209_ = lean_ctor_get(v_a_93_, 5);
lean_dec(v_unused_209_);
v_unused_210_ = lean_ctor_get(v_a_93_, 4);
lean_dec(v_unused_210_);
v_unused_211_ = lean_ctor_get(v_a_93_, 3);
lean_dec(v_unused_211_);
v_unused_212_ = lean_ctor_get(v_a_93_, 2);
lean_dec(v_unused_212_);
v_unused_213_ = lean_ctor_get(v_a_93_, 1);
lean_dec(v_unused_213_);
v_unused_214_ = lean_ctor_get(v_a_93_, 0);
lean_dec(v_unused_214_);
v___x_203_ = v_a_93_;
v_isShared_204_ = v_isSharedCheck_208_;
goto v_resetjp_202_;
}
else
{
lean_dec(v_a_93_);
v___x_203_ = lean_box(0);
v_isShared_204_ = v_isSharedCheck_208_;
goto v_resetjp_202_;
}
v_resetjp_202_:
{
lean_object* v___x_206_;
if (v_isShared_204_ == 0)
{
v___x_206_ = v___x_203_;
goto v_reusejp_205_;
}
else
{
lean_object* v_reuseFailAlloc_207_;
v_reuseFailAlloc_207_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_207_, 0, v_nodes_97_);
lean_ctor_set(v_reuseFailAlloc_207_, 1, v_results_98_);
lean_ctor_set(v_reuseFailAlloc_207_, 2, v_conditions_99_);
lean_ctor_set(v_reuseFailAlloc_207_, 3, v_runs_100_);
lean_ctor_set(v_reuseFailAlloc_207_, 4, v_order_101_);
lean_ctor_set(v_reuseFailAlloc_207_, 5, v_depth_102_);
lean_ctor_set_uint32(v_reuseFailAlloc_207_, sizeof(void*)*6, v_serial_103_);
lean_ctor_set_uint32(v_reuseFailAlloc_207_, sizeof(void*)*6 + 4, v_count_104_);
lean_ctor_set_uint32(v_reuseFailAlloc_207_, sizeof(void*)*6 + 8, v_runCount_105_);
lean_ctor_set_uint32(v_reuseFailAlloc_207_, sizeof(void*)*6 + 12, v_misses_106_);
v___x_206_ = v_reuseFailAlloc_207_;
goto v_reusejp_205_;
}
v_reusejp_205_:
{
lean_ctor_set_uint32(v___x_206_, sizeof(void*)*6 + 16, v___x_200_);
v___y_188_ = v___x_206_;
goto v___jp_187_;
}
}
}
else
{
v___y_188_ = v_a_93_;
goto v___jp_187_;
}
v___jp_108_:
{
lean_object* v_nodes_110_; lean_object* v_results_111_; lean_object* v_conditions_112_; lean_object* v_runs_113_; lean_object* v_order_114_; lean_object* v_depth_115_; uint32_t v_serial_116_; uint32_t v_count_117_; uint32_t v_runCount_118_; uint32_t v_misses_119_; lean_object* v___x_121_; uint8_t v_isShared_122_; uint8_t v_isSharedCheck_130_;
v_nodes_110_ = lean_ctor_get(v_a_109_, 0);
v_results_111_ = lean_ctor_get(v_a_109_, 1);
v_conditions_112_ = lean_ctor_get(v_a_109_, 2);
v_runs_113_ = lean_ctor_get(v_a_109_, 3);
v_order_114_ = lean_ctor_get(v_a_109_, 4);
v_depth_115_ = lean_ctor_get(v_a_109_, 5);
v_serial_116_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*6);
v_count_117_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*6 + 4);
v_runCount_118_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*6 + 8);
v_misses_119_ = lean_ctor_get_uint32(v_a_109_, sizeof(void*)*6 + 12);
v_isSharedCheck_130_ = !lean_is_exclusive(v_a_109_);
if (v_isSharedCheck_130_ == 0)
{
v___x_121_ = v_a_109_;
v_isShared_122_ = v_isSharedCheck_130_;
goto v_resetjp_120_;
}
else
{
lean_inc(v_depth_115_);
lean_inc(v_order_114_);
lean_inc(v_runs_113_);
lean_inc(v_conditions_112_);
lean_inc(v_results_111_);
lean_inc(v_nodes_110_);
lean_dec(v_a_109_);
v___x_121_ = lean_box(0);
v_isShared_122_ = v_isSharedCheck_130_;
goto v_resetjp_120_;
}
v_resetjp_120_:
{
lean_object* v___x_124_;
if (v_isShared_122_ == 0)
{
v___x_124_ = v___x_121_;
goto v_reusejp_123_;
}
else
{
lean_object* v_reuseFailAlloc_129_;
v_reuseFailAlloc_129_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_129_, 0, v_nodes_110_);
lean_ctor_set(v_reuseFailAlloc_129_, 1, v_results_111_);
lean_ctor_set(v_reuseFailAlloc_129_, 2, v_conditions_112_);
lean_ctor_set(v_reuseFailAlloc_129_, 3, v_runs_113_);
lean_ctor_set(v_reuseFailAlloc_129_, 4, v_order_114_);
lean_ctor_set(v_reuseFailAlloc_129_, 5, v_depth_115_);
lean_ctor_set_uint32(v_reuseFailAlloc_129_, sizeof(void*)*6, v_serial_116_);
lean_ctor_set_uint32(v_reuseFailAlloc_129_, sizeof(void*)*6 + 4, v_count_117_);
lean_ctor_set_uint32(v_reuseFailAlloc_129_, sizeof(void*)*6 + 8, v_runCount_118_);
lean_ctor_set_uint32(v_reuseFailAlloc_129_, sizeof(void*)*6 + 12, v_misses_119_);
v___x_124_ = v_reuseFailAlloc_129_;
goto v_reusejp_123_;
}
v_reusejp_123_:
{
lean_object* v___x_125_; lean_object* v___x_127_;
lean_ctor_set_uint32(v___x_124_, sizeof(void*)*6 + 16, v_fuel_107_);
v___x_125_ = lean_box(0);
if (v_isShared_96_ == 0)
{
lean_ctor_set(v___x_95_, 1, v___x_124_);
lean_ctor_set(v___x_95_, 0, v___x_125_);
v___x_127_ = v___x_95_;
goto v_reusejp_126_;
}
else
{
lean_object* v_reuseFailAlloc_128_;
v_reuseFailAlloc_128_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_128_, 0, v___x_125_);
lean_ctor_set(v_reuseFailAlloc_128_, 1, v___x_124_);
v___x_127_ = v_reuseFailAlloc_128_;
goto v_reusejp_126_;
}
v_reusejp_126_:
{
return v___x_127_;
}
}
}
}
v___jp_131_:
{
lean_object* v_depth_134_; lean_object* v___x_135_;
v_depth_134_ = lean_ctor_get(v___y_133_, 5);
lean_inc(v_depth_134_);
v___x_135_ = lp_limen_Limen_byBits(v_depth_134_, v___y_132_, v___y_133_);
lean_dec(v_depth_134_);
if (lean_obj_tag(v___x_135_) == 0)
{
lean_object* v_a_136_;
v_a_136_ = lean_ctor_get(v___x_135_, 0);
lean_inc(v_a_136_);
if (lean_obj_tag(v_a_136_) == 0)
{
lean_object* v_a_137_;
v_a_137_ = lean_ctor_get(v___x_135_, 1);
lean_inc(v_a_137_);
lean_dec_ref_known(v___x_135_, 2);
v_a_109_ = v_a_137_;
goto v___jp_108_;
}
else
{
lean_object* v_a_138_;
lean_dec(v_a_136_);
lean_del_object(v___x_95_);
v_a_138_ = lean_ctor_get(v___x_135_, 1);
lean_inc(v_a_138_);
lean_dec_ref_known(v___x_135_, 2);
v_a_75_ = v_a_138_;
goto v___jp_74_;
}
}
else
{
lean_object* v_a_139_; lean_object* v_a_140_; lean_object* v___x_142_; uint8_t v_isShared_143_; uint8_t v_isSharedCheck_147_;
lean_del_object(v___x_95_);
v_a_139_ = lean_ctor_get(v___x_135_, 0);
v_a_140_ = lean_ctor_get(v___x_135_, 1);
v_isSharedCheck_147_ = !lean_is_exclusive(v___x_135_);
if (v_isSharedCheck_147_ == 0)
{
v___x_142_ = v___x_135_;
v_isShared_143_ = v_isSharedCheck_147_;
goto v_resetjp_141_;
}
else
{
lean_inc(v_a_140_);
lean_inc(v_a_139_);
lean_dec(v___x_135_);
v___x_142_ = lean_box(0);
v_isShared_143_ = v_isSharedCheck_147_;
goto v_resetjp_141_;
}
v_resetjp_141_:
{
lean_object* v___x_145_;
if (v_isShared_143_ == 0)
{
v___x_145_ = v___x_142_;
goto v_reusejp_144_;
}
else
{
lean_object* v_reuseFailAlloc_146_;
v_reuseFailAlloc_146_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_146_, 0, v_a_139_);
lean_ctor_set(v_reuseFailAlloc_146_, 1, v_a_140_);
v___x_145_ = v_reuseFailAlloc_146_;
goto v_reusejp_144_;
}
v_reusejp_144_:
{
return v___x_145_;
}
}
}
}
v___jp_148_:
{
if (v___y_151_ == 0)
{
lean_dec(v___y_149_);
lean_del_object(v___x_95_);
v_a_75_ = v___y_150_;
goto v___jp_74_;
}
else
{
v___y_132_ = v___y_149_;
v___y_133_ = v___y_150_;
goto v___jp_131_;
}
}
v___jp_152_:
{
lean_object* v_depth_155_; lean_object* v___x_156_;
v_depth_155_ = lean_ctor_get(v___y_153_, 5);
lean_inc(v_depth_155_);
lean_inc(v_b_72_);
lean_inc(v_a_71_);
v___x_156_ = lp_limen_Limen_joinWithin(v___x_79_, v_depth_155_, v_a_71_, v_b_72_, v___y_153_);
lean_dec(v_depth_155_);
if (lean_obj_tag(v___x_156_) == 0)
{
lean_object* v_a_157_; lean_object* v_a_158_; uint32_t v___x_159_; lean_object* v___x_160_; lean_object* v___x_161_; lean_object* v___x_162_; lean_object* v___x_163_;
v_a_157_ = lean_ctor_get(v___x_156_, 0);
lean_inc(v_a_157_);
v_a_158_ = lean_ctor_get(v___x_156_, 1);
lean_inc(v_a_158_);
lean_dec_ref_known(v___x_156_, 2);
v___x_159_ = 0;
v___x_160_ = lp_limen_Limen_filled(v___y_154_, v___x_159_);
v___x_161_ = lp_limen_Limen_Diagram_example(v___x_160_, v_a_157_);
v___x_162_ = lp_limen_Limen_Tables_endOf(v___x_161_, v_a_71_);
lean_dec(v_a_71_);
v___x_163_ = lp_limen_Limen_Tables_endOf(v___x_161_, v_b_72_);
lean_dec(v_b_72_);
lean_dec_ref(v___x_161_);
switch(lean_obj_tag(v___x_162_))
{
case 0:
{
if (lean_obj_tag(v___x_163_) == 0)
{
v___y_132_ = v_a_157_;
v___y_133_ = v_a_158_;
goto v___jp_131_;
}
else
{
lean_dec(v___x_163_);
lean_dec(v_a_157_);
lean_del_object(v___x_95_);
v_a_75_ = v_a_158_;
goto v___jp_74_;
}
}
case 1:
{
if (lean_obj_tag(v___x_163_) == 1)
{
uint64_t v_value_164_; uint64_t v_value_165_; uint8_t v___x_166_;
v_value_164_ = lean_ctor_get_uint64(v___x_162_, 0);
lean_dec_ref_known(v___x_162_, 0);
v_value_165_ = lean_ctor_get_uint64(v___x_163_, 0);
lean_dec_ref_known(v___x_163_, 0);
v___x_166_ = lean_uint64_dec_eq(v_value_164_, v_value_165_);
v___y_149_ = v_a_157_;
v___y_150_ = v_a_158_;
v___y_151_ = v___x_166_;
goto v___jp_148_;
}
else
{
lean_dec_ref_known(v___x_162_, 0);
lean_dec(v___x_163_);
lean_dec(v_a_157_);
lean_del_object(v___x_95_);
v_a_75_ = v_a_158_;
goto v___jp_74_;
}
}
default:
{
if (lean_obj_tag(v___x_163_) == 2)
{
uint32_t v_serial_167_; uint32_t v_serial_168_; uint8_t v___x_169_;
v_serial_167_ = lean_ctor_get_uint32(v___x_162_, sizeof(void*)*2 + 8);
v_serial_168_ = lean_ctor_get_uint32(v___x_163_, sizeof(void*)*2 + 8);
v___x_169_ = lean_uint32_dec_eq(v_serial_167_, v_serial_168_);
if (v___x_169_ == 0)
{
lean_dec_ref_known(v___x_163_, 2);
lean_dec_ref_known(v___x_162_, 2);
v___y_149_ = v_a_157_;
v___y_150_ = v_a_158_;
v___y_151_ = v___x_169_;
goto v___jp_148_;
}
else
{
size_t v___x_170_; size_t v___x_171_; uint8_t v___x_172_;
v___x_170_ = lean_ptr_addr(v___x_162_);
v___x_171_ = lean_ptr_addr(v___x_163_);
v___x_172_ = lean_usize_dec_eq(v___x_170_, v___x_171_);
if (v___x_172_ == 0)
{
uint8_t v___x_173_;
v___x_173_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v___x_162_, v___x_163_);
lean_dec_ref_known(v___x_163_, 2);
lean_dec_ref_known(v___x_162_, 2);
v___y_149_ = v_a_157_;
v___y_150_ = v_a_158_;
v___y_151_ = v___x_173_;
goto v___jp_148_;
}
else
{
lean_dec_ref_known(v___x_163_, 2);
lean_dec_ref_known(v___x_162_, 2);
v___y_149_ = v_a_157_;
v___y_150_ = v_a_158_;
v___y_151_ = v___x_172_;
goto v___jp_148_;
}
}
}
else
{
lean_dec_ref_known(v___x_162_, 2);
lean_dec(v___x_163_);
lean_dec(v_a_157_);
lean_del_object(v___x_95_);
v_a_75_ = v_a_158_;
goto v___jp_74_;
}
}
}
}
else
{
lean_object* v_a_174_; lean_object* v_a_175_; lean_object* v___x_177_; uint8_t v_isShared_178_; uint8_t v_isSharedCheck_182_;
lean_dec(v___y_154_);
lean_del_object(v___x_95_);
lean_dec(v_b_72_);
lean_dec(v_a_71_);
v_a_174_ = lean_ctor_get(v___x_156_, 0);
v_a_175_ = lean_ctor_get(v___x_156_, 1);
v_isSharedCheck_182_ = !lean_is_exclusive(v___x_156_);
if (v_isSharedCheck_182_ == 0)
{
v___x_177_ = v___x_156_;
v_isShared_178_ = v_isSharedCheck_182_;
goto v_resetjp_176_;
}
else
{
lean_inc(v_a_175_);
lean_inc(v_a_174_);
lean_dec(v___x_156_);
v___x_177_ = lean_box(0);
v_isShared_178_ = v_isSharedCheck_182_;
goto v_resetjp_176_;
}
v_resetjp_176_:
{
lean_object* v___x_180_;
if (v_isShared_178_ == 0)
{
v___x_180_ = v___x_177_;
goto v_reusejp_179_;
}
else
{
lean_object* v_reuseFailAlloc_181_;
v_reuseFailAlloc_181_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_181_, 0, v_a_174_);
lean_ctor_set(v_reuseFailAlloc_181_, 1, v_a_175_);
v___x_180_ = v_reuseFailAlloc_181_;
goto v_reusejp_179_;
}
v_reusejp_179_:
{
return v___x_180_;
}
}
}
}
v___jp_183_:
{
if (v___y_186_ == 0)
{
v___y_153_ = v___y_184_;
v___y_154_ = v___y_185_;
goto v___jp_152_;
}
else
{
lean_dec(v___y_185_);
lean_dec(v_b_72_);
lean_dec(v_a_71_);
v_a_109_ = v___y_184_;
goto v___jp_108_;
}
}
v___jp_187_:
{
lean_object* v___x_189_;
v___x_189_ = lean_unsigned_to_nat(32u);
switch(lean_obj_tag(v_a_71_))
{
case 0:
{
if (lean_obj_tag(v_b_72_) == 0)
{
v_a_109_ = v___y_188_;
goto v___jp_108_;
}
else
{
v___y_153_ = v___y_188_;
v___y_154_ = v___x_189_;
goto v___jp_152_;
}
}
case 1:
{
if (lean_obj_tag(v_b_72_) == 1)
{
uint64_t v_value_190_; uint64_t v_value_191_; uint8_t v___x_192_;
v_value_190_ = lean_ctor_get_uint64(v_a_71_, 0);
v_value_191_ = lean_ctor_get_uint64(v_b_72_, 0);
v___x_192_ = lean_uint64_dec_eq(v_value_190_, v_value_191_);
v___y_184_ = v___y_188_;
v___y_185_ = v___x_189_;
v___y_186_ = v___x_192_;
goto v___jp_183_;
}
else
{
v___y_153_ = v___y_188_;
v___y_154_ = v___x_189_;
goto v___jp_152_;
}
}
default:
{
if (lean_obj_tag(v_b_72_) == 2)
{
uint32_t v_serial_193_; uint32_t v_serial_194_; uint8_t v___x_195_;
v_serial_193_ = lean_ctor_get_uint32(v_a_71_, sizeof(void*)*2 + 8);
v_serial_194_ = lean_ctor_get_uint32(v_b_72_, sizeof(void*)*2 + 8);
v___x_195_ = lean_uint32_dec_eq(v_serial_193_, v_serial_194_);
if (v___x_195_ == 0)
{
v___y_184_ = v___y_188_;
v___y_185_ = v___x_189_;
v___y_186_ = v___x_195_;
goto v___jp_183_;
}
else
{
size_t v___x_196_; size_t v___x_197_; uint8_t v___x_198_;
v___x_196_ = lean_ptr_addr(v_a_71_);
v___x_197_ = lean_ptr_addr(v_b_72_);
v___x_198_ = lean_usize_dec_eq(v___x_196_, v___x_197_);
if (v___x_198_ == 0)
{
uint8_t v___x_199_;
v___x_199_ = lp_limen_Limen_instDecidableEqDiagram_decEq(v_a_71_, v_b_72_);
v___y_184_ = v___y_188_;
v___y_185_ = v___x_189_;
v___y_186_ = v___x_199_;
goto v___jp_183_;
}
else
{
v___y_184_ = v___y_188_;
v___y_185_ = v___x_189_;
v___y_186_ = v___x_198_;
goto v___jp_183_;
}
}
}
else
{
v___y_153_ = v___y_188_;
v___y_154_ = v___x_189_;
goto v___jp_152_;
}
}
}
}
}
}
}
else
{
lean_object* v_a_217_; lean_object* v_a_218_; lean_object* v___x_220_; uint8_t v_isShared_221_; uint8_t v_isSharedCheck_225_;
lean_dec(v_b_72_);
lean_dec(v_a_71_);
v_a_217_ = lean_ctor_get(v___x_81_, 0);
v_a_218_ = lean_ctor_get(v___x_81_, 1);
v_isSharedCheck_225_ = !lean_is_exclusive(v___x_81_);
if (v_isSharedCheck_225_ == 0)
{
v___x_220_ = v___x_81_;
v_isShared_221_ = v_isSharedCheck_225_;
goto v_resetjp_219_;
}
else
{
lean_inc(v_a_218_);
lean_inc(v_a_217_);
lean_dec(v___x_81_);
v___x_220_ = lean_box(0);
v_isShared_221_ = v_isSharedCheck_225_;
goto v_resetjp_219_;
}
v_resetjp_219_:
{
lean_object* v___x_223_;
if (v_isShared_221_ == 0)
{
v___x_223_ = v___x_220_;
goto v_reusejp_222_;
}
else
{
lean_object* v_reuseFailAlloc_224_;
v_reuseFailAlloc_224_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_224_, 0, v_a_217_);
lean_ctor_set(v_reuseFailAlloc_224_, 1, v_a_218_);
v___x_223_ = v_reuseFailAlloc_224_;
goto v_reusejp_222_;
}
v_reusejp_222_:
{
return v___x_223_;
}
}
}
v___jp_74_:
{
lean_object* v___x_76_; lean_object* v___x_77_;
v___x_76_ = lean_box(0);
v___x_77_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_77_, 0, v___x_76_);
lean_ctor_set(v___x_77_, 1, v_a_75_);
return v___x_77_;
}
}
}
static lean_object* lp_limen_Limen_Tables_checkRoots(lean_object* v_cells_226_, lean_object* v_rules_227_, lean_object* v_x_228_, lean_object* v_x_229_, lean_object* v_a_230_){
_start:
{
lean_object* v___y_232_;
if (lean_obj_tag(v_x_228_) == 0)
{
if (lean_obj_tag(v_x_229_) == 0)
{
lean_object* v___x_235_; lean_object* v___x_236_;
v___x_235_ = lean_box(0);
v___x_236_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_236_, 0, v___x_235_);
lean_ctor_set(v___x_236_, 1, v_a_230_);
return v___x_236_;
}
else
{
v___y_232_ = v_a_230_;
goto v___jp_231_;
}
}
else
{
if (lean_obj_tag(v_x_229_) == 1)
{
lean_object* v_head_237_; lean_object* v_tail_238_; lean_object* v_head_239_; lean_object* v_tail_240_; lean_object* v___x_241_;
v_head_237_ = lean_ctor_get(v_x_228_, 0);
v_tail_238_ = lean_ctor_get(v_x_228_, 1);
v_head_239_ = lean_ctor_get(v_x_229_, 0);
v_tail_240_ = lean_ctor_get(v_x_229_, 1);
v___x_241_ = lp_limen_Limen_Tables_Plan_lower(v_rules_227_, v_head_239_, v_a_230_);
if (lean_obj_tag(v___x_241_) == 0)
{
lean_object* v_a_242_; lean_object* v_a_243_; uint8_t v___x_244_; uint32_t v___x_245_; lean_object* v___x_246_;
v_a_242_ = lean_ctor_get(v___x_241_, 0);
lean_inc(v_a_242_);
v_a_243_ = lean_ctor_get(v___x_241_, 1);
lean_inc(v_a_243_);
lean_dec_ref_known(v___x_241_, 2);
v___x_244_ = 1;
v___x_245_ = lean_unbox_uint32(v_head_237_);
v___x_246_ = lp_limen_Limen_Tables_readRoot(v_cells_226_, v___x_244_, v___x_245_, v_a_243_);
if (lean_obj_tag(v___x_246_) == 0)
{
lean_object* v_a_247_; lean_object* v_a_248_; lean_object* v___x_249_;
v_a_247_ = lean_ctor_get(v___x_246_, 0);
lean_inc(v_a_247_);
v_a_248_ = lean_ctor_get(v___x_246_, 1);
lean_inc(v_a_248_);
lean_dec_ref_known(v___x_246_, 2);
v___x_249_ = lp_limen_Limen_Tables_requireEqual(v_a_247_, v_a_242_, v_a_248_);
if (lean_obj_tag(v___x_249_) == 0)
{
lean_object* v_a_250_; lean_object* v___x_251_;
v_a_250_ = lean_ctor_get(v___x_249_, 1);
lean_inc(v_a_250_);
lean_dec_ref_known(v___x_249_, 2);
v___x_251_ = lp_limen_Limen_Tables_checkRoots(v_cells_226_, v_rules_227_, v_tail_238_, v_tail_240_, v_a_250_);
if (lean_obj_tag(v___x_251_) == 0)
{
lean_object* v_a_252_; lean_object* v___x_254_; uint8_t v_isShared_255_; uint8_t v_isSharedCheck_260_;
v_a_252_ = lean_ctor_get(v___x_251_, 1);
v_isSharedCheck_260_ = !lean_is_exclusive(v___x_251_);
if (v_isSharedCheck_260_ == 0)
{
lean_object* v_unused_261_;
v_unused_261_ = lean_ctor_get(v___x_251_, 0);
lean_dec(v_unused_261_);
v___x_254_ = v___x_251_;
v_isShared_255_ = v_isSharedCheck_260_;
goto v_resetjp_253_;
}
else
{
lean_inc(v_a_252_);
lean_dec(v___x_251_);
v___x_254_ = lean_box(0);
v_isShared_255_ = v_isSharedCheck_260_;
goto v_resetjp_253_;
}
v_resetjp_253_:
{
lean_object* v___x_256_; lean_object* v___x_258_;
v___x_256_ = lean_box(0);
if (v_isShared_255_ == 0)
{
lean_ctor_set(v___x_254_, 0, v___x_256_);
v___x_258_ = v___x_254_;
goto v_reusejp_257_;
}
else
{
lean_object* v_reuseFailAlloc_259_;
v_reuseFailAlloc_259_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_259_, 0, v___x_256_);
lean_ctor_set(v_reuseFailAlloc_259_, 1, v_a_252_);
v___x_258_ = v_reuseFailAlloc_259_;
goto v_reusejp_257_;
}
v_reusejp_257_:
{
return v___x_258_;
}
}
}
else
{
return v___x_251_;
}
}
else
{
return v___x_249_;
}
}
else
{
lean_object* v_a_262_; lean_object* v_a_263_; lean_object* v___x_265_; uint8_t v_isShared_266_; uint8_t v_isSharedCheck_270_;
lean_dec(v_a_242_);
v_a_262_ = lean_ctor_get(v___x_246_, 0);
v_a_263_ = lean_ctor_get(v___x_246_, 1);
v_isSharedCheck_270_ = !lean_is_exclusive(v___x_246_);
if (v_isSharedCheck_270_ == 0)
{
v___x_265_ = v___x_246_;
v_isShared_266_ = v_isSharedCheck_270_;
goto v_resetjp_264_;
}
else
{
lean_inc(v_a_263_);
lean_inc(v_a_262_);
lean_dec(v___x_246_);
v___x_265_ = lean_box(0);
v_isShared_266_ = v_isSharedCheck_270_;
goto v_resetjp_264_;
}
v_resetjp_264_:
{
lean_object* v___x_268_;
if (v_isShared_266_ == 0)
{
v___x_268_ = v___x_265_;
goto v_reusejp_267_;
}
else
{
lean_object* v_reuseFailAlloc_269_;
v_reuseFailAlloc_269_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_269_, 0, v_a_262_);
lean_ctor_set(v_reuseFailAlloc_269_, 1, v_a_263_);
v___x_268_ = v_reuseFailAlloc_269_;
goto v_reusejp_267_;
}
v_reusejp_267_:
{
return v___x_268_;
}
}
}
}
else
{
lean_object* v_a_271_; lean_object* v_a_272_; lean_object* v___x_274_; uint8_t v_isShared_275_; uint8_t v_isSharedCheck_279_;
v_a_271_ = lean_ctor_get(v___x_241_, 0);
v_a_272_ = lean_ctor_get(v___x_241_, 1);
v_isSharedCheck_279_ = !lean_is_exclusive(v___x_241_);
if (v_isSharedCheck_279_ == 0)
{
v___x_274_ = v___x_241_;
v_isShared_275_ = v_isSharedCheck_279_;
goto v_resetjp_273_;
}
else
{
lean_inc(v_a_272_);
lean_inc(v_a_271_);
lean_dec(v___x_241_);
v___x_274_ = lean_box(0);
v_isShared_275_ = v_isSharedCheck_279_;
goto v_resetjp_273_;
}
v_resetjp_273_:
{
lean_object* v___x_277_;
if (v_isShared_275_ == 0)
{
v___x_277_ = v___x_274_;
goto v_reusejp_276_;
}
else
{
lean_object* v_reuseFailAlloc_278_;
v_reuseFailAlloc_278_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_278_, 0, v_a_271_);
lean_ctor_set(v_reuseFailAlloc_278_, 1, v_a_272_);
v___x_277_ = v_reuseFailAlloc_278_;
goto v_reusejp_276_;
}
v_reusejp_276_:
{
return v___x_277_;
}
}
}
}
else
{
v___y_232_ = v_a_230_;
goto v___jp_231_;
}
}
v___jp_231_:
{
lean_object* v___x_233_; lean_object* v___x_234_;
v___x_233_ = lean_box(0);
v___x_234_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_234_, 0, v___x_233_);
lean_ctor_set(v___x_234_, 1, v___y_232_);
return v___x_234_;
}
}
}
static uint8_t lp_limen_Limen_Tables_checkRules(lean_object* v_cells_286_, uint32_t v_layer_287_, lean_object* v_rules_288_, lean_object* v_marks_289_, lean_object* v_x_290_){
_start:
{
lean_object* v_zero_291_; uint8_t v_isZero_292_;
v_zero_291_ = lean_unsigned_to_nat(0u);
v_isZero_292_ = lean_nat_dec_eq(v_x_290_, v_zero_291_);
if (v_isZero_292_ == 1)
{
lean_dec(v_x_290_);
return v_isZero_292_;
}
else
{
lean_object* v_one_293_; lean_object* v_n_294_; lean_object* v___x_295_; uint8_t v___x_296_;
v_one_293_ = lean_unsigned_to_nat(1u);
v_n_294_ = lean_nat_sub(v_x_290_, v_one_293_);
lean_dec(v_x_290_);
v___x_295_ = lean_array_get_size(v_marks_289_);
v___x_296_ = lean_nat_dec_lt(v_n_294_, v___x_295_);
if (v___x_296_ == 0)
{
lean_dec(v_n_294_);
return v___x_296_;
}
else
{
lean_object* v___x_297_; uint8_t v___x_298_;
v___x_297_ = lean_array_fget_borrowed(v_marks_289_, v_n_294_);
v___x_298_ = lean_unbox(v___x_297_);
if (v___x_298_ == 0)
{
uint8_t v___x_299_;
lean_dec(v_n_294_);
v___x_299_ = lean_unbox(v___x_297_);
return v___x_299_;
}
else
{
lean_object* v___x_300_; uint8_t v___x_301_;
v___x_300_ = lean_array_get_size(v_rules_288_);
v___x_301_ = lean_nat_dec_lt(v_n_294_, v___x_300_);
if (v___x_301_ == 0)
{
v_x_290_ = v_n_294_;
goto _start;
}
else
{
lean_object* v___x_303_; uint8_t v___x_304_;
v___x_303_ = lean_array_fget_borrowed(v_rules_288_, v_n_294_);
v___x_304_ = lp_limen_Limen_Tables_hasAction(v_cells_286_, v_layer_287_, v_n_294_, v___x_303_);
if (v___x_304_ == 0)
{
lean_dec(v_n_294_);
return v___x_304_;
}
else
{
v_x_290_ = v_n_294_;
goto _start;
}
}
}
}
}
}
}
static lean_object* lp_limen_List_foldl___at___00Limen_Tables_Claim_check_spec__0(lean_object* v_x_371_, lean_object* v_x_372_){
_start:
{
if (lean_obj_tag(v_x_372_) == 0)
{
return v_x_371_;
}
else
{
lean_object* v_head_373_; lean_object* v_tail_374_; lean_object* v___x_375_;
v_head_373_ = lean_ctor_get(v_x_372_, 0);
lean_inc(v_head_373_);
v_tail_374_ = lean_ctor_get(v_x_372_, 1);
lean_inc(v_tail_374_);
lean_dec_ref_known(v_x_372_, 2);
v___x_375_ = lean_array_push(v_x_371_, v_head_373_);
v_x_371_ = v___x_375_;
v_x_372_ = v_tail_374_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Tables_Claim_check(lean_object* v_cells_377_, lean_object* v_x_378_, lean_object* v_a_379_){
_start:
{
if (lean_obj_tag(v_x_378_) == 0)
{
uint32_t v_layer_383_; uint8_t v_toDevice_384_; lean_object* v_rules_385_; lean_object* v_plans_386_; lean_object* v___x_387_; lean_object* v___x_388_; lean_object* v_rules_389_; lean_object* v___x_390_; lean_object* v___x_391_; uint8_t v___x_392_;
v_layer_383_ = lean_ctor_get_uint32(v_x_378_, sizeof(void*)*2);
v_toDevice_384_ = lean_ctor_get_uint8(v_x_378_, sizeof(void*)*2 + 4);
v_rules_385_ = lean_ctor_get(v_x_378_, 0);
lean_inc(v_rules_385_);
v_plans_386_ = lean_ctor_get(v_x_378_, 1);
lean_inc(v_plans_386_);
lean_dec_ref_known(v_x_378_, 2);
v___x_387_ = lean_unsigned_to_nat(0u);
v___x_388_ = lean_mk_empty_array_with_capacity(v___x_387_);
v_rules_389_ = lp_limen_List_foldl___at___00Limen_Tables_Claim_check_spec__0(v___x_388_, v_rules_385_);
v___x_390_ = lean_array_get_size(v_rules_389_);
v___x_391_ = lean_unsigned_to_nat(8388608u);
v___x_392_ = lean_nat_dec_lt(v___x_390_, v___x_391_);
if (v___x_392_ == 0)
{
lean_dec_ref(v_rules_389_);
lean_dec(v_plans_386_);
goto v___jp_380_;
}
else
{
uint32_t v___x_393_; uint8_t v___x_394_;
v___x_393_ = 4;
v___x_394_ = lean_uint32_dec_lt(v_layer_383_, v___x_393_);
if (v___x_394_ == 0)
{
lean_dec_ref(v_rules_389_);
lean_dec(v_plans_386_);
goto v___jp_380_;
}
else
{
lean_object* v___x_395_; uint8_t v___x_396_;
v___x_395_ = lp_limen_Limen_Tables_markAll(v_plans_386_, v___x_390_);
v___x_396_ = lp_limen_Limen_Tables_checkRules(v_cells_377_, v_layer_383_, v_rules_389_, v___x_395_, v___x_390_);
lean_dec_ref(v___x_395_);
if (v___x_396_ == 0)
{
lean_dec_ref(v_rules_389_);
lean_dec(v_plans_386_);
goto v___jp_380_;
}
else
{
lean_object* v___x_397_; lean_object* v___x_398_;
v___x_397_ = lp_limen_Limen_Tables_roots(v_cells_377_, v_layer_383_, v_toDevice_384_);
v___x_398_ = lp_limen_Limen_Tables_checkRoots(v_cells_377_, v_rules_389_, v___x_397_, v_plans_386_, v_a_379_);
lean_dec(v_plans_386_);
lean_dec(v___x_397_);
lean_dec_ref(v_rules_389_);
if (lean_obj_tag(v___x_398_) == 0)
{
lean_object* v_a_399_; lean_object* v___x_401_; uint8_t v_isShared_402_; uint8_t v_isSharedCheck_407_;
v_a_399_ = lean_ctor_get(v___x_398_, 1);
v_isSharedCheck_407_ = !lean_is_exclusive(v___x_398_);
if (v_isSharedCheck_407_ == 0)
{
lean_object* v_unused_408_;
v_unused_408_ = lean_ctor_get(v___x_398_, 0);
lean_dec(v_unused_408_);
v___x_401_ = v___x_398_;
v_isShared_402_ = v_isSharedCheck_407_;
goto v_resetjp_400_;
}
else
{
lean_inc(v_a_399_);
lean_dec(v___x_398_);
v___x_401_ = lean_box(0);
v_isShared_402_ = v_isSharedCheck_407_;
goto v_resetjp_400_;
}
v_resetjp_400_:
{
lean_object* v___x_403_; lean_object* v___x_405_;
v___x_403_ = lean_box(0);
if (v_isShared_402_ == 0)
{
lean_ctor_set(v___x_401_, 0, v___x_403_);
v___x_405_ = v___x_401_;
goto v_reusejp_404_;
}
else
{
lean_object* v_reuseFailAlloc_406_;
v_reuseFailAlloc_406_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_406_, 0, v___x_403_);
lean_ctor_set(v_reuseFailAlloc_406_, 1, v_a_399_);
v___x_405_ = v_reuseFailAlloc_406_;
goto v_reusejp_404_;
}
v_reusejp_404_:
{
return v___x_405_;
}
}
}
else
{
return v___x_398_;
}
}
}
}
}
else
{
lean_object* v_field_409_; lean_object* v_policy_410_; lean_object* v___x_411_;
v_field_409_ = lean_ctor_get(v_x_378_, 0);
lean_inc(v_field_409_);
v_policy_410_ = lean_ctor_get(v_x_378_, 1);
lean_inc_ref(v_policy_410_);
lean_dec_ref_known(v_x_378_, 2);
v___x_411_ = lp_limen_Limen_Policy_lower(v_policy_410_, v_a_379_);
if (lean_obj_tag(v___x_411_) == 0)
{
lean_object* v_a_412_; lean_object* v_a_413_; uint8_t v___x_414_; uint32_t v___y_416_; lean_object* v___x_457_; uint8_t v___x_458_;
v_a_412_ = lean_ctor_get(v___x_411_, 0);
lean_inc(v_a_412_);
v_a_413_ = lean_ctor_get(v___x_411_, 1);
lean_inc(v_a_413_);
lean_dec_ref_known(v___x_411_, 2);
v___x_414_ = 0;
v___x_457_ = lean_array_get_size(v_cells_377_);
v___x_458_ = lean_nat_dec_lt(v_field_409_, v___x_457_);
if (v___x_458_ == 0)
{
uint32_t v___x_459_;
lean_dec(v_field_409_);
v___x_459_ = 0;
v___y_416_ = v___x_459_;
goto v___jp_415_;
}
else
{
lean_object* v___x_460_; uint32_t v___x_461_;
v___x_460_ = lean_array_fget_borrowed(v_cells_377_, v_field_409_);
lean_dec(v_field_409_);
v___x_461_ = lean_unbox_uint32(v___x_460_);
v___y_416_ = v___x_461_;
goto v___jp_415_;
}
v___jp_415_:
{
lean_object* v___x_417_;
v___x_417_ = lp_limen_Limen_Tables_readRoot(v_cells_377_, v___x_414_, v___y_416_, v_a_413_);
if (lean_obj_tag(v___x_417_) == 0)
{
lean_object* v_a_418_; lean_object* v_a_419_; lean_object* v_depth_420_; uint8_t v___x_421_; uint32_t v___x_422_; uint64_t v___x_423_; lean_object* v___x_424_; lean_object* v___x_425_;
v_a_418_ = lean_ctor_get(v___x_417_, 1);
lean_inc(v_a_418_);
v_a_419_ = lean_ctor_get(v___x_417_, 0);
lean_inc(v_a_419_);
lean_dec_ref_known(v___x_417_, 2);
v_depth_420_ = lean_ctor_get(v_a_418_, 5);
lean_inc(v_depth_420_);
v___x_421_ = 0;
v___x_422_ = 4294967295;
v___x_423_ = lean_uint32_to_uint64(v___x_422_);
v___x_424_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_424_, 0, v___x_423_);
v___x_425_ = lp_limen_Limen_joinWithin(v___x_421_, v_depth_420_, v_a_419_, v___x_424_, v_a_418_);
lean_dec(v_depth_420_);
if (lean_obj_tag(v___x_425_) == 0)
{
lean_object* v_a_426_; lean_object* v_a_427_; lean_object* v___x_428_;
v_a_426_ = lean_ctor_get(v___x_425_, 0);
lean_inc(v_a_426_);
v_a_427_ = lean_ctor_get(v___x_425_, 1);
lean_inc(v_a_427_);
lean_dec_ref_known(v___x_425_, 2);
v___x_428_ = lp_limen_Limen_Tables_requireEqual(v_a_426_, v_a_412_, v_a_427_);
if (lean_obj_tag(v___x_428_) == 0)
{
lean_object* v_a_429_; lean_object* v___x_431_; uint8_t v_isShared_432_; uint8_t v_isSharedCheck_437_;
v_a_429_ = lean_ctor_get(v___x_428_, 1);
v_isSharedCheck_437_ = !lean_is_exclusive(v___x_428_);
if (v_isSharedCheck_437_ == 0)
{
lean_object* v_unused_438_;
v_unused_438_ = lean_ctor_get(v___x_428_, 0);
lean_dec(v_unused_438_);
v___x_431_ = v___x_428_;
v_isShared_432_ = v_isSharedCheck_437_;
goto v_resetjp_430_;
}
else
{
lean_inc(v_a_429_);
lean_dec(v___x_428_);
v___x_431_ = lean_box(0);
v_isShared_432_ = v_isSharedCheck_437_;
goto v_resetjp_430_;
}
v_resetjp_430_:
{
lean_object* v___x_433_; lean_object* v___x_435_;
v___x_433_ = lean_box(0);
if (v_isShared_432_ == 0)
{
lean_ctor_set(v___x_431_, 0, v___x_433_);
v___x_435_ = v___x_431_;
goto v_reusejp_434_;
}
else
{
lean_object* v_reuseFailAlloc_436_;
v_reuseFailAlloc_436_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_436_, 0, v___x_433_);
lean_ctor_set(v_reuseFailAlloc_436_, 1, v_a_429_);
v___x_435_ = v_reuseFailAlloc_436_;
goto v_reusejp_434_;
}
v_reusejp_434_:
{
return v___x_435_;
}
}
}
else
{
return v___x_428_;
}
}
else
{
lean_object* v_a_439_; lean_object* v_a_440_; lean_object* v___x_442_; uint8_t v_isShared_443_; uint8_t v_isSharedCheck_447_;
lean_dec(v_a_412_);
v_a_439_ = lean_ctor_get(v___x_425_, 0);
v_a_440_ = lean_ctor_get(v___x_425_, 1);
v_isSharedCheck_447_ = !lean_is_exclusive(v___x_425_);
if (v_isSharedCheck_447_ == 0)
{
v___x_442_ = v___x_425_;
v_isShared_443_ = v_isSharedCheck_447_;
goto v_resetjp_441_;
}
else
{
lean_inc(v_a_440_);
lean_inc(v_a_439_);
lean_dec(v___x_425_);
v___x_442_ = lean_box(0);
v_isShared_443_ = v_isSharedCheck_447_;
goto v_resetjp_441_;
}
v_resetjp_441_:
{
lean_object* v___x_445_;
if (v_isShared_443_ == 0)
{
v___x_445_ = v___x_442_;
goto v_reusejp_444_;
}
else
{
lean_object* v_reuseFailAlloc_446_;
v_reuseFailAlloc_446_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_446_, 0, v_a_439_);
lean_ctor_set(v_reuseFailAlloc_446_, 1, v_a_440_);
v___x_445_ = v_reuseFailAlloc_446_;
goto v_reusejp_444_;
}
v_reusejp_444_:
{
return v___x_445_;
}
}
}
}
else
{
lean_object* v_a_448_; lean_object* v_a_449_; lean_object* v___x_451_; uint8_t v_isShared_452_; uint8_t v_isSharedCheck_456_;
lean_dec(v_a_412_);
v_a_448_ = lean_ctor_get(v___x_417_, 0);
v_a_449_ = lean_ctor_get(v___x_417_, 1);
v_isSharedCheck_456_ = !lean_is_exclusive(v___x_417_);
if (v_isSharedCheck_456_ == 0)
{
v___x_451_ = v___x_417_;
v_isShared_452_ = v_isSharedCheck_456_;
goto v_resetjp_450_;
}
else
{
lean_inc(v_a_449_);
lean_inc(v_a_448_);
lean_dec(v___x_417_);
v___x_451_ = lean_box(0);
v_isShared_452_ = v_isSharedCheck_456_;
goto v_resetjp_450_;
}
v_resetjp_450_:
{
lean_object* v___x_454_;
if (v_isShared_452_ == 0)
{
v___x_454_ = v___x_451_;
goto v_reusejp_453_;
}
else
{
lean_object* v_reuseFailAlloc_455_;
v_reuseFailAlloc_455_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_455_, 0, v_a_448_);
lean_ctor_set(v_reuseFailAlloc_455_, 1, v_a_449_);
v___x_454_ = v_reuseFailAlloc_455_;
goto v_reusejp_453_;
}
v_reusejp_453_:
{
return v___x_454_;
}
}
}
}
}
else
{
lean_object* v_a_462_; lean_object* v_a_463_; lean_object* v___x_465_; uint8_t v_isShared_466_; uint8_t v_isSharedCheck_470_;
lean_dec(v_field_409_);
v_a_462_ = lean_ctor_get(v___x_411_, 0);
v_a_463_ = lean_ctor_get(v___x_411_, 1);
v_isSharedCheck_470_ = !lean_is_exclusive(v___x_411_);
if (v_isSharedCheck_470_ == 0)
{
v___x_465_ = v___x_411_;
v_isShared_466_ = v_isSharedCheck_470_;
goto v_resetjp_464_;
}
else
{
lean_inc(v_a_463_);
lean_inc(v_a_462_);
lean_dec(v___x_411_);
v___x_465_ = lean_box(0);
v_isShared_466_ = v_isSharedCheck_470_;
goto v_resetjp_464_;
}
v_resetjp_464_:
{
lean_object* v___x_468_;
if (v_isShared_466_ == 0)
{
v___x_468_ = v___x_465_;
goto v_reusejp_467_;
}
else
{
lean_object* v_reuseFailAlloc_469_;
v_reuseFailAlloc_469_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_469_, 0, v_a_462_);
lean_ctor_set(v_reuseFailAlloc_469_, 1, v_a_463_);
v___x_468_ = v_reuseFailAlloc_469_;
goto v_reusejp_467_;
}
v_reusejp_467_:
{
return v___x_468_;
}
}
}
}
v___jp_380_:
{
lean_object* v___x_381_; lean_object* v___x_382_;
v___x_381_ = lean_box(0);
v___x_382_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_382_, 0, v___x_381_);
lean_ctor_set(v___x_382_, 1, v_a_379_);
return v___x_382_;
}
}
}
static lean_object* lp_limen_Limen_Tables_checkAll(lean_object* v_cells_475_, lean_object* v_x_476_, lean_object* v_a_477_){
_start:
{
if (lean_obj_tag(v_x_476_) == 0)
{
lean_object* v___x_478_; lean_object* v___x_479_;
v___x_478_ = lean_box(0);
v___x_479_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_479_, 0, v___x_478_);
lean_ctor_set(v___x_479_, 1, v_a_477_);
return v___x_479_;
}
else
{
lean_object* v_head_480_; lean_object* v_tail_481_; lean_object* v___x_482_;
v_head_480_ = lean_ctor_get(v_x_476_, 0);
lean_inc(v_head_480_);
v_tail_481_ = lean_ctor_get(v_x_476_, 1);
lean_inc(v_tail_481_);
lean_dec_ref_known(v_x_476_, 2);
v___x_482_ = lp_limen_Limen_Tables_Claim_check(v_cells_475_, v_head_480_, v_a_477_);
if (lean_obj_tag(v___x_482_) == 0)
{
lean_object* v_a_483_; lean_object* v___x_484_;
v_a_483_ = lean_ctor_get(v___x_482_, 1);
lean_inc(v_a_483_);
lean_dec_ref_known(v___x_482_, 2);
v___x_484_ = lp_limen_Limen_Tables_checkAll(v_cells_475_, v_tail_481_, v_a_483_);
if (lean_obj_tag(v___x_484_) == 0)
{
lean_object* v_a_485_; lean_object* v___x_487_; uint8_t v_isShared_488_; uint8_t v_isSharedCheck_493_;
v_a_485_ = lean_ctor_get(v___x_484_, 1);
v_isSharedCheck_493_ = !lean_is_exclusive(v___x_484_);
if (v_isSharedCheck_493_ == 0)
{
lean_object* v_unused_494_;
v_unused_494_ = lean_ctor_get(v___x_484_, 0);
lean_dec(v_unused_494_);
v___x_487_ = v___x_484_;
v_isShared_488_ = v_isSharedCheck_493_;
goto v_resetjp_486_;
}
else
{
lean_inc(v_a_485_);
lean_dec(v___x_484_);
v___x_487_ = lean_box(0);
v_isShared_488_ = v_isSharedCheck_493_;
goto v_resetjp_486_;
}
v_resetjp_486_:
{
lean_object* v___x_489_; lean_object* v___x_491_;
v___x_489_ = lean_box(0);
if (v_isShared_488_ == 0)
{
lean_ctor_set(v___x_487_, 0, v___x_489_);
v___x_491_ = v___x_487_;
goto v_reusejp_490_;
}
else
{
lean_object* v_reuseFailAlloc_492_;
v_reuseFailAlloc_492_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_492_, 0, v___x_489_);
lean_ctor_set(v_reuseFailAlloc_492_, 1, v_a_485_);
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
lean_dec(v_tail_481_);
return v___x_482_;
}
}
}
}
static lean_object* lp_limen_Limen_Tables_check(lean_object* v_cells_499_, lean_object* v_claims_500_, lean_object* v_store_501_){
_start:
{
lean_object* v___x_502_;
v___x_502_ = lp_limen_Limen_Tables_checkAll(v_cells_499_, v_claims_500_, v_store_501_);
if (lean_obj_tag(v___x_502_) == 0)
{
lean_object* v_a_503_; lean_object* v___x_505_; uint8_t v_isShared_506_; uint8_t v_isSharedCheck_512_;
v_a_503_ = lean_ctor_get(v___x_502_, 1);
v_isSharedCheck_512_ = !lean_is_exclusive(v___x_502_);
if (v_isSharedCheck_512_ == 0)
{
lean_object* v_unused_513_;
v_unused_513_ = lean_ctor_get(v___x_502_, 0);
lean_dec(v_unused_513_);
v___x_505_ = v___x_502_;
v_isShared_506_ = v_isSharedCheck_512_;
goto v_resetjp_504_;
}
else
{
lean_inc(v_a_503_);
lean_dec(v___x_502_);
v___x_505_ = lean_box(0);
v_isShared_506_ = v_isSharedCheck_512_;
goto v_resetjp_504_;
}
v_resetjp_504_:
{
uint8_t v___x_507_; lean_object* v___x_508_; lean_object* v___x_510_;
v___x_507_ = 1;
v___x_508_ = lean_box(v___x_507_);
if (v_isShared_506_ == 0)
{
lean_ctor_set(v___x_505_, 0, v___x_508_);
v___x_510_ = v___x_505_;
goto v_reusejp_509_;
}
else
{
lean_object* v_reuseFailAlloc_511_;
v_reuseFailAlloc_511_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_511_, 0, v___x_508_);
lean_ctor_set(v_reuseFailAlloc_511_, 1, v_a_503_);
v___x_510_ = v_reuseFailAlloc_511_;
goto v_reusejp_509_;
}
v_reusejp_509_:
{
return v___x_510_;
}
}
}
else
{
lean_object* v_a_514_; lean_object* v___x_516_; uint8_t v_isShared_517_; uint8_t v_isSharedCheck_523_;
v_a_514_ = lean_ctor_get(v___x_502_, 1);
v_isSharedCheck_523_ = !lean_is_exclusive(v___x_502_);
if (v_isSharedCheck_523_ == 0)
{
lean_object* v_unused_524_;
v_unused_524_ = lean_ctor_get(v___x_502_, 0);
lean_dec(v_unused_524_);
v___x_516_ = v___x_502_;
v_isShared_517_ = v_isSharedCheck_523_;
goto v_resetjp_515_;
}
else
{
lean_inc(v_a_514_);
lean_dec(v___x_502_);
v___x_516_ = lean_box(0);
v_isShared_517_ = v_isSharedCheck_523_;
goto v_resetjp_515_;
}
v_resetjp_515_:
{
uint8_t v___x_518_; lean_object* v___x_519_; lean_object* v___x_521_;
v___x_518_ = 0;
v___x_519_ = lean_box(v___x_518_);
if (v_isShared_517_ == 0)
{
lean_ctor_set_tag(v___x_516_, 0);
lean_ctor_set(v___x_516_, 0, v___x_519_);
v___x_521_ = v___x_516_;
goto v_reusejp_520_;
}
else
{
lean_object* v_reuseFailAlloc_522_;
v_reuseFailAlloc_522_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_522_, 0, v___x_519_);
lean_ctor_set(v_reuseFailAlloc_522_, 1, v_a_514_);
v___x_521_ = v_reuseFailAlloc_522_;
goto v_reusejp_520_;
}
v_reusejp_520_:
{
return v___x_521_;
}
}
}
}
}
static uint8_t lp_limen_Limen_Tables_hasAction(lean_object* v_cells_75_, uint32_t v_layer_76_, lean_object* v_number_77_, lean_object* v_rule_78_){
_start:
{
uint8_t v___y_80_; uint32_t v___y_81_; uint32_t v___y_90_; uint8_t v___y_91_; uint32_t v___y_101_; uint32_t v___x_112_; uint32_t v___x_113_; lean_object* v___x_114_; lean_object* v___x_115_; lean_object* v___x_116_; lean_object* v___x_117_; lean_object* v___x_118_; lean_object* v___x_119_; uint8_t v___x_120_;
v___x_112_ = 3;
v___x_113_ = lean_uint32_add(v___x_112_, v_layer_76_);
v___x_114_ = lean_unsigned_to_nat(14u);
v___x_115_ = lean_unsigned_to_nat(16u);
v___x_116_ = lean_uint32_to_nat(v___x_113_);
v___x_117_ = lean_nat_mul(v___x_115_, v___x_116_);
lean_dec(v___x_116_);
v___x_118_ = lean_nat_add(v___x_117_, v___x_114_);
lean_dec(v___x_117_);
v___x_119_ = lean_array_get_size(v_cells_75_);
v___x_120_ = lean_nat_dec_lt(v___x_118_, v___x_119_);
if (v___x_120_ == 0)
{
uint32_t v___x_121_;
lean_dec(v___x_118_);
v___x_121_ = 0;
v___y_101_ = v___x_121_;
goto v___jp_100_;
}
else
{
lean_object* v___x_122_; uint32_t v___x_123_;
v___x_122_ = lean_array_fget_borrowed(v_cells_75_, v___x_118_);
lean_dec(v___x_118_);
v___x_123_ = lean_unbox_uint32(v___x_122_);
v___y_101_ = v___x_123_;
goto v___jp_100_;
}
v___jp_79_:
{
uint32_t v___x_82_; uint32_t v___x_83_; uint32_t v___x_84_; uint8_t v___x_85_;
v___x_82_ = 1;
v___x_83_ = lean_uint32_land(v___y_81_, v___x_82_);
v___x_84_ = 0;
v___x_85_ = lean_uint32_dec_eq(v___x_83_, v___x_84_);
if (v___x_85_ == 0)
{
uint8_t v_allows_86_;
v_allows_86_ = lean_ctor_get_uint8(v_rule_78_, sizeof(void*)*2);
return v_allows_86_;
}
else
{
uint8_t v_allows_87_;
v_allows_87_ = lean_ctor_get_uint8(v_rule_78_, sizeof(void*)*2);
if (v_allows_87_ == 0)
{
return v___y_80_;
}
else
{
uint8_t v___x_88_;
v___x_88_ = 0;
return v___x_88_;
}
}
}
v___jp_89_:
{
if (v___y_91_ == 0)
{
return v___y_91_;
}
else
{
lean_object* v___x_92_; lean_object* v___x_93_; lean_object* v___x_94_; lean_object* v___x_95_; uint8_t v___x_96_;
v___x_92_ = lean_unsigned_to_nat(16u);
v___x_93_ = lean_uint32_to_nat(v___y_90_);
v___x_94_ = lean_nat_mul(v___x_92_, v___x_93_);
lean_dec(v___x_93_);
v___x_95_ = lean_array_get_size(v_cells_75_);
v___x_96_ = lean_nat_dec_lt(v___x_94_, v___x_95_);
if (v___x_96_ == 0)
{
uint32_t v___x_97_;
lean_dec(v___x_94_);
v___x_97_ = 0;
v___y_80_ = v___y_91_;
v___y_81_ = v___x_97_;
goto v___jp_79_;
}
else
{
lean_object* v___x_98_; uint32_t v___x_99_;
v___x_98_ = lean_array_fget_borrowed(v_cells_75_, v___x_94_);
lean_dec(v___x_94_);
v___x_99_ = lean_unbox_uint32(v___x_98_);
v___y_80_ = v___y_91_;
v___y_81_ = v___x_99_;
goto v___jp_79_;
}
}
}
v___jp_100_:
{
uint32_t v___x_102_; uint32_t v___x_103_; uint32_t v___x_104_; uint8_t v___x_105_;
v___x_102_ = lean_uint32_of_nat(v_number_77_);
v___x_103_ = lean_uint32_add(v___y_101_, v___x_102_);
v___x_104_ = 16777215;
v___x_105_ = lean_uint32_dec_le(v___x_103_, v___x_104_);
if (v___x_105_ == 0)
{
v___y_90_ = v___x_103_;
v___y_91_ = v___x_105_;
goto v___jp_89_;
}
else
{
lean_object* v___x_106_; lean_object* v___x_107_; lean_object* v___x_108_; lean_object* v___x_109_; lean_object* v___x_110_; uint8_t v___x_111_;
v___x_106_ = lean_unsigned_to_nat(16u);
v___x_107_ = lean_uint32_to_nat(v___x_103_);
v___x_108_ = lean_nat_mul(v___x_106_, v___x_107_);
lean_dec(v___x_107_);
v___x_109_ = lean_nat_add(v___x_108_, v___x_106_);
lean_dec(v___x_108_);
v___x_110_ = lean_array_get_size(v_cells_75_);
v___x_111_ = lean_nat_dec_le(v___x_109_, v___x_110_);
lean_dec(v___x_109_);
v___y_90_ = v___x_103_;
v___y_91_ = v___x_111_;
goto v___jp_89_;
}
}
}
}
static lean_object* lp_limen_Limen_Tables_leafWhere(lean_object* v_condition_102_, uint32_t v_leaf_103_, lean_object* v_a_104_){
_start:
{
lean_object* v___x_105_; lean_object* v___x_106_;
v___x_105_ = lean_unsigned_to_nat(3u);
v___x_106_ = lp_limen_Limen_lowerOnce(v___x_105_, v_condition_102_, v_a_104_);
if (lean_obj_tag(v___x_106_) == 0)
{
lean_object* v_a_107_; lean_object* v_a_108_; lean_object* v_depth_109_; uint8_t v___x_110_; uint64_t v___x_111_; lean_object* v___x_112_; uint64_t v___x_113_; lean_object* v___x_114_;
v_a_107_ = lean_ctor_get(v___x_106_, 1);
lean_inc(v_a_107_);
v_a_108_ = lean_ctor_get(v___x_106_, 0);
lean_inc(v_a_108_);
lean_dec_ref_known(v___x_106_, 2);
v_depth_109_ = lean_ctor_get(v_a_107_, 5);
lean_inc(v_depth_109_);
v___x_110_ = 1;
v___x_111_ = lean_uint32_to_uint64(v_leaf_103_);
v___x_112_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_112_, 0, v___x_111_);
v___x_113_ = 18446744073709551615ULL;
v___x_114_ = lp_limen_Limen_joinRuns(v___x_110_, v_depth_109_, v___x_113_, v_a_108_, v___x_112_, v_a_107_);
lean_dec(v_depth_109_);
if (lean_obj_tag(v___x_114_) == 0)
{
lean_object* v_a_115_; lean_object* v_a_116_; lean_object* v___x_118_; uint8_t v_isShared_119_; uint8_t v_isSharedCheck_123_;
v_a_115_ = lean_ctor_get(v___x_114_, 0);
v_a_116_ = lean_ctor_get(v___x_114_, 1);
v_isSharedCheck_123_ = !lean_is_exclusive(v___x_114_);
if (v_isSharedCheck_123_ == 0)
{
v___x_118_ = v___x_114_;
v_isShared_119_ = v_isSharedCheck_123_;
goto v_resetjp_117_;
}
else
{
lean_inc(v_a_116_);
lean_inc(v_a_115_);
lean_dec(v___x_114_);
v___x_118_ = lean_box(0);
v_isShared_119_ = v_isSharedCheck_123_;
goto v_resetjp_117_;
}
v_resetjp_117_:
{
lean_object* v___x_121_;
if (v_isShared_119_ == 0)
{
v___x_121_ = v___x_118_;
goto v_reusejp_120_;
}
else
{
lean_object* v_reuseFailAlloc_122_;
v_reuseFailAlloc_122_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_122_, 0, v_a_115_);
lean_ctor_set(v_reuseFailAlloc_122_, 1, v_a_116_);
v___x_121_ = v_reuseFailAlloc_122_;
goto v_reusejp_120_;
}
v_reusejp_120_:
{
return v___x_121_;
}
}
}
else
{
return v___x_114_;
}
}
else
{
return v___x_106_;
}
}
}
static lean_object* lp_limen_Limen_Tables_Plan_lower(lean_object* v_rules_129_, lean_object* v_x_130_, lean_object* v_a_131_){
_start:
{
if (lean_obj_tag(v_x_130_) == 0)
{
lean_object* v_number_135_; lean_object* v___x_136_; uint8_t v___x_137_;
v_number_135_ = lean_ctor_get(v_x_130_, 0);
v___x_136_ = lean_array_get_size(v_rules_129_);
v___x_137_ = lean_nat_dec_lt(v_number_135_, v___x_136_);
if (v___x_137_ == 0)
{
goto v___jp_132_;
}
else
{
uint32_t v___x_138_; lean_object* v___x_139_; lean_object* v___x_140_; uint32_t v___x_141_; uint32_t v_sure_142_; uint32_t v___x_143_; uint8_t v___x_144_;
v___x_138_ = 2147483648;
v___x_139_ = lean_unsigned_to_nat(2u);
v___x_140_ = lean_nat_mul(v___x_139_, v_number_135_);
v___x_141_ = lean_uint32_of_nat(v___x_140_);
v_sure_142_ = lean_uint32_add(v___x_138_, v___x_141_);
v___x_143_ = 4294967295;
v___x_144_ = lean_uint32_dec_eq(v_sure_142_, v___x_143_);
if (v___x_144_ == 0)
{
if (v___x_137_ == 0)
{
lean_dec(v___x_140_);
goto v___jp_132_;
}
else
{
lean_object* v___x_145_; lean_object* v___x_146_; uint32_t v___x_147_; uint32_t v_unsure_148_; uint8_t v___x_149_;
v___x_145_ = lean_unsigned_to_nat(1u);
v___x_146_ = lean_nat_add(v___x_140_, v___x_145_);
lean_dec(v___x_140_);
v___x_147_ = lean_uint32_of_nat(v___x_146_);
lean_dec(v___x_146_);
v_unsure_148_ = lean_uint32_add(v___x_138_, v___x_147_);
v___x_149_ = lean_uint32_dec_eq(v_unsure_148_, v___x_143_);
if (v___x_149_ == 0)
{
lean_object* v___x_150_; lean_object* v_holds_151_; lean_object* v_mayHold_152_; lean_object* v___x_153_;
v___x_150_ = lean_array_fget_borrowed(v_rules_129_, v_number_135_);
v_holds_151_ = lean_ctor_get(v___x_150_, 0);
v_mayHold_152_ = lean_ctor_get(v___x_150_, 1);
lean_inc_ref(v_holds_151_);
v___x_153_ = lp_limen_Limen_Tables_leafWhere(v_holds_151_, v_sure_142_, v_a_131_);
if (lean_obj_tag(v___x_153_) == 0)
{
lean_object* v_a_154_; lean_object* v_a_155_; lean_object* v___x_156_;
v_a_154_ = lean_ctor_get(v___x_153_, 0);
lean_inc(v_a_154_);
v_a_155_ = lean_ctor_get(v___x_153_, 1);
lean_inc(v_a_155_);
lean_dec_ref_known(v___x_153_, 2);
lean_inc_ref(v_mayHold_152_);
v___x_156_ = lp_limen_Limen_Tables_leafWhere(v_mayHold_152_, v_unsure_148_, v_a_155_);
if (lean_obj_tag(v___x_156_) == 0)
{
lean_object* v_a_157_; lean_object* v_a_158_; lean_object* v_depth_159_; uint8_t v___x_160_; uint64_t v___x_161_; lean_object* v___x_162_;
v_a_157_ = lean_ctor_get(v___x_156_, 1);
lean_inc(v_a_157_);
v_a_158_ = lean_ctor_get(v___x_156_, 0);
lean_inc(v_a_158_);
lean_dec_ref_known(v___x_156_, 2);
v_depth_159_ = lean_ctor_get(v_a_157_, 5);
lean_inc(v_depth_159_);
v___x_160_ = 0;
v___x_161_ = 18446744073709551615ULL;
v___x_162_ = lp_limen_Limen_joinRuns(v___x_160_, v_depth_159_, v___x_161_, v_a_154_, v_a_158_, v_a_157_);
lean_dec(v_depth_159_);
if (lean_obj_tag(v___x_162_) == 0)
{
lean_object* v_a_163_; lean_object* v_a_164_; lean_object* v___x_166_; uint8_t v_isShared_167_; uint8_t v_isSharedCheck_171_;
v_a_163_ = lean_ctor_get(v___x_162_, 0);
v_a_164_ = lean_ctor_get(v___x_162_, 1);
v_isSharedCheck_171_ = !lean_is_exclusive(v___x_162_);
if (v_isSharedCheck_171_ == 0)
{
v___x_166_ = v___x_162_;
v_isShared_167_ = v_isSharedCheck_171_;
goto v_resetjp_165_;
}
else
{
lean_inc(v_a_164_);
lean_inc(v_a_163_);
lean_dec(v___x_162_);
v___x_166_ = lean_box(0);
v_isShared_167_ = v_isSharedCheck_171_;
goto v_resetjp_165_;
}
v_resetjp_165_:
{
lean_object* v___x_169_;
if (v_isShared_167_ == 0)
{
v___x_169_ = v___x_166_;
goto v_reusejp_168_;
}
else
{
lean_object* v_reuseFailAlloc_170_;
v_reuseFailAlloc_170_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_170_, 0, v_a_163_);
lean_ctor_set(v_reuseFailAlloc_170_, 1, v_a_164_);
v___x_169_ = v_reuseFailAlloc_170_;
goto v_reusejp_168_;
}
v_reusejp_168_:
{
return v___x_169_;
}
}
}
else
{
return v___x_162_;
}
}
else
{
lean_dec(v_a_154_);
return v___x_156_;
}
}
else
{
return v___x_153_;
}
}
else
{
goto v___jp_132_;
}
}
}
else
{
lean_dec(v___x_140_);
goto v___jp_132_;
}
}
}
else
{
lean_object* v_left_172_; lean_object* v_right_173_; lean_object* v___x_174_;
v_left_172_ = lean_ctor_get(v_x_130_, 0);
v_right_173_ = lean_ctor_get(v_x_130_, 1);
v___x_174_ = lp_limen_Limen_Tables_Plan_lower(v_rules_129_, v_left_172_, v_a_131_);
if (lean_obj_tag(v___x_174_) == 0)
{
lean_object* v_a_175_; lean_object* v_a_176_; lean_object* v___x_177_;
v_a_175_ = lean_ctor_get(v___x_174_, 0);
lean_inc(v_a_175_);
v_a_176_ = lean_ctor_get(v___x_174_, 1);
lean_inc(v_a_176_);
lean_dec_ref_known(v___x_174_, 2);
v___x_177_ = lp_limen_Limen_Tables_Plan_lower(v_rules_129_, v_right_173_, v_a_176_);
if (lean_obj_tag(v___x_177_) == 0)
{
lean_object* v_a_178_; lean_object* v_a_179_; lean_object* v_depth_180_; uint8_t v___x_181_; uint64_t v___x_182_; lean_object* v___x_183_;
v_a_178_ = lean_ctor_get(v___x_177_, 1);
lean_inc(v_a_178_);
v_a_179_ = lean_ctor_get(v___x_177_, 0);
lean_inc(v_a_179_);
lean_dec_ref_known(v___x_177_, 2);
v_depth_180_ = lean_ctor_get(v_a_178_, 5);
lean_inc(v_depth_180_);
v___x_181_ = 3;
v___x_182_ = 18446744073709551615ULL;
v___x_183_ = lp_limen_Limen_joinRuns(v___x_181_, v_depth_180_, v___x_182_, v_a_175_, v_a_179_, v_a_178_);
lean_dec(v_depth_180_);
if (lean_obj_tag(v___x_183_) == 0)
{
lean_object* v_a_184_; lean_object* v_a_185_; lean_object* v___x_187_; uint8_t v_isShared_188_; uint8_t v_isSharedCheck_192_;
v_a_184_ = lean_ctor_get(v___x_183_, 0);
v_a_185_ = lean_ctor_get(v___x_183_, 1);
v_isSharedCheck_192_ = !lean_is_exclusive(v___x_183_);
if (v_isSharedCheck_192_ == 0)
{
v___x_187_ = v___x_183_;
v_isShared_188_ = v_isSharedCheck_192_;
goto v_resetjp_186_;
}
else
{
lean_inc(v_a_185_);
lean_inc(v_a_184_);
lean_dec(v___x_183_);
v___x_187_ = lean_box(0);
v_isShared_188_ = v_isSharedCheck_192_;
goto v_resetjp_186_;
}
v_resetjp_186_:
{
lean_object* v___x_190_;
if (v_isShared_188_ == 0)
{
v___x_190_ = v___x_187_;
goto v_reusejp_189_;
}
else
{
lean_object* v_reuseFailAlloc_191_;
v_reuseFailAlloc_191_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_191_, 0, v_a_184_);
lean_ctor_set(v_reuseFailAlloc_191_, 1, v_a_185_);
v___x_190_ = v_reuseFailAlloc_191_;
goto v_reusejp_189_;
}
v_reusejp_189_:
{
return v___x_190_;
}
}
}
else
{
return v___x_183_;
}
}
else
{
lean_dec(v_a_175_);
return v___x_177_;
}
}
else
{
return v___x_174_;
}
}
v___jp_132_:
{
lean_object* v___x_133_; lean_object* v___x_134_;
v___x_133_ = lean_box(0);
v___x_134_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_134_, 0, v___x_133_);
lean_ctor_set(v___x_134_, 1, v_a_131_);
return v___x_134_;
}
}
}
static lean_object* lp_limen_Limen_Tables_Plan_mark(lean_object* v_marks_197_, lean_object* v_x_198_){
_start:
{
if (lean_obj_tag(v_x_198_) == 0)
{
lean_object* v_number_199_; lean_object* v___x_200_; uint8_t v___x_201_;
v_number_199_ = lean_ctor_get(v_x_198_, 0);
v___x_200_ = lean_array_get_size(v_marks_197_);
v___x_201_ = lean_nat_dec_lt(v_number_199_, v___x_200_);
if (v___x_201_ == 0)
{
return v_marks_197_;
}
else
{
lean_object* v___x_202_; lean_object* v___x_203_;
v___x_202_ = lean_box(v___x_201_);
v___x_203_ = lean_array_fset(v_marks_197_, v_number_199_, v___x_202_);
return v___x_203_;
}
}
else
{
lean_object* v_left_204_; lean_object* v_right_205_; lean_object* v___x_206_;
v_left_204_ = lean_ctor_get(v_x_198_, 0);
v_right_205_ = lean_ctor_get(v_x_198_, 1);
v___x_206_ = lp_limen_Limen_Tables_Plan_mark(v_marks_197_, v_left_204_);
v_marks_197_ = v___x_206_;
v_x_198_ = v_right_205_;
goto _start;
}
}
}
static lean_object* lp_limen_List_foldl___at___00Limen_Tables_markAll_spec__0(lean_object* v_x_211_, lean_object* v_x_212_){
_start:
{
if (lean_obj_tag(v_x_212_) == 0)
{
return v_x_211_;
}
else
{
lean_object* v_head_213_; lean_object* v_tail_214_; lean_object* v___x_215_;
v_head_213_ = lean_ctor_get(v_x_212_, 0);
v_tail_214_ = lean_ctor_get(v_x_212_, 1);
v___x_215_ = lp_limen_Limen_Tables_Plan_mark(v_x_211_, v_head_213_);
v_x_211_ = v___x_215_;
v_x_212_ = v_tail_214_;
goto _start;
}
}
}
static lean_object* lp_limen_Limen_Tables_markAll(lean_object* v_plans_220_, lean_object* v_count_221_){
_start:
{
uint8_t v___x_222_; lean_object* v___x_223_; lean_object* v___x_224_; lean_object* v___x_225_;
v___x_222_ = 0;
v___x_223_ = lean_box(v___x_222_);
v___x_224_ = lean_mk_array(v_count_221_, v___x_223_);
v___x_225_ = lp_limen_List_foldl___at___00Limen_Tables_markAll_spec__0(v___x_224_, v_plans_220_);
return v___x_225_;
}
}
static lean_object* lp_limen_Limen_Tables_read(lean_object* v_cells_460_, lean_object* v_depth_461_, uint8_t v_named_462_, uint32_t v_ref_463_, lean_object* v_a_464_, lean_object* v_a_465_){
_start:
{
lean_object* v___y_467_; lean_object* v___y_471_; lean_object* v___y_472_; lean_object* v___y_473_; uint32_t v___x_476_; uint8_t v___x_477_;
v___x_476_ = 2147483648;
v___x_477_ = lean_uint32_dec_le(v___x_476_, v_ref_463_);
if (v___x_477_ == 0)
{
lean_object* v_zero_478_; uint8_t v_isZero_479_;
v_zero_478_ = lean_unsigned_to_nat(0u);
v_isZero_479_ = lean_nat_dec_eq(v_depth_461_, v_zero_478_);
if (v_isZero_479_ == 0)
{
lean_object* v_one_480_; lean_object* v_n_481_; uint32_t v___y_483_; lean_object* v___y_484_; lean_object* v___y_485_; uint32_t v___y_543_; lean_object* v___y_544_; lean_object* v___y_545_; uint8_t v___y_546_; uint32_t v___y_553_; uint32_t v___y_554_; lean_object* v___y_555_; lean_object* v___y_556_; uint32_t v___y_557_; uint32_t v___y_560_; lean_object* v___y_561_; lean_object* v___y_562_; uint32_t v___y_563_; uint32_t v___y_575_; lean_object* v___y_576_; uint32_t v___y_577_; lean_object* v___y_578_; uint32_t v___y_579_; uint32_t v___y_592_; lean_object* v___y_593_; lean_object* v___y_594_; uint32_t v___y_595_; uint32_t v___y_607_; lean_object* v___y_608_; uint32_t v___y_609_; lean_object* v___y_610_; uint32_t v___y_611_; uint32_t v___y_624_; lean_object* v___y_625_; lean_object* v___y_626_; uint32_t v___y_627_; uint32_t v___y_639_; uint32_t v___y_640_; lean_object* v___y_641_; lean_object* v___y_642_; uint32_t v___y_643_; uint32_t v___y_656_; lean_object* v___y_657_; lean_object* v___y_658_; uint32_t v___y_659_; uint32_t v___y_671_; lean_object* v___y_672_; lean_object* v___y_673_; uint8_t v___y_674_; uint32_t v___y_686_; lean_object* v___y_687_; lean_object* v___y_688_; uint32_t v___y_689_; uint32_t v___y_690_; uint32_t v___y_693_; lean_object* v___y_694_; lean_object* v___y_695_; uint32_t v___y_696_; uint32_t v___y_708_; uint32_t v___y_709_; lean_object* v___y_710_; lean_object* v___y_711_; uint32_t v___y_712_; uint32_t v___y_725_; lean_object* v___y_726_; lean_object* v___y_727_; uint32_t v___y_728_; uint32_t v___y_740_; lean_object* v___y_741_; lean_object* v___y_742_; uint8_t v___y_743_; lean_object* v___y_754_; lean_object* v___y_755_; uint32_t v___x_765_; uint8_t v___x_766_;
v_one_480_ = lean_unsigned_to_nat(1u);
v_n_481_ = lean_nat_sub(v_depth_461_, v_one_480_);
v___x_765_ = 1073741824;
v___x_766_ = lean_uint32_dec_le(v___x_765_, v_ref_463_);
if (v___x_766_ == 0)
{
uint32_t v___x_767_; uint32_t v___x_768_; lean_object* v___x_769_; lean_object* v___x_770_; uint8_t v___x_771_;
v___x_767_ = 16777215;
v___x_768_ = lean_uint32_land(v_ref_463_, v___x_767_);
v___x_769_ = lean_uint32_to_nat(v___x_768_);
v___x_770_ = lean_array_get_size(v_a_464_);
v___x_771_ = lean_nat_dec_lt(v___x_769_, v___x_770_);
if (v___x_771_ == 0)
{
lean_dec(v___x_769_);
v___y_754_ = v_a_464_;
v___y_755_ = v_a_465_;
goto v___jp_753_;
}
else
{
lean_object* v___x_772_;
v___x_772_ = lean_array_fget_borrowed(v_a_464_, v___x_769_);
lean_dec(v___x_769_);
if (lean_obj_tag(v___x_772_) == 1)
{
lean_object* v_val_773_; uint32_t v_ref_774_; uint8_t v_named_775_;
v_val_773_ = lean_ctor_get(v___x_772_, 0);
v_ref_774_ = lean_ctor_get_uint32(v_val_773_, sizeof(void*)*2);
v_named_775_ = lean_ctor_get_uint8(v_val_773_, sizeof(void*)*2 + 4);
if (v_named_775_ == 0)
{
if (v_named_462_ == 0)
{
goto v___jp_776_;
}
else
{
v___y_754_ = v_a_464_;
v___y_755_ = v_a_465_;
goto v___jp_753_;
}
}
else
{
if (v_named_462_ == 0)
{
v___y_754_ = v_a_464_;
v___y_755_ = v_a_465_;
goto v___jp_753_;
}
else
{
goto v___jp_776_;
}
}
v___jp_776_:
{
uint8_t v___x_777_;
v___x_777_ = lean_uint32_dec_eq(v_ref_774_, v_ref_463_);
if (v___x_777_ == 0)
{
v___y_754_ = v_a_464_;
v___y_755_ = v_a_465_;
goto v___jp_753_;
}
else
{
lean_object* v___x_778_; lean_object* v___x_779_;
lean_inc(v_val_773_);
lean_dec(v_n_481_);
v___x_778_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_778_, 0, v_val_773_);
lean_ctor_set(v___x_778_, 1, v_a_464_);
v___x_779_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_779_, 0, v___x_778_);
lean_ctor_set(v___x_779_, 1, v_a_465_);
return v___x_779_;
}
}
}
else
{
v___y_754_ = v_a_464_;
v___y_755_ = v_a_465_;
goto v___jp_753_;
}
}
}
else
{
uint32_t v___x_780_; lean_object* v___x_781_;
v___x_780_ = lean_uint32_sub(v_ref_463_, v___x_765_);
v___x_781_ = lp_limen_Limen_Tables_read(v_cells_460_, v_n_481_, v_isZero_479_, v___x_780_, v_a_464_, v_a_465_);
lean_dec(v_n_481_);
if (lean_obj_tag(v___x_781_) == 0)
{
lean_object* v_a_782_; lean_object* v_a_783_; lean_object* v___x_785_; uint8_t v_isShared_786_; uint8_t v_isSharedCheck_813_;
v_a_782_ = lean_ctor_get(v___x_781_, 0);
v_a_783_ = lean_ctor_get(v___x_781_, 1);
v_isSharedCheck_813_ = !lean_is_exclusive(v___x_781_);
if (v_isSharedCheck_813_ == 0)
{
v___x_785_ = v___x_781_;
v_isShared_786_ = v_isSharedCheck_813_;
goto v_resetjp_784_;
}
else
{
lean_inc(v_a_783_);
lean_inc(v_a_782_);
lean_dec(v___x_781_);
v___x_785_ = lean_box(0);
v_isShared_786_ = v_isSharedCheck_813_;
goto v_resetjp_784_;
}
v_resetjp_784_:
{
if (v_named_462_ == 0)
{
lean_dec(v_a_782_);
goto v___jp_787_;
}
else
{
lean_object* v_fst_792_; lean_object* v_snd_793_; lean_object* v___x_795_; uint8_t v_isShared_796_; uint8_t v_isSharedCheck_812_;
v_fst_792_ = lean_ctor_get(v_a_782_, 0);
v_snd_793_ = lean_ctor_get(v_a_782_, 1);
v_isSharedCheck_812_ = !lean_is_exclusive(v_a_782_);
if (v_isSharedCheck_812_ == 0)
{
v___x_795_ = v_a_782_;
v_isShared_796_ = v_isSharedCheck_812_;
goto v_resetjp_794_;
}
else
{
lean_inc(v_snd_793_);
lean_inc(v_fst_792_);
lean_dec(v_a_782_);
v___x_795_ = lean_box(0);
v_isShared_796_ = v_isSharedCheck_812_;
goto v_resetjp_794_;
}
v_resetjp_794_:
{
lean_object* v_height_797_; lean_object* v_diagram_798_; lean_object* v___x_800_; uint8_t v_isShared_801_; uint8_t v_isSharedCheck_811_;
v_height_797_ = lean_ctor_get(v_fst_792_, 0);
v_diagram_798_ = lean_ctor_get(v_fst_792_, 1);
v_isSharedCheck_811_ = !lean_is_exclusive(v_fst_792_);
if (v_isSharedCheck_811_ == 0)
{
v___x_800_ = v_fst_792_;
v_isShared_801_ = v_isSharedCheck_811_;
goto v_resetjp_799_;
}
else
{
lean_inc(v_diagram_798_);
lean_inc(v_height_797_);
lean_dec(v_fst_792_);
v___x_800_ = lean_box(0);
v_isShared_801_ = v_isSharedCheck_811_;
goto v_resetjp_799_;
}
v_resetjp_799_:
{
lean_object* v___x_802_; uint8_t v___x_803_;
v___x_802_ = lean_unsigned_to_nat(128u);
v___x_803_ = lean_nat_dec_le(v_height_797_, v___x_802_);
lean_dec(v_height_797_);
if (v___x_803_ == 0)
{
lean_del_object(v___x_800_);
lean_dec(v_diagram_798_);
lean_del_object(v___x_795_);
lean_dec(v_snd_793_);
goto v___jp_787_;
}
else
{
lean_object* v___x_805_;
lean_del_object(v___x_785_);
if (v_isShared_801_ == 0)
{
lean_ctor_set(v___x_800_, 0, v_zero_478_);
v___x_805_ = v___x_800_;
goto v_reusejp_804_;
}
else
{
lean_object* v_reuseFailAlloc_810_;
v_reuseFailAlloc_810_ = lean_alloc_ctor(0, 2, 5);
lean_ctor_set(v_reuseFailAlloc_810_, 0, v_zero_478_);
lean_ctor_set(v_reuseFailAlloc_810_, 1, v_diagram_798_);
v___x_805_ = v_reuseFailAlloc_810_;
goto v_reusejp_804_;
}
v_reusejp_804_:
{
lean_object* v___x_807_;
lean_ctor_set_uint32(v___x_805_, sizeof(void*)*2, v_ref_463_);
lean_ctor_set_uint8(v___x_805_, sizeof(void*)*2 + 4, v_named_462_);
if (v_isShared_796_ == 0)
{
lean_ctor_set(v___x_795_, 0, v___x_805_);
v___x_807_ = v___x_795_;
goto v_reusejp_806_;
}
else
{
lean_object* v_reuseFailAlloc_809_;
v_reuseFailAlloc_809_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_809_, 0, v___x_805_);
lean_ctor_set(v_reuseFailAlloc_809_, 1, v_snd_793_);
v___x_807_ = v_reuseFailAlloc_809_;
goto v_reusejp_806_;
}
v_reusejp_806_:
{
lean_object* v___x_808_;
v___x_808_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_808_, 0, v___x_807_);
lean_ctor_set(v___x_808_, 1, v_a_783_);
return v___x_808_;
}
}
}
}
}
}
v___jp_787_:
{
lean_object* v___x_788_; lean_object* v___x_790_;
v___x_788_ = lean_box(0);
if (v_isShared_786_ == 0)
{
lean_ctor_set_tag(v___x_785_, 1);
lean_ctor_set(v___x_785_, 0, v___x_788_);
v___x_790_ = v___x_785_;
goto v_reusejp_789_;
}
else
{
lean_object* v_reuseFailAlloc_791_;
v_reuseFailAlloc_791_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_791_, 0, v___x_788_);
lean_ctor_set(v_reuseFailAlloc_791_, 1, v_a_783_);
v___x_790_ = v_reuseFailAlloc_791_;
goto v_reusejp_789_;
}
v_reusejp_789_:
{
return v___x_790_;
}
}
}
}
else
{
return v___x_781_;
}
}
v___jp_482_:
{
lean_object* v_nodes_486_; lean_object* v_results_487_; lean_object* v_conditions_488_; lean_object* v_runs_489_; lean_object* v_order_490_; lean_object* v_depth_491_; uint32_t v_serial_492_; uint32_t v_count_493_; uint32_t v_runCount_494_; uint32_t v_misses_495_; uint32_t v_fuel_496_; uint32_t v___x_497_; uint8_t v___x_498_;
v_nodes_486_ = lean_ctor_get(v___y_484_, 0);
v_results_487_ = lean_ctor_get(v___y_484_, 1);
v_conditions_488_ = lean_ctor_get(v___y_484_, 2);
v_runs_489_ = lean_ctor_get(v___y_484_, 3);
v_order_490_ = lean_ctor_get(v___y_484_, 4);
v_depth_491_ = lean_ctor_get(v___y_484_, 5);
v_serial_492_ = lean_ctor_get_uint32(v___y_484_, sizeof(void*)*6);
v_count_493_ = lean_ctor_get_uint32(v___y_484_, sizeof(void*)*6 + 4);
v_runCount_494_ = lean_ctor_get_uint32(v___y_484_, sizeof(void*)*6 + 8);
v_misses_495_ = lean_ctor_get_uint32(v___y_484_, sizeof(void*)*6 + 12);
v_fuel_496_ = lean_ctor_get_uint32(v___y_484_, sizeof(void*)*6 + 16);
v___x_497_ = 1;
v___x_498_ = lean_uint32_dec_lt(v_fuel_496_, v___x_497_);
if (v___x_498_ == 0)
{
lean_object* v___x_500_; uint8_t v_isShared_501_; uint8_t v_isSharedCheck_533_;
lean_inc(v_depth_491_);
lean_inc_ref(v_order_490_);
lean_inc_ref(v_runs_489_);
lean_inc_ref(v_conditions_488_);
lean_inc_ref(v_results_487_);
lean_inc_ref(v_nodes_486_);
v_isSharedCheck_533_ = !lean_is_exclusive(v___y_484_);
if (v_isSharedCheck_533_ == 0)
{
lean_object* v_unused_534_; lean_object* v_unused_535_; lean_object* v_unused_536_; lean_object* v_unused_537_; lean_object* v_unused_538_; lean_object* v_unused_539_;
v_unused_534_ = lean_ctor_get(v___y_484_, 5);
lean_dec(v_unused_534_);
v_unused_535_ = lean_ctor_get(v___y_484_, 4);
lean_dec(v_unused_535_);
v_unused_536_ = lean_ctor_get(v___y_484_, 3);
lean_dec(v_unused_536_);
v_unused_537_ = lean_ctor_get(v___y_484_, 2);
lean_dec(v_unused_537_);
v_unused_538_ = lean_ctor_get(v___y_484_, 1);
lean_dec(v_unused_538_);
v_unused_539_ = lean_ctor_get(v___y_484_, 0);
lean_dec(v_unused_539_);
v___x_500_ = v___y_484_;
v_isShared_501_ = v_isSharedCheck_533_;
goto v_resetjp_499_;
}
else
{
lean_dec(v___y_484_);
v___x_500_ = lean_box(0);
v_isShared_501_ = v_isSharedCheck_533_;
goto v_resetjp_499_;
}
v_resetjp_499_:
{
uint32_t v___x_502_; lean_object* v___x_504_;
v___x_502_ = lean_uint32_sub(v_fuel_496_, v___x_497_);
if (v_isShared_501_ == 0)
{
v___x_504_ = v___x_500_;
goto v_reusejp_503_;
}
else
{
lean_object* v_reuseFailAlloc_532_;
v_reuseFailAlloc_532_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_532_, 0, v_nodes_486_);
lean_ctor_set(v_reuseFailAlloc_532_, 1, v_results_487_);
lean_ctor_set(v_reuseFailAlloc_532_, 2, v_conditions_488_);
lean_ctor_set(v_reuseFailAlloc_532_, 3, v_runs_489_);
lean_ctor_set(v_reuseFailAlloc_532_, 4, v_order_490_);
lean_ctor_set(v_reuseFailAlloc_532_, 5, v_depth_491_);
lean_ctor_set_uint32(v_reuseFailAlloc_532_, sizeof(void*)*6, v_serial_492_);
lean_ctor_set_uint32(v_reuseFailAlloc_532_, sizeof(void*)*6 + 4, v_count_493_);
lean_ctor_set_uint32(v_reuseFailAlloc_532_, sizeof(void*)*6 + 8, v_runCount_494_);
lean_ctor_set_uint32(v_reuseFailAlloc_532_, sizeof(void*)*6 + 12, v_misses_495_);
v___x_504_ = v_reuseFailAlloc_532_;
goto v_reusejp_503_;
}
v_reusejp_503_:
{
uint32_t v___x_505_; uint32_t v___x_506_; uint32_t v___x_507_; uint32_t v___x_508_; lean_object* v___x_509_;
lean_ctor_set_uint32(v___x_504_, sizeof(void*)*6 + 16, v___x_502_);
v___x_505_ = 24;
v___x_506_ = lean_uint32_shift_right(v_ref_463_, v___x_505_);
v___x_507_ = 31;
v___x_508_ = lean_uint32_land(v___x_506_, v___x_507_);
v___x_509_ = lp_limen_Limen_Tables_readWays___at___00Limen_Tables_read_spec__0___redArg(v_cells_460_, v_n_481_, v_named_462_, v_cells_460_, v___y_483_, v___x_508_, v_zero_478_, v___y_485_, v___x_504_);
lean_dec(v_n_481_);
if (lean_obj_tag(v___x_509_) == 0)
{
lean_object* v_a_510_; lean_object* v_fst_511_; lean_object* v_a_512_; lean_object* v_snd_513_; lean_object* v_fst_514_; lean_object* v_snd_515_; lean_object* v___x_516_; lean_object* v___x_517_; lean_object* v___x_518_; lean_object* v___x_519_; uint8_t v___x_520_;
v_a_510_ = lean_ctor_get(v___x_509_, 0);
lean_inc(v_a_510_);
v_fst_511_ = lean_ctor_get(v_a_510_, 0);
lean_inc(v_fst_511_);
v_a_512_ = lean_ctor_get(v___x_509_, 1);
lean_inc(v_a_512_);
lean_dec_ref_known(v___x_509_, 2);
v_snd_513_ = lean_ctor_get(v_a_510_, 1);
lean_inc(v_snd_513_);
lean_dec(v_a_510_);
v_fst_514_ = lean_ctor_get(v_fst_511_, 0);
lean_inc(v_fst_514_);
v_snd_515_ = lean_ctor_get(v_fst_511_, 1);
lean_inc(v_snd_515_);
lean_dec(v_fst_511_);
v___x_516_ = lean_nat_add(v_fst_514_, v_one_480_);
lean_dec(v_fst_514_);
v___x_517_ = lean_alloc_ctor(0, 2, 5);
lean_ctor_set(v___x_517_, 0, v___x_516_);
lean_ctor_set(v___x_517_, 1, v_snd_515_);
lean_ctor_set_uint32(v___x_517_, sizeof(void*)*2, v_ref_463_);
lean_ctor_set_uint8(v___x_517_, sizeof(void*)*2 + 4, v_named_462_);
v___x_518_ = lean_uint32_to_nat(v___y_483_);
v___x_519_ = lean_array_get_size(v_snd_513_);
v___x_520_ = lean_nat_dec_lt(v___x_518_, v___x_519_);
if (v___x_520_ == 0)
{
lean_dec(v___x_518_);
v___y_471_ = v_a_512_;
v___y_472_ = v___x_517_;
v___y_473_ = v_snd_513_;
goto v___jp_470_;
}
else
{
lean_object* v___x_521_; lean_object* v___x_522_;
lean_inc_ref(v___x_517_);
v___x_521_ = lean_alloc_ctor(1, 1, 0);
lean_ctor_set(v___x_521_, 0, v___x_517_);
v___x_522_ = lean_array_fset(v_snd_513_, v___x_518_, v___x_521_);
lean_dec(v___x_518_);
v___y_471_ = v_a_512_;
v___y_472_ = v___x_517_;
v___y_473_ = v___x_522_;
goto v___jp_470_;
}
}
else
{
lean_object* v_a_523_; lean_object* v_a_524_; lean_object* v___x_526_; uint8_t v_isShared_527_; uint8_t v_isSharedCheck_531_;
v_a_523_ = lean_ctor_get(v___x_509_, 0);
v_a_524_ = lean_ctor_get(v___x_509_, 1);
v_isSharedCheck_531_ = !lean_is_exclusive(v___x_509_);
if (v_isSharedCheck_531_ == 0)
{
v___x_526_ = v___x_509_;
v_isShared_527_ = v_isSharedCheck_531_;
goto v_resetjp_525_;
}
else
{
lean_inc(v_a_524_);
lean_inc(v_a_523_);
lean_dec(v___x_509_);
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
}
else
{
lean_object* v___x_540_; lean_object* v___x_541_;
lean_dec_ref(v___y_485_);
lean_dec(v_n_481_);
v___x_540_ = lean_box(0);
v___x_541_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_541_, 0, v___x_540_);
lean_ctor_set(v___x_541_, 1, v___y_484_);
return v___x_541_;
}
}
v___jp_542_:
{
if (v___y_546_ == 0)
{
lean_dec_ref(v___y_545_);
lean_dec(v_n_481_);
v___y_467_ = v___y_544_;
goto v___jp_466_;
}
else
{
if (v_named_462_ == 0)
{
v___y_483_ = v___y_543_;
v___y_484_ = v___y_544_;
v___y_485_ = v___y_545_;
goto v___jp_482_;
}
else
{
uint32_t v___x_547_; uint32_t v___x_548_; uint32_t v___x_549_; uint32_t v___x_550_; uint8_t v___x_551_;
v___x_547_ = 24;
v___x_548_ = lean_uint32_shift_right(v_ref_463_, v___x_547_);
v___x_549_ = 31;
v___x_550_ = lean_uint32_land(v___x_548_, v___x_549_);
v___x_551_ = lean_uint32_dec_eq(v___x_550_, v___x_549_);
if (v___x_551_ == 0)
{
v___y_483_ = v___y_543_;
v___y_484_ = v___y_544_;
v___y_485_ = v___y_545_;
goto v___jp_482_;
}
else
{
if (v_isZero_479_ == 0)
{
lean_dec_ref(v___y_545_);
lean_dec(v_n_481_);
v___y_467_ = v___y_544_;
goto v___jp_466_;
}
else
{
v___y_483_ = v___y_543_;
v___y_484_ = v___y_544_;
v___y_485_ = v___y_545_;
goto v___jp_482_;
}
}
}
}
}
v___jp_552_:
{
uint8_t v___x_558_;
v___x_558_ = lean_uint32_dec_le(v___y_553_, v___y_557_);
v___y_543_ = v___y_554_;
v___y_544_ = v___y_555_;
v___y_545_ = v___y_556_;
v___y_546_ = v___x_558_;
goto v___jp_542_;
}
v___jp_559_:
{
lean_object* v___x_564_; lean_object* v___x_565_; lean_object* v___x_566_; lean_object* v___x_567_; lean_object* v___x_568_; lean_object* v___x_569_; uint8_t v___x_570_;
v___x_564_ = lean_unsigned_to_nat(7u);
v___x_565_ = lean_unsigned_to_nat(16u);
v___x_566_ = lean_uint32_to_nat(v___y_560_);
v___x_567_ = lean_nat_mul(v___x_565_, v___x_566_);
lean_dec(v___x_566_);
v___x_568_ = lean_nat_add(v___x_567_, v___x_564_);
lean_dec(v___x_567_);
v___x_569_ = lean_array_get_size(v_cells_460_);
v___x_570_ = lean_nat_dec_lt(v___x_568_, v___x_569_);
if (v___x_570_ == 0)
{
uint32_t v___x_571_;
lean_dec(v___x_568_);
v___x_571_ = 0;
v___y_553_ = v___y_563_;
v___y_554_ = v___y_560_;
v___y_555_ = v___y_561_;
v___y_556_ = v___y_562_;
v___y_557_ = v___x_571_;
goto v___jp_552_;
}
else
{
lean_object* v___x_572_; uint32_t v___x_573_;
v___x_572_ = lean_array_fget_borrowed(v_cells_460_, v___x_568_);
lean_dec(v___x_568_);
v___x_573_ = lean_unbox_uint32(v___x_572_);
v___y_553_ = v___y_563_;
v___y_554_ = v___y_560_;
v___y_555_ = v___y_561_;
v___y_556_ = v___y_562_;
v___y_557_ = v___x_573_;
goto v___jp_552_;
}
}
v___jp_574_:
{
uint8_t v___x_580_;
v___x_580_ = lean_uint32_dec_le(v___y_577_, v___y_579_);
if (v___x_580_ == 0)
{
v___y_543_ = v___y_575_;
v___y_544_ = v___y_576_;
v___y_545_ = v___y_578_;
v___y_546_ = v___x_580_;
goto v___jp_542_;
}
else
{
lean_object* v___x_581_; lean_object* v___x_582_; lean_object* v___x_583_; lean_object* v___x_584_; lean_object* v___x_585_; lean_object* v___x_586_; uint8_t v___x_587_;
v___x_581_ = lean_unsigned_to_nat(6u);
v___x_582_ = lean_unsigned_to_nat(16u);
v___x_583_ = lean_uint32_to_nat(v___y_575_);
v___x_584_ = lean_nat_mul(v___x_582_, v___x_583_);
lean_dec(v___x_583_);
v___x_585_ = lean_nat_add(v___x_584_, v___x_581_);
lean_dec(v___x_584_);
v___x_586_ = lean_array_get_size(v_cells_460_);
v___x_587_ = lean_nat_dec_lt(v___x_585_, v___x_586_);
if (v___x_587_ == 0)
{
uint32_t v___x_588_;
lean_dec(v___x_585_);
v___x_588_ = 0;
v___y_560_ = v___y_575_;
v___y_561_ = v___y_576_;
v___y_562_ = v___y_578_;
v___y_563_ = v___x_588_;
goto v___jp_559_;
}
else
{
lean_object* v___x_589_; uint32_t v___x_590_;
v___x_589_ = lean_array_fget_borrowed(v_cells_460_, v___x_585_);
lean_dec(v___x_585_);
v___x_590_ = lean_unbox_uint32(v___x_589_);
v___y_560_ = v___y_575_;
v___y_561_ = v___y_576_;
v___y_562_ = v___y_578_;
v___y_563_ = v___x_590_;
goto v___jp_559_;
}
}
}
v___jp_591_:
{
lean_object* v___x_596_; lean_object* v___x_597_; lean_object* v___x_598_; lean_object* v___x_599_; lean_object* v___x_600_; lean_object* v___x_601_; uint8_t v___x_602_;
v___x_596_ = lean_unsigned_to_nat(6u);
v___x_597_ = lean_unsigned_to_nat(16u);
v___x_598_ = lean_uint32_to_nat(v___y_592_);
v___x_599_ = lean_nat_mul(v___x_597_, v___x_598_);
lean_dec(v___x_598_);
v___x_600_ = lean_nat_add(v___x_599_, v___x_596_);
lean_dec(v___x_599_);
v___x_601_ = lean_array_get_size(v_cells_460_);
v___x_602_ = lean_nat_dec_lt(v___x_600_, v___x_601_);
if (v___x_602_ == 0)
{
uint32_t v___x_603_;
lean_dec(v___x_600_);
v___x_603_ = 0;
v___y_575_ = v___y_592_;
v___y_576_ = v___y_593_;
v___y_577_ = v___y_595_;
v___y_578_ = v___y_594_;
v___y_579_ = v___x_603_;
goto v___jp_574_;
}
else
{
lean_object* v___x_604_; uint32_t v___x_605_;
v___x_604_ = lean_array_fget_borrowed(v_cells_460_, v___x_600_);
lean_dec(v___x_600_);
v___x_605_ = lean_unbox_uint32(v___x_604_);
v___y_575_ = v___y_592_;
v___y_576_ = v___y_593_;
v___y_577_ = v___y_595_;
v___y_578_ = v___y_594_;
v___y_579_ = v___x_605_;
goto v___jp_574_;
}
}
v___jp_606_:
{
uint8_t v___x_612_;
v___x_612_ = lean_uint32_dec_le(v___y_609_, v___y_611_);
if (v___x_612_ == 0)
{
v___y_543_ = v___y_607_;
v___y_544_ = v___y_608_;
v___y_545_ = v___y_610_;
v___y_546_ = v___x_612_;
goto v___jp_542_;
}
else
{
lean_object* v___x_613_; lean_object* v___x_614_; lean_object* v___x_615_; lean_object* v___x_616_; lean_object* v___x_617_; lean_object* v___x_618_; uint8_t v___x_619_;
v___x_613_ = lean_unsigned_to_nat(5u);
v___x_614_ = lean_unsigned_to_nat(16u);
v___x_615_ = lean_uint32_to_nat(v___y_607_);
v___x_616_ = lean_nat_mul(v___x_614_, v___x_615_);
lean_dec(v___x_615_);
v___x_617_ = lean_nat_add(v___x_616_, v___x_613_);
lean_dec(v___x_616_);
v___x_618_ = lean_array_get_size(v_cells_460_);
v___x_619_ = lean_nat_dec_lt(v___x_617_, v___x_618_);
if (v___x_619_ == 0)
{
uint32_t v___x_620_;
lean_dec(v___x_617_);
v___x_620_ = 0;
v___y_592_ = v___y_607_;
v___y_593_ = v___y_608_;
v___y_594_ = v___y_610_;
v___y_595_ = v___x_620_;
goto v___jp_591_;
}
else
{
lean_object* v___x_621_; uint32_t v___x_622_;
v___x_621_ = lean_array_fget_borrowed(v_cells_460_, v___x_617_);
lean_dec(v___x_617_);
v___x_622_ = lean_unbox_uint32(v___x_621_);
v___y_592_ = v___y_607_;
v___y_593_ = v___y_608_;
v___y_594_ = v___y_610_;
v___y_595_ = v___x_622_;
goto v___jp_591_;
}
}
}
v___jp_623_:
{
lean_object* v___x_628_; lean_object* v___x_629_; lean_object* v___x_630_; lean_object* v___x_631_; lean_object* v___x_632_; lean_object* v___x_633_; uint8_t v___x_634_;
v___x_628_ = lean_unsigned_to_nat(5u);
v___x_629_ = lean_unsigned_to_nat(16u);
v___x_630_ = lean_uint32_to_nat(v___y_624_);
v___x_631_ = lean_nat_mul(v___x_629_, v___x_630_);
lean_dec(v___x_630_);
v___x_632_ = lean_nat_add(v___x_631_, v___x_628_);
lean_dec(v___x_631_);
v___x_633_ = lean_array_get_size(v_cells_460_);
v___x_634_ = lean_nat_dec_lt(v___x_632_, v___x_633_);
if (v___x_634_ == 0)
{
uint32_t v___x_635_;
lean_dec(v___x_632_);
v___x_635_ = 0;
v___y_607_ = v___y_624_;
v___y_608_ = v___y_625_;
v___y_609_ = v___y_627_;
v___y_610_ = v___y_626_;
v___y_611_ = v___x_635_;
goto v___jp_606_;
}
else
{
lean_object* v___x_636_; uint32_t v___x_637_;
v___x_636_ = lean_array_fget_borrowed(v_cells_460_, v___x_632_);
lean_dec(v___x_632_);
v___x_637_ = lean_unbox_uint32(v___x_636_);
v___y_607_ = v___y_624_;
v___y_608_ = v___y_625_;
v___y_609_ = v___y_627_;
v___y_610_ = v___y_626_;
v___y_611_ = v___x_637_;
goto v___jp_606_;
}
}
v___jp_638_:
{
uint8_t v___x_644_;
v___x_644_ = lean_uint32_dec_le(v___y_639_, v___y_643_);
if (v___x_644_ == 0)
{
v___y_543_ = v___y_640_;
v___y_544_ = v___y_641_;
v___y_545_ = v___y_642_;
v___y_546_ = v___x_644_;
goto v___jp_542_;
}
else
{
lean_object* v___x_645_; lean_object* v___x_646_; lean_object* v___x_647_; lean_object* v___x_648_; lean_object* v___x_649_; lean_object* v___x_650_; uint8_t v___x_651_;
v___x_645_ = lean_unsigned_to_nat(4u);
v___x_646_ = lean_unsigned_to_nat(16u);
v___x_647_ = lean_uint32_to_nat(v___y_640_);
v___x_648_ = lean_nat_mul(v___x_646_, v___x_647_);
lean_dec(v___x_647_);
v___x_649_ = lean_nat_add(v___x_648_, v___x_645_);
lean_dec(v___x_648_);
v___x_650_ = lean_array_get_size(v_cells_460_);
v___x_651_ = lean_nat_dec_lt(v___x_649_, v___x_650_);
if (v___x_651_ == 0)
{
uint32_t v___x_652_;
lean_dec(v___x_649_);
v___x_652_ = 0;
v___y_624_ = v___y_640_;
v___y_625_ = v___y_641_;
v___y_626_ = v___y_642_;
v___y_627_ = v___x_652_;
goto v___jp_623_;
}
else
{
lean_object* v___x_653_; uint32_t v___x_654_;
v___x_653_ = lean_array_fget_borrowed(v_cells_460_, v___x_649_);
lean_dec(v___x_649_);
v___x_654_ = lean_unbox_uint32(v___x_653_);
v___y_624_ = v___y_640_;
v___y_625_ = v___y_641_;
v___y_626_ = v___y_642_;
v___y_627_ = v___x_654_;
goto v___jp_623_;
}
}
}
v___jp_655_:
{
lean_object* v___x_660_; lean_object* v___x_661_; lean_object* v___x_662_; lean_object* v___x_663_; lean_object* v___x_664_; lean_object* v___x_665_; uint8_t v___x_666_;
v___x_660_ = lean_unsigned_to_nat(4u);
v___x_661_ = lean_unsigned_to_nat(16u);
v___x_662_ = lean_uint32_to_nat(v___y_656_);
v___x_663_ = lean_nat_mul(v___x_661_, v___x_662_);
lean_dec(v___x_662_);
v___x_664_ = lean_nat_add(v___x_663_, v___x_660_);
lean_dec(v___x_663_);
v___x_665_ = lean_array_get_size(v_cells_460_);
v___x_666_ = lean_nat_dec_lt(v___x_664_, v___x_665_);
if (v___x_666_ == 0)
{
uint32_t v___x_667_;
lean_dec(v___x_664_);
v___x_667_ = 0;
v___y_639_ = v___y_659_;
v___y_640_ = v___y_656_;
v___y_641_ = v___y_657_;
v___y_642_ = v___y_658_;
v___y_643_ = v___x_667_;
goto v___jp_638_;
}
else
{
lean_object* v___x_668_; uint32_t v___x_669_;
v___x_668_ = lean_array_fget_borrowed(v_cells_460_, v___x_664_);
lean_dec(v___x_664_);
v___x_669_ = lean_unbox_uint32(v___x_668_);
v___y_639_ = v___y_659_;
v___y_640_ = v___y_656_;
v___y_641_ = v___y_657_;
v___y_642_ = v___y_658_;
v___y_643_ = v___x_669_;
goto v___jp_638_;
}
}
v___jp_670_:
{
if (v___y_674_ == 0)
{
lean_dec_ref(v___y_673_);
lean_dec(v_n_481_);
v___y_467_ = v___y_672_;
goto v___jp_466_;
}
else
{
lean_object* v___x_675_; lean_object* v___x_676_; lean_object* v___x_677_; lean_object* v___x_678_; lean_object* v___x_679_; lean_object* v___x_680_; uint8_t v___x_681_;
v___x_675_ = lean_unsigned_to_nat(3u);
v___x_676_ = lean_unsigned_to_nat(16u);
v___x_677_ = lean_uint32_to_nat(v___y_671_);
v___x_678_ = lean_nat_mul(v___x_676_, v___x_677_);
lean_dec(v___x_677_);
v___x_679_ = lean_nat_add(v___x_678_, v___x_675_);
lean_dec(v___x_678_);
v___x_680_ = lean_array_get_size(v_cells_460_);
v___x_681_ = lean_nat_dec_lt(v___x_679_, v___x_680_);
if (v___x_681_ == 0)
{
uint32_t v___x_682_;
lean_dec(v___x_679_);
v___x_682_ = 0;
v___y_656_ = v___y_671_;
v___y_657_ = v___y_672_;
v___y_658_ = v___y_673_;
v___y_659_ = v___x_682_;
goto v___jp_655_;
}
else
{
lean_object* v___x_683_; uint32_t v___x_684_;
v___x_683_ = lean_array_fget_borrowed(v_cells_460_, v___x_679_);
lean_dec(v___x_679_);
v___x_684_ = lean_unbox_uint32(v___x_683_);
v___y_656_ = v___y_671_;
v___y_657_ = v___y_672_;
v___y_658_ = v___y_673_;
v___y_659_ = v___x_684_;
goto v___jp_655_;
}
}
}
v___jp_685_:
{
uint8_t v___x_691_;
v___x_691_ = lean_uint32_dec_le(v___y_689_, v___y_690_);
v___y_671_ = v___y_686_;
v___y_672_ = v___y_687_;
v___y_673_ = v___y_688_;
v___y_674_ = v___x_691_;
goto v___jp_670_;
}
v___jp_692_:
{
lean_object* v___x_697_; lean_object* v___x_698_; lean_object* v___x_699_; lean_object* v___x_700_; lean_object* v___x_701_; lean_object* v___x_702_; uint8_t v___x_703_;
v___x_697_ = lean_unsigned_to_nat(3u);
v___x_698_ = lean_unsigned_to_nat(16u);
v___x_699_ = lean_uint32_to_nat(v___y_693_);
v___x_700_ = lean_nat_mul(v___x_698_, v___x_699_);
lean_dec(v___x_699_);
v___x_701_ = lean_nat_add(v___x_700_, v___x_697_);
lean_dec(v___x_700_);
v___x_702_ = lean_array_get_size(v_cells_460_);
v___x_703_ = lean_nat_dec_lt(v___x_701_, v___x_702_);
if (v___x_703_ == 0)
{
uint32_t v___x_704_;
lean_dec(v___x_701_);
v___x_704_ = 0;
v___y_686_ = v___y_693_;
v___y_687_ = v___y_694_;
v___y_688_ = v___y_695_;
v___y_689_ = v___y_696_;
v___y_690_ = v___x_704_;
goto v___jp_685_;
}
else
{
lean_object* v___x_705_; uint32_t v___x_706_;
v___x_705_ = lean_array_fget_borrowed(v_cells_460_, v___x_701_);
lean_dec(v___x_701_);
v___x_706_ = lean_unbox_uint32(v___x_705_);
v___y_686_ = v___y_693_;
v___y_687_ = v___y_694_;
v___y_688_ = v___y_695_;
v___y_689_ = v___y_696_;
v___y_690_ = v___x_706_;
goto v___jp_685_;
}
}
v___jp_707_:
{
uint8_t v___x_713_;
v___x_713_ = lean_uint32_dec_le(v___y_708_, v___y_712_);
if (v___x_713_ == 0)
{
v___y_671_ = v___y_709_;
v___y_672_ = v___y_710_;
v___y_673_ = v___y_711_;
v___y_674_ = v___x_713_;
goto v___jp_670_;
}
else
{
lean_object* v___x_714_; lean_object* v___x_715_; lean_object* v___x_716_; lean_object* v___x_717_; lean_object* v___x_718_; lean_object* v___x_719_; uint8_t v___x_720_;
v___x_714_ = lean_unsigned_to_nat(2u);
v___x_715_ = lean_unsigned_to_nat(16u);
v___x_716_ = lean_uint32_to_nat(v___y_709_);
v___x_717_ = lean_nat_mul(v___x_715_, v___x_716_);
lean_dec(v___x_716_);
v___x_718_ = lean_nat_add(v___x_717_, v___x_714_);
lean_dec(v___x_717_);
v___x_719_ = lean_array_get_size(v_cells_460_);
v___x_720_ = lean_nat_dec_lt(v___x_718_, v___x_719_);
if (v___x_720_ == 0)
{
uint32_t v___x_721_;
lean_dec(v___x_718_);
v___x_721_ = 0;
v___y_693_ = v___y_709_;
v___y_694_ = v___y_710_;
v___y_695_ = v___y_711_;
v___y_696_ = v___x_721_;
goto v___jp_692_;
}
else
{
lean_object* v___x_722_; uint32_t v___x_723_;
v___x_722_ = lean_array_fget_borrowed(v_cells_460_, v___x_718_);
lean_dec(v___x_718_);
v___x_723_ = lean_unbox_uint32(v___x_722_);
v___y_693_ = v___y_709_;
v___y_694_ = v___y_710_;
v___y_695_ = v___y_711_;
v___y_696_ = v___x_723_;
goto v___jp_692_;
}
}
}
v___jp_724_:
{
lean_object* v___x_729_; lean_object* v___x_730_; lean_object* v___x_731_; lean_object* v___x_732_; lean_object* v___x_733_; lean_object* v___x_734_; uint8_t v___x_735_;
v___x_729_ = lean_unsigned_to_nat(2u);
v___x_730_ = lean_unsigned_to_nat(16u);
v___x_731_ = lean_uint32_to_nat(v___y_725_);
v___x_732_ = lean_nat_mul(v___x_730_, v___x_731_);
lean_dec(v___x_731_);
v___x_733_ = lean_nat_add(v___x_732_, v___x_729_);
lean_dec(v___x_732_);
v___x_734_ = lean_array_get_size(v_cells_460_);
v___x_735_ = lean_nat_dec_lt(v___x_733_, v___x_734_);
if (v___x_735_ == 0)
{
uint32_t v___x_736_;
lean_dec(v___x_733_);
v___x_736_ = 0;
v___y_708_ = v___y_728_;
v___y_709_ = v___y_725_;
v___y_710_ = v___y_726_;
v___y_711_ = v___y_727_;
v___y_712_ = v___x_736_;
goto v___jp_707_;
}
else
{
lean_object* v___x_737_; uint32_t v___x_738_;
v___x_737_ = lean_array_fget_borrowed(v_cells_460_, v___x_733_);
lean_dec(v___x_733_);
v___x_738_ = lean_unbox_uint32(v___x_737_);
v___y_708_ = v___y_728_;
v___y_709_ = v___y_725_;
v___y_710_ = v___y_726_;
v___y_711_ = v___y_727_;
v___y_712_ = v___x_738_;
goto v___jp_707_;
}
}
v___jp_739_:
{
if (v___y_743_ == 0)
{
lean_dec_ref(v___y_742_);
lean_dec(v_n_481_);
v___y_467_ = v___y_741_;
goto v___jp_466_;
}
else
{
lean_object* v___x_744_; lean_object* v___x_745_; lean_object* v___x_746_; lean_object* v___x_747_; lean_object* v___x_748_; uint8_t v___x_749_;
v___x_744_ = lean_unsigned_to_nat(16u);
v___x_745_ = lean_uint32_to_nat(v___y_740_);
v___x_746_ = lean_nat_mul(v___x_744_, v___x_745_);
lean_dec(v___x_745_);
v___x_747_ = lean_nat_add(v___x_746_, v_one_480_);
lean_dec(v___x_746_);
v___x_748_ = lean_array_get_size(v_cells_460_);
v___x_749_ = lean_nat_dec_lt(v___x_747_, v___x_748_);
if (v___x_749_ == 0)
{
uint32_t v___x_750_;
lean_dec(v___x_747_);
v___x_750_ = 0;
v___y_725_ = v___y_740_;
v___y_726_ = v___y_741_;
v___y_727_ = v___y_742_;
v___y_728_ = v___x_750_;
goto v___jp_724_;
}
else
{
lean_object* v___x_751_; uint32_t v___x_752_;
v___x_751_ = lean_array_fget_borrowed(v_cells_460_, v___x_747_);
lean_dec(v___x_747_);
v___x_752_ = lean_unbox_uint32(v___x_751_);
v___y_725_ = v___y_740_;
v___y_726_ = v___y_741_;
v___y_727_ = v___y_742_;
v___y_728_ = v___x_752_;
goto v___jp_724_;
}
}
}
v___jp_753_:
{
uint32_t v___x_756_; uint32_t v___x_757_; uint8_t v___x_758_;
v___x_756_ = 16777215;
v___x_757_ = lean_uint32_land(v_ref_463_, v___x_756_);
v___x_758_ = lean_uint32_dec_le(v___x_757_, v___x_756_);
if (v___x_758_ == 0)
{
v___y_740_ = v___x_757_;
v___y_741_ = v___y_755_;
v___y_742_ = v___y_754_;
v___y_743_ = v___x_758_;
goto v___jp_739_;
}
else
{
lean_object* v___x_759_; lean_object* v___x_760_; lean_object* v___x_761_; lean_object* v___x_762_; lean_object* v___x_763_; uint8_t v___x_764_;
v___x_759_ = lean_unsigned_to_nat(16u);
v___x_760_ = lean_uint32_to_nat(v___x_757_);
v___x_761_ = lean_nat_mul(v___x_759_, v___x_760_);
lean_dec(v___x_760_);
v___x_762_ = lean_nat_add(v___x_761_, v___x_759_);
lean_dec(v___x_761_);
v___x_763_ = lean_array_get_size(v_cells_460_);
v___x_764_ = lean_nat_dec_le(v___x_762_, v___x_763_);
lean_dec(v___x_762_);
v___y_740_ = v___x_757_;
v___y_741_ = v___y_755_;
v___y_742_ = v___y_754_;
v___y_743_ = v___x_764_;
goto v___jp_739_;
}
}
}
else
{
lean_object* v___x_814_; lean_object* v___x_815_;
lean_dec_ref(v_a_464_);
v___x_814_ = lean_box(0);
v___x_815_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_815_, 0, v___x_814_);
lean_ctor_set(v___x_815_, 1, v_a_465_);
return v___x_815_;
}
}
else
{
lean_object* v___x_816_; lean_object* v___y_818_; uint32_t v___x_822_; uint8_t v___x_823_;
v___x_816_ = lean_unsigned_to_nat(0u);
v___x_822_ = 4294967295;
v___x_823_ = lean_uint32_dec_eq(v_ref_463_, v___x_822_);
if (v___x_823_ == 0)
{
uint64_t v___x_824_; lean_object* v___x_825_;
v___x_824_ = lean_uint32_to_uint64(v_ref_463_);
v___x_825_ = lean_alloc_ctor(1, 0, 8);
lean_ctor_set_uint64(v___x_825_, 0, v___x_824_);
v___y_818_ = v___x_825_;
goto v___jp_817_;
}
else
{
lean_object* v___x_826_;
v___x_826_ = lean_box(0);
v___y_818_ = v___x_826_;
goto v___jp_817_;
}
v___jp_817_:
{
lean_object* v___x_819_; lean_object* v___x_820_; lean_object* v___x_821_;
v___x_819_ = lean_alloc_ctor(0, 2, 5);
lean_ctor_set(v___x_819_, 0, v___x_816_);
lean_ctor_set(v___x_819_, 1, v___y_818_);
lean_ctor_set_uint32(v___x_819_, sizeof(void*)*2, v_ref_463_);
lean_ctor_set_uint8(v___x_819_, sizeof(void*)*2 + 4, v_named_462_);
v___x_820_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_820_, 0, v___x_819_);
lean_ctor_set(v___x_820_, 1, v_a_464_);
v___x_821_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_821_, 0, v___x_820_);
lean_ctor_set(v___x_821_, 1, v_a_465_);
return v___x_821_;
}
}
v___jp_466_:
{
lean_object* v___x_468_; lean_object* v___x_469_;
v___x_468_ = lean_box(0);
v___x_469_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_469_, 0, v___x_468_);
lean_ctor_set(v___x_469_, 1, v___y_467_);
return v___x_469_;
}
v___jp_470_:
{
lean_object* v___x_474_; lean_object* v___x_475_;
v___x_474_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_474_, 0, v___y_472_);
lean_ctor_set(v___x_474_, 1, v___y_473_);
v___x_475_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_475_, 0, v___x_474_);
lean_ctor_set(v___x_475_, 1, v___y_471_);
return v___x_475_;
}
}
}
static lean_object* lp_limen_Limen_Tables_readWays___at___00Limen_Tables_read_spec__0___redArg(lean_object* v_cells_827_, lean_object* v_n_828_, uint8_t v_named_829_, lean_object* v_cells_830_, uint32_t v_node_831_, uint32_t v_word_832_, lean_object* v_n_833_, lean_object* v_a_834_, lean_object* v_a_835_){
_start:
{
lean_object* v___y_837_; lean_object* v___y_838_; lean_object* v___y_839_; lean_object* v___y_846_; lean_object* v___y_847_; lean_object* v___y_848_; lean_object* v___y_849_; lean_object* v___y_854_; lean_object* v___y_855_; lean_object* v___y_856_; uint32_t v___y_857_; lean_object* v___y_858_; lean_object* v___y_859_; uint8_t v___y_860_; uint32_t v___y_861_; lean_object* v___y_878_; lean_object* v___y_879_; lean_object* v___y_880_; lean_object* v___y_881_; lean_object* v___y_882_; uint8_t v___y_883_; lean_object* v___y_884_; uint32_t v___y_885_; lean_object* v___y_896_; lean_object* v___y_897_; lean_object* v___y_898_; uint32_t v___y_899_; uint32_t v___y_900_; lean_object* v___y_920_; lean_object* v___y_921_; lean_object* v___y_922_; uint32_t v___y_923_; uint32_t v___y_936_; lean_object* v___x_961_; lean_object* v___x_962_; lean_object* v___x_963_; lean_object* v___x_964_; lean_object* v___x_965_; lean_object* v___x_966_; lean_object* v___x_967_; uint8_t v___x_968_;
v___x_961_ = lean_unsigned_to_nat(8u);
v___x_962_ = lean_nat_add(v___x_961_, v_n_833_);
v___x_963_ = lean_unsigned_to_nat(16u);
v___x_964_ = lean_uint32_to_nat(v_node_831_);
v___x_965_ = lean_nat_mul(v___x_963_, v___x_964_);
lean_dec(v___x_964_);
v___x_966_ = lean_nat_add(v___x_965_, v___x_962_);
lean_dec(v___x_962_);
lean_dec(v___x_965_);
v___x_967_ = lean_array_get_size(v_cells_830_);
v___x_968_ = lean_nat_dec_lt(v___x_966_, v___x_967_);
if (v___x_968_ == 0)
{
uint32_t v___x_969_;
lean_dec(v___x_966_);
v___x_969_ = 0;
v___y_936_ = v___x_969_;
goto v___jp_935_;
}
else
{
lean_object* v___x_970_; uint32_t v___x_971_;
v___x_970_ = lean_array_fget_borrowed(v_cells_830_, v___x_966_);
lean_dec(v___x_966_);
v___x_971_ = lean_unbox_uint32(v___x_970_);
v___y_936_ = v___x_971_;
goto v___jp_935_;
}
v___jp_836_:
{
lean_object* v_height_840_; lean_object* v_diagram_841_; lean_object* v___x_842_; lean_object* v___x_843_; lean_object* v___x_844_;
v_height_840_ = lean_ctor_get(v___y_838_, 0);
lean_inc(v_height_840_);
v_diagram_841_ = lean_ctor_get(v___y_838_, 1);
lean_inc(v_diagram_841_);
lean_dec_ref(v___y_838_);
v___x_842_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_842_, 0, v_height_840_);
lean_ctor_set(v___x_842_, 1, v_diagram_841_);
v___x_843_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_843_, 0, v___x_842_);
lean_ctor_set(v___x_843_, 1, v___y_837_);
v___x_844_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_844_, 0, v___x_843_);
lean_ctor_set(v___x_844_, 1, v___y_839_);
return v___x_844_;
}
v___jp_845_:
{
lean_object* v___x_850_; lean_object* v___x_851_; lean_object* v___x_852_;
v___x_850_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_850_, 0, v___y_849_);
lean_ctor_set(v___x_850_, 1, v___y_847_);
v___x_851_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_851_, 0, v___x_850_);
lean_ctor_set(v___x_851_, 1, v___y_846_);
v___x_852_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_852_, 0, v___x_851_);
lean_ctor_set(v___x_852_, 1, v___y_848_);
return v___x_852_;
}
v___jp_853_:
{
lean_object* v_height_862_; lean_object* v_diagram_863_; lean_object* v___x_864_;
v_height_862_ = lean_ctor_get(v___y_854_, 0);
lean_inc(v_height_862_);
v_diagram_863_ = lean_ctor_get(v___y_854_, 1);
lean_inc(v_diagram_863_);
lean_dec_ref(v___y_854_);
v___x_864_ = lp_limen_Limen_ifAtMost(v_word_832_, v___y_857_, v___y_861_, v_diagram_863_, v___y_859_, v___y_860_, v___y_858_);
if (lean_obj_tag(v___x_864_) == 0)
{
lean_object* v_a_865_; lean_object* v_a_866_; uint8_t v___x_867_;
v_a_865_ = lean_ctor_get(v___x_864_, 0);
lean_inc(v_a_865_);
v_a_866_ = lean_ctor_get(v___x_864_, 1);
lean_inc(v_a_866_);
lean_dec_ref_known(v___x_864_, 2);
v___x_867_ = lean_nat_dec_le(v___y_855_, v_height_862_);
if (v___x_867_ == 0)
{
lean_dec(v_height_862_);
v___y_846_ = v___y_856_;
v___y_847_ = v_a_865_;
v___y_848_ = v_a_866_;
v___y_849_ = v___y_855_;
goto v___jp_845_;
}
else
{
lean_dec(v___y_855_);
v___y_846_ = v___y_856_;
v___y_847_ = v_a_865_;
v___y_848_ = v_a_866_;
v___y_849_ = v_height_862_;
goto v___jp_845_;
}
}
else
{
lean_object* v_a_868_; lean_object* v_a_869_; lean_object* v___x_871_; uint8_t v_isShared_872_; uint8_t v_isSharedCheck_876_;
lean_dec(v_height_862_);
lean_dec_ref(v___y_856_);
lean_dec(v___y_855_);
v_a_868_ = lean_ctor_get(v___x_864_, 0);
v_a_869_ = lean_ctor_get(v___x_864_, 1);
v_isSharedCheck_876_ = !lean_is_exclusive(v___x_864_);
if (v_isSharedCheck_876_ == 0)
{
v___x_871_ = v___x_864_;
v_isShared_872_ = v_isSharedCheck_876_;
goto v_resetjp_870_;
}
else
{
lean_inc(v_a_869_);
lean_inc(v_a_868_);
lean_dec(v___x_864_);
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
v_reuseFailAlloc_875_ = lean_alloc_ctor(1, 2, 0);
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
}
v___jp_877_:
{
lean_object* v___x_886_; lean_object* v___x_887_; lean_object* v___x_888_; lean_object* v___x_889_; lean_object* v___x_890_; uint8_t v___x_891_;
v___x_886_ = lean_unsigned_to_nat(16u);
v___x_887_ = lean_uint32_to_nat(v_node_831_);
v___x_888_ = lean_nat_mul(v___x_886_, v___x_887_);
lean_dec(v___x_887_);
v___x_889_ = lean_nat_add(v___x_888_, v___y_884_);
lean_dec(v___y_884_);
lean_dec(v___x_888_);
v___x_890_ = lean_array_get_size(v_cells_830_);
v___x_891_ = lean_nat_dec_lt(v___x_889_, v___x_890_);
if (v___x_891_ == 0)
{
uint32_t v___x_892_;
lean_dec(v___x_889_);
v___x_892_ = 0;
v___y_854_ = v___y_878_;
v___y_855_ = v___y_880_;
v___y_856_ = v___y_879_;
v___y_857_ = v___y_885_;
v___y_858_ = v___y_882_;
v___y_859_ = v___y_881_;
v___y_860_ = v___y_883_;
v___y_861_ = v___x_892_;
goto v___jp_853_;
}
else
{
lean_object* v___x_893_; uint32_t v___x_894_;
v___x_893_ = lean_array_fget_borrowed(v_cells_830_, v___x_889_);
lean_dec(v___x_889_);
v___x_894_ = lean_unbox_uint32(v___x_893_);
v___y_854_ = v___y_878_;
v___y_855_ = v___y_880_;
v___y_856_ = v___y_879_;
v___y_857_ = v___y_885_;
v___y_858_ = v___y_882_;
v___y_859_ = v___y_881_;
v___y_860_ = v___y_883_;
v___y_861_ = v___x_894_;
goto v___jp_853_;
}
}
v___jp_895_:
{
uint8_t v___x_901_;
v___x_901_ = lean_uint32_dec_le(v___y_899_, v___y_900_);
if (v___x_901_ == 0)
{
lean_object* v___x_902_; lean_object* v___x_903_; lean_object* v___x_904_;
v___x_902_ = lean_unsigned_to_nat(1u);
v___x_903_ = lean_nat_add(v_n_833_, v___x_902_);
v___x_904_ = lp_limen_Limen_Tables_readWays___at___00Limen_Tables_read_spec__0___redArg(v_cells_827_, v_n_828_, v_named_829_, v_cells_830_, v_node_831_, v_word_832_, v___x_903_, v___y_896_, v___y_898_);
if (lean_obj_tag(v___x_904_) == 0)
{
lean_object* v_a_905_; lean_object* v_fst_906_; lean_object* v_a_907_; lean_object* v_snd_908_; lean_object* v_fst_909_; lean_object* v_snd_910_; lean_object* v___x_911_; lean_object* v___x_912_; lean_object* v___x_913_; lean_object* v___x_914_; uint8_t v___x_915_;
v_a_905_ = lean_ctor_get(v___x_904_, 0);
lean_inc(v_a_905_);
v_fst_906_ = lean_ctor_get(v_a_905_, 0);
lean_inc(v_fst_906_);
v_a_907_ = lean_ctor_get(v___x_904_, 1);
lean_inc(v_a_907_);
lean_dec_ref_known(v___x_904_, 2);
v_snd_908_ = lean_ctor_get(v_a_905_, 1);
lean_inc(v_snd_908_);
lean_dec(v_a_905_);
v_fst_909_ = lean_ctor_get(v_fst_906_, 0);
lean_inc(v_fst_909_);
v_snd_910_ = lean_ctor_get(v_fst_906_, 1);
lean_inc(v_snd_910_);
lean_dec(v_fst_906_);
v___x_911_ = lean_unsigned_to_nat(16u);
v___x_912_ = lean_uint32_to_nat(v_node_831_);
v___x_913_ = lean_nat_mul(v___x_911_, v___x_912_);
lean_dec(v___x_912_);
v___x_914_ = lean_array_get_size(v_cells_830_);
v___x_915_ = lean_nat_dec_lt(v___x_913_, v___x_914_);
if (v___x_915_ == 0)
{
uint32_t v___x_916_;
lean_dec(v___x_913_);
v___x_916_ = 0;
v___y_878_ = v___y_897_;
v___y_879_ = v_snd_908_;
v___y_880_ = v_fst_909_;
v___y_881_ = v_snd_910_;
v___y_882_ = v_a_907_;
v___y_883_ = v___x_901_;
v___y_884_ = v___x_903_;
v___y_885_ = v___x_916_;
goto v___jp_877_;
}
else
{
lean_object* v___x_917_; uint32_t v___x_918_;
v___x_917_ = lean_array_fget_borrowed(v_cells_830_, v___x_913_);
lean_dec(v___x_913_);
v___x_918_ = lean_unbox_uint32(v___x_917_);
v___y_878_ = v___y_897_;
v___y_879_ = v_snd_908_;
v___y_880_ = v_fst_909_;
v___y_881_ = v_snd_910_;
v___y_882_ = v_a_907_;
v___y_883_ = v___x_901_;
v___y_884_ = v___x_903_;
v___y_885_ = v___x_918_;
goto v___jp_877_;
}
}
else
{
lean_dec(v___x_903_);
lean_dec_ref(v___y_897_);
return v___x_904_;
}
}
else
{
v___y_837_ = v___y_896_;
v___y_838_ = v___y_897_;
v___y_839_ = v___y_898_;
goto v___jp_836_;
}
}
v___jp_919_:
{
lean_object* v___x_924_; lean_object* v___x_925_; lean_object* v___x_926_; lean_object* v___x_927_; lean_object* v___x_928_; lean_object* v___x_929_; lean_object* v___x_930_; uint8_t v___x_931_;
v___x_924_ = lean_unsigned_to_nat(1u);
v___x_925_ = lean_nat_add(v_n_833_, v___x_924_);
v___x_926_ = lean_unsigned_to_nat(16u);
v___x_927_ = lean_uint32_to_nat(v_node_831_);
v___x_928_ = lean_nat_mul(v___x_926_, v___x_927_);
lean_dec(v___x_927_);
v___x_929_ = lean_nat_add(v___x_928_, v___x_925_);
lean_dec(v___x_925_);
lean_dec(v___x_928_);
v___x_930_ = lean_array_get_size(v_cells_830_);
v___x_931_ = lean_nat_dec_lt(v___x_929_, v___x_930_);
if (v___x_931_ == 0)
{
uint32_t v___x_932_;
lean_dec(v___x_929_);
v___x_932_ = 0;
v___y_896_ = v___y_920_;
v___y_897_ = v___y_921_;
v___y_898_ = v___y_922_;
v___y_899_ = v___y_923_;
v___y_900_ = v___x_932_;
goto v___jp_895_;
}
else
{
lean_object* v___x_933_; uint32_t v___x_934_;
v___x_933_ = lean_array_fget_borrowed(v_cells_830_, v___x_929_);
lean_dec(v___x_929_);
v___x_934_ = lean_unbox_uint32(v___x_933_);
v___y_896_ = v___y_920_;
v___y_897_ = v___y_921_;
v___y_898_ = v___y_922_;
v___y_899_ = v___y_923_;
v___y_900_ = v___x_934_;
goto v___jp_895_;
}
}
v___jp_935_:
{
lean_object* v___x_937_;
v___x_937_ = lp_limen_Limen_Tables_read(v_cells_827_, v_n_828_, v_named_829_, v___y_936_, v_a_834_, v_a_835_);
if (lean_obj_tag(v___x_937_) == 0)
{
lean_object* v_a_938_; lean_object* v_a_939_; lean_object* v_fst_940_; lean_object* v_snd_941_; lean_object* v___x_942_; uint8_t v___x_943_;
v_a_938_ = lean_ctor_get(v___x_937_, 0);
lean_inc(v_a_938_);
v_a_939_ = lean_ctor_get(v___x_937_, 1);
lean_inc(v_a_939_);
lean_dec_ref_known(v___x_937_, 2);
v_fst_940_ = lean_ctor_get(v_a_938_, 0);
lean_inc(v_fst_940_);
v_snd_941_ = lean_ctor_get(v_a_938_, 1);
lean_inc(v_snd_941_);
lean_dec(v_a_938_);
v___x_942_ = lean_unsigned_to_nat(7u);
v___x_943_ = lean_nat_dec_le(v___x_942_, v_n_833_);
if (v___x_943_ == 0)
{
lean_object* v___x_944_; lean_object* v___x_945_; lean_object* v___x_946_; lean_object* v___x_947_; uint8_t v___x_948_;
v___x_944_ = lean_unsigned_to_nat(16u);
v___x_945_ = lean_uint32_to_nat(v_node_831_);
v___x_946_ = lean_nat_mul(v___x_944_, v___x_945_);
lean_dec(v___x_945_);
v___x_947_ = lean_array_get_size(v_cells_830_);
v___x_948_ = lean_nat_dec_lt(v___x_946_, v___x_947_);
if (v___x_948_ == 0)
{
uint32_t v___x_949_;
lean_dec(v___x_946_);
v___x_949_ = 0;
v___y_920_ = v_snd_941_;
v___y_921_ = v_fst_940_;
v___y_922_ = v_a_939_;
v___y_923_ = v___x_949_;
goto v___jp_919_;
}
else
{
lean_object* v___x_950_; uint32_t v___x_951_;
v___x_950_ = lean_array_fget_borrowed(v_cells_830_, v___x_946_);
lean_dec(v___x_946_);
v___x_951_ = lean_unbox_uint32(v___x_950_);
v___y_920_ = v_snd_941_;
v___y_921_ = v_fst_940_;
v___y_922_ = v_a_939_;
v___y_923_ = v___x_951_;
goto v___jp_919_;
}
}
else
{
v___y_837_ = v_snd_941_;
v___y_838_ = v_fst_940_;
v___y_839_ = v_a_939_;
goto v___jp_836_;
}
}
else
{
lean_object* v_a_952_; lean_object* v_a_953_; lean_object* v___x_955_; uint8_t v_isShared_956_; uint8_t v_isSharedCheck_960_;
v_a_952_ = lean_ctor_get(v___x_937_, 0);
v_a_953_ = lean_ctor_get(v___x_937_, 1);
v_isSharedCheck_960_ = !lean_is_exclusive(v___x_937_);
if (v_isSharedCheck_960_ == 0)
{
v___x_955_ = v___x_937_;
v_isShared_956_ = v_isSharedCheck_960_;
goto v_resetjp_954_;
}
else
{
lean_inc(v_a_953_);
lean_inc(v_a_952_);
lean_dec(v___x_937_);
v___x_955_ = lean_box(0);
v_isShared_956_ = v_isSharedCheck_960_;
goto v_resetjp_954_;
}
v_resetjp_954_:
{
lean_object* v___x_958_;
if (v_isShared_956_ == 0)
{
v___x_958_ = v___x_955_;
goto v_reusejp_957_;
}
else
{
lean_object* v_reuseFailAlloc_959_;
v_reuseFailAlloc_959_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_959_, 0, v_a_952_);
lean_ctor_set(v_reuseFailAlloc_959_, 1, v_a_953_);
v___x_958_ = v_reuseFailAlloc_959_;
goto v_reusejp_957_;
}
v_reusejp_957_:
{
return v___x_958_;
}
}
}
}
}
}
static lean_object* lp_limen_Limen_Tables_readRoot(lean_object* v_cells_1024_, uint8_t v_named_1025_, uint32_t v_root_1026_, lean_object* v_a_1027_){
_start:
{
lean_object* v___x_1028_; lean_object* v___x_1029_; lean_object* v___x_1030_; lean_object* v___x_1031_; lean_object* v___x_1032_; lean_object* v___x_1033_; lean_object* v___x_1034_;
v___x_1028_ = lean_unsigned_to_nat(257u);
v___x_1029_ = lean_array_get_size(v_cells_1024_);
v___x_1030_ = lean_unsigned_to_nat(4u);
v___x_1031_ = lean_nat_shiftr(v___x_1029_, v___x_1030_);
v___x_1032_ = lean_box(0);
v___x_1033_ = lean_mk_array(v___x_1031_, v___x_1032_);
v___x_1034_ = lp_limen_Limen_Tables_read(v_cells_1024_, v___x_1028_, v_named_1025_, v_root_1026_, v___x_1033_, v_a_1027_);
if (lean_obj_tag(v___x_1034_) == 0)
{
lean_object* v_a_1035_; lean_object* v_fst_1036_; lean_object* v_a_1037_; lean_object* v___x_1039_; uint8_t v_isShared_1040_; uint8_t v_isSharedCheck_1052_;
v_a_1035_ = lean_ctor_get(v___x_1034_, 0);
lean_inc(v_a_1035_);
v_fst_1036_ = lean_ctor_get(v_a_1035_, 0);
lean_inc(v_fst_1036_);
lean_dec(v_a_1035_);
v_a_1037_ = lean_ctor_get(v___x_1034_, 1);
v_isSharedCheck_1052_ = !lean_is_exclusive(v___x_1034_);
if (v_isSharedCheck_1052_ == 0)
{
lean_object* v_unused_1053_;
v_unused_1053_ = lean_ctor_get(v___x_1034_, 0);
lean_dec(v_unused_1053_);
v___x_1039_ = v___x_1034_;
v_isShared_1040_ = v_isSharedCheck_1052_;
goto v_resetjp_1038_;
}
else
{
lean_inc(v_a_1037_);
lean_dec(v___x_1034_);
v___x_1039_ = lean_box(0);
v_isShared_1040_ = v_isSharedCheck_1052_;
goto v_resetjp_1038_;
}
v_resetjp_1038_:
{
lean_object* v_height_1041_; lean_object* v_diagram_1042_; lean_object* v___x_1043_; uint8_t v___x_1044_;
v_height_1041_ = lean_ctor_get(v_fst_1036_, 0);
lean_inc(v_height_1041_);
v_diagram_1042_ = lean_ctor_get(v_fst_1036_, 1);
lean_inc(v_diagram_1042_);
lean_dec(v_fst_1036_);
v___x_1043_ = lean_unsigned_to_nat(128u);
v___x_1044_ = lean_nat_dec_le(v_height_1041_, v___x_1043_);
lean_dec(v_height_1041_);
if (v___x_1044_ == 0)
{
lean_object* v___x_1045_; lean_object* v___x_1047_;
lean_dec(v_diagram_1042_);
v___x_1045_ = lean_box(0);
if (v_isShared_1040_ == 0)
{
lean_ctor_set_tag(v___x_1039_, 1);
lean_ctor_set(v___x_1039_, 0, v___x_1045_);
v___x_1047_ = v___x_1039_;
goto v_reusejp_1046_;
}
else
{
lean_object* v_reuseFailAlloc_1048_;
v_reuseFailAlloc_1048_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1048_, 0, v___x_1045_);
lean_ctor_set(v_reuseFailAlloc_1048_, 1, v_a_1037_);
v___x_1047_ = v_reuseFailAlloc_1048_;
goto v_reusejp_1046_;
}
v_reusejp_1046_:
{
return v___x_1047_;
}
}
else
{
lean_object* v___x_1050_;
if (v_isShared_1040_ == 0)
{
lean_ctor_set(v___x_1039_, 0, v_diagram_1042_);
v___x_1050_ = v___x_1039_;
goto v_reusejp_1049_;
}
else
{
lean_object* v_reuseFailAlloc_1051_;
v_reuseFailAlloc_1051_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1051_, 0, v_diagram_1042_);
lean_ctor_set(v_reuseFailAlloc_1051_, 1, v_a_1037_);
v___x_1050_ = v_reuseFailAlloc_1051_;
goto v_reusejp_1049_;
}
v_reusejp_1049_:
{
return v___x_1050_;
}
}
}
}
else
{
lean_object* v_a_1054_; lean_object* v_a_1055_; lean_object* v___x_1057_; uint8_t v_isShared_1058_; uint8_t v_isSharedCheck_1062_;
v_a_1054_ = lean_ctor_get(v___x_1034_, 0);
v_a_1055_ = lean_ctor_get(v___x_1034_, 1);
v_isSharedCheck_1062_ = !lean_is_exclusive(v___x_1034_);
if (v_isSharedCheck_1062_ == 0)
{
v___x_1057_ = v___x_1034_;
v_isShared_1058_ = v_isSharedCheck_1062_;
goto v_resetjp_1056_;
}
else
{
lean_inc(v_a_1055_);
lean_inc(v_a_1054_);
lean_dec(v___x_1034_);
v___x_1057_ = lean_box(0);
v_isShared_1058_ = v_isSharedCheck_1062_;
goto v_resetjp_1056_;
}
v_resetjp_1056_:
{
lean_object* v___x_1060_;
if (v_isShared_1058_ == 0)
{
v___x_1060_ = v___x_1057_;
goto v_reusejp_1059_;
}
else
{
lean_object* v_reuseFailAlloc_1061_;
v_reuseFailAlloc_1061_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v_reuseFailAlloc_1061_, 0, v_a_1054_);
lean_ctor_set(v_reuseFailAlloc_1061_, 1, v_a_1055_);
v___x_1060_ = v_reuseFailAlloc_1061_;
goto v_reusejp_1059_;
}
v_reusejp_1059_:
{
return v___x_1060_;
}
}
}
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
lean_object* limen_table_rule(lean_object* v_holds_149_, lean_object* v_mayHold_150_, uint8_t v_allows_151_){
_start:
{
lean_object* v___x_152_;
v___x_152_ = lean_alloc_ctor(0, 2, 1);
lean_ctor_set(v___x_152_, 0, v_holds_149_);
lean_ctor_set(v___x_152_, 1, v_mayHold_150_);
lean_ctor_set_uint8(v___x_152_, sizeof(void*)*2, v_allows_151_);
return v___x_152_;
}
}
lean_object* limen_plan_rule(uint32_t v_number_158_){
_start:
{
lean_object* v___x_159_; lean_object* v___x_160_;
v___x_159_ = lean_uint32_to_nat(v_number_158_);
v___x_160_ = lean_alloc_ctor(0, 1, 0);
lean_ctor_set(v___x_160_, 0, v___x_159_);
return v___x_160_;
}
}
lean_object* limen_plan_merge(lean_object* v_left_164_, lean_object* v_right_165_){
_start:
{
lean_object* v___x_166_;
v___x_166_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_166_, 0, v_left_164_);
lean_ctor_set(v___x_166_, 1, v_right_165_);
return v___x_166_;
}
}
lean_object* limen_classify(uint32_t v_field_167_, lean_object* v_policy_168_){
_start:
{
lean_object* v___x_169_; lean_object* v___x_170_;
v___x_169_ = lean_uint32_to_nat(v_field_167_);
v___x_170_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_170_, 0, v___x_169_);
lean_ctor_set(v___x_170_, 1, v_policy_168_);
return v___x_170_;
}
}
lean_object* limen_enforce(uint32_t v_layer_175_, uint8_t v_toDevice_176_, lean_object* v_rules_177_, lean_object* v_plans_178_){
_start:
{
lean_object* v___x_179_;
v___x_179_ = lean_alloc_ctor(0, 2, 5);
lean_ctor_set(v___x_179_, 0, v_rules_177_);
lean_ctor_set(v___x_179_, 1, v_plans_178_);
lean_ctor_set_uint32(v___x_179_, sizeof(void*)*2, v_layer_175_);
lean_ctor_set_uint8(v___x_179_, sizeof(void*)*2 + 4, v_toDevice_176_);
return v___x_179_;
}
}
lean_object* limen_new_checker(uint32_t v_fuel_187_){
_start:
{
uint8_t v___x_188_; lean_object* v___x_189_; uint32_t v___x_190_; lean_object* v___x_191_; lean_object* v___x_192_; lean_object* v___x_193_; lean_object* v___x_194_;
v___x_188_ = 0;
v___x_189_ = lean_unsigned_to_nat(0u);
v___x_190_ = 0;
v___x_191_ = lean_alloc_ctor(0, 0, 9);
lean_ctor_set_uint32(v___x_191_, 0, v___x_190_);
lean_ctor_set_uint32(v___x_191_, 4, v___x_190_);
lean_ctor_set_uint8(v___x_191_, 8, v___x_188_);
v___x_192_ = lp_limen_Limen_Store_new(v___x_191_, v___x_189_, v_fuel_187_);
v___x_193_ = lean_box(v___x_188_);
v___x_194_ = lean_alloc_ctor(0, 2, 0);
lean_ctor_set(v___x_194_, 0, v___x_193_);
lean_ctor_set(v___x_194_, 1, v___x_192_);
return v___x_194_;
}
}
lean_object* limen_check_tables(lean_object* v_checker_198_, lean_object* v_cells_199_, lean_object* v_claims_200_, uint32_t v_depth_201_, uint32_t v_fuel_202_){
_start:
{
lean_object* v_snd_203_; lean_object* v_nodes_204_; lean_object* v_results_205_; lean_object* v_conditions_206_; lean_object* v_runs_207_; lean_object* v_order_208_; uint32_t v_serial_209_; uint32_t v_count_210_; uint32_t v_runCount_211_; uint32_t v_misses_212_; lean_object* v___x_214_; uint8_t v_isShared_215_; uint8_t v_isSharedCheck_221_;
v_snd_203_ = lean_ctor_get(v_checker_198_, 1);
lean_inc(v_snd_203_);
lean_dec_ref(v_checker_198_);
v_nodes_204_ = lean_ctor_get(v_snd_203_, 0);
v_results_205_ = lean_ctor_get(v_snd_203_, 1);
v_conditions_206_ = lean_ctor_get(v_snd_203_, 2);
v_runs_207_ = lean_ctor_get(v_snd_203_, 3);
v_order_208_ = lean_ctor_get(v_snd_203_, 4);
v_serial_209_ = lean_ctor_get_uint32(v_snd_203_, sizeof(void*)*6);
v_count_210_ = lean_ctor_get_uint32(v_snd_203_, sizeof(void*)*6 + 4);
v_runCount_211_ = lean_ctor_get_uint32(v_snd_203_, sizeof(void*)*6 + 8);
v_misses_212_ = lean_ctor_get_uint32(v_snd_203_, sizeof(void*)*6 + 12);
v_isSharedCheck_221_ = !lean_is_exclusive(v_snd_203_);
if (v_isSharedCheck_221_ == 0)
{
lean_object* v_unused_222_;
v_unused_222_ = lean_ctor_get(v_snd_203_, 5);
lean_dec(v_unused_222_);
v___x_214_ = v_snd_203_;
v_isShared_215_ = v_isSharedCheck_221_;
goto v_resetjp_213_;
}
else
{
lean_inc(v_order_208_);
lean_inc(v_runs_207_);
lean_inc(v_conditions_206_);
lean_inc(v_results_205_);
lean_inc(v_nodes_204_);
lean_dec(v_snd_203_);
v___x_214_ = lean_box(0);
v_isShared_215_ = v_isSharedCheck_221_;
goto v_resetjp_213_;
}
v_resetjp_213_:
{
lean_object* v___x_216_; lean_object* v___x_218_;
v___x_216_ = lean_uint32_to_nat(v_depth_201_);
if (v_isShared_215_ == 0)
{
lean_ctor_set(v___x_214_, 5, v___x_216_);
v___x_218_ = v___x_214_;
goto v_reusejp_217_;
}
else
{
lean_object* v_reuseFailAlloc_220_;
v_reuseFailAlloc_220_ = lean_alloc_ctor(0, 6, 20);
lean_ctor_set(v_reuseFailAlloc_220_, 0, v_nodes_204_);
lean_ctor_set(v_reuseFailAlloc_220_, 1, v_results_205_);
lean_ctor_set(v_reuseFailAlloc_220_, 2, v_conditions_206_);
lean_ctor_set(v_reuseFailAlloc_220_, 3, v_runs_207_);
lean_ctor_set(v_reuseFailAlloc_220_, 4, v_order_208_);
lean_ctor_set(v_reuseFailAlloc_220_, 5, v___x_216_);
lean_ctor_set_uint32(v_reuseFailAlloc_220_, sizeof(void*)*6, v_serial_209_);
lean_ctor_set_uint32(v_reuseFailAlloc_220_, sizeof(void*)*6 + 4, v_count_210_);
lean_ctor_set_uint32(v_reuseFailAlloc_220_, sizeof(void*)*6 + 8, v_runCount_211_);
lean_ctor_set_uint32(v_reuseFailAlloc_220_, sizeof(void*)*6 + 12, v_misses_212_);
v___x_218_ = v_reuseFailAlloc_220_;
goto v_reusejp_217_;
}
v_reusejp_217_:
{
lean_object* v___x_219_;
lean_ctor_set_uint32(v___x_218_, sizeof(void*)*6 + 16, v_fuel_202_);
v___x_219_ = lp_limen_Limen_Tables_check(v_cells_199_, v_claims_200_, v___x_218_);
lean_dec_ref(v_cells_199_);
return v___x_219_;
}
}
}
}
uint8_t limen_accepted(lean_object* v_checker_231_){
_start:
{
lean_object* v_fst_232_; uint8_t v___x_233_;
v_fst_232_ = lean_ctor_get(v_checker_231_, 0);
lean_inc(v_fst_232_);
lean_dec_ref(v_checker_231_);
v___x_233_ = lean_unbox(v_fst_232_);
lean_dec(v_fst_232_);
return v___x_233_;
}
}
uint32_t limen_nodes(lean_object* v_checker_237_){
_start:
{
lean_object* v_snd_238_; uint32_t v_serial_239_;
v_snd_238_ = lean_ctor_get(v_checker_237_, 1);
lean_inc(v_snd_238_);
lean_dec_ref(v_checker_237_);
v_serial_239_ = lean_ctor_get_uint32(v_snd_238_, sizeof(void*)*6);
lean_dec(v_snd_238_);
return v_serial_239_;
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
static lean_object* lp_limen_Limen_Tables_roots_go(lean_object* v_cells_616_, uint32_t v_layer_617_, lean_object* v_index_618_, lean_object* v_more_619_){
_start:
{
uint32_t v___y_621_; lean_object* v_zero_625_; uint8_t v_isZero_626_;
v_zero_625_ = lean_unsigned_to_nat(0u);
v_isZero_626_ = lean_nat_dec_eq(v_more_619_, v_zero_625_);
if (v_isZero_626_ == 1)
{
uint32_t v___x_627_; uint32_t v___x_628_; lean_object* v___x_629_; lean_object* v___x_630_; lean_object* v___x_631_; lean_object* v___x_632_; lean_object* v___x_633_; uint8_t v___x_634_;
v___x_627_ = 3;
v___x_628_ = lean_uint32_add(v___x_627_, v_layer_617_);
v___x_629_ = lean_unsigned_to_nat(16u);
v___x_630_ = lean_uint32_to_nat(v___x_628_);
v___x_631_ = lean_nat_mul(v___x_629_, v___x_630_);
lean_dec(v___x_630_);
v___x_632_ = lean_nat_add(v___x_631_, v_index_618_);
lean_dec(v___x_631_);
v___x_633_ = lean_array_get_size(v_cells_616_);
v___x_634_ = lean_nat_dec_lt(v___x_632_, v___x_633_);
if (v___x_634_ == 0)
{
uint32_t v___x_635_;
lean_dec(v___x_632_);
v___x_635_ = 0;
v___y_621_ = v___x_635_;
goto v___jp_620_;
}
else
{
lean_object* v___x_636_; uint32_t v___x_637_;
v___x_636_ = lean_array_fget_borrowed(v_cells_616_, v___x_632_);
lean_dec(v___x_632_);
v___x_637_ = lean_unbox_uint32(v___x_636_);
v___y_621_ = v___x_637_;
goto v___jp_620_;
}
}
else
{
lean_object* v_one_638_; lean_object* v_n_639_; lean_object* v___y_641_; uint32_t v___y_642_; uint32_t v___y_643_; uint32_t v___x_652_; uint32_t v___x_653_; uint32_t v___y_655_; lean_object* v___x_666_; lean_object* v___x_667_; lean_object* v___x_668_; lean_object* v___x_669_; lean_object* v___x_670_; uint8_t v___x_671_;
v_one_638_ = lean_unsigned_to_nat(1u);
v_n_639_ = lean_nat_sub(v_more_619_, v_one_638_);
v___x_652_ = 3;
v___x_653_ = lean_uint32_add(v___x_652_, v_layer_617_);
v___x_666_ = lean_unsigned_to_nat(16u);
v___x_667_ = lean_uint32_to_nat(v___x_653_);
v___x_668_ = lean_nat_mul(v___x_666_, v___x_667_);
lean_dec(v___x_667_);
v___x_669_ = lean_nat_add(v___x_668_, v_index_618_);
lean_dec(v___x_668_);
v___x_670_ = lean_array_get_size(v_cells_616_);
v___x_671_ = lean_nat_dec_lt(v___x_669_, v___x_670_);
if (v___x_671_ == 0)
{
uint32_t v___x_672_;
lean_dec(v___x_669_);
v___x_672_ = 0;
v___y_655_ = v___x_672_;
goto v___jp_654_;
}
else
{
lean_object* v___x_673_; uint32_t v___x_674_;
v___x_673_ = lean_array_fget_borrowed(v_cells_616_, v___x_669_);
lean_dec(v___x_669_);
v___x_674_ = lean_unbox_uint32(v___x_673_);
v___y_655_ = v___x_674_;
goto v___jp_654_;
}
v___jp_640_:
{
uint32_t v___x_644_; uint8_t v___x_645_;
v___x_644_ = 4294967295;
v___x_645_ = lean_uint32_dec_eq(v___y_643_, v___x_644_);
if (v___x_645_ == 0)
{
lean_object* v___x_646_; lean_object* v___x_647_; lean_object* v___x_648_;
v___x_646_ = lp_limen_Limen_Tables_roots_go(v_cells_616_, v_layer_617_, v___y_641_, v_n_639_);
lean_dec(v_n_639_);
lean_dec(v___y_641_);
v___x_647_ = lean_box_uint32(v___y_642_);
v___x_648_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_648_, 0, v___x_647_);
lean_ctor_set(v___x_648_, 1, v___x_646_);
return v___x_648_;
}
else
{
lean_object* v___x_649_; lean_object* v___x_650_; lean_object* v___x_651_;
lean_dec(v___y_641_);
lean_dec(v_n_639_);
v___x_649_ = lean_box(0);
v___x_650_ = lean_box_uint32(v___y_642_);
v___x_651_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_651_, 0, v___x_650_);
lean_ctor_set(v___x_651_, 1, v___x_649_);
return v___x_651_;
}
}
v___jp_654_:
{
lean_object* v___x_656_; lean_object* v___x_657_; lean_object* v___x_658_; lean_object* v___x_659_; lean_object* v___x_660_; lean_object* v___x_661_; uint8_t v___x_662_;
v___x_656_ = lean_nat_add(v_index_618_, v_one_638_);
v___x_657_ = lean_unsigned_to_nat(16u);
v___x_658_ = lean_uint32_to_nat(v___x_653_);
v___x_659_ = lean_nat_mul(v___x_657_, v___x_658_);
lean_dec(v___x_658_);
v___x_660_ = lean_nat_add(v___x_659_, v___x_656_);
lean_dec(v___x_659_);
v___x_661_ = lean_array_get_size(v_cells_616_);
v___x_662_ = lean_nat_dec_lt(v___x_660_, v___x_661_);
if (v___x_662_ == 0)
{
uint32_t v___x_663_;
lean_dec(v___x_660_);
v___x_663_ = 0;
v___y_641_ = v___x_656_;
v___y_642_ = v___y_655_;
v___y_643_ = v___x_663_;
goto v___jp_640_;
}
else
{
lean_object* v___x_664_; uint32_t v___x_665_;
v___x_664_ = lean_array_fget_borrowed(v_cells_616_, v___x_660_);
lean_dec(v___x_660_);
v___x_665_ = lean_unbox_uint32(v___x_664_);
v___y_641_ = v___x_656_;
v___y_642_ = v___y_655_;
v___y_643_ = v___x_665_;
goto v___jp_640_;
}
}
}
v___jp_620_:
{
lean_object* v___x_622_; lean_object* v___x_623_; lean_object* v___x_624_;
v___x_622_ = lean_box(0);
v___x_623_ = lean_box_uint32(v___y_621_);
v___x_624_ = lean_alloc_ctor(1, 2, 0);
lean_ctor_set(v___x_624_, 0, v___x_623_);
lean_ctor_set(v___x_624_, 1, v___x_622_);
return v___x_624_;
}
}
}
static lean_object* lp_limen_Limen_Tables_roots(lean_object* v_cells_681_, uint32_t v_layer_682_, uint8_t v_toDevice_683_){
_start:
{
lean_object* v___y_685_;
if (v_toDevice_683_ == 0)
{
lean_object* v___x_688_;
v___x_688_ = lean_unsigned_to_nat(0u);
v___y_685_ = v___x_688_;
goto v___jp_684_;
}
else
{
lean_object* v___x_689_;
v___x_689_ = lean_unsigned_to_nat(7u);
v___y_685_ = v___x_689_;
goto v___jp_684_;
}
v___jp_684_:
{
lean_object* v___x_686_; lean_object* v___x_687_;
v___x_686_ = lean_unsigned_to_nat(6u);
v___x_687_ = lp_limen_Limen_Tables_roots_go(v_cells_681_, v_layer_682_, v___y_685_, v___x_686_);
return v___x_687_;
}
}
}
