# Why a line is quoted. Each completes "this line ...".
raises:
  en: raises the error
  zh: 抛出了该错误
leads_there:
  en: leads to it
  zh: 调用到出错位置
calls_kernel:
  en: calls the kernel {name}
  zh: 调用 kernel {name}
creates:
  en: creates the {opcode} that the failure is about
  zh: 创建了与故障相关的 {opcode}
creates_op:
  en: creates the op that fails
  zh: 创建了出错的算子
named_by_error:
  en: uses {name}, which the error names
  zh: 使用了错误中提到的 {name}
sets:
  en: sets {name}
  zh: 设置了 {name}
defines:
  en: defines {name}
  zh: 定义了 {name}
sets_vector_tile:
  en: sets the vector tile
  zh: 设置 vector tile
needs_tile:
  en: needs the tile
  zh: 需要该 tile
overflows:
  en: creates the op that does not fit
  zh: 创建了放不下的算子
opens_scope:
  en: opens the scope
  zh: 开启该 scope
changes_core:
  en: runs on the other kind of core
  zh: 在另一类核上运行
combines:
  en: combines the two tensors
  zh: 同时使用了这两个 Tensor
reshapes:
  en: changes the number of elements
  zh: 改变了元素个数
reads:
  en: reads {name}
  zh: 读取 {name}
has_statement:
  en: has the {keyword} statement that PyPTO rejects
  zh: 含有 PyPTO 不支持的 {keyword} 语句
writes_back:
  en: writes the result back into {name}
  zh: 把结果写回 {name}
chooses_dtype:
  en: makes the value {dtype}
  zh: 把该值的类型定为 {dtype}
passes:
  en: passes {name}
  zh: 传入 {name}

# Missing evidence.
script_absent:
  en: the script {file}
  zh: 脚本 {file}
copy_script:
  en: copy {file} into the run's folder and diagnose it again, for a fix in your own numbers
  zh: 将 {file} 复制到本次运行的目录后重新诊断，即可得到按实际数值计算的修复建议
script_changed:
  en: "{file} as it was when it ran"
  zh: 运行时的 {file}（此后已被修改）
run_again:
  en: run it again with ptodiag diagnose -- COMMAND
  zh: 用 ptodiag diagnose -- 命令 重新运行

# What is wrong.
provoked:
  en: The likely trigger is a mistake in the kernel that PyPTO does not check for.
  zh: 诱因很可能是 kernel 中一处 PyPTO 未做校验的错误。
rejected:
  en: "PyPTO stopped at line {line}: {code}"
  zh: PyPTO 在第 {line} 行报错：{code}
the_op:
  en: the op
  zh: 该算子
vector_unset:
  en: Line {line} computes on a {shape} tensor with no vector tile in force.
  zh: 第 {line} 行在形状为 {shape} 的 Tensor 上计算，但此时没有生效的 vector tile。
vector_rank:
  en: Line {line} computes on a {shape} tensor under the tile ({given}) from line {setter}, which has another number of axes.
  zh: 第 {line} 行在形状为 {shape} 的 Tensor 上计算，而第 {setter} 行设置的 tile ({given}) 维数与之不同。
vector_zero:
  en: The tile ({given}) from line {setter} has a size that is not positive.
  zh: 第 {setter} 行设置的 tile ({given}) 中有不为正数的维度。
vector_unaligned:
  en: The tile ({given}) from line {setter} has a last axis that line {line} cannot use; a multiple of {block} suits it.
  zh: 第 {setter} 行设置的 tile ({given}) 的尾轴不满足第 {line} 行的要求，取 {block} 的倍数即可。
vector_overflow:
  en: Line {setter} gives {tile} tiles; {opcode} on line {line} then needs {needed} bytes of a {limit}-byte UB.
  zh: 第 {setter} 行得到 {tile} 的 tile；第 {line} 行的 {opcode} 因此需要 {needed} 字节，而 UB 只有 {limit} 字节。
vector_overflow_widened:
  en: Line {setter} gives {tile} tiles; AutoCast widens them from {written} to {dtype}; {opcode} on line {line} then needs {needed} bytes of a {limit}-byte UB.
  zh: 第 {setter} 行得到 {tile} 的 tile；AutoCast 将其从 {written} 提升为 {dtype}；第 {line} 行的 {opcode} 因此需要 {needed} 字节，而 UB 只有 {limit} 字节。
option_invalid:
  en: "Line {line} sets {option} to {value}. Valid values: {valid}."
  zh: 第 {line} 行将 {option} 设为 {value}。合法取值：{valid}。
option_misspelt:
  en: Line {line} sets {given}, which is close to the option {option}.
  zh: 第 {line} 行设置了 {given}，与之相近的选项是 {option}。
scope_flags:
  en: Line {line} sets sg_set_scope={given}, whose flags differ from those of {legal}.
  zh: 第 {line} 行设置了 sg_set_scope={given}，其标志与 {legal} 不一致。
