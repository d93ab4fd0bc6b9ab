<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="48" columns="8">
 <image source="tiles.png" width="64" height="48"/>
 <tile id="0" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="18" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="19" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="20" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="21" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="22" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="23" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="24" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="25" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="26" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="27" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="28" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="29" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="30" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="31" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="32" type="ledge"><properties><property name="solid" value="top"/></properties></tile>
 <tile id="33" type="thorns"></tile>
 <tile id="34" type="cracked"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="35" type="grass"><animation><frame tileid="35" duration="700"/><frame tileid="36" duration="500"/></animation></tile>
</tileset>
