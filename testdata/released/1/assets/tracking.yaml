# Owners, due dates and verdicts that the order has no column for.
version: 1
props:
  barrel:
    owner: modeller-a
    due: 2027-03-04
    verdict: retake
    hash: be6e0fa86408ecf3eb7b54c7dd9caf48
    review: Hoops too thin
    retakes: 1
  fern:
    status: in_progress
    notes: Darker fronds
  oak_1:
    owner: modeller-a
    due: 2027-03-04
    verdict: approved
    hash: f2bb88aa020b6f6f8007d89038e22e85
  tree_stump:
    aliases: [stump]
