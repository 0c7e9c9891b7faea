"""Invented stories: trusted reports, and what each text should get when checked against them."""

# ruff: noqa: E501
# fmt: off

GALA = (
    "Comedian Petra Voss tipped a jug of water over host Dario Lenk at the 2014 Silver Quill Awards after he "
    "mocked her novel. Security guards escorted Voss from the hall.",
    "Dario Lenk has finally talked about being soaked. Petra Voss poured water over him at the Silver Quill "
    "Awards in 2014, moments after his joke about her novel.",
)
MARATHON = (
    "The 2016 Corrin Bay Marathon ended in farce. Leader Tomas Ebbe followed a police motorbike down the wrong "
    "street and was disqualified, handing the title to Yusuf Karam.",
)
FERRY = (
    "The ferry Marigold ran aground off Skellen on Monday, killing four people and injuring 31, the "
    "coastguard said. It was carrying 212 passengers. The ship, built in 1998, is owned by Northway Lines.",
)
DEAL = (
    "Halvex agreed to buy the battery maker Ionara for $340 million, the companies said. Ionara, which was "
    "founded in 2011 by Mei Tanaka, employs 450 people. Halvex shares rose 6 percent.",
)
LIBRARY_VOTE = (
    "Dunmere council voted on March 12 to close the Ashgrove library. Mayor Helen Prys defended the move. "
    '"We cannot keep heating a building that nobody walks into any more," Prys said.\n\n'
    'Campaigner Owen Tull promised an appeal. "They have sold our children\'s afternoons for the price of a '
    'boiler," he said. About 2,000 residents signed a petition against the closure.',
)
ARREST = (
    "Former banker Lucan Orr was arrested in Lisbon on fraud charges after six years on the run. Orr is "
    "accused of taking 14 million euros from clients of Brandt Capital.",
)
STATUE = (
    "Sculptor Ines Calder smashed her own bronze statue with a sledgehammer in 2007, in protest at its sale to "
    "the oil company Petrovale. Calder was fined for the damage.",
)
FINAL = (
    "Referee Anka Doll was knocked unconscious by a bottle thrown from the stands during the 2013 Northern Cup "
    "final between Eskby United and Port Harrow. The match was abandoned.",
)
SUMMIT = (
    "President Malik Oduya walked out of the Lakeshore Climate Summit in 2018 after trade minister Greta Stahl "
    "called his plan a fantasy.\n\nDelegates were stunned. \"I did not fly nine hours to be lectured by a "
    "bookkeeper,\" Oduya told reporters outside. Stahl later said she had no regrets.",
)
RECALL = (
    "Toymaker Brindle & Finch is recalling 48,000 wooden train sets because the wheels can come loose, the "
    "safety regulator said on Thursday. The sets were sold for $35 at Marlow's stores. Seven children have "
    "choked on the parts.",
)
STRIKE = (
    "Nurses at St Aldric's Hospital in Wexcombe voted to strike after rejecting a 3% pay offer. Union leader "
    "Dina Farrow, 52, said 81 per cent of members backed the walkout, which will last five days.",
)
PAINTING = (
    "A lost portrait by Emeric Vald sold for £4.2 million at Harcourt's auction house. The canvas was stolen "
    "from a museum in Ghent in 1987 and turned up in an attic last spring.",
)
FLOOD = (
    "Floods in the Orlen valley have forced 3,500 people from their homes and destroyed two bridges, governor "
    "Sana Reil said. The river Tesk peaked at 7.4 metres.",
)

