/* A warning system. A horn sounds at the magnet before a signal that is not green, and the brakes
 * come on unless A1 is pressed within three seconds. Once the train stands, A1 releases them.
 * It uses the British beacon, lamps and sound, so it works on the built-in line and train.
 *
 *   clang --target=wasm32-wasi -mexec-model=reactor -O2 -s -o warning.wasm warning.c
 *   footplate drive --safety warning.wasm
 */
#include <math.h>

#include "../footplate.h"

FOOTPLATE_PLUGIN("Warning system in C")

enum { MAGNET = 44000, GREEN = 4, GRACE_MS = 3000 };
enum { SUNFLOWER = 7, BRAKE_LAMP = 9, HORN = 2 };

static enum { CLEAR, WARNING, ANSWERED, BRAKING } stage;
static ATS_HANDLES driver;
static int emergency, now, warnedAt, standing;

ATS_API int WINAPI GetPluginVersion(void) { return ATS_VERSION; }
ATS_API void WINAPI SetVehicleSpec(ATS_VEHICLESPEC spec) { emergency = spec.BrakeNotches + 1; }
ATS_API void WINAPI Initialize(int mode) { stage = CLEAR; }
ATS_API void WINAPI SetPower(int notch) { driver.Power = notch; }
ATS_API void WINAPI SetBrake(int notch) { driver.Brake = notch; }
ATS_API void WINAPI SetReverser(int position) { driver.Reverser = position; }

ATS_API void WINAPI SetBeaconData(ATS_BEACONDATA beacon) {
    if (beacon.Type == MAGNET && (stage == CLEAR || stage == ANSWERED)) {
        stage = beacon.Signal >= GREEN ? CLEAR : WARNING;
        warnedAt = now;
    }
}

ATS_API void WINAPI KeyDown(int key) {
    if (key == ATS_KEY_A1 && (stage == WARNING || (stage == BRAKING && standing)))
        stage = ANSWERED;
}

ATS_API ATS_HANDLES WINAPI Elapse(ATS_VEHICLESTATE state, int *panel, int *sound) {
    now = state.Time;
    standing = fabsf(state.Speed) < 0.1f;
    if (stage == WARNING && now - warnedAt >= GRACE_MS)
        stage = BRAKING;

    panel[SUNFLOWER] = stage == ANSWERED;
    panel[BRAKE_LAMP] = stage == BRAKING;
    sound[HORN] = stage == WARNING ? ATS_SOUND_PLAYLOOPING : ATS_SOUND_STOP;

    ATS_HANDLES handles = driver;
    if (stage == BRAKING) {
        handles.Power = 0;
        handles.Brake = emergency;
    }
    return handles;
}

void Advise(ATS_ADVICE *advice) {
    advice->Intervening = stage == BRAKING;
    if (stage == WARNING || (stage == BRAKING && standing)) {
        advice->Prompt = stage == WARNING ? "Answer the warning" : "Release the brakes";
        advice->Key = ATS_KEY_A1;
    }
}

const char *KeyPurpose(int key) { return key == ATS_KEY_A1 ? "Answer the warning" : 0; }

/* A strap that swings as the train speeds up and slows down. It remembers its own speed, which a
 * formula cannot:  RotateXScript = warning.wasm?Swing, value, acceleration, delta */
FOOTPLATE_SCRIPT(Swing)(double angle, double acceleration, double delta) {
    const double gravity = 9.81, length = 0.3, drag = 0.8, longestStep = 0.05;
    static double rate;
    delta = fmin(delta, longestStep);
    rate += ((acceleration * cos(angle) - gravity * sin(angle)) / length - drag * rate) * delta;
    return angle + rate * delta;
}
