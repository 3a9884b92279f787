#pragma once

#include "edits/patch.hpp"
#include "process/command.hpp"
#include "python/agent.hpp"
#include "run/run.hpp"

#include <string>
#include <vector>

namespace ptodiag::run {

/// One way to run a command.
struct Experiment {
  process::Command command;
  std::vector<std::string> profiles;  ///< Of knowledge/profiles.yaml.
  edits::Patch overlay;               ///< The run sees these changes. The files stay as they are.
  /// A trial trades faithfulness for speed: it starts warm and skips the simulator's cost model. It is not
  /// kept, so its files last only until the runner's next run.
  bool is_trial = false;
  python::Screen screen;  ///< With variations, the run is only about them.
};

/// All that a search needs of the world.
class Runner {
public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  virtual Result<Run> run(const Experiment& experiment, const Context& context) = 0;
};

}  // namespace ptodiag::run
