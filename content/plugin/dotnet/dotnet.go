// Package dotnet runs .NET assemblies in a sandbox, with no .NET on the machine. It knows nothing of
// trains or of any one assembly. The work is in the packages beneath it:
//
//   - metadata reads the file;
//   - interp runs its code, meters it, and makes snapshots;
//   - library is the class library, and format writes and reads its numbers and dates.
//
// Each of them states its own limits. None does any work until a machine is made.
package dotnet

import (
	"slices"

	"footplate/content/plugin/dotnet/interp"
	"footplate/content/plugin/dotnet/library"
)

// New returns a machine that has the class library, and then any libraries of the host.
func New(host interp.Host) *interp.Machine {
	host.Libraries = slices.Concat([]*interp.Library{library.Standard()}, host.Libraries)
	return interp.New(host)
}
