#pragma once

#include <string>

namespace npu::tile_fwk {

enum Status { SUCCESS, FAILED };

struct Function {
  std::string fault;
  std::string opcode = "VIEW";

  void DumpJsonFile(std::string fileName);
};

class Pass {
public:
  explicit Pass(const char* name) : name_(name) {}
  virtual ~Pass() = default;
  Status Run(Function& function);

private:
  virtual Status RunOnFunction(Function& function) = 0;
  Status PostRun(Function& function);

  std::string name_;
};

}  // namespace npu::tile_fwk
