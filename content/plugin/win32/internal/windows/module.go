package windows

import (
	"errors"
	"fmt"
	"io/fs"

	"footplate/content/plugin/internal/sandbox"
	"footplate/content/plugin/win32/internal/process"
	"footplate/content/plugin/win32/internal/x86"
)

func addModules(t table) {
	t.StdText("LoadLibrary", 1, loadLibrary)
	t.StdText("LoadLibraryEx", 3, loadLibrary)
	t.Std("FreeLibrary DisableThreadLibraryCalls SetDllDirectoryA SetDllDirectoryW", 1, process.Returns(1))
	t.StdText("GetModuleHandle", 1, func(p guest, a args, w width) uint32 { return moduleHandle(p, a[0], w) })
	t.StdText("GetModuleHandleEx", 3, func(p guest, a args, w width) uint32 {
		const byAddress = 4
		handle, m := uint32(0), p.ModuleAt(a[1])
		if a[0]&byAddress == 0 {
			handle = moduleHandle(p, a[1], w)
		} else if m != nil {
			handle = m.Base
		}
		p.SetWord(a[2], handle)
		return process.Bool(handle != 0)
	})
	t.StdText("GetModuleFileName", 3, func(p guest, a args, w width) uint32 {
		path, found := p.ModulePath(a[0])
		if !found {
			return p.Fail(moduleNotFound)
		}
		chars := p.EncodePath(path, w)
		if p.PutString(a[1], a[2], w, chars) < chars.Len() {
			return p.Fail(bufferTooSmall) + a[2]
		}
		return chars.Len()
	})
	t.Std("GetProcAddress", 2, func(p guest, a args) uint32 {
		name := fmt.Sprintf("#%d", a[1])
		if a[1] > 0xffff {
			name = p.Text(a[1], narrow)
		}
		address := p.Export(a[0], name)
		if address == 0 {
			return p.Fail(functionNotFound)
		}
		return address
	})
	t.StdText("FindResource", 3, func(p guest, _ args, _ width) uint32 { return p.Fail(resourceNotFound) })
}

func loadLibrary(p guest, a args, w width) uint32 {
	handle, err := p.LoadLibrary(p.Name(a[0], w), p.Word(p.CPU.Regs[x86.ESP]))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return p.Fail(moduleNotFound)
	case err != nil:
		p.Show("", fmt.Sprintf("%s cannot be loaded: %v", p.Name(a[0], w), err))
		return p.Fail(badProgram)
	}
	return handle
}

func moduleHandle(p guest, name uint32, w width) uint32 {
	if name == 0 {
		return process.ProgramHandle
	}
	handle := p.ModuleHandle(p.Name(name, w))
	if handle == 0 {
		return p.Fail(moduleNotFound)
	}
	return handle
}

func addExceptions(t table) {
	t.Std("RaiseException", 4, func(p guest, a args) uint32 {
		var parameters []uint32
		for i := uint32(0); a[3] != 0 && i < min(a[2], 15); i++ {
			parameters = append(parameters, p.Word(a[3]+4*i))
		}
		p.Raise(a[0], a[1], 4, parameters...)
		return 0
	})
	t.Std("RtlUnwind", 4, func(p guest, a args) uint32 {
		p.Unwind(a[0], a[2])
		return a[3]
	})
	t.Std("RtlCaptureContext", 1, func(p guest, a args) uint32 {
		p.Capture(a[0], p.Word(p.CPU.Regs[x86.ESP]), p.Rest(1))
		return 0
	})
	t.Std("SetUnhandledExceptionFilter SetErrorMode", 1, process.Returns(0))
	t.Std("AddVectoredExceptionHandler", 2, process.Returns(0))
	t.Std("UnhandledExceptionFilter", 1, process.Stops(process.Stop(x86.FailFast.What)))
	t.Std("DebugBreak", 0, process.Stops("reached a breakpoint"))
	t.Std("ExitProcess ExitThread TerminateProcess FatalExit", 0, process.Stops("tried to end the program"))
	t.StdText("FatalAppExit", 2, func(p guest, a args, w width) uint32 {
		panic(process.Stop("tried to end the program, saying: " + sandbox.Printable(p.Text(a[1], w))))
	})
}
