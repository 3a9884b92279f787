# The invariants, by id.
unique-magics:
  en: "No two ops, and no two tensors, of a graph share a magic."
  zh: "同一张图中，任意两个算子或两个张量的 magic 不得相同。"
op-cycle:
  en: "No op may depend on its own output."
  zh: "任何算子都不能依赖自己的输出。"
operand-count:
  en: "An op has the number of operands that its opcode takes."
  zh: "算子的操作数个数必须与其 opcode 的要求一致。"
has-producer:
  en: "Every tensor that is read or returned is written by an op, or is an input of the function."
  zh: "被读取或作为输出的张量，必须由某个算子写入，或者是函数的输入。"
has-transfer:
  en: "A view, an assemble or a copy carries the attribute that gives its offset on every axis."
  zh: "VIEW、ASSEMBLE 和搬运算子必须带有属性，给出每个轴上的偏移。"
window:
  en: "A tensor's offset plus its shape stays within its raw tensor on every axis."
  zh: "在每个轴上，张量的偏移加形状都不能超出其 raw tensor。"
transfer-window:
  en: "A view reads, and an assemble writes, only within the larger tensor."
  zh: "VIEW 的读取范围和 ASSEMBLE 的写入范围不能超出整块张量。"
valid-shape:
  en: "A valid shape has one size for each axis. Views have one from the start, and InferDynShape gives one to every copy-in and every result."
  zh: "valid shape 的每个轴各有一个值；VIEW 从一开始就必须带有它，InferDynShape 之后每个 COPY_IN 和结果张量也必须带有。"
valid-shape-fits:
  en: "A valid shape does not exceed the tensor's shape."
  zh: "valid shape 不能超过张量的形状。"
operand-shapes:
  en: "The shapes of an op's inputs give the shape of its output, and a reshape keeps the number of elements."
  zh: "算子的输入形状必须能得出其输出形状，RESHAPE 不能改变元素个数。"
operand-dtypes:
  en: "Only a cast changes a data type, and the inputs of one op have the same type."
  zh: "只有 CAST 可以改变数据类型，同一算子各输入的类型必须一致。"
attribute-values:
  en: "An attribute fits its op: a per-operand list has one item for each operand, and an index or a core type is one that the op has."
  zh: "属性必须与算子相符：按操作数给出的列表与操作数一一对应，索引和核类型也必须是该算子实际具有的。"
has-memory:
  en: "Once memory is assigned, every tensor is in exactly one kind of memory."
  zh: "分配内存类型之后，每个张量必须且只能位于一种内存中。"
operand-memory:
  en: "An op's operands are in the memories that its instruction can reach."
  zh: "算子的操作数必须位于其指令能够访问的内存中。"
lowered-atomics:
  en: "No ATOMIC_RMW or REDUCE_ACC op is left after ProcessAtomic."
  zh: "ProcessAtomic 之后不应再有 ATOMIC_RMW 或 REDUCE_ACC 算子。"
subgraph-ids:
  en: "Once the graph is partitioned, every op is in a subgraph, and the ids run from 0 without gaps."
  zh: "切图之后，每个算子都必须属于某个子图，且子图编号从 0 开始连续。"
subgraph-cycle:
  en: "A subgraph runs as one task, so none may depend on its own results through another."
  zh: "子图作为一个任务整体执行，因此不能经由其他子图依赖自己的结果。"
one-core:
  en: "On this chip a subgraph runs on the cube core or the vector core, never on both."
  zh: "在该芯片上，一个子图只能运行在 Cube 核或 Vector 核之一上。"
subgraph-boundary:
  en: "Data passes between subgraphs through DDR, not through a core's own buffers."
  zh: "子图之间只能经 DDR 传递数据，不能使用核内缓冲区。"
lowered-moves:
  en: "After GenerateMoveOp, data moves between memories only through copy ops."
  zh: "GenerateMoveOp 之后，数据只能通过搬运算子在不同内存之间移动。"
memory-ids:
  en: "Every on-chip tensor has a memory id, and tensors that share one are in the same memory."
  zh: "每个片上张量都必须有 mem_id，且 mem_id 相同的张量位于同一种内存。"
subgraph-order:
  en: "PreGraphProcess numbers the subgraphs so that each reads only from lower ones."
  zh: "PreGraphProcess 会对子图重新编号，使每个子图只读取编号更小的子图的结果。"
buffer-reuse:
  en: "An op writes into the buffer of an input only if it fits, and no later op reads that input."
  zh: "只有结果放得下、且之后没有算子再读取该输入时，算子才能复用输入的缓冲区。"
alloc-ops:
  en: "An ALLOC op reserves one tensor in the memory that its opcode names, before that tensor is written."
  zh: "ALLOC 算子在其 opcode 指定的内存中为一个张量分配空间，且必须排在写入该张量之前。"
