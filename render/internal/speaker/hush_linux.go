//go:build cgo

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}

static void hush(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// hushSystem stops ALSA from printing a screenful for each device that it lacks.
func hushSystem() { C.hush() }
