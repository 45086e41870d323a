/* footplate.h: version 1 of the interface to Footplate's WebAssembly plug-ins, for C and C++.
 * The manual is docs/plugins.md. Copy this file into your own project as you please.
 *
 *   clang --target=wasm32-wasi -mexec-model=reactor -O2 -s -o name.wasm name.c
 *
 * Every plug-in has the line FOOTPLATE_PLUGIN("its name") in one of its files. A safety system
 * defines Elapse, and whichever of the other functions it needs. The names that begin with ATS_
 * are those of openBVE's legacy plug-ins, up to the heading "Additions".
 *
 * A plug-in built with this file runs in every later Footplate. Later versions only add: new
 * functions, new constants, and new fields at the ends of structures.
 */
#ifndef FOOTPLATE_H
#define FOOTPLATE_H

#define FOOTPLATE_VERSION 1

#ifdef __cplusplus
#define FOOTPLATE_LINKAGE extern "C"
#else
#define FOOTPLATE_LINKAGE
#endif
#define FOOTPLATE_EXPORT(name) FOOTPLATE_LINKAGE __attribute__((export_name(#name)))

/* States the version and the name, and lends the memory in which arguments are passed. */
#define FOOTPLATE_PLUGIN(name)                                                                  \
    FOOTPLATE_EXPORT(FootplateVersion) int FootplateVersion(void) { return FOOTPLATE_VERSION; } \
    FOOTPLATE_EXPORT(FootplateName) const char *FootplateName(void) { return name; }            \
    FOOTPLATE_EXPORT(FootplateBuffer) void *FootplateBuffer(void) {                             \
        static double buffer[8192 / sizeof(double)];                                            \
        return buffer;                                                                          \
    }

/* Begins a function for an animated object, whose parameters are all doubles:
 *   FOOTPLATE_SCRIPT(Sway)(double speed, double delta) { ... } */
#define FOOTPLATE_SCRIPT(name) FOOTPLATE_EXPORT(name) double name

/* These mean nothing here, and let source written for Windows stay as it is. */
#define ATS_API
#define WINAPI

#define ATS_VERSION 0x20000

/* How the train starts: the system on or off, and the service or the emergency brake applied. */
#define ATS_INIT_ON_SRV (-1)
#define ATS_INIT_ON_EMG 0
#define ATS_INIT_OFF_EMG 1

#define ATS_KEY_S 0
#define ATS_KEY_A1 1
#define ATS_KEY_A2 2
#define ATS_KEY_B1 3
#define ATS_KEY_B2 4
#define ATS_KEY_C1 5
#define ATS_KEY_C2 6
#define ATS_KEY_D 7
#define ATS_KEY_E 8
#define ATS_KEY_F 9
#define ATS_KEY_G 10
#define ATS_KEY_H 11
#define ATS_KEY_I 12
#define ATS_KEY_J 13
#define ATS_KEY_K 14
#define ATS_KEY_L 15

#define ATS_HORN_PRIMARY 0
#define ATS_HORN_SECONDARY 1
#define ATS_HORN_MUSIC 2

/* An entry of the sound array is obeyed when it changes. -9999 to -1 are ever louder loops. */
#define ATS_SOUND_STOP (-10000)
#define ATS_SOUND_PLAYLOOPING 0
#define ATS_SOUND_PLAY 1 /* Footplate puts ATS_SOUND_CONTINUE in its place */
#define ATS_SOUND_CONTINUE 2

#define ATS_CONSTANTSPEED_CONTINUE 0 /* as the driver has it */
#define ATS_CONSTANTSPEED_ENABLE 1
#define ATS_CONSTANTSPEED_DISABLE 2

/* Brake notches run from 0, released, through the hold brake if there is one, to BrakeNotches.
 * One more is emergency. An automatic air brake has 1 for lap and 2 for service. */
typedef struct ATS_VEHICLESPEC {
    int BrakeNotches;
    int PowerNotches;
    int AtsNotch; /* the first that is not the hold brake */
    int B67Notch; /* 70% of BrakeNotches */
    int Cars;
} ATS_VEHICLESPEC;