one-alloc:
  en: "Before scheduling, each on-chip buffer has exactly one ALLOC op."
  zh: "调度之前，每个片上缓冲区必须恰有一个 ALLOC 算子。"
schedule-order:
  en: "In a scheduled leaf, an op runs after those that write its inputs."
  zh: "调度后的叶子函数中，算子必须排在写入其输入的算子之后。"
addresses:
  en: "After scheduling, each buffer has an address range that holds it and overlaps no other live buffer."
  zh: "调度之后，每个缓冲区的地址范围必须足够大，且不与其他存活的缓冲区重叠。"
no-alloc:
  en: "No ALLOC op is left after RemoveAlloc."
  zh: "RemoveAlloc 之后不应再有 ALLOC 算子。"
sync-pairs:
  en: "Each SYNC_SRC is followed by one SYNC_DST for the same pipes and event."
  zh: "每个 SYNC_SRC 之后都必须有一个流水线和事件都相同的 SYNC_DST。"
need-alloc:
  en: "CodeGen declares a buffer's variable only for a tensor with need_alloc, so each on-chip buffer needs one."
  zh: "CodeGen 只为带 need_alloc 的张量声明缓冲区变量，因此每个片上缓冲区都必须有这样一个张量。"

# How they are broken. Each completes a sentence after a colon.
repeated_magic:
  en: "the magic of {node} is used twice."
  zh: "{node} 的 magic 被使用了两次。"
cycle_of_ops:
  en: "ops form the cycle {path}."
  zh: "算子构成环 {path}。"
input_count:
  en: "{node} has {count} {count|input|inputs} instead of {expected}."
  zh: "{node} 有 {count} 个输入，应为 {expected} 个。"
no_output:
  en: "{node} has no output."
  zh: "{node} 没有输出。"
no_scratch:
  en: "{node} lacks its second output, the scratch buffer."
  zh: "{node} 缺少第二个输出（临时缓冲区）。"
never_written:
  en: "{other} reads tensor {node} (raw tensor {raw}), which no op writes."
  zh: "{other} 读取的张量 {node}（raw tensor {raw}）没有任何算子写入。"
output_never_written:
  en: "no op writes the function's output {node}."
  zh: "函数的输出 {node} 没有任何算子写入。"
left_over:
  en: "{node} is still in the graph."
  zh: "{node} 仍留在图中。"
not_a_copy:
  en: "{node} moves data from {from} to {to} without being a copy."
  zh: "{node} 不是搬运算子，却把数据从 {from} 移到 {to}。"
no_subgraph:
  en: "{node} is in no subgraph (id -1)."
  zh: "{node} 不属于任何子图（编号为 -1）。"
subgraph_out_of_range:
  en: "{node} is in subgraph {id}, but there are only {count}."
  zh: "{node} 位于子图 {id}，但子图总数只有 {count}。"
empty_subgraph:
  en: "subgraph {id} of {count} has no op."
  zh: "共 {count} 个子图，其中子图 {id} 没有任何算子。"
cycle_of_subgraphs:
  en: "subgraphs form the cycle {path}."
  zh: "子图构成环 {path}。"
both_cores:
  en: "subgraph {id} holds both the cube op {other} and the vector op {node}."
  zh: "子图 {id} 同时包含 Cube 算子 {other} 和 Vector 算子 {node}。"
crosses_subgraphs:
  en: "tensor {node} is written to {memory} in subgraph {from} and read by {other} in subgraph {to}."
  zh: "张量 {node} 在子图 {from} 中写入 {memory}，却被子图 {to} 中的 {other} 读取。"
outside_raw:
  en: "tensor {node}, {shape} at offset {offset}, does not fit its raw tensor of {whole}."
  zh: "张量 {node}（形状 {shape}，偏移 {offset}）超出了形状为 {whole} 的 raw tensor。"
no_transfer:
  en: "{node} has no attr, and so no offset."
  zh: "{node} 没有 attr，因而没有偏移。"
offset_rank:
  en: "the offset {offset} of {node} does not have one number for each axis."
  zh: "{node} 的偏移 {offset} 与张量的维数不符。"
outside_operand:
  en: "{node} takes {shape} at offset {offset} of tensor {other}, which is only {whole}."
  zh: "{node} 在张量 {other} 的偏移 {offset} 处访问 {shape}，而该张量只有 {whole}。"
no_valid_shape:
  en: "{node} has no valid shape."
  zh: "{node} 没有 valid shape。"
valid_shape_misfit:
  en: "tensor {node} of shape {shape} has the valid shape {valid}."
  zh: "形状为 {shape} 的张量 {node}，其 valid shape 却是 {valid}。"
shapes_disagree:
  en: "the shapes of {op} do not agree."
  zh: "{op} 的形状不匹配。"
implausible_attribute:
  en: "{op} has {name} = {value}."
  zh: "{op} 的属性为 {name} = {value}。"