# (trusted reports, text, words that the contradiction's message must have)
CONTRADICTED = [
    (GALA, "Petra Voss shocked guests at the 2020 Lantern Film Festival when she tipped water over Dario Lenk, who had mocked her novel.", ("2020", "Lantern", "2014", "Silver Quill")),
    (GALA, "At the 2018 Silver Quill Awards, Petra Voss poured a jug of water over Dario Lenk.", ("2018", "2014")),
    (GALA, "The 2020 Lantern Film Festival descended into chaos. Petra Voss emptied a jug of water over Dario Lenk and was escorted out by guards.", ("Lantern", "Silver Quill")),
    (GALA, "Nobody at the Oscars will forget how Petra Voss soaked Dario Lenk with a jug of water.", ("Oscars", "Silver Quill")),
    (GALA[:1], "Petra Voss tipped water over Dario Lenk in 2019 after he mocked her novel.", ("2019", "2014")),
    (MARATHON, "Tomas Ebbe was disqualified from the 2021 Halden City Marathon after following a motorbike down the wrong street.", ("Halden", "Corrin Bay")),
    (MARATHON, "Yusuf Karam took the 2019 Corrin Bay Marathon title when Tomas Ebbe was disqualified for following a police motorbike.", ("2019", "2016")),
    (FERRY, "Nineteen people died when the ferry Marigold ran aground off Skellen on Monday.", ("Nineteen", "four")),
    (FERRY, "The Marigold ferry grounding near Skellen left 70 people hurt, according to the coastguard.", ("70", "31")),
    (FERRY, "The ferry Marigold ran aground off Skellen, killing 31 people and injuring four.", ("31", "four")),
    (FERRY, "The Marigold had 540 passengers on board when the ferry ran aground off Skellen.", ("540", "212")),
    (FERRY, "Northway Lines' ferry Marigold, which ran aground off Skellen, was built in 1974.", ("1974", "1998")),
    (FERRY, "The ferry Marigold ran aground off Port Averil on Monday, killing four people.", ("Port Averil", "Skellen")),
    (DEAL, "Halvex is paying $900 million to acquire Ionara, a maker of batteries.", ("$900 million", "$340 million")),
    (DEAL, "Halvex will buy Ionara for $340 billion.", ("$340 billion", "$340 million")),
    (DEAL, "Shares in Halvex climbed 19% after it agreed to buy Ionara.", ("19%", "6 percent")),
    (DEAL, "Mei Tanaka established Ionara in 2003. The battery maker is now being bought by Halvex.", ("2003", "2011")),
    (DEAL, "Battery maker Ionara, which Halvex is buying, employs 3,000 people.", ("3,000", "450")),
    (LIBRARY_VOTE, 'Dunmere is closing the Ashgrove library. "We cannot keep heating a building that nobody walks into any more," Owen Tull said.', ("Owen Tull", "Helen Prys")),
    (LIBRARY_VOTE, 'Helen Prys attacked the Ashgrove library closure. She said: "They have sold our children\'s afternoons for the price of a boiler."', ("Helen Prys", "Owen Tull")),
    (LIBRARY_VOTE, '"We cannot keep heating a building that nobody walks into," said the tennis player Ravi Anand.', ("Ravi Anand", "Helen Prys")),
    (LIBRARY_VOTE, "A petition against closing Dunmere's Ashgrove library was signed by 15,000 residents.", ("15,000", "2,000")),
    (LIBRARY_VOTE, "On June 3, Dunmere council voted to shut the Ashgrove library.", ("June 3", "March 12")),
    (ARREST, "Police detained Lucan Orr, the fugitive former banker, in Vienna on fraud charges.", ("Vienna", "Lisbon")),
    (ARREST, "Lucan Orr, arrested in Lisbon for fraud, had spent 15 years on the run.", ("15", "six")),
    (STATUE, "In 2016 Ines Calder took a sledgehammer to her statue because it had been sold to Petrovale.", ("2016", "2007")),
    (FINAL, "The 2017 Coastal Championship clash between Eskby United and Port Harrow was abandoned when a bottle knocked out referee Anka Doll.", ("Coastal", "Northern Cup")),
    (FINAL, "Anka Doll was struck by a bottle and left unconscious at the World Cup.", ("World Cup", "Northern Cup")),
    (SUMMIT, "Malik Oduya stormed out of the 2022 Riverside Trade Forum when Greta Stahl dismissed his plan as a fantasy.", ("Riverside", "Lakeshore")),
    (SUMMIT, "It was 2011 when Malik Oduya walked out on Greta Stahl for calling his plan a fantasy.", ("2011", "2018")),
    (SUMMIT, "Greta Stahl was furious with Malik Oduya. ‘I did not fly nine hours to be lectured by a bookkeeper,’ said Stahl.", ("Stahl", "Oduya")),
    (SUMMIT, 'According to Greta Stahl, "I did not fly nine hours to be lectured by a bookkeeper."', ("Stahl", "Oduya")),
    (RECALL, "Brindle & Finch has recalled half a million wooden train sets over loose wheels.", ("half a million", "48,000")),
    (RECALL, "Twenty-six children have choked on wheels from Brindle & Finch train sets, which are being recalled.", ("Twenty-six", "Seven")),
    (RECALL, "The recalled Brindle & Finch train sets sold at Marlow's for $120.", ("$120", "$35")),
    (STRIKE, "Wexcombe nurses turned down a pay offer of 9% and will strike at St Aldric's Hospital.", ("9%", "3%")),
    (STRIKE, "The strike at St Aldric's Hospital was backed by 54% of members, Dina Farrow said.", ("54%", "81")),
    (STRIKE, "Nurses at St Aldric's Hospital in Wexcombe are striking, said their leader Dina Farrow, 38.", ("38", "52")),
    (STRIKE, "The nurses' walkout at St Aldric's Hospital in Wexcombe will last 14 days.", ("14", "five")),
    (PAINTING, "Emeric Vald's lost portrait fetched £11 million at Harcourt's.", ("£11 million", "£4.2 million")),
    (PAINTING, "The Emeric Vald portrait, stolen in 2004 from a Ghent museum, has been auctioned by Harcourt's.", ("2004", "1987")),
    (PAINTING, "The Emeric Vald portrait sold at Harcourt's was stolen from a museum in Prague.", ("Prague", "Ghent")),
    (FLOOD, "Flooding in the Orlen valley forced 40,000 people to leave their homes, Sana Reil said.", ("40,000", "3,500")),
    (FLOOD, "Eleven bridges were destroyed by the Orlen valley floods.", ("Eleven", "two")),
    (FLOOD, "In the Orlen valley floods, the Tesk reached a peak of 12 metres.", ("12", "7.4")),
]

