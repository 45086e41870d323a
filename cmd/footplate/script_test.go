package main

import (
	"image"
	"image/png"
	"os"
	"runtime"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"footplate/render"
)

// The tests run this very binary as footplate.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"footplate": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  exits,
			"colour": colour,
		},
		Condition: drawsCondition(),
	})
}

// exits STATUS ARGUMENT... runs footplate and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("footplate", args[1:]...)
	if exit, ok := err.(interface{ ExitCode() int }); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

// colour FILE WxH red|green|blue checks a picture's size, and which channel is strongest in its middle.
func colour(ts *testscript.TestScript, _ bool, args []string) {
	file, err := os.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	defer file.Close()
	picture, err := png.Decode(file)
	ts.Check(err)
	var want size
	ts.Check(want.UnmarshalText([]byte(args[1])))
	r, g, b, _ := picture.At(want.X/2, want.Y/2).RGBA()
	strongest := map[uint32]string{r: "red", g: "green", b: "blue"}[max(r, g, b)]
	if size(picture.Bounds().Size()) != want || strongest != args[2] {
		ts.Fatalf("the picture is %v and %s in the middle", picture.Bounds().Size(), strongest)
	}
}

// drawsCondition answers [draws] in a script.
func drawsCondition() func(string) (bool, error) {
	draws := canDraw()
	return func(name string) (bool, error) { return name == "draws" && draws, nil }
}

// canDraw reports whether there is OpenGL to draw with.
func canDraw() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	renderer, err := render.NewOffscreen(image.Pt(1, 1), render.Options{})
	if err == nil {
		renderer.Close()
	}
	return err == nil
}
