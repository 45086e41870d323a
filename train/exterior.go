package train

import (
	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/train/internal/stock"
)

// loadExterior reads the objects of the cars, bogies and couplers, each file once.
func (s *Spec) loadExterior(ld *content.Loader) {
	var files []stock.Reference
	places := map[content.File][]**content.Object{}
	want := func(dst **content.Object, r stock.Reference) {
		if !r.File.Exists() {
			return
		}
		if places[r.File] == nil {
			files = append(files, r)
		}
		places[r.File] = append(places[r.File], dst)
	}
	for i := range s.Cars {
		car, c := &s.Cars[i], &s.stock.Cars[i]
		want(&car.Body.Object, c.Body.Object)
		want(&car.Bogies[0].Object, c.Bogies[0].Object)
		want(&car.Bogies[1].Object, c.Bogies[1].Object)
		if i+1 < len(s.Cars) {
			want(&car.Coupler, c.Coupler.Object)
		}
	}
	content.Parallel(len(files), func(i int) {
		object := ld.Object(files[i].File, files[i].At)
		for _, dst := range places[files[i].File] {
			*dst = object
		}
	})
	s.fillExterior(ld)
}

// fillExterior gives a plain body of the right size to each car that has none.
func (s *Spec) fillExterior(ld *content.Loader) {
	bodies := map[mgl64.Vec3]*content.Object{}
	for i := range s.Cars {
		car := &s.Cars[i]
		if car.Body.Object != nil {
			continue
		}
		size := mgl64.Vec3{car.Width, car.Height, car.Length}
		if bodies[size] == nil {
			f, _ := content.Builtin().Find("Railway/Object/Default/Exterior.b3d") // a metre each way
			var b content.MeshBuilder
			b.AddMesh(ld.Fork().Mesh(f, content.Pos{}), mgl64.Scale3D(size.Elem()))
			bodies[size] = &content.Object{Static: []content.Piece{{Mesh: b.Mesh(), Pos: f.Pos()}}}
		}
		car.Body.Object = bodies[size]
	}
}
