#pragma once

#include <map>
#include <string>
#include <vector>

namespace npu::tile_fwk {

enum Status { SUCCESS, FAILED };

struct Operation;

struct Tensor {
  std::vector<Operation*> producers;

  const std::vector<Operation*>& GetProducers() const { return producers; }
};

struct Json {
  std::string text;

  std::string dump() const { return text; }
};

struct Operation {
  int magic = 10001;
  std::string opcode = "VIEW";
  std::vector<Tensor*> inputs;
  std::vector<Tensor*> outputs;
  bool isDeleted = false;

  int GetOpMagic() const { return magic; }
  bool IsDeleted() const { return isDeleted; }
  const std::vector<Tensor*>& GetIOperands() const { return inputs; }
  const std::vector<Tensor*>& GetOOperands() const { return outputs; }
  Json DumpJson(bool) const;
};

struct Function {
  std::string fault;
  std::vector<Operation> operations{1};
  std::string name = "TENSOR_main_2";
  Function* rootFunc_ = nullptr;
  std::map<int, Function*> programs_{};

  const std::string& GetMagicName() const { return name; }
  std::vector<Operation>& Operations(bool) { return operations; }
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
