listening:
  en: Serving MCP at {url} until Ctrl-C.
  zh: 已在 {url} 提供 MCP 服务，按 Ctrl-C 停止。
token_given:
  en: The bearer token is the value of PTODIAG_TOKEN.
  zh: Bearer 令牌为 PTODIAG_TOKEN 的值。
token_made:
  en: The file {path} holds the bearer token.
  zh: Bearer 令牌保存在文件 {path} 中。
exposed:
  en: "Warning: other machines can reach this address, and the token travels unencrypted. An SSH tunnel to 127.0.0.1 is safer."
  zh: 警告：其他机器可以访问该地址，且令牌以明文传输。通过 SSH 隧道连接 127.0.0.1 更安全。
bad_endpoint:
  en: '--http takes PORT or ADDRESS:PORT with a numeric address, such as 8765, 127.0.0.1:8765 or [::1]:8765, and not "{text}".'
  zh: --http 的取值应为“端口”或“数字地址:端口”，如 8765、127.0.0.1:8765 或 [::1]:8765，而不是“{text}”。
cannot_listen:
  en: Cannot listen at {cause}. Choose another port, or 0 for any that is free.
  zh: 无法监听 {cause}。请换一个端口，或用 0 自动选择空闲端口。
foreign_host:
  en: The Host header does not name this server. Connect to it by its numeric address, or as localhost.
  zh: Host 请求头与本服务不符。请使用数字地址或 localhost 连接。
foreign_origin:
  en: Only pages on localhost may call this server.
  zh: 只有 localhost 上的页面可以调用本服务。
wrong_path:
  en: MCP is served at {path}.
  zh: MCP 服务的路径是 {path}。
needs_token:
  en: 'Send the header "Authorization: Bearer TOKEN". When it started, the server said where its token is.'
  zh: '请发送请求头 "Authorization: Bearer TOKEN"。服务启动时已提示令牌所在位置。'
wrong_method:
  en: Send each message with POST. This server opens no stream of its own.
  zh: 请用 POST 发送每条消息。本服务不提供独立的事件流。
needs_length:
  en: Send the body with a Content-Length, and not in chunks.
  zh: 请为消息体提供 Content-Length，不要分块发送。
needs_json:
  en: Send the body as application/json, uncompressed.
  zh: 请以未压缩的 application/json 发送消息体。
