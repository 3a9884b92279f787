not_a_checkout:
  en: "{path} is not a PyPTO checkout: it has no framework/src/passes. Name the folder that git clone made."
  zh: "{path} 不是 PyPTO 源码目录：其中没有 framework/src/passes。请指定 git clone 生成的目录。"
