no_symbolizer:
  en: llvm-symbolizer is not on PATH. Install it with apt install llvm or yum install llvm.
  zh: PATH 中没有 llvm-symbolizer。请用 apt install llvm 或 yum install llvm 安装。
symbolizer_failed:
  en: "llvm-symbolizer could not read {path} (exit status {status}). {reason}"
  zh: "llvm-symbolizer 无法读取 {path}（退出码 {status}）。{reason}"
