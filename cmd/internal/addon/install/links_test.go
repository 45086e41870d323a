package install

import (
	"archive/tar"
	"testing"
)

func TestAHardLinkInATarIsInstalledAsACopy(t *testing.T) {
	const first, second = "Railway/Object/oak.b3d", "Railway/Object/ash.b3d"
	data := tree{valleyPath: valley, "./" + first: "tree"}.tar(&tar.Header{Name: second, Typeflag: tar.TypeLink, Linkname: "./" + first})
	l := libraryWith(t, nil)
	_, err := l.Install(t.Context(), saved(t, "a.tar", data), InstallOptions{})
	must(t, err)
	holds(t, l, tree{valleyPath: valley, first: "tree", second: "tree"})
}