typedef struct ATS_VEHICLESTATE {
    double Location;   /* of the train's front, in metres */
    float Speed;       /* km/h; negative when going backwards */
    int Time;          /* ms since the first midnight, wrapping after 24 days */
    float BcPressure;  /* Pa: brake cylinder */
    float MrPressure;  /* main reservoir */
    float ErPressure;  /* equalising reservoir */
    float BpPressure;  /* brake pipe */
    float SapPressure; /* straight air pipe */
    float Current;     /* always 0 */
} ATS_VEHICLESTATE;

typedef struct ATS_BEACONDATA {
    int Type;
    int Signal;     /* the aspect of the signal that it refers to; 0 is danger */
    float Distance; /* metres to that signal */
    int Data;
} ATS_BEACONDATA;

typedef struct ATS_HANDLES {
    int Brake;
    int Power;
    int Reverser; /* -1, 0 or 1 */
    int ConstantSpeed;
} ATS_HANDLES;

/* Once, in this order. */
FOOTPLATE_EXPORT(Load) void Load(void);
FOOTPLATE_EXPORT(GetPluginVersion) int GetPluginVersion(void); /* must give ATS_VERSION */
FOOTPLATE_EXPORT(SetVehicleSpec) void SetVehicleSpec(ATS_VEHICLESPEC spec);

/* Before the first tick and after each jump, followed by the next four. */
FOOTPLATE_EXPORT(Initialize) void Initialize(int mode);

/* When they happen. */
FOOTPLATE_EXPORT(SetPower) void SetPower(int notch);
FOOTPLATE_EXPORT(SetBrake) void SetBrake(int notch);
FOOTPLATE_EXPORT(SetReverser) void SetReverser(int position);
FOOTPLATE_EXPORT(SetSignal) void SetSignal(int aspect); /* of the train's own section, were it empty */
FOOTPLATE_EXPORT(HornBlow) void HornBlow(int horn);     /* as it starts; the music horn also as it ends */
FOOTPLATE_EXPORT(DoorOpen) void DoorOpen(void);         /* as the doors start to open */
FOOTPLATE_EXPORT(DoorClose) void DoorClose(void);       /* once they are all shut */
FOOTPLATE_EXPORT(KeyDown) void KeyDown(int key);
FOOTPLATE_EXPORT(KeyUp) void KeyUp(int key);
FOOTPLATE_EXPORT(SetBeaconData) void SetBeaconData(ATS_BEACONDATA beacon);

/* Every 10 ms. The train obeys the result, so give the driver's handles unless overriding them.
 * The 1024 panel values and 256 sounds start at 0, and keep their values and addresses. */
FOOTPLATE_EXPORT(Elapse) ATS_HANDLES Elapse(ATS_VEHICLESTATE state, int *panel, int *sound);

/* Never called: a plug-in holds nothing that could outlive it. */
FOOTPLATE_LINKAGE void Dispose(void);

/* Additions, by which the screen and the computer driver learn how to work the system. */

#define ATS_KEY_NONE (-1)
#define ATS_KEY_M 16
#define ATS_KEY_N 17
#define ATS_KEY_O 18
#define ATS_KEY_P 19

#define ATS_NO_LIMIT (-1.0f)

/* Where the handles are wanted. All but the first mean power off. */
#define ATS_WANT_ANY 0
#define ATS_WANT_BRAKED 1
#define ATS_WANT_BRAKED_FORWARD 2
#define ATS_WANT_BRAKED_NEUTRAL 3
#define ATS_WANT_EMERGENCY_NEUTRAL 4

typedef struct ATS_ADVICE {
    const char *Prompt; /* for the driver, in UTF-8, without naming the key; or null */
    int Key;            /* to press once the handles are as wanted */
    int Handles;
    float Permitted; /* km/h here and now; 0 forbids starting */
    int Intervening; /* not 0 while the brakes are on for something that the driver did */
} ATS_ADVICE;

/* After each Elapse. The advice arrives wanting nothing. */
FOOTPLATE_EXPORT(Advise) void Advise(ATS_ADVICE *advice);
/* A few words on what a key does, or null if it does nothing. Asked once, of a spare copy. */
FOOTPLATE_EXPORT(KeyPurpose) const char *KeyPurpose(int key);
/* The km/h above which passing a beacon ahead would bring the brakes on, or ATS_NO_LIMIT. */
FOOTPLATE_EXPORT(BeaconSpeed) float BeaconSpeed(ATS_BEACONDATA beacon);

#endif
