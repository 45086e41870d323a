package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCommandsWithAPlugIn(t *testing.T) {
	if _, err := exec.LookPath("wasm-ld"); err != nil {
		t.Skip("needs clang, lld and wasi-libc, which 'make test' installs on Debian and Ubuntu")
	}
	plugins, err := filepath.Abs("../../docs/plugins")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:       "testdata/plugin",
		Condition: drawsCondition(),
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup:     func(env *testscript.Env) error { env.Setenv("PLUGINS", plugins); return nil },
	})
}