scope_mixed:
  en: The scope that line {setter} opens holds the matmul on line {cube} and the vector op on line {vector}.
  zh: 第 {setter} 行开启的 scope 同时包含第 {cube} 行的 matmul 和第 {vector} 行的 vector 算子。
operand:
  en: "{name} is {shape} {dtype}"
  zh: "{name} 是 {shape} {dtype}"
operands:
  en: On line {line}, {left} and {right}.
  zh: 第 {line} 行中，{left}，而 {right}。
unsupported_dtype:
  en: Line {line} computes on {names} in {dtype}.
  zh: 第 {line} 行以 {dtype} 类型对 {names} 进行计算。
reshape_size:
  en: Line {line} reshapes {from} ({have} elements) to {to} ({want} elements).
  zh: 第 {line} 行把 {from}（{have} 个元素）reshape 为 {to}（{want} 个元素）。
cycle:
  en: Line {read} reads {name}, and line {write} writes what it computes from that back into {name}.
  zh: 第 {read} 行读取 {name}，第 {write} 行又把由此算出的结果写回 {name}。
dynamic_operand:
  en: Line {line} computes directly on {name}, whose shape {shape} has a dynamic axis.
  zh: 第 {line} 行直接在 {name} 上计算，而其形状 {shape} 含有动态轴。
argument:
  en: "The tensor passed as {name} is not what line {line} declares: {annotation}."
  zh: 传给 {name} 的 Tensor 与第 {line} 行的声明 {annotation} 不符。
compares_integer:
  en: Line {line} compares a tensor with the integer {number}, and a comparison takes only a float.
  zh: 第 {line} 行把 Tensor 与整数 {number} 比较，而比较运算只接受浮点数。
offset_count:
  en: Line {line} gives {count} {count|offset|offsets} into {name}, which is {shape}.
  zh: 第 {line} 行为形状为 {shape} 的 {name} 给出了 {count} 个偏移。
bad_axis:
  en: On line {line}, {op} cannot work on axis {axis} of {name}, which is {shape}.
  zh: 第 {line} 行中，{name} 的形状为 {shape}，{op} 无法作用于它的第 {axis} 轴。
rejected_use:
  en: Line {line} has {code}.
  zh: 第 {line} 行写的是 {code}。
has_signature:
  en: This PyPTO has {name}({parameters}).
  zh: 当前 PyPTO 的签名为 {name}({parameters})。
has_no_name:
  en: This PyPTO has no {name}.
  zh: 当前 PyPTO 没有 {name}。
symbolic_use:
  en: On line {line}, Python itself works out {code}, from a value that exists only at run time.
  zh: 第 {line} 行的 {code} 由 Python 直接求值，而其中的值到运行时才存在。
symbolic_length:
  en: On line {line}, {code} has a length that exists only at run time.
  zh: 第 {line} 行中，{code} 的长度到运行时才能确定。
cond_twice:
  en: Line {line} calls pypto.cond, which the parser already does for each if of a kernel.
  zh: 第 {line} 行调用了 pypto.cond，而解析器已为 kernel 中的每个 if 自动加上它。
float_count:
  en: Line {line} needs an integer, and {name} is a float.
  zh: 第 {line} 行需要整数，而 {name} 是浮点数。
tensor_branch:
  en: Line {line} branches on {code}, a tensor, whose values do not exist while the kernel is compiled.
  zh: 第 {line} 行以 Tensor {code} 作为分支条件，而编译 kernel 时它还没有数值。
argument_is:
  en: It is {shape} {dtype}.
  zh: 实际传入的是 {shape} {dtype}。
not_contiguous:
  en: The tensor passed as {name} is not contiguous, as after a transpose or a slice.
  zh: 传给 {name} 的 Tensor 不连续，例如经过了转置或切片。

# What to do. Each follows a place.
match_annotation:
  en: pass a tensor that matches the annotation of {name}, or change the annotation; a length that varies is pypto.DYNAMIC.
  zh: 传入与 {name} 的注解一致的 Tensor，或修改注解；可变的轴长写作 pypto.DYNAMIC。
at:
  en: "{place}: {advice}"
  zh: "{place}：{advice}"
also:
  en: Also {advice}
  zh: 另外，{advice}
anywhere:
  en: In the kernel, {advice}
  zh: 在 kernel 中{advice}
write:
  en: write {call}.
  zh: 改为 {call}。
insert:
  en: add {call} before this statement.
  zh: 在该语句之前加入 {call}。
smaller_vector_tile:
  en: "try {call}: an op's inputs and output then take {bytes} of UB's {limit} bytes."
  zh: 尝试 {call}：单个算子的输入和输出合计占用 {bytes} 字节，UB 容量为 {limit} 字节。
option_value:
  en: change {given} to {legal} in {option}.
  zh: 将 {option} 中的 {given} 改为 {legal}。
