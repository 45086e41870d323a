package crt

import (
	"fmt"
	"strconv"
	"strings"

	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/process"
	"footplate/content/plugin/win32/internal/x86"
)

func addStartup(t table) {
	for name, checked := range map[string]bool{"_initterm": false, "_initterm_e": true} {
		t.C(name, func(p guest, a args) uint32 {
			for at := a[0]; at < a[1]; at += 4 {
				p.Charge(2)
				if p.Word(at) == 0 {
					continue
				}
				result := p.Call(p.Word(at))
				if checked && result != 0 {
					return result
				}
			}
			return 0
		})
	}
	t.C(`_configure_narrow_argv _configure_wide_argv _initialize_narrow_environment _initialize_wide_environment __set_app_type
		_set_app_type __setusermatherr _lock _unlock _lock_file _unlock_file _lock_locales _unlock_locales _encoded_null signal
		_set_invalid_parameter_handler _set_thread_local_invalid_parameter_handler _set_purecall_handler _set_new_mode _set_new_handler
		?_set_new_handler@@YAP6AHI@ZP6AHI@Z@Z _callnewh _set_error_mode _set_abort_behavior _crt_debugger_hook _set_SSE2_enable
		__telemetry_main_invoke_trigger __telemetry_main_return_trigger
		_CrtSetDbgFlag _CrtSetReportMode _CrtSetCheckCount _CRT_RTC_INIT _CRT_RTC_INITW _sleep`, process.Returns(0))
	t.C("__vcrt_InitializeCriticalSectionEx _CrtCheckMemory", process.Returns(1))
	t.C("_encode_pointer _decode_pointer", process.FirstArgument)
	t.C("_getpid", process.Returns(process.ProcessID))
	t.C("__threadid", process.Returns(process.ThreadID))
	t.C("_chkesp", func(p guest, _ args) uint32 { return p.CPU.Regs[x86.EAX] })
	t.Variable("_adjust_fdiv", word("slow division", 0))
	addVariable(t, "_fmode", "__p__fmode", word("file mode", 0))
	addVariable(t, "_commode", "__p__commode", word("commit mode", 0))
	addVariable(t, "_osver", "__p__osver", word("system build", 2600))
	addVariable(t, "_winmajor", "__p__winmajor", word("system version", 5))
	addVariable(t, "_environ _wenviron __initenv __argv __wargv", "__p__environ __p__wenviron __p___initenv __p___argv", func(p guest) uint32 {
		return word("no arguments", p.Static("no strings", 4))(p)
	})
	addVariable(t, "__argc", "__p___argc", word("argument count", 0))
	t.CText("getenv", "_wgetenv", func(p guest, a args, w width) uint32 {
		value := p.Variable(p.Text(a[0], w))
		if value == 0 || w == narrow {
			return value
		}
		return p.NewString(p.Convert(p.String(value, narrow), narrow, w), w)
	})
	t.CText("_putenv", "_wputenv", func(p guest, a args, w width) uint32 {
		name, value, _ := strings.Cut(p.Text(a[0], w), "=")
		p.SetVariable(name, p.Encode(value, narrow))
		return 0
	})
}

// addExit adds the ways to end. A DLL is never unloaded, so what it leaves to be run then is not kept.
func addExit(t table) {
	t.C("atexit _crt_atexit _crt_at_quick_exit _initialize_onexit_table _register_onexit_function _execute_onexit_table _cexit _c_exit",
		process.Returns(0))
	t.C("_onexit __dllonexit", process.FirstArgument)
	t.C("exit _exit _Exit quick_exit __crtTerminateProcess", process.Stops("tried to end the program"))
	t.C("abort raise _amsg_exit __crtUnhandledException", process.Stops("gave up after an error of its own (abort)"))
	t.C("_purecall", process.Stops("called a C++ method that has no body"))
	t.C("_invalid_parameter_noinfo _invalid_parameter", process.Returns(0))
	t.C("_invalid_parameter_noinfo_noreturn _invoke_watson", process.Stops("gave up after passing its runtime a bad value"))
	t.CText("_assert", "_wassert", func(p guest, a args, w width) uint32 {
		panic(process.Stop(sandbox.Printable(fmt.Sprintf("failed its own check %s, at line %d of %s", p.Text(a[0], w), a[2], p.Text(a[1], w)))))
	})
}

