no_such_group:
  en: the rule's "match" has no group named {name}.
  zh: 该规则的 match 中没有名为 {name} 的分组。
example_differs:
  en: the rule does not match its example "{example}".
  zh: 该规则匹配不了它的示例“{example}”。
no_such_pass:
  en: no pass is known by the name {name}.
  zh: 没有名为 {name} 的已知 pass。
repeated_id:
  en: an earlier rule has the id {id}, and its texts are used.
  zh: 前面已有 id 为 {id} 的规则，将使用那条规则的文本。