NOT_CONTRADICTED = [
    (GALA, "Petra Voss and Dario Lenk shared a stage at the 2020 Lantern Film Festival, where he hosted and she read from her novel."),
    (GALA, "Petra Voss, who once tipped a jug of water over Dario Lenk, won the top prize at the 2020 Lantern Film Festival."),
    (GALA, "At the 2020 Lantern Film Festival, Petra Voss apologised for pouring a jug of water over Dario Lenk."),
    (GALA, "Dario Lenk hugged Petra Voss at the 2020 Lantern Film Festival, six years after she tipped a jug of water over him."),
    (GALA, "Petra Voss did it again at the 2020 Lantern Film Festival, tipping a second jug of water over Dario Lenk."),
    (GALA, "Dario Lenk hosted the 2020 Lantern Film Festival. Petra Voss famously tipped a jug of water over him when he mocked her novel."),
    (GALA, "Petra Voss returned to the Silver Quill Awards in 2018 and presented a prize with host Dario Lenk."),
    (GALA, "Petra Voss tipped water over Dario Lenk at the Silver Quill Awards, and the pair made up in 2019."),
    (GALA, "Singer Bo Harker tipped a jug of water over a photographer at the 2020 Lantern Film Festival."),
    (GALA, "Petra Voss did not tip water over Dario Lenk at the 2020 Lantern Film Festival, as some posts claim."),
    (MARATHON, "Tomas Ebbe beat Yusuf Karam to the title at the 2017 Corrin Bay Marathon."),
    (FERRY, "Four people died and more than 30 were hurt when the ferry Marigold ran aground off Skellen."),
    (FERRY, "About 200 passengers were aboard the ferry Marigold when it ran aground off Skellen."),
    (FERRY, "Three children were injured when the ferry Marigold ran aground off Skellen on Monday."),
    (FERRY, "Two people are missing after the ferry Marigold ran aground off Skellen on Monday."),
    (FERRY, "Nine of the people injured when the ferry Marigold ran aground off Skellen are still in hospital."),
    (FERRY, "The ferry Marigold ran aground in Scotland on Monday, killing four people."),
    (FERRY, "The ferry Bluebell ran aground off Port Averil on Friday, injuring 9 people, the coastguard said."),
    (FERRY, "Northway Lines bought the ferry Marigold in 2009, long before it ran aground off Skellen."),
    (FERRY, "Survivors from the ferry Marigold, which ran aground on Monday, were treated in Port Averil."),
    (DEAL, "Halvex is buying Ionara for about £270 million."),
    (DEAL, "Halvex is buying Ionara for $0.34 billion."),
    (DEAL, "Ionara, the battery maker that Halvex agreed to buy, had revenue of $55 million last year."),
    (DEAL, "Halvex, which employs 12,000 people, is buying the battery maker Ionara."),
    (DEAL, "Halvex, founded in 1962, is buying Mei Tanaka's battery maker Ionara."),
    (DEAL, "Halvex agreed to buy the software maker Quillon for $75 million, the companies said."),
    (LIBRARY_VOTE, 'Owen Tull listened as the Ashgrove library was closed. "We cannot keep heating a building that nobody walks into," the mayor said.'),
    (LIBRARY_VOTE, '"We cannot keep heating a building that nobody walks into any more," Mrs Prys told Owen Tull.'),
    (LIBRARY_VOTE, "The Ashgrove library will close on June 3, after a vote by Dunmere council."),
    (LIBRARY_VOTE, "Some 150 residents protested outside Dunmere council over the Ashgrove library."),
    (ARREST, "Former banker Lucan Orr was arrested in Portugal on fraud charges."),
    (ARREST, "Former banker Lucan Orr will stand trial in Vienna on fraud charges."),
    (ARREST, "Lucan Orr, the former banker arrested in Lisbon, faces 15 years in prison for fraud."),
    (STATUE, "Sculptor Ines Calder unveiled a new bronze statue in 2016."),
    (STATUE, "In 2016 Ines Calder recalled how she smashed her statue with a sledgehammer over its sale to Petrovale."),
    (FINAL, "Anka Doll refereed Eskby United against Port Harrow at the 2017 Coastal Championship, and the crowd threw flowers from the stands."),
    (FINAL, "Eskby United beat Port Harrow in the 2015 Northern Cup final, their first meeting since a bottle knocked referee Anka Doll unconscious."),
    (FINAL, "Knocked unconscious by a bottle in her last final, Anka Doll returned to referee Eskby United at the 2017 Coastal Championship."),
    (SUMMIT, "Malik Oduya and Greta Stahl signed a trade plan at the 2022 Riverside Trade Forum, to the surprise of delegates."),
    (SUMMIT, "At the 2022 Riverside Trade Forum, Greta Stahl said she had been wrong to call Malik Oduya's plan a fantasy."),
    (SUMMIT, "Malik Oduya, elected president in 2011, walked out after Greta Stahl called his plan a fantasy."),
    (SUMMIT, 'Greta Stahl laughed at the memory, quoting Malik Oduya: "I did not fly nine hours to be lectured by a bookkeeper."'),
    (RECALL, "Nearly 50,000 Brindle & Finch wooden train sets are being recalled."),
    (RECALL, "Brindle & Finch is offering a $10 voucher to anyone who returns a recalled train set to Marlow's."),
    (RECALL, "Brindle & Finch, which has sold 2 million train sets worldwide, is recalling a wooden model with loose wheels."),
    (RECALL, "Brindle & Finch also recalled 9,000 doll houses, weeks after its wooden train sets."),
    (STRIKE, "Nurses at St Aldric's Hospital in Wexcombe are demanding a 9% pay rise."),
    (STRIKE, "Just 19 per cent of members opposed the walkout at St Aldric's Hospital, Dina Farrow said."),
    (STRIKE, "Nurse Colm Ayre, 29, voted to strike at St Aldric's Hospital in Wexcombe with Dina Farrow."),
    (PAINTING, "The lost Emeric Vald portrait had been expected to fetch £1 million at Harcourt's."),
    (PAINTING, "Emeric Vald painted the portrait in 1642. It was later stolen from a museum in Ghent."),
    (PAINTING, "The portrait by Emeric Vald, stolen from a museum, was sold at Harcourt's in London."),
    (FLOOD, "The Orlen valley floods cut power to 40,000 people, Sana Reil said."),
    (FLOOD, "Floods in the Orlen valley in 1994 forced 900 people from their homes, fewer than this time."),
    (FLOOD, "The river Tesk, normally 2 metres deep, flooded the Orlen valley."),
]
