package studio

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAMeshOutsideTheTrainCountsAsShared(t *testing.T) {
	const triangle = "[MeshBuilder]\nVertex 0,0,1\nVertex 0,1,1\nVertex 1,0,1\nFace 0,1,2\n"
	f := speedometer(t)
	f.must(os.Mkdir(f.dir+"2", 0o777))
	f.save("own.b3d", triangle)
	f.save("../MyCab2/theirs.b3d", triangle)
	f.save("panel.animated", "[Object]\nStates = own.b3d\n[Object]\nStates = ../MyCab2/theirs.b3d\n")
	for _, workingDir := range []string{filepath.Dir(f.dir), f.dir} {
		t.Chdir(workingDir)
		parts := f.studio(f.options()).editParts
		if len(parts) != 2 || parts[0].Shared || !parts[1].Shared {
			t.Errorf("from %s, a new pivot would change the other train's mesh, or copy this one's", workingDir)
		}
	}
}
