# Layer 6, places: one rule for each kind of marker. The vignettes are in vignettes-places.yaml and vignettes-camps.yaml.
# `glade` keeps trees off a place, `sightline` keeps them from hiding it, and `bare` keeps off the undergrowth too.
# Where people live, `approach` treads a way from the door to the nearest road. It is written once, and `*way` repeats it.

rules:
  ruins: {at: ruin, place: $ruin, glade: 12, sightline: 7, bare: 6, face: camera, priority: 40}
  hermits:
    at: hermit_hut
    place: $hermitage
    glade: 11
    sightline: 7
    bare: 7
    approach: &way {to: any, length: 128, prop: trodden_earth}
    priority: 40
  virtue_shrines: {at: shrine, where: {not: {virtue: realm}}, place: $virtue_shrine, glade: 11, sightline: 7, bare: 6, priority: 40}
  realm_altars: {at: shrine, where: {virtue: realm}, place: $realm_altar, glade: 10, sightline: 7, bare: 6, priority: 40}
  lairs: {at: lair, place: $lair, glade: 10, sightline: 7, bare: 6, priority: 40}
  bandit_camps: {at: bandit_camp, place: $bandit_camp, glade: 12, sightline: 7, bare: 9, approach: *way, priority: 40}
  stone_rings: {at: standing_stones, place: "$stone_ring_{size}", glade: 12, sightline: 7, bare: 9, priority: 40}
  graveyards: {at: graveyard, place: $graveyard, face: camera, glade: 12, sightline: 7, bare: 9, approach: *way, priority: 40}
  ancient_trees: {at: ancient_tree, place: $sacred_tree, glade: 12, sightline: 7, bare: 6, priority: 40}
  wizards: {at: wizard_tower, place: $wizards_yard, glade: 12, sightline: 7, bare: 9, approach: *way, priority: 40}
  watchtowers: {at: watchtower, place: $watch_post, glade: 12, sightline: 7, bare: 8, approach: *way, priority: 40}
  abandoned_mines: {at: abandoned_mine, place: $abandoned_mine, glade: 10, sightline: 7, bare: 7, reach: 96, approach: *way, priority: 40}
  orc_camps: {at: orc_camp, place: $orc_camp, glade: 12, sightline: 7, bare: 12, approach: *way, priority: 40}
  battlefields: {at: battlefield, place: $battlefield, glade: 26, bare: 17, trample: true, priority: 45}
  shipwrecks: {at: shipwreck, place: $shipwreck, glade: 10, sightline: 7, bare: 6, priority: 40}
  fey_rings: {at: fey_ring, place: $fey_ring, glade: 11, sightline: 7, bare: 5, priority: 40}
  waystones: {at: waystone, place: $waystone_circle, glade: 9, sightline: 7, bare: 5, priority: 40}
  inns: {at: inn, place: $roadside_inn, glade: 12, sightline: 7, bare: 9, approach: *way, priority: 45}
  lighthouses: {at: lighthouse, place: $lighthouse_point, glade: 8, sightline: 7, bare: 5, approach: *way, priority: 45}

  # A place shows in the ground around it, too.
  ruin_overgrowth:
    scatter: {overgrowth: 4, nettle: 2, bramble: 1, rubble: 2}
    where: {near: {site: [ruin, old_capital], within: 10}, not: {terrain: [snow, glacier, ash_lands, beach]}}
    density: 0.1
    priority: 10
  battle_mire:
    scatter: {churned_mud: 10, spent_arrows: 1, broken_spears: 1}
    where: {near: {site: battlefield, within: 15}}
    density: 0.1
    drift: {size: 8, cover: 0.7}
    priority: 10
