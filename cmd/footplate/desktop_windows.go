package main

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// desktopVariable, in the environment, tells a process that nobody can see its console.
const desktopVariable = "FOOTPLATE_DESKTOP"

// leaveForDesktop gets rid of the console that Windows opens for a double click. It starts the
// program again with an invisible one, which the crash monitor and editors then share, and reports
// that this process may end. The new process shows its failures in a dialog.
func (c *console) leaveForDesktop() (left bool) {
	if os.Getenv(desktopVariable) != "" {
		os.Unsetenv(desktopVariable)
		c.alert = showDialog
		return false
	}
	program, err := os.Executable()
	if err != nil || !aloneInConsole() {
		return false
	}
	again := exec.Command(program)
	again.Env = append(os.Environ(), desktopVariable+"=1")
	again.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	return again.Start() == nil
}

// aloneInConsole is false if a shell started the program.
func aloneInConsole() bool {
	var first uint32
	count, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&first)), 1)
	return count == 1
}

func showDialog(failure error) {
	if text, err := windows.UTF16PtrFromString(failure.Error()); err == nil {
		windows.MessageBox(0, text, windows.StringToUTF16Ptr("Footplate"), windows.MB_ICONERROR)
	}
}
