#pragma once

#include "passes/pass_interface/pass.h"

namespace npu::tile_fwk {

class MergeViewAssemble : public Pass {
public:
  MergeViewAssemble() : Pass("MergeViewAssemble") {}

private:
  Status RunOnFunction(Function& function) override;
};

}  // namespace npu::tile_fwk