split_statement:
  en: give the matmul a statement of its own, and put {call} between it and the vector ops.
  zh: 把 matmul 写成单独的语句，并在它与 vector 算子之间加入 {call}。
substitute_dtype:
  en: declare {names} as {substitute}, and convert the torch tensors that you pass to match.
  zh: 将 {names} 声明为 {substitute}，并相应转换传入的 torch Tensor。
same_length:
  en: axis {axis} is {left} on one side and {right} on the other; slice or pad one to match, or make it 1.
  zh: 第 {axis} 轴一侧为 {left}，另一侧为 {right}；请通过切片或补齐使两者相等，或使其中一个为 1。
reshape_to:
  en: reshape to a shape of {have} elements, such as [{legal}], and adjust what takes the result.
  zh: 改为元素个数为 {have} 的形状，例如 [{legal}]，并相应调整使用其结果的地方。
enlarge:
  en: give {name} at least {needed} elements on axis {axis} instead of {limit}, or write a smaller view into it.
  zh: 将 {name} 的第 {axis} 轴从 {limit} 扩大到至少 {needed}，或只写入更小的 view。
cast_result:
  en: cast what is written into {name} to {dtype}, as it is declared.
  zh: 将写入 {name} 的值转换为其声明的 {dtype}。
make_as:
  en: have {name} give {dtype}.
  zh: 让 {name} 输出 {dtype}。
pass_argument:
  en: pass {argument} to {name}.
  zh: 给 {name} 传入 {argument}。
infer_length:
  en: write -1 for axis {axis}, which makes the shape [{legal}].
  zh: 将第 {axis} 轴写成 -1，形状即为 [{legal}]。
transpose_first:
  en: transpose axis {axis} to the end first, and the results back afterwards.
  zh: 先把第 {axis} 轴转置到最后，再把结果转置回来。
transpose_by_flag:
  en: pass {name} itself, with {flag}=True.
  zh: 直接传入 {name}，并设置 {flag}=True。
round_count:
  en: divide with //, which rounds down, or write (a + b - 1) // b to round up.
  zh: 改用 //（向下取整），或写成 (a + b - 1) // b 以向上取整。
contiguous_output:
  en: the kernel may write into {name}, so pass it a contiguous tensor and copy that back afterwards. With .contiguous() the result would go into a copy.
  zh: kernel 可能写入 {name}，因此请传入连续的 Tensor，之后再拷贝回来；若直接用 .contiguous()，结果会写进副本。
swap_arguments:
  en: swap {first} and {second}.
  zh: 交换 {first} 与 {second}。
take_output:
  en: a kernel returns nothing, so use {names} after the call.
  zh: kernel 没有返回值，请在调用之后使用 {names}。
drop_annotation:
  en: remove the return annotation.
  zh: 删除返回值注解。
drop_return:
  en: remove the return, since the kernel has already written its result.
  zh: 删除 return：kernel 已经写出了结果。
select_instead:
  en: compute both branches, and choose between them with {where}(condition, a, b), or with maximum or minimum.
  zh: 先算出两个分支的结果，再用 {where}(condition, a, b) 或 maximum、minimum 选择。
add_import:
  en: add import {name}.
  zh: 添加 import {name}。
break_cycle:
  en: write into a new tensor instead of {name}, or make line {read} read from another tensor.
  zh: 改为写入新的 Tensor 而不是 {name}，或让第 {read} 行从另一个 Tensor 读取。
loop_over_blocks:
  en: walk the dynamic axis with "{loop}", compute on {view}, and assemble each result at {offsets}.
  zh: 用“{loop}”遍历动态轴，在 {view} 上计算，再把每块结果 assemble 到 {offsets}。
if_this_kernel:
  en: If the kernel that ran is {name}, in {file}
  zh: 如果运行的是 {file} 中的 {name}
which_kernel:
  en: Which kernel ran ({name}, in {file}, only lies beside the log)
  zh: 运行的是哪个 kernel（{file} 中的 {name} 只是与日志放在一起）
shared_definition:
  en: "{place} also serves {others}."
  zh: "{place} 同时被 {others} 使用。"
line_of_file:
  en: "{line} of {file}"
  zh: "{file}:{line}"
change:
  en: change {given} to {legal}.
  zh: 把 {given} 改为 {legal}。
defines_tile:
  en: defines the tile
  zh: 定义了 tile
option_unknown:
  en: Line {line} sets {given}, which this PyPTO does not have there.
  zh: 第 {line} 行设置了 {given}，但当前 PyPTO 在此处没有这个选项。
remove_option:
  en: remove {given}.
  zh: 删除 {given}。
move_option:
  en: move {given} to {group}.
  zh: 把 {given} 移到 {group}。
unread_kernel:
  en: the values in the kernel {name}, which took too long to read
  zh: 内核 {name} 中的各个取值（读取耗时过长）
allow_longer:
  en: run it again with a longer --timeout
  zh: 用更长的 --timeout 重新运行
