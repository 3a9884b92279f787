# Watches one process to its end, and logs each throw, catch, signal and hang with its stack. Needs neither
# debug information nor gdb's Python. rerun/debugger.cpp fills in the register; rerun/gdb_log.cpp reads the log.
set pagination off
set confirm off
set width 0
set breakpoint pending on
set disable-randomization off
set unwindonsignal on
set print frame-arguments none
set print thread-events off
set print inferior-events off
set backtrace past-main on
handle all nostop noprint pass
handle SIGSEGV SIGFPE SIGABRT SIGBUS SIGILL stop print pass
handle SIGURG stop print nopass

set $passes = 0
set $function = 0
set $pass_thread = 0
set $dumps = 0
set $event = 0
set $started = 0
set $reminders = 0

# The conditions only take notes. $function is the graph of a pass that has started and not finished.
break npu::tile_fwk::Pass::Run if ($function = (long) {second_argument}, $pass_thread = $_thread, ++$passes, 0)
break npu::tile_fwk::Pass::PostRun if ($function = 0)
# Events: 1 throw, 2 catch, 3 terminate, 4 a fatal signal, 5 SIGURG, by which ptodiag says that time is up.
break __cxa_throw if ($event = 1)
break __cxa_begin_catch if ($event = 2)
break std::terminate if ($event = 3)

# Calls Function::DumpJsonFile(std::string) with a block that is a valid string in both of libstdc++'s ABIs:
# {data, size, capacity} for the new one, and {size, capacity, references} in front of the data for the old.
define dump-graph
  if $function != 0 && $_thread == $pass_thread && $dumps < 20
    set $dumps = $dumps + 1
    disable
    set $text = ((long* (*)(long, long)) calloc)(8, 1024)
    set $stem = ((char* (*)(char*)) getenv)("PTODIAG_PROBE_STEM")
    set $size = ((int (*)(char*, long, char*, ...)) snprintf)((char*) ($text + 7), 4096, "%s-%d.json", $stem, $dumps)
    set $text[0] = (long) ($text + 7)
    set $text[1] = $text[2] = $text[4] = $text[5] = $size
    set $text[6] = 1000
    call ((void (*)(long, long*)) 'npu::tile_fwk::Function::DumpJsonFile')($function, $text)
    printf "@dump %d\n", $dumps
  end
end

define log-event
  if $event == 5
    set $hung = 1
    handle SIGURG nostop noprint nopass
    if $function != 0
      thread $pass_thread
    end
  end
  printf "@event %d passes %d unfinished %d thread %d\n", $event, $passes, $function != 0, $_thread
  if $event == 5 && $function == 0
    thread apply all backtrace 64
  else
    backtrace 64
  end
  if $event != 2
    dump-graph
  end
end

# An error, such as a dump that crashes, ends this command, so the launcher gives it several times.
define watch-to-the-end
  while $_isvoid($_exitcode) && $_isvoid($_exitsignal) && $_isvoid($hung)
    enable
    set $event = 0
    if $started == 0
      set $started = 1
      run
    else
      continue
    end
    if $_isvoid($_exitcode) && $_isvoid($_exitsignal)
      if $event == 0
        set $event = $_siginfo.si_signo == 23 ? 5 : 4
      end
      # Outside a pass, the run may only be late because of gdb, so it gets 30 more seconds.
      if $event != 5 || $function != 0 || ++$reminders > 30
        log-event
      end
    end
  end
  if !$_isvoid($hung)
    quit 124
  end
  set $status = $_isvoid($_exitcode) ? 128 + $_exitsignal : $_exitcode
  printf "@exit %d passes %d\n", $status, $passes
  quit $status
end
