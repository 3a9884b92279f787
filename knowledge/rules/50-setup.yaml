# Files 5* to 8* sort messages by their wording alone, from the most telling words to the least.
# This one: the install, files, the device runtime, and options.
- id: install-incomplete
  match: '(?i)toolchain .* not found|driver version .* below|dl(?:open|sym)\b.*(?:fail|error)|(?:load|open)\w* .*(?:library|\.so\b).*fail|fail\w* to (?:load|open|find) .*(?:library|\.so\b)|cannot open shared object|ASCEND_HOME_PATH.*(?:unset|not set|empty)|can ?not import torch|check your python environment|for online compilation|pybind11 (?:version|cmake)|online compilation|in your current PyTorch'
  category: environment
  fault: environment
  rule: {en: "PyPTO needs a complete CANN toolkit, driver and Python packages of versions that go with it.", zh: "PyPTO 需要完整且版本配套的 CANN 工具包、驱动和 Python 依赖。"}
  fixes: [{en: "Run ptodiag check-environment, then install or repair what the message names. For simulation alone, unset ASCEND_HOME_PATH.", zh: "运行 ptodiag check-environment，并安装或修复报错中提到的组件。若只做仿真，可取消设置 ASCEND_HOME_PATH。"}]
  examples: ['ASCEND_HOME_PATH is set but aarch64 toolchain g++ was not found at "/opt/cann/g++"']
- id: device-busy
  match: 'others are using current device|Map reg addr fail'
  category: environment
  summary: {en: "Another process is probably using the device: {message}", zh: "设备很可能正被其他进程占用：{message}"}
  fault: environment
  rule: {en: "PyPTO maps the registers of the device that it runs on, which only one process can do at a time.", zh: "PyPTO 需要映射所用设备的寄存器，同一时刻只能有一个进程映射。"}
  fixes: [{en: "Find a free device with npu-smi info and select it with TILE_FWK_DEVICE_ID.", zh: "用 npu-smi info 找到空闲设备，并通过 TILE_FWK_DEVICE_ID 指定。"}]
  analyser: device
  examples: ["Map reg addr fail, maybe others are using current device. (ret=8, DEVICE_ID=0)."]
- id: file-unusable
  match: '(?i)(?:fail\w* to|can ?not|could not|unable to) (?:open|create|write|read)\b[^.:]*\b(?:file|dir|directory|folder|json)\b|\b(?:file|dir|directory)\b.*(?:open|create|write) fail|(?:open|create|write) (?:\w+ )?(?:file|dir)\b.*fail|No space left on device|Disk quota exceeded|Read-only file system'
  category: environment
  fault: environment
  rule: {en: "PyPTO must be able to read its configuration and write to its output folder.", zh: "PyPTO 必须能读取配置文件并写入输出目录。"}
  fixes: [{en: "Check the path's permissions and the free space (df -h), or set TILE_FWK_OUTPUT_DIR to a writable folder.", zh: "检查该路径的权限和剩余空间（df -h），或将 TILE_FWK_OUTPUT_DIR 设为可写目录。"}]
  examples: ["Failed to create directory: output/x", "Json file: a.json open failed!!!"]
- id: scope-rejected
  match: '(?i)(?P<option>sg_set_(?:ooo_)?scope)|ScopeInfo verif|\b(?:ooo_?)?scope_?id\b'
  category: config
  fault: user
  rule: {en: "The ops under one sg_set_scope id are forced into one subgraph, so they must share their flags and be able to run on one core.", zh: "同一 sg_set_scope id 下的算子会被强制并入一个子图，因此它们的标志必须一致，且能在同一个核上运行。"}
  fixes: [{en: "Give the ops different scope ids, or end the scope earlier with set_pass_options(sg_set_scope=-1).", zh: "为这些算子使用不同的 scope id，或用 set_pass_options(sg_set_scope=-1) 提前结束该 scope。"}]
  settings: [sg_set_scope, sg_set_ooo_scope]
  docs: [set_pass_options, sg_set_scope, scope_id]
  examples: ["Function[f] ScopeInfo verification failed: scope 3 is split", "bad value of sg_set_scope"]
- id: option-rejected
  match: '(?i)(?P<option>(?:vec|cube)_?(?:nbuffer|l1_?reuse)_?setting|pg_?(?:parallel_?)?(?:lower|upper)_?bound|mg_?vec_?parallel_?lb)|merge count|LabelSettings|NBufferSetting|key=-2 is|Invalid configuration|(?:invalid|unknown) (?:partition|sort|sched\w*|run) mode|sorter for mode|partition(?:ing)? (?:algorithm|parameters)|parameters of GraphPartition|semantic label|\boption\b.*(?:invalid|not found|unknown)|config\w* (?:key|value|item)\b|Pass \S+ does not exist|Illegal par(?:am|allel)\w*: '
  category: config
  fault: user
  rule: {en: "An option's keys and values must be in its range. The keys of a merge setting are -1, for all, or the order of a subgraph group that this kernel has.", zh: "选项的键和值必须在取值范围内。合图选项的键为 -1（表示全部）或该 kernel 中存在的子图组序号。"}
  fixes: [{en: "Correct the option that the message names, or remove it to get the default. ptodiag explain OPTION shows its range.", zh: "修正报错中提到的选项，或删除它以使用默认值。ptodiag explain OPTION 可查看取值范围。"}]
  settings: [vec_nbuffer_setting, cube_l1_reuse_setting, cube_nbuffer_setting, set_pass_options, pass_options]
  docs: [set_pass_options, nbuffer_setting]
  examples: ["The VEC_NBUFFER_SETTING key -3 is incorrect; Please set keys between -1 and max hashOrder 0.", "cube_l1_reuse_setting is wrong", "cube_nbuffer_setting is wrong"]
