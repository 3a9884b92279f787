name_a_line:
  en: Nothing was built. Give the line that builds and installs it, as build_command or as build in ptodiag.yaml.
  zh: 未执行编译。请通过 build_command 参数或 ptodiag.yaml 的 build 项，给出编译并安装的命令。
no_install:
  en: The command's Python has no PyPTO, so it is not known where a build should be installed.
  zh: 该命令所用的 Python 中没有 PyPTO，无法确定编译结果应安装到何处。
no_setup_py:
  en: "{root} has no setup.py."
  zh: "{root} 中没有 setup.py。"
not_writable:
  en: The command uses the PyPTO at {install}, which you may not replace.
  zh: 该命令使用的 PyPTO 位于 {install}，你没有替换它的权限。
no_run_package:
  en: The command uses CANN's PyPTO at {install}, and the version at {root} cannot make the .run package that replaces it.
  zh: 该命令使用 CANN 自带的 PyPTO（{install}），而 {root} 中的版本无法生成用于替换它的 .run 包。
other_install:
  en: The command uses the PyPTO at {install}, which a build of {root} would not replace.
  zh: 该命令使用的 PyPTO 位于 {install}，编译 {root} 不会更新它。
other_version:
  en: The command uses PyPTO {installed} at {install}, and a build of {root} would replace it with {version}.
  zh: 该命令使用 PyPTO {installed}（{install}），而编译 {root} 会把它替换为 {version}。
