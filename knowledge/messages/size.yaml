large:
  en: "Kernel {kernel} is slow to compile, because it expands to about {ops} ops before any copies are added."
  zh: "kernel {kernel} 编译缓慢，因为在插入搬运算子之前它就已展开为约 {ops} 个算子。"
small_tile:
  en: "The tile {tile}, from {place}, cuts the {op} at {at} into {tiles} ops."
  zh: "{place} 给出的 tile {tile} 把 {at} 处的 {op} 切成了 {tiles} 个算子。"
enlarge_tile:
  en: "{place}: make the tile larger, or walk the tensor in a pypto.loop, whose body is compiled only once."
  zh: "{place}：请增大 tile，或改用 pypto.loop 遍历 Tensor（循环体只编译一次）。"
sets_tile: {en: sets the tile, zh: 设置 tile}
unrolled:
  en: "The unrolling at {place} repeats the {op} at {at} {times} times."
  zh: "{place} 处的循环展开使 {at} 处的 {op} 重复了 {times} 次。"
python_loop:
  en: "A Python loop repeats the {op} at {at} {times} times, and each is compiled."
  zh: "Python 循环使 {at} 处的 {op} 重复了 {times} 次，每一次都要单独编译。"
unroll_less:
  en: "{place}: give unroll_list fewer and smaller factors while you debug. Each factor compiles the body that many times."
  zh: "{place}：调试期间请减少 unroll_list 中的展开因子并改小。每个因子都会把循环体编译相应的次数。"
use_loop:
  en: "{place}: write pypto.loop for the range() around this line, so that its body is compiled only once."
  zh: "{place}：请把包含该行的 range() 改为 pypto.loop，使循环体只编译一次。"
is_repeated: {en: is compiled many times over, zh: 被重复编译了很多次}
counted:
  en: "PyPTO counted {ops} ops."
  zh: "PyPTO 统计到 {ops} 个算子。"
slowest:
  en: "The slowest passes were {passes}."
  zh: "最耗时的 pass：{passes}。"
spared:
  en: "Kernel {kernel} is so large that its dumps and DEBUG logs were left out. To get them, rerun with --env PTODIAG_DUMP_LIMIT=0."
  zh: "kernel {kernel} 过大，因此没有生成它的图 dump 和 DEBUG 日志。如有需要，请加上 --env PTODIAG_DUMP_LIMIT=0 重新运行。"
