no_symbolizer:
  en: llvm-symbolizer is not on PATH. Install it with apt install llvm or yum install llvm.
  zh: PATH 中没有 llvm-symbolizer。请用 apt install llvm 或 yum install llvm 安装。
symbolizer_failed:
  en: "llvm-symbolizer could not read {path} (exit status {status}). {reason}"
  zh: "llvm-symbolizer 无法读取 {path}（退出码 {status}）。{reason}"
not_a_kernel:
  en: '"{name}" is not the file or the symbol of a generated kernel. The action "list" shows the kernels.'
  zh: “{name}”不是生成的 kernel 的文件名或符号。可用 list 动作列出所有 kernel。
no_command:
  en: "{path} has no compile command at its foot."
  zh: "{path} 末尾没有编译命令。"
command_refused:
  en: The command at the foot of {path} was not run, because PyPTO's commands do not contain "{word}". If you trust it, run it yourself.
  zh: 未执行 {path} 末尾的命令：PyPTO 生成的命令中不应出现“{word}”。若确认可信，请自行执行。
no_debug_info:
  en: "{path} has no line for offset {offset}. It must be the binary of this very run, compiled with -g, and the offset must be fixedPCOffset."
  zh: "{path} 中没有偏移 {offset} 对应的行。它必须是本次运行、以 -g 编译的二进制，且偏移须取 fixedPCOffset。"
other_binary:
  en: In {path}, offset {offset} is not in {symbol}, so that binary is from another run. Rerun with a fresh ASCEND_WORK_PATH.
  zh: "{path} 中偏移 {offset} 不在 {symbol} 内，该二进制来自另一次运行。请换用新的 ASCEND_WORK_PATH 重跑。"
