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
} // namespace ptodiag_probe
#endif
#line 1
