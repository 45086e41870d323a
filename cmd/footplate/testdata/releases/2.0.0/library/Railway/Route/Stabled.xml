<openBVE><TrackFollowingObject>
<Train><Directory>../../Train/Unit</Directory></Train>
<StandsAt>600</StandsAt>
</TrackFollowingObject></openBVE>
