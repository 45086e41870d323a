package anim

import (
	"math"

	"footplate/content/units"
)

// The variables of the formula language. Each is named after its name there,
// and is in SI units unless its comment says otherwise. A new one goes among those of its group.
const (
	// Time, weather and the camera.

	VarTime            Variable = iota // seconds since midnight of the first day
	VarHour                            // whole hours of Time
	VarMinute                          // 0 to 59
	VarSecond                          // 0 to 59
	VarCameraDistance                  // from the Site to the eye
	VarCameraXDistance                 // the eye less the Site along the world's x, signed
	VarCameraYDistance
	VarCameraZDistance
	VarCameraMode // 0 in a cab, else 1
	VarCameraCar  // the car that the camera is in or on
	VarAmbientTemperature
	VarBillboardX // atan2(CameraYDistance, -CameraZDistance)
	VarBillboardY // atan2(-CameraZDistance, CameraXDistance)

	// The train and its place on the line.

	VarPlayerTrain
	VarCars
	VarCarNumber // -1 in scenery and in the cab
	VarLength
	VarSpeed
	VarSpeedometer // as the wheels turn
	VarAcceleration
	VarAccelerationMotor
	VarPlayerDistance      // from the Site to the player's nearest axle
	VarDistance            // likewise for the nearest train
	VarPlayerTrackDistance // the Site's track position less that of the train's nearer end
	VarTrackDistance       // likewise for the nearest train
	VarDestination
	VarDistanceNextStation
	VarDistanceLastStation
	VarDistanceStation
	VarStopsNextStation
	VarStopsStation
	VarNextStation
	VarNextStationStop
	VarTerminalStation
	VarTimeTable // 1 while the driver has the timetable out
	VarBrightness
	VarRouteLimit   // m/s, as add-ons expect, or -1 for none
	VarSectionLimit // likewise
	VarHeadlights
	VarWheelSlip
	VarFrontCoupler
	VarRearCoupler
	VarCurveRadius // the mean of the two axles'
	VarFrontAxleCurveRadius
	VarRearAxleCurveRadius
	VarCurveCant
	VarPitch // rise over run
	VarOdometer
	VarWheelRadius // always 1 unless the train says otherwise

	// Air, in Pa above the atmosphere.

	VarMainReservoir
	VarEqualizingReservoir
	VarBrakePipe
	VarBrakeCylinder
	VarStraightAirPipe

	// Doors, from 0 (closed) to 1 (open).

	VarDoors
	VarLeftDoors
	VarRightDoors
	VarLeftDoorsTarget
	VarRightDoorsTarget
	VarLeftDoorButton
	VarRightDoorButton
	VarPilotLamp

	// Traction and power supply.

	VarPantographState // 0 lowered, 1 raised, 2 off the wire
	VarAmps
	VarOverheadAC
	VarOverheadHeight
	VarOverheadVolts
	VarOverheadAmps
	VarThirdRailAC
	VarThirdRailHeight
	VarThirdRailVolts
	VarThirdRailAmps
	VarFourthRailAC
	VarFourthRailHeight
	VarFourthRailVolts
	VarFourthRailAmps
	VarEngineRunning
	VarEngineRPM
	VarEnginePower
	VarFuelLevel
	VarSanders
	VarSandLevel
	VarSandShots

	// The driver's controls.

	VarReverserNotch
	VarPowerNotch
	VarPowerNotches
	VarBrakeNotch
	VarBrakeNotches
	VarBrakeNotchLinear // counts the hold and emergency brakes too
	VarBrakeNotchesLinear
	VarLocoBrakeNotch
	VarLocoBrakeNotches
	VarEmergencyBrake
	VarHasAirBrake
	VarHoldBrake
	VarHasHoldBrake
	VarConstSpeed
	VarHasConstSpeed
	VarKlaxon // 0 silent, 1 primary, 2 secondary, 3 music
	VarPrimaryKlaxon
	VarSecondaryKlaxon
	VarMusicKlaxon

	// Safety systems and signals.

	VarHasPlugin
	VarPluginState
	VarPassAlarm
	VarStationAdjustAlarm
	VarDriverSupervisionDevice // 1 once the vigilance device has tripped
	VarSection                 // the aspect of a signal's section

	// The windscreen, and the page that a touch screen shows.

	VarWiperState    // 0 off, 1 intermittent, 2 constant
	VarWiperPosition // 100 (left) to 0 (right)
	VarRainDrop      // 1 while that drop is on the glass
	VarSnowFlake
	VarPanelScreen

	variableCount
)

