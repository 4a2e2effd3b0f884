<?xml version="1.0" encoding="UTF-8"?>
<!-- Exported by Propmaster -->
<tileset version="1.8" name="propmaster-collision-orthogonal-32x32" tilewidth="32" tileheight="32" tilecount="32" columns="32">
 <image source="propmaster-collision-orthogonal-32x32.png" width="1024" height="32"/>
 <tile id="0">
  <properties><property name="blocks" value="yes"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="edges" value="s"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="edges" value="e"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="edges" value="se"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="edges" value="n"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="edges" value="sn"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="edges" value="en"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="edges" value="sen"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="edges" value="w"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="edges" value="sw"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="edges" value="ew"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="edges" value="sew"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="edges" value="nw"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="edges" value="snw"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="edges" value="enw"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="edges" value="senw"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="deck" value="yes"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="deck" value="yes"/><property name="edges" value="s"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="deck" value="yes"/><property name="edges" value="e"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="deck" value="yes"/><property name="edges" value="se"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="deck" value="yes"/><property name="edges" value="n"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="deck" value="yes"/><property name="edges" value="sn"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="deck" value="yes"/><property name="edges" value="en"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="deck" value="yes"/><property name="edges" value="sen"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="deck" value="yes"/><property name="edges" value="w"/></properties>
 </tile>
 <tile id="25">
  <properties><property name="deck" value="yes"/><property name="edges" value="sw"/></properties>
 </tile>
 <tile id="26">
  <properties><property name="deck" value="yes"/><property name="edges" value="ew"/></properties>
 </tile>
 <tile id="27">
  <properties><property name="deck" value="yes"/><property name="edges" value="sew"/></properties>
 </tile>
 <tile id="28">
  <properties><property name="deck" value="yes"/><property name="edges" value="nw"/></properties>
 </tile>
 <tile id="29">
  <properties><property name="deck" value="yes"/><property name="edges" value="snw"/></properties>
 </tile>
 <tile id="30">
  <properties><property name="deck" value="yes"/><property name="edges" value="enw"/></properties>
 </tile>
 <tile id="31">
  <properties><property name="deck" value="yes"/><property name="edges" value="senw"/></properties>
 </tile>
</tileset>
