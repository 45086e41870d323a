package metadata

import (
	"errors"
	"os"
	"slices"
	"testing"
)

func fixture(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("../testdata/Neighbour.dll")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReadFindsTypesMethodsAndBodies(t *testing.T) {
	f, err := Read(fixture(t))
	if err != nil {
		t.Fatal(err)
	}
	greeter := TypeDef.At(3)
	methods := slices.Collect(f.Members(greeter, TypeMethods))
	if f.Name(greeter, TypeName) != "Greeter" || len(methods) != 2 || f.Owner(methods[1]) != greeter {
		t.Fatalf("%q has the methods %x", f.Name(greeter, TypeName), methods)
	}
	signature, err := ParseMethod(f.Blob(methods[1], MethodSigBlob))
	if err != nil || !signature.HasThis || signature.Return.Element != String || len(signature.Params) != 1 {
		t.Errorf("Greet has the signature %+v, %v", signature, err)
	}
	const ret = 0x2A
	body, err := f.Body(methods[1])
	if err != nil || body.Code[len(body.Code)-1] != ret {
		t.Errorf("Greet has the body %x, %v", body.Code, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for want, data := range map[error][]byte{ErrNotAssembly: []byte("MZ, but no more"), ErrDamaged: fixture(t)[:800]} {
		_, err := Read(data)
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fixture(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read(data)
		if err != nil {
			return
		}
		for table := range tableCount {
			for row := range file.All(table) {
				for column, kind := range columns[table] {
					if kind < tableCount || kind > blob {
						file.Has(file.Ref(row, column))
					}
					file.Name(row, column)
					_, _ = ParseMethod(file.Blob(row, column))
					_, _ = ParseList(file.Blob(row, column))
				}
				file.Literal(row)
				file.Owner(row)
				_, _ = file.Body(row)
			}
		}
	})
}
