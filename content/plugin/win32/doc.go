// Package win32 runs a 32-bit Windows DLL in an interpreter, on any platform. It knows nothing of
// trains, or of any one DLL.
//
// # What a DLL has
//
// It has one thread on a processor with SSE2, in what looks like Windows XP. It has the common parts
// of kernel32, user32, shlwapi and winmm, Microsoft's C runtimes of every age with their C++
// exceptions, and the streams of msvcp140. It can load other DLLs from its disk. Its clock moves only
// when the host sets it, and is in UTC. Its message boxes become messages, and are answered at once.
// It has no window, sound, network, registry or second thread. An import that is lacking matters only
// if it is reached.
//
// The same calls give the same results, before and after a restore. Sines, logarithms and the like
// come from Go's math package, whose last bit may differ between kinds of processor.
//
// # Limits
//
// The first of these that is passed stops the process for good:
//   - Each call adds a million instructions to a reserve of up to a hundred million. Slow instructions
//     count as several, and the system's functions charge for their work.
//   - It may write to 64 MiB of memory, and have 256 MiB set aside. Its stack is 1 MiB.
//   - It may have 64 DLLs and 1,024 handles, and calls back from the system may nest 64 deep.
//
// A fault of the processor is offered to the DLL's own exception handlers first, as on Windows.
// Package disk has the limits on files, and package x86 those of the processor.
package win32
