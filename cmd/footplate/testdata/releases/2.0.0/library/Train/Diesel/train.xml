<openBVE><Train>
<BrakeSystem>Vacuum</BrakeSystem>
<Car><DieselEngine><MaxRPM>1500</MaxRPM><IdleFuelUse>0.005</IdleFuelUse><MaxPowerFuelUse>0.1</MaxPowerFuelUse><FuelCapacity>3000</FuelCapacity></DieselEngine></Car>
<Car><Brake><Piped>true</Piped></Brake></Car>
</Train></openBVE>
