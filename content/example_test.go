package content_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
)

// A loader returns what it understood, and says what it did not.
func Example() {
	library := content.NewLibrary(fstest.MapFS{
		"Object/hut.csv":   {Data: []byte("CreateMeshBuilder\nCube, 2, 1, 3\nLoadTexture, brik.png\n")},
		"Object/brick.png": {},
	}, "")
	loader, err := content.NewLoader(content.LoaderOptions{})
	if err != nil {
		log.Fatal(err)
	}
	file, _ := library.Root().Find(`object\HUT.CSV`)
	fmt.Println(loader.Mesh(file, content.Pos{}).Triangles(), "triangles")
	for _, d := range loader.Diagnostics() {
		fmt.Println("line", d.Pos.Line, d.Severity, d.Code)
	}
	// Output:
	// 12 triangles
	// line 3 error file-not-found
}

// An animation moves an object's parts as its variables say, and adds them to a scene.
func ExampleAnimation() {
	library := content.NewLibrary(fstest.MapFS{
		"door.csv":      {Data: []byte("CreateMeshBuilder\nCube, 0.02, 1, 0.4\n")},
		"door.animated": {Data: []byte("[Object]\nStates = door.csv\nTranslateZFunction = 0.8 * leftDoors\n")},
	}, "")
	loader, err := content.NewLoader(content.LoaderOptions{})
	if err != nil {
		log.Fatal(err)
	}
	file, _ := library.Root().Find("door.animated")
	door := content.NewAnimation(loader.Object(file, content.Pos{}), content.AnimationOptions{})

	halfOpen := content.Overridden{Overrides: content.Overrides{{Variable: content.VarLeftDoors}: 0.5}}
	door.Update(0.01, mgl64.Ident4(), halfOpen)
	var scene content.Scene
	door.AppendTo(&scene, mgl64.Ident4(), content.Look{})
	fmt.Printf("the door has slid %.1f m\n", scene.Models[0].Transform.Col(3).Z())
	// Output: the door has slid 0.4 m
}
