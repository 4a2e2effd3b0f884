<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="propmaster-props" tilewidth="100" tileheight="153" tilecount="16" columns="0" objectalignment="bottomleft">
 <tileoffset x="0" y="0"></tileoffset>
 <tile id="0">
  <properties>
   <property name="id" value="barrel"></property>
   <property name="sprite_box" value="32,59,16,43"></property>
  </properties>
  <image width="32" height="59" source="propmaster-props.tiles/barrel.png"></image>
 </tile>
 <tile id="1">
  <properties>
   <property name="id" value="boulder_0"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/boulder_0.png"></image>
 </tile>
 <tile id="2">
  <properties>
   <property name="id" value="boulder_1"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/boulder_1.png"></image>
 </tile>
 <tile id="3">
  <properties>
   <property name="id" value="boulder_2"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/boulder_2.png"></image>
 </tile>
 <tile id="4">
  <properties>
   <property name="id" value="bracken"></property>
   <property name="sprite_box" value="38,43,19,26"></property>
  </properties>
  <image width="38" height="43" source="propmaster-props.tiles/bracken.png"></image>
 </tile>
 <tile id="5">
  <properties>
   <property name="id" value="chest"></property>
   <property name="sprite_box" value="32,44,16,28"></property>
  </properties>
  <image width="32" height="44" source="propmaster-props.tiles/chest.png"></image>
 </tile>
 <tile id="6">
  <properties>
   <property name="id" value="mushrooms"></property>
   <property name="sprite_box" value="32,34,16,18"></property>
  </properties>
  <image width="32" height="34" source="propmaster-props.tiles/mushrooms.png"></image>
 </tile>
 <tile id="7">
  <properties>
   <property name="id" value="oak_1"></property>
   <property name="sprite_box" value="100,153,50,123"></property>
  </properties>
  <image width="100" height="153" source="propmaster-props.tiles/oak_1.png"></image>
 </tile>
 <tile id="8">
  <properties>
   <property name="id" value="oak_2"></property>
   <property name="sprite_box" value="82,129,41,105"></property>
  </properties>
  <image width="82" height="129" source="propmaster-props.tiles/oak_2.png"></image>
 </tile>
 <tile id="9">
  <properties>
   <property name="id" value="pine"></property>
   <property name="sprite_box" value="60,148,30,122"></property>
  </properties>
  <image width="60" height="148" source="propmaster-props.tiles/pine.png"></image>
 </tile>
 <tile id="10">
  <properties>
   <property name="borders" value="{&#34;left&#34;:4,&#34;top&#34;:4,&#34;right&#34;:4,&#34;bottom&#34;:4}"></property>
   <property name="id" value="plaque"></property>
   <property name="slices" value="[{&#34;name&#34;:&#34;text&#34;,&#34;bounds&#34;:{&#34;x&#34;:4,&#34;y&#34;:4,&#34;w&#34;:8,&#34;h&#34;:8}}]"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/plaque.png"></image>
 </tile>
 <tile id="11">
  <properties>
   <property name="id" value="reeds"></property>
   <property name="sprite_box" value="50,74,25,53"></property>
  </properties>
  <image width="50" height="74" source="propmaster-props.tiles/reeds.png"></image>
 </tile>
 <tile id="12">
  <properties>
   <property name="id" value="torch_0"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/torch_0.png"></image>
 </tile>
 <tile id="13">
  <properties>
   <property name="id" value="torch_1"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/torch_1.png"></image>
 </tile>
 <tile id="14">
  <properties>
   <property name="id" value="boulder"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/boulder_0.png"></image>
  <animation>
   <frame tileid="1" duration="100"></frame>
   <frame tileid="2" duration="100"></frame>
   <frame tileid="3" duration="100"></frame>
  </animation>
 </tile>
 <tile id="15">
  <properties>
   <property name="id" value="torch"></property>
   <property name="sprite_box" value="16,16,8,8"></property>
  </properties>
  <image width="16" height="16" source="propmaster-props.tiles/torch_0.png"></image>
  <animation>
   <frame tileid="12" duration="300"></frame>
   <frame tileid="13" duration="80"></frame>
  </animation>
 </tile>
</tileset>
