//go:build cgo && linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"
)

func TestViewerFollowsARouteOnDiskInARealWindow(t *testing.T) {
	dir := t.TempDir()
	save := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
		return path
	}
	const line = "Structure.Rail(0) Ballast.csv\nStructure.FreeObj(0) board.b3d\nWith Track\n0, .Sta Alpha, .Stop\n"
	save("board.b3d", "[MeshBuilder]\nCube 1, 1, 0.1\nColor 255, 0, 0\nEmissiveColor 255, 0, 0\n")
	route := save("line.csv", line)
	t.Setenv("FOOTPLATE_EDITOR", save("editor", "#!/bin/sh\necho \"$2:$3\" > \"$1\"\n")+" "+filepath.Join(dir, "opened")+" {file} {line}")

	d := openDesktop(t, "view", route, "--size", "1024x600", "--distance", "50")
	d.focus("route viewer")
	red, danger := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0xff, 0x6b, 0x61, 255}
	view := image.Rect(0, 48, 700, 500)
	sees := func(what string, right func(board, banner image.Rectangle) bool) (board image.Rectangle) {
		t.Helper()
		d.until(what, func() bool {
			picture := readPicture(t, d.fetch("F12", "screenshots/*.png"))
			board = patch(picture, red)
			top := picture.(interface {
				SubImage(image.Rectangle) image.Image
			}).SubImage(image.Rect(0, 0, view.Max.X, 200))
			return right(board, patch(top, danger))
		})
		return board
	}
	editorOpens := func(want int) {
		t.Helper()
		d.press("o")
		d.until(fmt.Sprint("the editor opens line ", want), func() bool {
			opened, _ := os.ReadFile(filepath.Join(dir, "opened"))
			return string(opened) == fmt.Sprintf("%s:%d\n", route, want)
		})
	}
	middle, wide := view.Dx()/2, view.Dx()/2

	sees("there is no board", func(board, _ image.Rectangle) bool { return board.Empty() })
	save("line.csv", line+"20, .FreeObj 0;0;4;3\n")
	board := sees("the board appears on the right", func(board, _ image.Rectangle) bool { return board.Min.X > middle })
	d.do("mousemove", "--window", d.window, fmt.Sprint(board.Min.X+board.Dx()/2), fmt.Sprint(board.Min.Y+board.Dy()/2), "click", "1")
	editorOpens(5)

	save("line.csv", line+"\n20, .FreeObj 0;7;-4;3\n")
	sees("the error shows over the last good world", func(board, banner image.Rectangle) bool { return board.Min.X > middle && banner.Dx() > wide })
	editorOpens(6)
	save("line.csv", line+"\n20, .FreeObj 0;0;-4;3\n")
	sees("the mended file shows", func(board, banner image.Rectangle) bool {
		return !board.Empty() && board.Max.X < middle && banner.Dx() < wide
	})

	d.press("ctrl+q")
	if err := d.program.Wait(); err != nil {
		t.Errorf("on quitting: %v", err)
	}
}
