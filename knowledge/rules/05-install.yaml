# An install of PyPTO whose parts do not go together.

- id: stale-extension
  match: '(?:module ''(?:pypto\.)?pypto_impl''|type object ''pypto\.pypto_impl\.\w+'') has no attribute|(?:pypto_impl\S*|libtile_fwk\w*)\.so: undefined symbol'
  category: environment
  component: environment
  fault: environment
  summary: &stale {en: "PyPTO's Python files and its compiled libraries seem to come from different commits: {message}", zh: "PyPTO 的 Python 文件与编译出的库似乎来自不同的提交：{message}"}
  rule: &together {en: "The Python package and its extension must be built from one commit.", zh: "Python 包与其扩展库必须由同一个提交构建。"}
  fixes: &rebuild
    - {en: "Rebuild and reinstall PyPTO with build_ci.py, after each git pull. Then see with ptodiag check-environment that only one PyPTO is on PYTHONPATH and LD_LIBRARY_PATH.", zh: "每次 git pull 之后都要用 build_ci.py 重新编译并安装 PyPTO，再用 ptodiag check-environment 确认 PYTHONPATH 和 LD_LIBRARY_PATH 中只有一份 PyPTO。"}
  examples: ["AttributeError: module 'pypto.pypto_impl' has no attribute 'Topk'", "ImportError: /x/libtile_fwk_runtime.so: undefined symbol: _ZN3npu"]

- id: stale-extension-at-launch
  match: "^AttributeError: 'Tensor' object has no attribute"
  stack: 'pypto_impl\.Launch\w+\([^\n]*\n\z'
  category: environment
  component: environment
  fault: environment
  summary: *stale
  rule: *together
  fixes: *rebuild
  examples: [{message: "AttributeError: 'Tensor' object has no attribute 'layout'", stack: "entry.py run pypto_impl.LaunchKernelTorch(\n"}]

- id: verifier-not-built
  match: 'CalledProcessError\.__init__\(\) missing 1 required|Command ''[^\n]*cmake[^\n]*--build[^\n]*returned non-zero'
  stack: 'pypto/(?:error|_build_online|_utils)\.py'
  category: environment
  component: environment
  fault: environment
  summary: {en: "A build that PyPTO starts by itself failed. With enable_pass_verify, it compiles its verifier's library against torch's headers.", zh: "PyPTO 自行启动的编译失败了。开启 enable_pass_verify 时，它会基于 torch 的头文件编译校验器的库。"}
  fixes:
    - {en: "The compiler's error is above the traceback. If it lacks torch/torch.h, as with conda's torch, run ptodiag check-values -- COMMAND, which builds the library itself; or install torch with pip.", zh: "编译器的报错在 traceback 之前。如果缺少 torch/torch.h（例如使用 conda 的 torch），请运行 ptodiag check-values -- 命令，它会自行编译该库；或改用 pip 安装 torch。"}
  examples: [{message: "TypeError: Failed to compile function 'k'. CalledProcessError.__init__() missing 1 required positional argument: 'cmd'", stack: "pypto/error.py wrapper"}]

- id: extension-not-built
  match: 'No module named ''(?:pypto\.)?pypto_impl''|cannot import name ''pypto_impl''|libtile_fwk\w*\.so: cannot open'
  category: environment
  component: environment
  fault: environment
  summary: {en: "Python found PyPTO's source files, but not its compiled libraries.", zh: "Python 找到了 PyPTO 的源文件，但没有找到编译出的库。"}
  fixes:
    - {en: "Take the checkout's python folder off PYTHONPATH and run from another folder, or build and install that checkout with this very interpreter. ptodiag check-environment shows which PyPTO is found.", zh: "请把源码目录下的 python 从 PYTHONPATH 中去掉并换个目录运行，或用当前解释器编译安装该源码。ptodiag check-environment 可查看实际找到的是哪份 PyPTO。"}
  examples: ["ImportError: cannot import name 'pypto_impl' from 'pypto'"]

- id: old-libstdcxx
  match: 'version .(?P<version>(?:GLIBCXX|CXXABI)_[\d.]+). not found'
  category: environment
  component: environment
  fault: environment
  summary: {en: "The libstdc++ that was loaded lacks {version}: it is older than the compiler that built the library.", zh: "实际加载的 libstdc++ 缺少 {version}：它比编译该库的编译器更旧。"}
  fixes:
    - {en: "In a conda environment, run conda install -c conda-forge libstdcxx-ng. Otherwise put the newer compiler's library folder first on LD_LIBRARY_PATH.", zh: "conda 环境中请运行 conda install -c conda-forge libstdcxx-ng；否则请把较新编译器的库目录放到 LD_LIBRARY_PATH 的最前面。"}
  examples: ["ImportError: /x/libstdc++.so.6: version `GLIBCXX_3.4.30' not found"]

- id: torch-npu-mismatch
  match: '(?:torch_npu\S*|libtorch\w*)\.so: undefined symbol'
  category: environment
  component: environment
  fault: environment
  summary: {en: "torch_npu was built for another version of torch.", zh: "torch_npu 与当前 torch 的版本不配套。"}
  fixes:
    - {en: "Install the torch and the torch_npu of one version, as pip list | grep torch shows them, and one that your CANN supports.", zh: "请安装版本号一致、且当前 CANN 支持的 torch 和 torch_npu，可用 pip list | grep torch 查看。"}
  examples: ["ImportError: /x/libtorch_npu.so: undefined symbol: _ZN3c10"]

- id: cann-ops-missing
  match: 'Op (?P<op_name>\w+) does not has any binary'
  category: environment
  component: environment
  fault: environment
  summary: {en: "CANN has no binary for its own op {op_name}, which torch called.", zh: "torch 调用了 CANN 自带的算子 {op_name}，但 CANN 中没有它的二进制。"}
  fixes:
    - {en: "Install CANN's ops package for your chip, at the toolkit's version. If the machine has several CANNs, source the set_env.sh of the complete one.", zh: "请安装与芯片型号、toolkit 版本配套的 CANN ops 包。若机器上有多个 CANN，请 source 完整的那一个的 set_env.sh。"}
  examples: ["EZ9999: Op Cast does not has any binary."]

- id: backend-not-loaded
  match: 'Failed to load the backend extension: torch_npu'
  category: environment
  component: environment
  fault: environment
  summary: {en: "torch could not load torch_npu.", zh: "torch 无法加载 torch_npu。"}
  fixes:
    - {en: "Source CANN's set_env.sh, and install the torch_npu of your torch's version. For simulation alone, set TORCH_DEVICE_BACKEND_AUTOLOAD=0.", zh: "请 source CANN 的 set_env.sh，并安装与 torch 版本配套的 torch_npu。若只做仿真，可设置 TORCH_DEVICE_BACKEND_AUTOLOAD=0。"}
  examples: ["RuntimeError: Failed to load the backend extension: torch_npu. You can disable extension auto-loading"]

- id: dispatch-key
  match: 'could not parse dispatch key: NPU'
  category: environment
  component: environment
  fault: environment
  summary: {en: "An op is registered with torch under the key NPU, which this torch does not know.", zh: "向 torch 注册算子时使用了它不认识的分发键 NPU。"}
  fixes:
    - {en: "Import torch_npu before torch.library.impl, or register under \"PrivateUse1\". A kernel can also be called with no registration at all.", zh: "请在 torch.library.impl 之前导入 torch_npu，或改用 \"PrivateUse1\" 注册。不注册也可以直接调用 kernel。"}
  examples: ["RuntimeError: could not parse dispatch key: NPU"]