func stepRange(low, high float64) Range  { return Range{Widget: Stepper, Min: low, Max: high} }
func metreRange(low, high float64) Range { return Range{Unit: "m", Min: low, Max: high} }

func (r Range) from(start float64) Range {
	r.start = start
	return r
}

var (
	switchRange       = Range{Widget: Switch, Max: 1}
	shareRange        = Range{Max: 1}
	clockRange        = Range{Unit: "s", Max: 24 * 3600, start: 10*3600 + 9*60 + 30, Shown: "h", PerUnit: 1.0 / 3600}
	angleRange        = Range{Unit: "rad", Min: -math.Pi, Max: math.Pi, Shown: "°", PerUnit: 180 / math.Pi}
	speedRange        = Range{Unit: "m/s", Max: 200 * units.KMH, Shown: "km/h", PerUnit: 1 / units.KMH}
	limitRange        = speedRange.from(100 * units.KMH)
	accelerationRange = Range{Unit: "m/s²", Min: -2, Max: 2}
	pressureRange     = Range{Unit: "Pa", Max: 1000e3, Shown: "kPa", PerUnit: 0.001}
	currentRange      = Range{Unit: "A", Max: 2000}
	voltageRange      = Range{Unit: "V", Max: 30000}
)

var variableTable = [variableCount]VariableInfo{
	VarTime:                    {name: "time", Range: clockRange},
	VarHour:                    {name: "hour", Range: stepRange(0, 23)},
	VarMinute:                  {name: "minute", Range: stepRange(0, 59)},
	VarSecond:                  {name: "second", Range: stepRange(0, 59)},
	VarCameraDistance:          {name: "cameraDistance", Range: metreRange(0, 1000)},
	VarCameraXDistance:         {name: "cameraXDistance", Range: metreRange(-100, 100)},
	VarCameraYDistance:         {name: "cameraYDistance", Range: metreRange(-100, 100)},
	VarCameraZDistance:         {name: "cameraZDistance", Range: metreRange(-100, 100)},
	VarCameraMode:              {name: "cameraMode", Range: switchRange},
	VarCameraCar:               {name: "cameraCar", Range: stepRange(0, 11)},
	VarAmbientTemperature:      {name: "ambientTemperature", Range: Range{Unit: "K", Min: 243, Max: 318, start: 293.15}},
	VarBillboardX:              {name: "billboardX", Range: angleRange},
	VarBillboardY:              {name: "billboardY", Range: angleRange},
	VarPlayerTrain:             {name: "playerTrain", Range: switchRange.from(1)},
	VarCars:                    {name: "cars", Range: stepRange(1, 12).from(3)},
	VarCarNumber:               {name: "carNumber", Range: stepRange(0, 11)},
	VarLength:                  {name: "length", Range: metreRange(0, 400).from(60)},
	VarSpeed:                   {name: "speed", Index: CarIndex, Range: speedRange},
	VarSpeedometer:             {name: "speedometer", Index: CarIndex, Range: speedRange},
	VarAcceleration:            {name: "acceleration", Index: CarIndex, Range: accelerationRange},
	VarAccelerationMotor:       {name: "accelerationMotor", Index: CarIndex, Range: accelerationRange},
	VarPlayerDistance:          {name: "playerDistance", Range: metreRange(0, 1000)},
	VarDistance:                {name: "distance", Index: CarIndex, Range: metreRange(0, 1000)},
	VarPlayerTrackDistance:     {name: "playerTrackDistance", Range: metreRange(-1000, 1000)},
	VarTrackDistance:           {name: "trackDistance", Index: CarIndex, Range: metreRange(-1000, 1000)},
	VarDestination:             {name: "destination", Range: stepRange(-1, 99)},
	VarDistanceNextStation:     {name: "distanceNextStation", Range: metreRange(0, 5000)},
	VarDistanceLastStation:     {name: "distanceLastStation", Range: metreRange(-5000, 5000)},
	VarDistanceStation:         {name: "distanceStation", Index: RequiredIndex, Range: metreRange(-5000, 5000)},
	VarStopsNextStation:        {name: "stopsNextStation", Range: switchRange},
	VarStopsStation:            {name: "stopsStation", Index: RequiredIndex, Range: switchRange},
	VarNextStation:             {name: "nextStation", Range: stepRange(0, 50)},
	VarNextStationStop:         {name: "nextStationStop", Range: stepRange(0, 50)},
	VarTerminalStation:         {name: "terminalStation", Range: stepRange(0, 50)},
	VarTimeTable:               {name: "timeTable", Range: switchRange},
	VarBrightness:              {name: "brightness", Index: CarIndex, Range: shareRange.from(1)},
	VarRouteLimit:              {name: "routeLimit", Range: limitRange},
	VarSectionLimit:            {name: "sectionLimit", Range: limitRange},
	VarHeadlights:              {name: "headlights", Range: stepRange(0, 3)},
	VarWheelSlip:               {name: "wheelSlip", Index: CarIndex, Range: switchRange},
	VarFrontCoupler:            {name: "frontCoupler", Index: CarIndex, Range: switchRange},
	VarRearCoupler:             {name: "rearCoupler", Index: CarIndex, Range: switchRange},
	VarCurveRadius:             {name: "curveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarFrontAxleCurveRadius:    {name: "frontAxleCurveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarRearAxleCurveRadius:     {name: "rearAxleCurveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarCurveCant:               {name: "curveCant", Index: CarIndex, Range: metreRange(-0.2, 0.2)},
	VarPitch:                   {name: "pitch", Index: CarIndex, Range: Range{Min: -0.05, Max: 0.05, Shown: "‰", PerUnit: 1000}},
	VarOdometer:                {name: "odometer", Index: CarIndex, Range: metreRange(0, 10000)},
	VarWheelRadius:             {name: "wheelRadius", Index: CarIndex, Range: metreRange(0.2, 1).from(1)},
	VarMainReservoir:           {name: "mainReservoir", Index: CarIndex, Range: pressureRange.from(750e3)},
	VarEqualizingReservoir:     {name: "equalizingReservoir", Index: CarIndex, Range: pressureRange.from(490e3)},
	VarBrakePipe:               {name: "brakePipe", Index: CarIndex, Range: pressureRange.from(490e3)},
	VarBrakeCylinder:           {name: "brakeCylinder", Index: CarIndex, Range: pressureRange},
	VarStraightAirPipe:         {name: "straightAirPipe", Index: CarIndex, Range: pressureRange},
	VarDoors:                   {name: "doors", Index: CarIndex, Range: shareRange},
	VarLeftDoors:               {name: "leftDoors", Index: CarIndex, Range: shareRange},
	VarRightDoors:              {name: "rightDoors", Index: CarIndex, Range: shareRange},
	VarLeftDoorsTarget:         {name: "leftDoorsTarget", Index: CarIndex, Range: switchRange},
	VarRightDoorsTarget:        {name: "rightDoorsTarget", Index: CarIndex, Range: switchRange},
	VarLeftDoorButton:          {name: "leftDoorButton", Range: switchRange, alias: "doorButtonL"},
	VarRightDoorButton:         {name: "rightDoorButton", Range: switchRange, alias: "doorButtonR"},
	VarPilotLamp:               {name: "pilotLamp", Range: switchRange.from(1)},
	VarPantographState:         {name: "pantographState", Index: CarIndex, Range: stepRange(0, 2).from(1)},
	VarAmps:                    {name: "amps", Index: CarIndex, Range: currentRange},
	VarOverheadAC:              {name: "overheadAC", Index: CarIndex, Range: switchRange},
	VarOverheadHeight:          {name: "overheadHeight", Index: CarIndex, Range: metreRange(0, 7).from(5)},
	VarOverheadVolts:           {name: "overheadVolts", Index: CarIndex, Range: voltageRange.from(25000)},
	VarOverheadAmps:            {name: "overheadAmps", Index: CarIndex, Range: currentRange},
	VarThirdRailAC:             {name: "thirdRailAC", Index: CarIndex, Range: switchRange},
	VarThirdRailHeight:         {name: "thirdRailHeight", Index: CarIndex, Range: metreRange(0, 1)},
	VarThirdRailVolts:          {name: "thirdRailVolts", Index: CarIndex, Range: voltageRange},
	VarThirdRailAmps:           {name: "thirdRailAmps", Index: CarIndex, Range: currentRange},
	VarFourthRailAC:            {name: "fourthRailAC", Index: CarIndex, Range: switchRange},
	VarFourthRailHeight:        {name: "fourthRailHeight", Index: CarIndex, Range: metreRange(0, 1)},
	VarFourthRailVolts:         {name: "fourthRailVolts", Index: CarIndex, Range: voltageRange},
	VarFourthRailAmps:          {name: "fourthRailAmps", Index: CarIndex, Range: currentRange},
	VarEngineRunning:           {name: "engineRunning", Index: CarIndex, Range: switchRange},
	VarEngineRPM:               {name: "engineRPM", Index: CarIndex, Range: Range{Unit: "rpm", Max: 2500}},
	VarEnginePower:             {name: "enginePower", Index: CarIndex, Range: shareRange},
	VarFuelLevel:               {name: "fuelLevel", Index: CarIndex, Range: Range{Unit: "litres", Max: 5000}},
	VarSanders:                 {name: "sanders", Range: switchRange},
	VarSandLevel:               {name: "sandLevel", Range: Range{Max: 1000}},
	VarSandShots:               {name: "sandShots", Range: stepRange(0, 20)},
	VarReverserNotch:           {name: "reverserNotch", Range: stepRange(-1, 1)},
	VarPowerNotch:              {name: "powerNotch", Range: stepRange(0, 8)},
	VarPowerNotches:            {name: "powerNotches", Range: stepRange(1, 16).from(8)},
	VarBrakeNotch:              {name: "brakeNotch", Range: stepRange(0, 8)},
	VarBrakeNotches:            {name: "brakeNotches", Range: stepRange(1, 16).from(8)},
	VarBrakeNotchLinear:        {name: "brakeNotchLinear", Range: stepRange(0, 10)},
	VarBrakeNotchesLinear:      {name: "brakeNotchesLinear", Range: stepRange(1, 18).from(9)},
	VarLocoBrakeNotch:          {name: "locoBrakeNotch", Range: stepRange(0, 8)},
	VarLocoBrakeNotches:        {name: "locoBrakeNotches", Range: stepRange(0, 16)},
	VarEmergencyBrake:          {name: "emergencyBrake", Range: switchRange},
	VarHasAirBrake:             {name: "hasAirBrake", Range: switchRange},
	VarHoldBrake:               {name: "holdBrake", Range: switchRange},
	VarHasHoldBrake:            {name: "hasHoldBrake", Range: switchRange},
	VarConstSpeed:              {name: "constSpeed", Range: switchRange},
	VarHasConstSpeed:           {name: "hasConstSpeed", Range: switchRange},
	VarKlaxon:                  {name: "klaxon", Range: stepRange(0, 3), alias: "horn"},
	VarPrimaryKlaxon:           {name: "primaryKlaxon", Range: switchRange, alias: "primaryHorn"},
	VarSecondaryKlaxon:         {name: "secondaryKlaxon", Range: switchRange, alias: "secondaryHorn"},
	VarMusicKlaxon:             {name: "musicKlaxon", Range: switchRange, alias: "musicHorn"},
	VarHasPlugin:               {name: "hasPlugin", Range: switchRange},
	VarPluginState:             {name: "pluginState", Index: RequiredIndex, Range: stepRange(0, 12), alias: "ats"},
	VarPassAlarm:               {name: "passAlarm", Range: switchRange},
	VarStationAdjustAlarm:      {name: "stationAdjustAlarm", Range: switchRange},
	VarDriverSupervisionDevice: {name: "driverSupervisionDevice", Range: switchRange, alias: "dsd"},
	VarSection:                 {name: "section", Range: stepRange(0, 6)},
	VarWiperState:              {name: "wiperState", Range: stepRange(0, 2)},
	VarWiperPosition:           {name: "wiperPosition", Range: Range{Max: 100}},
	VarRainDrop:                {name: "rainDrop", Index: RequiredIndex, Range: switchRange},
	VarSnowFlake:               {name: "snowFlake", Index: RequiredIndex, Range: switchRange},
	VarPanelScreen:             {name: "panelScreen", Range: stepRange(0, 9)},
}

// A variableRun is the variables from first to last, which share a heading.
type variableRun struct {
	title       string
	first, last Variable
}

var variableGroups = [...]variableRun{
	{"Motion", VarSpeed, VarAccelerationMotor},
	{"Handles and buttons", VarReverserNotch, VarMusicKlaxon},
	{"Air", VarMainReservoir, VarStraightAirPipe},
	{"Doors", VarDoors, VarPilotLamp},
	{"Traction", VarPantographState, VarSandShots},
	{"Time and camera", VarTime, VarBillboardY},
	{"Train and line", VarPlayerTrain, VarWheelRadius},
	{"Safety system and signals", VarHasPlugin, VarSection},
	{"Windscreen and pages", VarWiperState, VarPanelScreen},
}
