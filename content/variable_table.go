package content

import "math"

// The variables of the formula language. Each is named after its name there,
// and is in SI units unless its comment says otherwise.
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

func stepRange(low, high float64) Range  { return Range{Control: Stepper, Min: low, Max: high} }
func metreRange(low, high float64) Range { return Range{Unit: "m", Min: low, Max: high} }

func (r Range) from(start float64) Range {
	r.Start = start
	return r
}

var (
	switchRange       = Range{Control: Switch, Max: 1}
	shareRange        = Range{Max: 1}
	clockRange        = Range{Unit: "s", Max: 24 * 3600, Start: 10*3600 + 9*60 + 30, Shown: "h", PerUnit: 1.0 / 3600}
	angleRange        = Range{Unit: "rad", Min: -math.Pi, Max: math.Pi, Shown: "°", PerUnit: 180 / math.Pi}
	speedRange        = Range{Unit: "m/s", Max: 200 / 3.6, Shown: "km/h", PerUnit: 3.6}
	limitRange        = speedRange.from(100 / 3.6)
	accelerationRange = Range{Unit: "m/s²", Min: -2, Max: 2}
	pressureRange     = Range{Unit: "Pa", Max: 1000e3, Shown: "kPa", PerUnit: 0.001}
	currentRange      = Range{Unit: "A", Max: 2000}
	voltageRange      = Range{Unit: "V", Max: 30000}
)

