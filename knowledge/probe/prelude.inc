// ptodiag probe: temporary diagnostic code, which does nothing unless PTODIAG_PROBE_FOLDER is set.
#ifndef PTODIAG_PROBE_PRELUDE
#define PTODIAG_PROBE_PRELUDE
#ifdef PTODIAG_PROBE_PRELUDE // A use, for -Wunused-macros.
#endif
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <functional>
#include <set>
#include <string>
namespace ptodiag_probe {
inline std::string Path(const char* name) {
    const char* folder = std::getenv("PTODIAG_PROBE_FOLDER");
    return folder == nullptr ? std::string() : std::string(folder) + "/" + name;
}
inline void Note(const char* event, const char* place, const char* text = "") {
    if (std::FILE* trace = std::fopen(Path("trace.txt").c_str(), "a")) {
        std::fprintf(trace, "@%s %s %s\n", event, place, text);
        std::fclose(trace);
    }
}
struct Pass {
    static Pass*& Running() { static thread_local Pass* running = nullptr; return running; }
    const char* name;
    const char* place;
    std::function<void(const std::string&)> write;
    bool dumped;
    Pass* outer;
    Pass(const char* passName, const char* passPlace, std::function<void(const std::string&)> writeGraph)
        : name(passName), place(passPlace), write(writeGraph), dumped(false), outer(Running()) {
        Running() = this;
        std::remove(Path("temporary-dump.json").c_str());
        Note("enter", place);
    }
    ~Pass() { if (!dumped) { Dump(place); } Note("leave", place); Running() = outer; }
    void Dump(const char* at) {
        dumped = true;
        const std::string path = Path("temporary-dump.json");
        try { if (!path.empty()) { write(path); Note("dump", at); } } catch (...) { std::remove(path.c_str()); }
    }
    void Caught(const char* what) {
        Note("exception", place, what);
        char now[32] = "";
        const std::time_t seconds = std::time(nullptr);
        std::strftime(now, sizeof(now), "%Y-%m-%d %H:%M:%S", std::localtime(&seconds));
        if (!Path("").empty()) {
            std::fprintf(stderr, "[ERROR] PYPTO(0):%s.000 [%s][PASS]:[%s.Probe]:Caught exception: %s\n", now, place, name, what);
        }
        if (!dumped) { Dump(place); }
    }
};
inline void Dump(const char* at) { if (Pass::Running() != nullptr) { Pass::Running()->Dump(at); } }
// An op as a JSON object, with what makes its inputs: losing that changes it too.
template <typename Op> std::string StateOf(Op& op) {
    std::string producers;
    for (const auto& output : op.GetOOperands()) { if (output == nullptr) { throw 0; } }
    for (const auto& input : op.GetIOperands()) {
        if (input == nullptr) { throw 0; }
        for (const auto* each : input->GetProducers()) { producers += each->IsDeleted() ? "" : std::to_string(each->GetOpMagic()) + " "; }
    }
    return "{\"producers\":\"" + producers + "\"," + op.DumpJson(true).dump().substr(1);
}
// Notes the watched ops, as a JSON object by magic, after each statement that has changed them.
struct Watch {
    static Watch*& Running() { static thread_local Watch* running = nullptr; return running; }
    std::function<std::string()> read;
    std::string state;
    const char* place;
    Watch* outer;
    template <typename Graph> Watch(Graph& graph, const char* name, const std::set<int>& magics) : place("-"), outer(Running()) {
        read = [&graph, magics] {
            std::string ops;
            const auto add = [&](Graph& piece) {
                for (auto& op : piece.Operations(false)) {
                    if (magics.count(op.GetOpMagic()) > 0 && !op.IsDeleted()) { ops += ",\"" + std::to_string(op.GetOpMagic()) + "\":" + StateOf(op); }
                }
            };
            if (graph.rootFunc_ == nullptr) { add(graph); } else { for (auto& leaf : graph.rootFunc_->programs_) { add(*leaf.second); } }
            return "{" + ops.erase(0, 1) + "}";
        };
        Running() = graph.GetMagicName() == name ? this : nullptr;
        At(Pass::Running()->place);
    }
    ~Watch() { At(place); Running() = outer; }
    static void At(const char* next) {
        Watch* const watch = Running();
        if (watch == nullptr) { return; }
        try {
            const std::string now = watch->read();
            if (now != watch->state) { watch->state = now; Note("ops", watch->place, now.c_str()); }
        } catch (...) {}
        watch->place = next;
    }
};
// What changes after a function returns is the doing of its caller's statement.
struct Frame {
    const char* caller = Watch::Running() == nullptr ? "-" : Watch::Running()->place;
    ~Frame() { Watch::At(caller); }
};
} // namespace ptodiag_probe
#endif
#line 1
