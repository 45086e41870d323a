package win32

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"footplate/content/plugin/internal/sandbox"
)

// mustSurvive fails if the interpreter went wrong, which Guard would otherwise hide.
func mustSurvive(t *testing.T, p *Process) {
	if p.Fault() != nil && strings.Contains(p.Fault().Error(), "error in the interpreter") {
		t.Fatal(p.Fault())
	}
}

// runBriefly calls an address with little fuel.
func runBriefly(t *testing.T, p *Process, address uint32, words ...uint32) {
	p.guard("it", func() {
		p.guest.CPU.Fuel = 100_000
		p.guest.Call(address, words...)
	})
	mustSurvive(t, p)
}

func FuzzLoader(f *testing.F) {
	f.Add(fixture(f, "helper.dll"))
	f.Add(fixture(f, "visual.dll"))
	importer := fixture(f, "windows.dll")
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = Inspect(file)
		o := Options{Disk: diskWith(map[string][]byte{"helper.dll": file, "windows.dll": importer})}
		for _, name := range []string{"helper.dll", "windows.dll"} { // at its own address, and moved
			p, _ := Start(`C:\train\`+name, o)
			mustSurvive(t, p)
		}
	})
}

func FuzzProcessor(f *testing.F) {
	cases := fixture(f, "processor.dll")
	for at := 0x800; at < len(cases)-40; at += 499 {
		f.Add(cases[at : at+40])
	}
	o := optionsFor(f, "helper.dll")
	f.Fuzz(func(t *testing.T, code []byte) {
		p := start(t, "helper.dll", o)
		address := p.Allocate(1 << 16)
		p.Write(address, code[:min(len(code), 1<<15)])
		for _, r := range []int{0, 1, 2, 3, 5, 6, 7} {
			p.guest.CPU.Regs[r] = address + 1<<15
		}
		runBriefly(t, p, address)
	})
}

// FuzzSystem calls any function, with small numbers, large ones and pointers into some data.
func FuzzSystem(f *testing.F) {
	var imports []Import
	for _, library := range system().Libraries {
		for _, name := range slices.Sorted(maps.Keys(library.Functions())) {
			imports = append(imports, Import{library.Name, name})
		}
	}
	for i := range imports {
		f.Add(uint16(i), []byte{0x80, 0x88, 0x90, 9, 0x98, 9}[i%2:], []byte("%s%5d\x00\x00\x00a.txt\x00\x00\x00-1.5e3"))
	}
	o := optionsFor(f, "helper.dll")
	f.Fuzz(func(t *testing.T, function uint16, choices, data []byte) {
		p := start(t, "helper.dll", o)
		address, words := p.Allocate(1<<16), make([]uint32, 10)
		p.Write(address, data[:min(len(data), 1<<15)])
		for i, choice := range choices[:min(len(choices), len(words))] {
			words[i] = [...]uint32{uint32(choice), uint32(choice)<<26 - 1, address + uint32(choice%64), -uint32(choice % 64)}[choice/64]
		}
		p.guest.CPU.Regs[1] = address
		wanted := imports[int(function)%len(imports)]
		runBriefly(t, p, p.guest.Bind(wanted.Library, wanted.Name), words...)
	})
}

func FuzzRestore(f *testing.F) {
	o := windowsOptions(f)
	p := start(f, "windows.dll", o)
	call(f, p, "Step")
	f.Add(p.guest.SaveState(), p.guest.Save(nil))
	f.Fuzz(func(t *testing.T, state, pages []byte) {
		p, err := Restore(&Snapshot{Version: snapshotVersion, State: sandbox.Pack(state), Memory: sandbox.Pack(pages)}, o)
		if err == nil {
			runBriefly(t, p, p.guest.OwnExport("Step"))
		}
	})
}