var variableTable = [variableCount]VariableInfo{
	VarTime:                    {Name: "time", Range: clockRange},
	VarHour:                    {Name: "hour", Range: stepRange(0, 23)},
	VarMinute:                  {Name: "minute", Range: stepRange(0, 59)},
	VarSecond:                  {Name: "second", Range: stepRange(0, 59)},
	VarCameraDistance:          {Name: "cameraDistance", Range: metreRange(0, 1000)},
	VarCameraXDistance:         {Name: "cameraXDistance", Range: metreRange(-100, 100)},
	VarCameraYDistance:         {Name: "cameraYDistance", Range: metreRange(-100, 100)},
	VarCameraZDistance:         {Name: "cameraZDistance", Range: metreRange(-100, 100)},
	VarCameraMode:              {Name: "cameraMode", Range: switchRange},
	VarCameraCar:               {Name: "cameraCar", Range: stepRange(0, 11)},
	VarAmbientTemperature:      {Name: "ambientTemperature", Range: Range{Unit: "K", Min: 243, Max: 318, Start: 293.15}},
	VarBillboardX:              {Name: "billboardX", Range: angleRange},
	VarBillboardY:              {Name: "billboardY", Range: angleRange},
	VarPlayerTrain:             {Name: "playerTrain", Range: switchRange.from(1)},
	VarCars:                    {Name: "cars", Range: stepRange(1, 12).from(3)},
	VarCarNumber:               {Name: "carNumber", Range: stepRange(0, 11)},
	VarLength:                  {Name: "length", Range: metreRange(0, 400).from(60)},
	VarSpeed:                   {Name: "speed", Index: CarIndex, Range: speedRange},
	VarSpeedometer:             {Name: "speedometer", Index: CarIndex, Range: speedRange},
	VarAcceleration:            {Name: "acceleration", Index: CarIndex, Range: accelerationRange},
	VarAccelerationMotor:       {Name: "accelerationMotor", Index: CarIndex, Range: accelerationRange},
	VarPlayerDistance:          {Name: "playerDistance", Range: metreRange(0, 1000)},
	VarDistance:                {Name: "distance", Index: CarIndex, Range: metreRange(0, 1000)},
	VarPlayerTrackDistance:     {Name: "playerTrackDistance", Range: metreRange(-1000, 1000)},
	VarTrackDistance:           {Name: "trackDistance", Index: CarIndex, Range: metreRange(-1000, 1000)},
	VarDestination:             {Name: "destination", Range: stepRange(-1, 99)},
	VarDistanceNextStation:     {Name: "distanceNextStation", Range: metreRange(0, 5000)},
	VarDistanceLastStation:     {Name: "distanceLastStation", Range: metreRange(-5000, 5000)},
	VarDistanceStation:         {Name: "distanceStation", Index: RequiredIndex, Range: metreRange(-5000, 5000)},
	VarStopsNextStation:        {Name: "stopsNextStation", Range: switchRange},
	VarStopsStation:            {Name: "stopsStation", Index: RequiredIndex, Range: switchRange},
	VarNextStation:             {Name: "nextStation", Range: stepRange(0, 50)},
	VarNextStationStop:         {Name: "nextStationStop", Range: stepRange(0, 50)},
	VarTerminalStation:         {Name: "terminalStation", Range: stepRange(0, 50)},
	VarTimeTable:               {Name: "timeTable", Range: switchRange},
	VarBrightness:              {Name: "brightness", Index: CarIndex, Range: shareRange.from(1)},
	VarRouteLimit:              {Name: "routeLimit", Range: limitRange},
	VarSectionLimit:            {Name: "sectionLimit", Range: limitRange},
	VarHeadlights:              {Name: "headlights", Range: stepRange(0, 3)},
	VarWheelSlip:               {Name: "wheelSlip", Index: CarIndex, Range: switchRange},
	VarFrontCoupler:            {Name: "frontCoupler", Index: CarIndex, Range: switchRange},
	VarRearCoupler:             {Name: "rearCoupler", Index: CarIndex, Range: switchRange},
	VarCurveRadius:             {Name: "curveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarFrontAxleCurveRadius:    {Name: "frontAxleCurveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarRearAxleCurveRadius:     {Name: "rearAxleCurveRadius", Index: CarIndex, Range: metreRange(-2000, 2000)},
	VarCurveCant:               {Name: "curveCant", Index: CarIndex, Range: metreRange(-0.2, 0.2)},
	VarPitch:                   {Name: "pitch", Index: CarIndex, Range: Range{Min: -0.05, Max: 0.05, Shown: "‰", PerUnit: 1000}},
	VarOdometer:                {Name: "odometer", Index: CarIndex, Range: metreRange(0, 10000)},
	VarWheelRadius:             {Name: "wheelRadius", Index: CarIndex, Range: metreRange(0.2, 1).from(1)},
	VarMainReservoir:           {Name: "mainReservoir", Index: CarIndex, Range: pressureRange.from(750e3)},
	VarEqualizingReservoir:     {Name: "equalizingReservoir", Index: CarIndex, Range: pressureRange.from(490e3)},
	VarBrakePipe:               {Name: "brakePipe", Index: CarIndex, Range: pressureRange.from(490e3)},
	VarBrakeCylinder:           {Name: "brakeCylinder", Index: CarIndex, Range: pressureRange},
	VarStraightAirPipe:         {Name: "straightAirPipe", Index: CarIndex, Range: pressureRange},
	VarDoors:                   {Name: "doors", Index: CarIndex, Range: shareRange},
	VarLeftDoors:               {Name: "leftDoors", Index: CarIndex, Range: shareRange},
	VarRightDoors:              {Name: "rightDoors", Index: CarIndex, Range: shareRange},
	VarLeftDoorsTarget:         {Name: "leftDoorsTarget", Index: CarIndex, Range: switchRange},
	VarRightDoorsTarget:        {Name: "rightDoorsTarget", Index: CarIndex, Range: switchRange},
	VarLeftDoorButton:          {Name: "leftDoorButton", Range: switchRange, alias: "doorButtonL"},
	VarRightDoorButton:         {Name: "rightDoorButton", Range: switchRange, alias: "doorButtonR"},
	VarPilotLamp:               {Name: "pilotLamp", Range: switchRange.from(1)},
	VarPantographState:         {Name: "pantographState", Index: CarIndex, Range: stepRange(0, 2).from(1)},
	VarAmps:                    {Name: "amps", Index: CarIndex, Range: currentRange},
	VarOverheadAC:              {Name: "overheadAC", Index: CarIndex, Range: switchRange},
	VarOverheadHeight:          {Name: "overheadHeight", Index: CarIndex, Range: metreRange(0, 7).from(5)},
	VarOverheadVolts:           {Name: "overheadVolts", Index: CarIndex, Range: voltageRange.from(25000)},
	VarOverheadAmps:            {Name: "overheadAmps", Index: CarIndex, Range: currentRange},
	VarThirdRailAC:             {Name: "thirdRailAC", Index: CarIndex, Range: switchRange},
	VarThirdRailHeight:         {Name: "thirdRailHeight", Index: CarIndex, Range: metreRange(0, 1)},
	VarThirdRailVolts:          {Name: "thirdRailVolts", Index: CarIndex, Range: voltageRange},
	VarThirdRailAmps:           {Name: "thirdRailAmps", Index: CarIndex, Range: currentRange},
	VarFourthRailAC:            {Name: "fourthRailAC", Index: CarIndex, Range: switchRange},
	VarFourthRailHeight:        {Name: "fourthRailHeight", Index: CarIndex, Range: metreRange(0, 1)},
	VarFourthRailVolts:         {Name: "fourthRailVolts", Index: CarIndex, Range: voltageRange},
	VarFourthRailAmps:          {Name: "fourthRailAmps", Index: CarIndex, Range: currentRange},
	VarEngineRunning:           {Name: "engineRunning", Index: CarIndex, Range: switchRange, Unmodelled: true},
	VarEngineRPM:               {Name: "engineRPM", Index: CarIndex, Range: Range{Unit: "rpm", Max: 2500}, Unmodelled: true},
	VarEnginePower:             {Name: "enginePower", Index: CarIndex, Range: shareRange, Unmodelled: true},
	VarFuelLevel:               {Name: "fuelLevel", Index: CarIndex, Range: shareRange, Unmodelled: true},
	VarSanders:                 {Name: "sanders", Range: switchRange},
	VarSandLevel:               {Name: "sandLevel", Range: Range{Max: 1000}},
	VarSandShots:               {Name: "sandShots", Range: stepRange(0, 20)},
	VarReverserNotch:           {Name: "reverserNotch", Range: stepRange(-1, 1)},
	VarPowerNotch:              {Name: "powerNotch", Range: stepRange(0, 8)},
	VarPowerNotches:            {Name: "powerNotches", Range: stepRange(1, 16).from(8)},
	VarBrakeNotch:              {Name: "brakeNotch", Range: stepRange(0, 8)},
	VarBrakeNotches:            {Name: "brakeNotches", Range: stepRange(1, 16).from(8)},
	VarBrakeNotchLinear:        {Name: "brakeNotchLinear", Range: stepRange(0, 10)},
	VarBrakeNotchesLinear:      {Name: "brakeNotchesLinear", Range: stepRange(1, 18).from(9)},
	VarLocoBrakeNotch:          {Name: "locoBrakeNotch", Range: stepRange(0, 8)},
	VarLocoBrakeNotches:        {Name: "locoBrakeNotches", Range: stepRange(0, 16)},
	VarEmergencyBrake:          {Name: "emergencyBrake", Range: switchRange},
	VarHasAirBrake:             {Name: "hasAirBrake", Range: switchRange},
	VarHoldBrake:               {Name: "holdBrake", Range: switchRange},
	VarHasHoldBrake:            {Name: "hasHoldBrake", Range: switchRange},
	VarConstSpeed:              {Name: "constSpeed", Range: switchRange},
	VarHasConstSpeed:           {Name: "hasConstSpeed", Range: switchRange},
	VarKlaxon:                  {Name: "klaxon", Range: stepRange(0, 3), alias: "horn"},
	VarPrimaryKlaxon:           {Name: "primaryKlaxon", Range: switchRange, alias: "primaryHorn"},
	VarSecondaryKlaxon:         {Name: "secondaryKlaxon", Range: switchRange, alias: "secondaryHorn"},
	VarMusicKlaxon:             {Name: "musicKlaxon", Range: switchRange, alias: "musicHorn"},
	VarHasPlugin:               {Name: "hasPlugin", Range: switchRange},
	VarPluginState:             {Name: "pluginState", Index: RequiredIndex, Range: stepRange(0, 12), alias: "ats"},
	VarPassAlarm:               {Name: "passAlarm", Range: switchRange},
	VarStationAdjustAlarm:      {Name: "stationAdjustAlarm", Range: switchRange},
	VarDriverSupervisionDevice: {Name: "driverSupervisionDevice", Range: switchRange, alias: "dsd"},
	VarSection:                 {Name: "section", Range: stepRange(0, 6)},
	VarWiperState:              {Name: "wiperState", Range: stepRange(0, 2)},
	VarWiperPosition:           {Name: "wiperPosition", Range: Range{Max: 100}},
	VarRainDrop:                {Name: "rainDrop", Index: RequiredIndex, Range: switchRange},
	VarSnowFlake:               {Name: "snowFlake", Index: RequiredIndex, Range: switchRange},
	VarPanelScreen:             {Name: "panelScreen", Range: stepRange(0, 9)},
}