dtypes_disagree:
  en: "the data types of {op} do not agree."
  zh: "{op} 的数据类型不匹配。"
no_memory:
  en: "tensor {node} has no memory type."
  zh: "张量 {node} 没有内存类型。"
two_memories:
  en: "tensor {node} is in {from} but is marked to be in {to}."
  zh: "张量 {node} 位于 {from}，目标内存类型却是 {to}。"
wrong_memory:
  en: "operand {other} of {node} is in {memory} instead of {expected}."
  zh: "{node} 的操作数 {other} 位于 {memory}，应位于 {expected}。"
no_memory_id:
  en: "on-chip tensor {node} has no memory id."
  zh: "片上张量 {node} 没有 mem_id。"
id_in_two_memories:
  en: "memory id {id} belongs both to tensor {node} in {from} and to tensor {other} in {to}."
  zh: "mem_id {id} 同时属于 {from} 中的张量 {node} 和 {to} 中的张量 {other}。"
reads_later_subgraph:
  en: "{node} in subgraph {to} reads from {other} in subgraph {from}."
  zh: "子图 {to} 中的 {node} 读取了子图 {from} 中 {other} 的结果。"
overwrites_live:
  en: "{node} writes into the buffer of tensor {other}, which {reader} reads later."
  zh: "{node} 写入了张量 {other} 的缓冲区，而 {reader} 之后还要读取它。"
reuses_smaller:
  en: "{node} writes {needed} bytes into the buffer of tensor {other}, which has {bytes}."
  zh: "{node} 要向张量 {other} 的缓冲区写入 {needed} 字节，但它只有 {bytes} 字节。"
wrong_alloc:
  en: "{op} does not reserve one tensor of its memory."
  zh: "{op} 分配的不是对应内存中的一个张量。"
allocated_late:
  en: "{node} writes its result before {other} reserves the buffer."
  zh: "{node} 在 {other} 分配缓冲区之前就写入了结果。"
no_address:
  en: "tensor {node} has no address, though its buffer is at {memory} {start}-{end}."
  zh: "张量 {node} 没有地址，而它所在的缓冲区位于 {memory} {start}-{end}。"
alloc_count:
  en: "the {memory} buffer {id} (tensor {node}, used by {other}) has {count} ALLOC ops."
  zh: "{memory} 缓冲区 {id}（张量 {node}，由 {other} 使用）有 {count} 个 ALLOC 算子。"
runs_too_early:
  en: "{node} runs before {other}, which writes its input."
  zh: "{node} 排在了写入其输入的 {other} 之前。"
range_too_small:
  en: "tensor {node} needs {bytes} bytes of {memory} but has the range {start}-{end}."
  zh: "张量 {node} 需要 {memory} 的 {bytes} 字节，地址范围却是 {start}-{end}。"
overlap:
  en: "tensor {node} at {memory} {start}-{end} overlaps tensor {other}, which is still in use."
  zh: "位于 {memory} {start}-{end} 的张量 {node} 与仍在使用的张量 {other} 重叠。"
unpaired_sync:
  en: "{node} has no partner for the event {event}."
  zh: "{node} 的事件 {event} 没有配对的同步算子。"
never_declared:
  en: "no tensor of the buffer at {memory} {start}-{end} (tensor {node} of {other}) has need_alloc."
  zh: "位于 {memory} {start}-{end} 的缓冲区（{other} 的张量 {node}）没有任何张量带 need_alloc。"
view-valid-shape:
  en: "A view takes no more than the valid shape of its result."
  zh: "view 所取的范围不得超过其结果的有效形状。"
valid_shapes_differ:
  en: "{node} takes the valid shape {own}, and its result {other} has {valid}."
  zh: "{node} 取的有效形状是 {own}，而其结果 {other} 的是 {valid}。"
memory-path:
  en: "Data moves only between memories that the core connects."
  zh: "数据只能在核内有通路的内存之间搬运。"
no_path:
  en: "{node} moves {other} from {from} to {to}, and no instruction does that."
  zh: "{node} 把 {other} 从 {from} 搬到 {to}，但没有这样的指令。"
hazards:
  en: "A buffer is written before it is read and is not overwritten in between, and two pipes touch it only with a flag between them."
  zh: "缓冲区须先写后读，其间不得被覆盖；两条流水访问同一缓冲区时，中间必须有同步。"
read_before_write:
  en: "{node} reads {other} before anything has written it."
  zh: "{node} 读取 {other} 时，还没有任何算子写过它。"
overwritten:
  en: "{node} reads a buffer that {other} has overwritten with another."
  zh: "{node} 读取的缓冲区已被 {other} 用别的数据覆盖。"
race:
  en: "{node} and {other} use {memory} at {start} from two pipes, with no flag between them."
  zh: "{node} 与 {other} 在两条流水上访问 {memory} 的 {start} 处，中间没有同步。"
