one_of:
  en: one of {choices}
  zh: "{choices} 之一"
between:
  en: "{minimum} to {maximum}"
  zh: "{minimum} 到 {maximum}"
at_least:
  en: at least {minimum}
  zh: 不小于 {minimum}
dict:
  en: keys from {lowest_key} to the kernel's last subgraph order, values {range}
  zh: 键从 {lowest_key} 到该 kernel 最大的子图序号，值{range}
