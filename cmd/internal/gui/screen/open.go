package screen

import (
	"errors"
	"image"
	"runtime"

	"footplate/cmd/internal/gui/window"
	"footplate/render"
)

// OpenWindow returns a stage in a new window. Call it, and use the stage, on the main thread.
func OpenWindow(look window.Options, options render.Options) (*Stage, error) {
	w, err := window.Open(look)
	if err != nil {
		return nil, err
	}
	options.Waiting = theCollector().wait
	s, notify := New(w, nil), options.Notify
	options.Notify = func(message string) {
		s.ToastError(errors.New(message))
		if notify != nil {
			notify(message)
		}
	}
	s.Renderer, err = render.New(options)
	if err != nil {
		w.Close()
		return nil, err
	}
	return s, nil
}

// OpenOffscreen returns a stage that draws pictures of a size without showing them. The calling
// goroutine must be locked to its thread.
func OpenOffscreen(size image.Point, options render.Options) (*Stage, error) {
	options.Waiting = theCollector().wait
	if runtime.GOOS != "linux" { // where alone there is a context without a window
		return openHidden(size, options)
	}
	renderer, err := render.NewOffscreen(size, options)
	if err != nil {
		return nil, err
	}
	return New(&Headless{Pixels: size}, renderer), nil
}

// hiddenWindow is a display that takes nothing from its window but the context, so
// that a picture does not depend on the desktop's scaling.
type hiddenWindow struct {
	Headless
	window *window.Window
}

func (h *hiddenWindow) Close() { h.window.Close() }

func openHidden(size image.Point, options render.Options) (*Stage, error) {
	w, err := window.Open(window.Options{Size: size, Hidden: true, NoVSync: true})
	if err != nil {
		return nil, err
	}
	renderer, err := render.NewHidden(size, options)
	if err != nil {
		w.Close()
		return nil, err
	}
	return New(&hiddenWindow{Headless{Pixels: size}, w}, renderer), nil
}