func errorText(code uint32) string {
	text, found := map[uint32]string{
		0: "No error", noEntry: "No such file or directory", badFile: "Bad file descriptor", noAccess: "Permission denied",
		fileExists: "File exists", invalid: "Invalid argument", noSpace: "No space left on device",
		outOfDomain: "Domain error", outOfRange: "Result too large",
	}[code]
	if !found {
		return "Unknown error"
	}
	return text
}

func addErrors(t table) {
	addVariable(t, "", "_errno", errno)
	addVariable(t, "", "__doserrno", word("system errno", 0))
	t.C("_get_errno", func(p guest, a args) uint32 { p.SetWord(a[0], p.Word(errno(p))); return 0 })
	t.C("_set_errno", func(p guest, a args) uint32 { setErrno(p, a[0]); return 0 })
	t.CText("strerror", "_wcserror", func(p guest, a args, w width) uint32 { p.Charge(100); return p.Constant(errorText(a[0]), w) })
	t.CText("strerror_s", "_wcserror_s", func(p guest, a args, w width) uint32 {
		p.Charge(100)
		p.PutString(a[0], a[1], w, process.ASCII(errorText(a[2])))
		return 0
	})
	t.CText("perror", "_wperror", func(p guest, a args, w width) uint32 {
		p.Charge(200)
		p.Print(p.Text(a[0], w) + ": " + errorText(p.Word(errno(p))))
		return 0
	})
}

// codePage returns the one in which the runtime converts text: the process's, unless setlocale named another.
func codePage(p guest) uint32 {
	page := p.Word(p.Static("locale's code page", 4))
	if process.Encoding(page) == nil {
		return p.CodePage
	}
	return page
}

func addLocale(t table) {
	t.CText("setlocale", "_wsetlocale", func(p guest, a args, w width) uint32 {
		if a[1] != 0 {
			language, suffix, _ := strings.Cut(strings.ToLower(p.Text(a[1], w)), ".")
			page, _ := strconv.ParseUint(suffix, 10, 32) // 0 stands for the process's
			switch {
			case strings.HasPrefix(suffix, "utf"):
				page = process.UTF8
			case page == 0 && (strings.HasPrefix(language, "ja") || language == "jpn"):
				page = 932
			}
			p.SetWord(p.Static("locale's code page", 4), uint32(page))
		}
		return p.Constant("C", w)
	})
	t.C("localeconv", func(p guest, _ args) uint32 {
		return p.Once("number style", func() uint32 {
			const unknown = 0x7f7f7f7f
			none := p.Static("no strings", 4)
			return p.Record(p.Constant(".", narrow), none, none, none, none, none, none, none, none, none, unknown, unknown,
				p.Constant(".", wide), none, none, none, none, none, none, none)
		})
	})
	t.C("___lc_codepage_func _getmbcp", func(p guest, _ args) uint32 { return codePage(p) })
	t.C("___lc_collate_cp_func _setmbcp _free_locale", process.Returns(0))
	t.C("_configthreadlocale", process.Returns(2))
	t.C("_create_locale _get_current_locale ___lc_handle_func ___lc_locale_name_func", func(p guest, _ args) uint32 { return p.Static("no locale", 32) })
	t.Variable("__lc_codepage", word("no code page", 0))
	addVariable(t, "__mb_cur_max", "__p___mb_cur_max", word("bytes in a character", 1))
	t.C("___mb_cur_max_func", func(p guest, _ args) uint32 { return 1 + process.Bool(process.LeadBytes(codePage(p)) != nil) })
}
