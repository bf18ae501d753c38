// English, from which the other languages are made. docs/contributing.md says how to add one.

export default {
  // What goes between two sentences, and between labels such as "B7, hit, sunk".
  "between.sentences": " ",
  "between.labels": ", ",

  "bar.language": "Language",
  "bar.mute": "Mute sounds",
  "bar.theme": "Switch between light and dark",
  "bar.home": "Seabattle home",

  "action.cancel": "Cancel",
  "action.close": "Close",
  "action.try_again": "Try again",
  "action.done": "Done",
  "action.shuffle": "Shuffle",
  "action.share": "Share",
  "action.copy": "Copy",
  // A button that opens the analysis of a finished game.
  "action.review": "Review",

  // The ready-made games. Each name is on a small tile.
  "preset.classic": "Classic",
  "preset.junior": "Junior",
  "preset.salvo": "Salvo",
  "preset.russian": "Russian",
  "preset.arsenal": "Arsenal",
  "preset.shapes": "Shapes",
  "preset.fog": "Fog",
  "preset.armada": "Armada",
  "preset.retro": "Retro",

  "summary.classic": "The game everyone knows: five ships on a 10x10 grid.",
  "summary.junior": "A short game for young players: three small ships on a 6x6 grid.",
  "summary.salvo": "Fire one shot a turn for each of your ships afloat.",
  "summary.russian": "Ten ships that may not touch, and a hit earns another shot.",
  "summary.arsenal": "Islands and mines, with a bomb, a torpedo and radar.",
  "summary.shapes": "Bent ships and seaplanes, which may not touch.",
  "summary.fog": "Four small ships in the fog: a miss tells how many lie in its row or column.",
  "summary.armada": "A long campaign: eleven ships on a 20x20 grid.",
  "summary.retro": "Fleets are dealt at random, and a repeated shot wastes the turn.",

  // The presets' ships. Elsewhere {ship} is one of these, or any name that a player typed.
  "ship.Carrier": "Carrier",
  "ship.Battleship": "Battleship",
  "ship.Cruiser": "Cruiser",
  "ship.Submarine": "Submarine",
  "ship.Destroyer": "Destroyer",
  "ship.Torpedo boat": "Torpedo boat",
  "ship.Frigate": "Frigate",
  "ship.Seaplane": "Seaplane",
  "ship.Ship": "Ship",
  "ship.Aircraft carrier": "Aircraft carrier",
  "ship.Patrol boat": "Patrol boat",

  // The computer's levels, from weakest to strongest. Five share a phone's width. Each is also
  // the computer's name as a player, so it may be a {name} or a {winner}.
  "level.random": "Random",
  "level.cadet": "Cadet",
  "level.sailor": "Sailor",
  "level.captain": "Captain",
  "level.admiral": "Admiral",

  "level_summary.random": "Fires blindly, even after a hit.",
  "level_summary.cadet": "Notices a hit, but is easily distracted.",
  "level_summary.sailor": "Searches carelessly, but finishes off a ship that it has hit.",
  "level_summary.captain": "Searches sensibly, like a practised player.",
  "level_summary.admiral":
    "Weighs every place your ships could be, and remembers your habits from day to day.",

  "rules.edited": "{name} (edited)",
  "rules.size": "{rows}×{columns}, {ships, plural, one {# ship} other {# ships}}",
  // A player's own name for a set of rules is left without rules.title if it has this word.
  "rules.word": "rules",
  "rules.title": "{name} rules",

  // A player may also type these, followed by a cell. One word each.
  "weapon.bomb": "Bomb",
  "weapon.torpedo": "Torpedo",
  "weapon.radar": "Radar",

  "uses.bomb": "{count, plural, one {# bomb} other {# bombs}}",
  "uses.torpedo": "{count, plural, one {# torpedo} other {# torpedoes}}",
  "uses.radar": "{count, plural, one {# radar sweep} other {# radar sweeps}}",

  "rule.shots.one": "You take turns, one shot each.",
  "rule.shots.until-miss": "A hit earns another shot.",
  "rule.shots.salvo": "Each turn is a salvo: one shot for each of your ships afloat.",
  "rule.touching.true": "Ships may touch.",
  "rule.touching.false": "Ships may not touch, even at corners.",
  "rule.touching.corners": "Ships may meet at corners, but not along a side.",
  "rule.announce.sunk": "A ship is named when it sinks.",
  "rule.announce.hit": "Every hit names its ship.",
  "rule.announce.never": "Sinkings are not announced: every hit is just a hit, until the last.",
  "rule.backfire": "A shot at a mine backfires on the same cell of the shooter's own sea.",
  "rule.bomb": "A bomb takes a turn, and shoots a whole 3×3 square.",
  "rule.torpedo":
    "A torpedo takes a turn, and runs along a row from the left until it strikes something.",
  "rule.radar": "Radar takes a turn, and counts the ships' cells not yet hit in a 3×3 square.",
  "rule.lettered": "Rows have letters, and columns have numbers.",
  "rule.letters": "The letters are {letters}.",
  "rule.islands": "Nothing lies on an island, and it can't be shot at.",
  "rule.shapes": "A shaped ship may be turned and mirrored.",
  "rule.random": "The fleets are placed at random.",
  "rule.mines": "Each side hides {count, plural, one {# mine} other {# mines}}.",
  "rule.fixed_salvo": "Each turn is a salvo of {count, plural, one {# shot} other {# shots}}.",
  "rule.clues": "A miss tells how many ships lie in its row or column, sunk ones included.",
  "rule.repeats": "A shot at a cell already shot is wasted.",
  "rule.weapons": "Each side has these weapons: {uses}.",
  "rule.sea":
    "The sea has {rows, plural, one {# row} other {# rows}} and {columns, plural, one {# column} other {# columns}}.",
  // One kind of ship in the list of rule.fleet.
  "rule.ship":
    "{count, plural, =1 {{ship}\u00a0({length})} other {#\u00a0×\u00a0{ship}\u00a0({length})}}",
  "rule.fleet": "Each side has {count, plural, one {# ship} other {# ships}}: {fleet}.",
  // {time} is a duration in its plain form, such as "5 minutes".
  "rule.clock": "You have {time} for each turn, and lose if it runs out.",
  "rule.placing_clock": "Once one fleet is ready, placing the other is timed too.",
  "rule.no_hurry": "There is no hurry: come and go as you like, and nobody can claim the win.",

  "problem.home": "Go to the home page",
  "problem.waiting": "Waiting for the server",
  "problem.cannot_open": "This game can't be opened",
  "problem.unreachable": "The server can't be reached.",
  "problem.keeps_trying": "The page keeps trying.",

  // Made-up names for a player. A Latin comma and a space must part them.
  "name.suggestions":
    "Bold Puffin, Salty Orca, Swift Marlin, Sly Otter, Steady Walrus, Stormy Petrel, Lucky Narwhal, Silent Gannet, Brave Seal, Jolly Dolphin, Wily Octopus, Merry Penguin, Keen Heron, Calm Turtle, Nimble Crab, Mighty Whale",
  "name.yours": "Your name",

  // /say is a command, and stays as it is.
  "typed.to_chat": "To chat, begin with /say.",
  "typed.numbers":
    "Two numbers don't say which is the row: give a letter and a number, such as {example}.",
  "typed.not_latin":
    'This grid uses the Latin letters A to {last}, and "{letter}" is not one: give a letter and a number, such as {example}.',
  "typed.latin":
    'This grid uses the letters {all}, and the Latin "{letter}" is not one: give a letter and a number, such as {example}.',
  "typed.alphabet":
    'This grid uses the letters {all}, and "{letter}" is not one: give a letter and a number, such as {example}.',
  "typed.half":
    "A letter or a number is left over: give each position as a letter and a number, such as {example}.",
  "typed.stray":
    'There is a stray "{stray}": give each position as a letter and a number, such as {example}.',
  "typed.off_grid": "{cell} is off the grid, which runs from {first} to {last}.",
  "typed.one_cell": 'A weapon takes one cell, as in "{example}".',
  "typed.no_row": "There is no row {row}: the rows run from {first} to {last}.",

  "notifications.blocked": "Notifications are blocked in this browser's settings",
  "notifications.on": "Notifications are on. Turn off",
  "notifications.off": "Notify me when it is my turn",

  "link.copy": "Copy link",
  "link.copied": "Copied",
  "link.by_hand": "Copy it by hand",
  "link.qr": "QR code",

  // What a screen reader says of a cell, after its name.
  "cell.island": "island",
  "cell.backfire": "backfire",
  "cell.last": "last shot",
  "cell.aimed": "aimed",
  "cell.in_reach": "in reach",
  "cell.no_ship": "no ship",
  "cell.empty": "empty water",
  "cell.exploded": "exploded mine",
  "cell.miss": "miss",
  "cell.clue": "clue {clue}",
  "cell.hit": "hit",
  "cell.sunk": "sunk",
  "cell.mine": "mine",
  "cell.illegal": "not allowed here",
  "cell.swept": "radar round {cell}: {count, plural, =0 {nothing} other {#}} left to hit",
  // A row or square of cells, such as B2 to D4. It is the {cells} or {square} of other messages.
  "cell.span": "{first} to {last}",
  "cell.none": "nothing",
  "cell.weapon_on": "{weapon, select, bomb {bomb} torpedo {torpedo} other {radar}} on {cells}",

  "code.label": "Game code",
  "code.placeholder": "Have a game code?",
  "code.go": "Go",
  "code.shortcut": "Join with a game code",
  "code.length": "A game code has eight letters and digits.",
  "code.with_pass": "With a pass, it has 16.",
  "code.this_has": "This has {length}.",

  // This and home.call are the two short lines of the home page's headline.
  "home.place": "Place your fleet.",
  "home.about": "Battleships for two, or for you and the computer.",
  "home.start": "Start a game",
  "home.computer": "Play the computer",
  "home.invite": "Invite a friend",
  "home.call": "Call your shots.",
  "home.level": "Level",
  "home.more_games": "More games",
  "home.rules": "Rules",
  "home.delete_rules": "Delete these rules",
  "home.delete_means": "Games that use them go on.",
  "home.delete": "Delete",
  "home.choose": "Choose a game",
  "home.house_rules": "House rules",
  "home.own_rules": "Your own rules.",
  "home.delete_question": "Delete “{name}”?",
  "home.not_loaded": "That could not be loaded. Reload the page to try again.",
  "home.one_device": "Play on this device",

  "options.no_limit": "No limit",
  "options.title": "Options",
  "options.clock": "Time for each turn",
  "options.list": "List my game here, for anyone to join",
  "options.listed": "listed",
  "options.per_turn": "{time} a turn",
  // In bold, before options.no_hurry_means.
  "options.no_hurry": "No hurry:",
  "options.no_hurry_means": "play over hours or days",

  "open.title": "Open games",
  "open.play": "Play",
  "open.no_hurry": "no hurry",
  "open.count": "{count, plural, one {# open game} other {# open games}}",
  // For a phone's top bar.
  "open.count_short": "{count, plural, other {# open}}",

  "games.title": "Your games",
  "games.nobody": "Nobody has joined yet",
  "games.cut_off": "they are cut off",
  "games.scores": "Against the computer",
  "games.offers": "Offers a rematch",
  "games.offered": "Rematch offered",
  "games.you_won": "you won",
  "games.you_lost": "you lost",
  "games.due": "Your turn in {count, plural, one {# game} other {# games}}",
  "games.resume": "Resume your game",
  "games.show_all": "Show all {count}",
  "games.missing":
    "This server does not have {count, plural, other {#}} of your games. Its host may have deleted old games, or be using another database.",
  "games.score": "{won} won, {lost} lost",
  "games.together": "{first} against {second}",

  "device.title": "Play on another device",
  "device.new_pass": "This is a new pass. Your last one no longer works.",
  "device.ready_first": "To take your fleet along as you have placed it, press Ready first.",
  "device.link": "Link to your seat",
  "device.secret": "Whoever uses it sees your fleet, so keep it to yourself.",
  "device.another": "Make a new pass",
  "device.or_type": "Or open {address} there, and type this as the game code:",
  "device.lifetime": "It works once, within {minutes, plural, one {# minute} other {# minutes}}.",

  "status.place": "Place your fleet",
  "status.rematch_title": "Rematch?",
  // The status line: a heading of two or three words, and one short line under it.
  "status.reconnecting": "Reconnecting…",
  "status.brace": "Brace for their shot.",
  "status.no_hurry": "No hurry. You can come back later.",
  "status.watching": "You are watching.",
  "status.pick": "Pick a cell, or type one.",
  "status.landing": "The salvo is landing.",
  "status.mine": "A mine has gone off!",
  "status.clock_runs": "The clock may be running.",
  "status.safe": "Your game is safe.",
  "status.being_placed": "The fleets are being placed",
  "status.place_meanwhile": "Place your fleet while you wait.",
  "status.waiting": "Waiting for a friend",
  "status.begins": "The game begins when they have joined.",
  "status.ready": "You are ready",
  "status.you_won": "You won!",
  "status.you_lost": "You lost",
  "status.rematch_followed": "A rematch followed.",
  "status.turn": "{name}'s turn",
  "status.aiming": "Aiming at {cells}.",
  "status.pick_more": "{cells}: pick {count, plural, other {#}} more",
  "status.pick_salvo": "Pick {count, plural, one {# target} other {# targets}}, then fire.",
  "status.ask_host": "If this lasts, ask the host for a new link.",
  "status.may_claim": "If this lasts, {name} can claim the win.",
  "status.yet_to_place": "{name} has yet to place their fleet.",
  "status.is_placing": "{name} is placing their fleet.",
  "status.won": "{name} won",
  "status.offers": "{name} offers a rematch.",
  "status.offer_stands": "{name} has left. Your offer stands.",
  "status.awaiting_answer": "Waiting for {name} to accept a rematch.",
  "status.has_left": "{name} has left.",
  "status.declined": "{name} declined a rematch.",
  "status.time_left": "Time left",
  "status.cut_off": "{name} is cut off.",
  "status.not_here": "{name} is not here yet.",
  // {time} is like 1:30.
  "status.game_waits": "The game waits {time} more.",
  "status.claim_in": "Claim the win in {time}.",
  "status.next": "{name} is next.",
  "status.place_named": "{name}, place your fleet",

  // Badges in the list of a player's games.
  "state.waiting": "Waiting",
  "state.placing": "Placing",
  "state.your turn": "Your turn",
  "state.their turn": "Their turn",
  "state.won": "Won",
  "state.lost": "Lost",
  "state.drawn": "Nobody won",

  "enter.resume": "Resume",
  "enter.back": "Back to your game",
  "enter.join": "Join",
  "enter.watch": "Watch the game",
  "enter.own": "This is your own invitation",
  "enter.or_other": "or be the other player",
  "enter.which": "Which player are you?",
  "enter.both_seats": "This browser holds both seats.",
  "enter.link_for": "This link is for {name}. It works once, and both players are told.",
  "enter.resume_as": "Resume as {name}",
  "enter.made_as": "You made this game as {name}, and nobody has joined it yet.",
  "enter.challenge": "{name} challenges you",
  "enter.as_joiner": "Resume as {name}, who joined",
  "enter.as_maker": "Resume as {name}, who made the game",

  "player.opponent": "Your opponent",
  // A label for the player, beside a score or a message. It is never in a sentence.
  "player.you": "You",

  "ending.limit": "The game reached the limit on its length.",
  "ending.called_off": "The game was called off while it waited for a player.",
  "ending.you_backfired": "A mine backfired, and sank your last ship.",
  "ending.backfired": "A mine backfired, and sank {loser}'s last ship.",
  "ending.you_sank": "You sank the whole fleet.",
  "ending.sank": "{winner} sank the whole fleet.",
  "ending.you_resigned": "You resigned.",
  "ending.resigned": "{loser} resigned.",
  "ending.you_timed_out": "You ran out of time.",
  "ending.timed_out": "{loser} ran out of time.",
  "ending.you_left": "You were away too long, and {winner} claimed the win.",
  "ending.left": "{loser} left the game.",
  "ending.unfinished": "The game was not played to its end.",
  "ending.other": "The game is over.",

  "alert.joined": "{name} has joined",
  "alert.your_turn": "Your turn against {name}",
  "alert.accepts": "{name} accepts the rematch",
  "alert.offers": "{name} offers a rematch",
  "alert.over": "Your game with {name} is over",
  "alert.moved": "The address has changed",
  "alert.old_links": "Links that you sent before no longer work.",
  "alert.bomb": "They dropped a bomb on {cell}.",
  "alert.mine": "They set off your mine at {cell}.",
  "alert.torpedo": "They fired a torpedo along row {row}.",
  "alert.radar": "They swept {square} with radar.",

  // Shown for a moment, in large letters across a sea.
  "banner.victory": "Victory",
  "banner.backfire": "Backfire!",
  "banner.your_mine_sank": "Your mine sank the {ship}!",
  "banner.you_sank": "You sank the {ship}!",
  "banner.yours_sunk": "Your {ship} is sunk",
  "banner.sank": "{name} sank the {ship}",
  // The opponent's ships that are still to be sunk.
  "banner.to_go": "{count, plural, other {# to go}}",
  "banner.left": "{count, plural, one {# ship} other {# ships}} left",

  "fleet.the": "The fleet",
  "fleet.silent": "Sinkings aren't announced.",
  "fleet.some_afloat": "{afloat} of {count} afloat",
  "fleet.afloat": "afloat",
  "fleet.sunk": "sunk",
  // Spoken: a ship's length in cells.
  "fleet.straight": "{length, plural, other {# long}}",
  "fleet.shaped": "{length, plural, one {# cell} other {# cells}}, shaped like {cells}",
  "fleet.mines": "Mines",
  "fleet.mines_left": "Mines: {left} left of {count}",
  "fleet.yours": "Your fleet",
  "fleet.theirs": "Opponent's fleet",
  "fleet.named": "{name}'s fleet",

  // What the owner of a fleet answers to a shot, as people call it out in the game on paper.
  "answer.miss": "miss",
  "answer.hit": "hit",
  // The hit that sinks a ship. answer.sunk follows it, on a line of its own.
  "answer.last_hit": "hit",
  // The cell had been shot before.
  "answer.wasted": "wasted",
  // The shot struck a sea mine.
  "answer.mine": "mine",
  "answer.sunk": "My {ship} is sunk!",
  "answer.dud": "nothing left to shoot there",
  "answer.hit_ship": "hit: my {ship}",
  "answer.miss_clue": "miss, clue {clue}",
  "answer.mine_quiet": "mine, but no backfire: your cell was shot before",
  "answer.radar":
    "{count, plural, =0 {nothing} one {# ship cell} other {# ship cells}} in {square}",
  "answer.hit_ship_at": "hit {cell}: my {ship}",
  "answer.hits_at": "hit {cells}",
  "answer.mines_at": "mine {cells}",
  "answer.misses": "{count, plural, one {# miss} other {# misses}}",
  "answer.clue_at": "clue {clue} at {cell}",

  // What a shooter calls out.
  "call.torpedo": "torpedo, row {row}",
  "call.bomb": "bomb {cell}",
  "call.radar": "radar {cell}",
  "call.backfire": "my mine fires back at {cell}",

  "placing.mine_on_island": "The mine is on the island at {cell}.",
  "placing.on_island": "The {ship} is on the island at {cell}.",
  "placing.two_mines": "Two mines are at {cell}.",
  "placing.mine_on_ship": "The mine is on the {ship} at {cell}.",
  "placing.on_mine": "The {ship} is on the mine at {cell}.",
  "placing.overlaps": "The {ship} overlaps the {other} at {cell}.",
  "placing.alongside": "The {ship} lies alongside the {other}. Ships may meet only at corners.",
  "placing.touches": "The {ship} touches the {other}. Ships may not touch.",
  "placing.shuffled": "The fleet is shuffled.",
  "placing.mine_chosen": "Mine: tap its new place.",
  "placing.mine_at": "Mine at {cell}.",
  "placing.on_cells": "{ship} on {cells}.",
  "placing.down": "{ship} at {cell}, down.",
  // Horizontally, and placing.down vertically.
  "placing.across": "{ship} at {cell}, across.",
  "placing.island": "{cell} is an island. Nothing may lie there.",
  "placing.too_long": "The {ship} is too long to lie the other way.",
  "placing.mine_alike": "The mine is the same every way round.",
  "placing.alike": "The {ship} is the same every way round.",
  "placing.symmetric": "The {ship} looks the same in a mirror.",
  "placing.chosen": "{ship}: tap its new place, or tap again to rotate.",
  "placing.mine": "Mine",
  "placing.put_down": "{ship} put down.",
  "placing.lifted": "{ship} lifted. Arrows move it, Enter puts it down.",
  // Ready, Mirror, Rotate and action.shuffle are buttons that share a phone's width.
  "placing.ready": "Ready",
  "placing.mirror": "Mirror",
  "placing.rotate": "Rotate",
  "placing.advice_mines": "Hide your mines too: a shot at one backfires on the shooter.",
  "placing.advice_islands": "Keep off the islands.",
  "placing.advice_corners": "Ships may meet only at corners.",
  "placing.advice_apart": "Ships may not touch.",
  "placing.advice_mirror": "Mirror flips a ship over.",
  "placing.how": "Drag a ship, or tap it and then its new place.",
  "placing.how_keys_mirror": "Enter lifts a ship, arrows move it, R rotates it, M mirrors it.",
  // The keys are R and M in every language.
  "placing.how_keys": "Enter lifts a ship, arrows move it, R rotates it.",

  "hint.bomb": "Hint: try the bomb on {cells}.",
  "hint.torpedo": "Hint: try the torpedo on {cells}.",
  "hint.radar": "Hint: try the radar on {cells}.",

  "aim.bomb": "Pick a cell for the bomb.",
  "aim.torpedo": "Pick a row for the torpedo.",
  "aim.radar": "Pick a cell for the radar.",

  "aimed.bomb": "Bomb on {cells}.",
  "aimed.torpedo": "Torpedo on {cells}.",
  "aimed.radar": "Radar on {cells}.",

  "flying.bomb": "A bomb is falling.",
  "flying.torpedo": "A torpedo is running.",
  "flying.radar": "The radar is sweeping.",

  "spent.bomb": "You have no bombs left.",
  "spent.torpedo": "You have no torpedoes left.",
  "spent.radar": "You have no radar sweeps left.",

  "notice.offline": "Not fired: the page is waiting for the server.",
  "notice.hint_cell": "{cell} ({chance} to hit)",
  "notice.hint": "Hint: try {cells}.",
  "notice.aim_first":
    "Pick a cell for the {weapon, select, bomb {bomb} torpedo {torpedo} other {radar}} first.",
  "notice.pick_more": "Pick {count, plural, one {# more target} other {# more targets}} first.",
  "notice.too_many": "This turn takes {due, plural, one {# shot} other {# shots}}, not {count}.",
  "notice.already_shot": "You have already shot at {cell}.",
  "notice.not_your_turn": "It is not your turn.",
  "notice.not_begun": "The battle begins when both fleets are placed.",
  "notice.blocked": "An island blocks the start of that row.",
  "notice.island": "{cell} is an island, and can't be shot at.",
  "notice.no_weapon":
    "These rules have no {weapon, select, bomb {bomb} torpedo {torpedo} other {radar}}.",
  "notice.all_shot":
    "Every cell that the {weapon, select, bomb {bomb} torpedo {torpedo} other {radar}} would reach there has been shot already.",
  "notice.too_long":
    "A message can have at most {limit, plural, one {# character} other {# characters}}. This one has {length}.",
  "notice.armed":
    "The {weapon, select, bomb {bomb} torpedo {torpedo} other {radar}} is armed, and it takes one cell.",
  "notice.not_used":
    "The {weapon, select, bomb {bomb} torpedo {torpedo} other {radar}} was not used: the game had moved on.",
  "notice.not_fired": "Not fired at {cells}: the game had moved on.",

  "note.ready": "{name} is ready.",
  "note.tunnel_dropped": "The tunnel has dropped.",
  "note.tunnel_back": "The tunnel is back, at the same address.",
  "note.joined": "{name} has joined.",
  "note.back": "{name} is back.",
  "note.away": "{name} is away.",
  "note.moved": "The address has changed. Links that you sent before no longer work.",

  "talk.message": "Message",
  "talk.send": "Send",
  // The heading of the box that has the shots and the chat.
  "talk.title": "Radio",
  "talk.private": "The players' chat is private.",
  "talk.placeholder": "A shot, like {example}, or a message",
  "talk.shots_only": "A shot, like {example}",
  "talk.unmute": "Unmute opponent",
  "talk.mute": "Mute opponent",
  "talk.unsent": "Waiting to send: {texts}",
  "talk.log": "Conversation",
  "talk.empty": "Shots, their answers and your chat appear here.",
  "talk.speaker": "{name}: ",
  "talk.reactions": "Reactions",

  // Tournaments. The organiser is often a teacher, and the players her class.
  "tournament.title": "Tournament",
  "tournament.new": "New tournament",
  "tournament.about":
    "For a class, a club or an office: up to {most} players, each on their own device. You don't have to play.",
  // The label of a tournament's name.
  "tournament.name": "Name",
  "tournament.system": "System",
  // The Swiss system, as in chess.
  "tournament.swiss": "Swiss",
  "tournament.swiss_means": "Everyone plays every round, against someone with a similar score.",
  "tournament.knockout": "Knockout",
  "tournament.knockout_means": "The winner of each game goes through, until one is left.",
  "tournament.rounds": "Rounds",
  "tournament.automatic": "Automatic",
  "tournament.round_time": "Time for each round",
  "tournament.round_time_means": "When it is up, whoever has more hits wins.",
  "tournament.round_left": "Time left in this round",
  "tournament.allow_chat": "Allow chat",
  "tournament.make": "Make the tournament",
  "tournament.yours": "Your tournaments",
  "tournament.organiser": "Organiser",
  // Two badges that lead to a tournament: one that is not over, and one that is.
  "tournament.open": "Open",
  "tournament.results": "Results",
  "tournament.cannot_open": "This tournament can't be opened",
  // The code follows, in large letters.
  "tournament.how_to_join": "Scan, or open {address} and type this code:",
  "tournament.were_you_in":
    "Were you already playing on another device? Ask the organiser for a pass, and keep your points.",
  "tournament.watch": "Just watch",
  "tournament.closed":
    "No more players can join. If you were playing on another device, ask the organiser for a pass.",
  "tournament.players": "{count, plural, =0 {No players yet} one {# player} other {# players}}",
  "tournament.press_a_name": "Press a name to rename or remove that player.",
  "tournament.waiting": "Waiting for players",
  "tournament.starting": "Starting…",
  "tournament.you_are_in": "You're in, {name}",
  "tournament.wait": "Your game opens here when the organiser starts.",
  "tournament.round": "Round {round}",
  "tournament.round_of": "Round {round} of {rounds}",
  "tournament.semi_finals": "Semi-finals",
  "tournament.final": "Final",
  "tournament.playing": "{count, plural, one {# game is} other {# games are}} being played.",
  "tournament.soon": "The next round is about to begin.",
  "tournament.paused": "The next round waits for the organiser.",
  "tournament.needs_more": "The next round waits for more players.",
  "tournament.game_on": "Your game is on",
  "tournament.wait_for_them": "If they don't come soon, you win.",
  "tournament.your_bye": "No opponent: it counts as a win",
  "tournament.from_next_round": "You play from the next round",
  "tournament.knocked_out": "You are knocked out",
  "tournament.out": "You are sitting out",
  "tournament.out_means": "You get no games until you say that you are back.",
  "tournament.over": "The tournament is over",
  "tournament.champion": "The winner is {name}.",
  "tournament.you_won": "You won the tournament!",
  "tournament.your_place": "You finished in place {place}",
  "tournament.start": "Start",
  "tournament.next_round": "Next round now",
  // It holds the next round back. Games go on.
  "tournament.pause": "Hold next round",
  "tournament.resume": "Stop holding",
  "tournament.to_game": "Go to your game",
  "tournament.back": "I'm back",
  "tournament.standings": "Standings",
  "tournament.bracket": "Bracket",
  "tournament.podium": "Podium",
  "tournament.place": "Place",
  "tournament.player": "Player",
  "tournament.points": "Points",
  "tournament.points_short": "Pts",
  // A narrow column's heading.
  "tournament.tie_break": "Tie-break",
  "tournament.tie_break_means": "The points of all opponents, then of the beaten ones",
  "tournament.bot": "Bot",
  "tournament.sitting_out": "Sitting out",
  // In place of the name of a player whom the organiser has removed.
  "tournament.removed": "(removed)",
  "tournament.earlier": "Earlier round",
  "tournament.later": "Later round",
  "tournament.hits": "{count, plural, one {# hit} other {# hits}}",
  "tournament.not_here": "not here",
  // Short notes on how a game was decided. A bye is a round with no opponent.
  "tournament.why.bye": "Bye",
  "tournament.why.absent": "Did not come",
  "tournament.why.unplaced": "No fleet in time",
  "tournament.why.left": "Withdrew",
  "tournament.why.hits": "Decided by hits",
  "tournament.why.organiser": "Organiser's decision",
  "tournament.why.unreadable": "The game can't be read",
  "tournament.decide": "Decide",
  "tournament.decide_title": "Decide this game",
  "tournament.decide_means": "This stops the game if it is running, and replaces any result.",
  "tournament.wins": "{name} wins",
  "tournament.draw": "A draw",
  "tournament.nobody": "No points for either",
  "tournament.rename": "Rename",
  "tournament.new_device": "Move to another device",
  "tournament.sit_out": "Sit out",
  "tournament.sit_out_means":
    "A game under way is lost, and no more are played until the player is back. The points so far are kept.",
  "tournament.pair_again": "Let play again",
  "tournament.remove": "Remove",
  "tournament.remove_question": "Remove {name}?",
  "tournament.remove_means": "The name and its points are gone for good. Opponents keep theirs.",
  "tournament.other_device": "Use another device",
  "tournament.pass_secret": "Whoever uses it plays as {name}, so show it to nobody else.",
  "tournament.right_secret":
    "Whoever uses it can run the tournament, so keep it off the projector.",
  "tournament.pass_used": "The pass has been used.",
  "tournament.projector": "Projector view",
  "tournament.lock": "Close to new players",
  "tournament.unlock": "Open to new players",
  "tournament.add_player": "Join as a player",
  "tournament.spreadsheet": "Download spreadsheet",
  "tournament.end": "End now",
  "tournament.end_question": "End the tournament?",
  "tournament.end_by_hits": "End, and let hits decide this round",
  "tournament.end_without": "End, and leave this round out",

  "invite.elsewhere":
    "For someone elsewhere, sharing can be turned on at the computer that runs Seabattle.",
  "invite.code": "Or read out the game code",
  "invite.link": "Invite link",
  "invite.tailscale": "Or, on your Tailscale network:",
  "invite.tailscale_link": "Tailscale link",
  "invite.same_network": "For a friend on this network",
  "invite.send": "Send this link to a friend",
  "invite.getting": "Getting a link that works anywhere",
  "invite.local_advice":
    "The server listens on this computer alone, or has no network. Connect to one, and run {command}.",
  "invite.or_try": "Or try {link}",
  "invite.computer_only": "The link works on this computer only",
  "invite.network_only": "The link works on the same network only",

  // A pass is a one-time link that carries a player's seat to another device.
  "pass.used": "The pass has been used. Both devices now hold your seat.",
  "pass.replaced": "This pass no longer works, because a newer one was made.",
  "pass.expired": "This pass has expired.",

  "sea.yours": "Your sea",
  // A small badge: the sea's owner is not connected.
  "sea.away": "away",
  "sea.enlarge": "Enlarge",
  "sea.named": "{name}'s sea",
  "sea.theirs": "Opponent's sea",

  "doubt.waste": "Waste the shot",
  "doubt.weapon": "Use the weapon there?",
  "doubt.again": "Shoot at {cell} again?",
  "doubt.repeat": "You have already shot at {cell}. Under these rules, a second shot is wasted.",
  "doubt.shoot": "Shoot at {cell}?",
  "doubt.radar": "{cell} has no ship: the radar found none left there.",
  "doubt.reach": "No ship is left to hit in {cells}.",
  "doubt.corners": "{cell} has no ship: it is beside a wreck, and ships may meet only at corners.",
  "doubt.apart": "{cell} is empty: it is beside a wreck, and ships may not touch.",

  // A seal is a fingerprint of a fleet, which proves that it was not changed.
  "seals.explained":
    "A seal is the SHA-256 of a fleet and a secret salt. It is shown before the first shot and opened after the last, so anyone can check that the fleet was legal, that no ship was moved, and that every answer, sinking and clue was true.",
  "seals.mines": "It covers the mines too.",
  "seals.checked": "Seals checked: no ship was moved",
  "seals.broken": "A seal does not match its fleet or its answers",
  "seals.title": "Seals",

  "return.link": "Return link",
  "return.send": "Send {name} this link",
  "return.explained":
    "It puts {name} back in their seat. It works once, within {days, plural, one {# day} other {# days}}, and you are both told when it is used. Don't open it yourself.",
  "return.unshared": "{name} can't reach the game until it is shared.",
  "return.make": "Make a link to {name}'s seat",
  "return.works": "{name}'s link works. If they have lost their seat:",
  "return.yours_used":
    "The host's link to your seat was used: {time}. If that was not you, someone else has seen your fleet.",
  "return.used": "The link to {name}'s seat was used: {time}.",

  // Buttons in the status line, with little room.
  "button.claim": "Claim the win",
  "button.call_off": "Call off",
  "button.bring_back": "Bring them back",
  "button.fire": "Fire",
  "button.hint": "Hint",
  "button.rematch": "Rematch",
  "button.decline": "Decline",
  "button.withdraw": "Withdraw offer",
  "button.next": "Go to the next game",

  "result.accuracy": "Accuracy",
  "result.download": "Download the record",
  "result.link": "Permanent link",
  "result.flawless":
    "Victory in {shots, plural, one {# shot} other {# shots}}, without losing a ship.",
  "result.victory":
    "Victory in {shots, plural, one {# shot} other {# shots}}, with {afloat, plural, one {# ship} other {# ships}} afloat.",
  "result.hits":
    "{hits, plural, one {# hit} other {# hits}} in {shots, plural, one {# shot} other {# shots}}",
  "result.used": "Used {used}.",
  "result.mines": "Set off {mines, plural, one {# mine} other {# mines}}.",
  "result.backfires": "Took {hits, plural, one {# hit} other {# hits}} from backfires.",

  "tools.about": "About this game",
  "tools.resign_question": "Resign this game?",
  "tools.resign_means": "Your opponent will win it.",
  "tools.resign": "Resign",
  "tools.sharing": "Sharing",
  "tools.others_watch": "Others can watch",
  "tools.link": "Link to this game",
  // Spoken, before the score over a game and its rematches.
  "tools.series": "Series:",
  "tools.watching": "{count, plural, other {# watching}}",
  "tools.resign_as": "Resign as {name}?",

  "you_rematch.offered": "You offered a rematch.",
  "you_rematch.accepted": "You accepted the rematch.",
  "you_rematch.declined": "You declined the rematch.",
  "you_rematch.withdrawn": "You withdrew the offer.",

  "rematch.offered": "{name} offered a rematch.",
  "rematch.accepted": "{name} accepted the rematch.",
  "rematch.declined": "{name} declined the rematch.",
  "rematch.withdrawn": "{name} withdrew the offer.",

  "weapons.title": "Weapons",
  "weapons.left": "{name}, {count, plural, other {#}} left",
  "weapons.stock": "{name} has {uses} left",

  "together.second": "Second player",
  "together.first": "First player",
  "together.hand_over": "Pass it back and forth",
  "together.hand_over_means":
    "Each player sees their own fleet. The screen is hidden between turns.",
  "together.one_screen": "Watch together",
  "together.one_screen_means":
    "Quicker: once placed, neither fleet is shown, and you share the screen.",
  "together.how": "How to share the device",
  "together.start": "Start",

  // The screen that hides the game while two players pass one device. A child reads it.
  "cover.title": "Pass the device to {name}",
  "cover.look_away": "No peeking, {name}!",
  "cover.ready": "I am {name}",

  // The spoken names of 👍 😄 😮 😢.
  "reaction.good": "Well played",
  "reaction.funny": "Ha ha",
  "reaction.wow": "Wow",
  "reaction.sad": "Oh no",

  "editor.alphabet.latin": "Latin",
  "editor.alphabet.russian": "Russian",
  "editor.alphabet.greek": "Greek",
  "editor.alphabet.kana": "Japanese kana",
  "editor.own_alphabet": "Your own",
  "editor.alphabet": "Alphabet",
  "editor.letters": "Letters, in order",
  // The name of rules that the player has not named.
  "editor.unnamed": "House rules",
  // A preset's name and its summary.
  "editor.started_from": "{name}: {summary}",
  "editor.changes_saved": "This changes “{name}”. Give it a new name to keep both.",
  "editor.exported": "Saved as {file}.",
  "editor.imported": "Imported {file}.",
  "editor.not_imported": "{file} was not imported.",
  "editor.start_from": "Start from",
  "editor.title": "House rules",
  "editor.restored": "Your unfinished changes are back.",
  "editor.import": "Import",
  "editor.import_tip": "Open a rule file",
  "editor.export": "Export",
  "editor.export_tip": "Save a rule file",
  "editor.use": "Use these rules",
  "editor.undo": "Undo",
  // Names suggested for new ships. Each must differ from every ship.* name.
  "editor.new_ship.corvette": "Corvette",
  "editor.new_ship.dinghy": "Dinghy",
  "editor.new_ship.dreadnought": "Dreadnought",
  "editor.new_ship.minesweeper": "Minesweeper",
  "editor.new_ship.gunboat": "Gunboat",
  "editor.numbered_ship": "Ship {number}",
  "editor.removed": "Removed {ship}.",
  "editor.redrew": "Redrew {ship}.",
  "editor.length_of": "{ship}, length",
  "editor.count_of": "{ship}, how many",
  "editor.letter_of": "{ship}, letter in a terminal",
  "editor.remove_ship": "Remove {ship}",
  "editor.draw_ship": "Draw {ship}",
  "editor.cells": "{count, plural, one {# cell} other {# cells}}",
  "editor.add_ship": "Add a ship",
  "editor.fleet_note": "Press a ship to draw its shape. A letter marks it in a terminal.",
  "editor.ship_name": "Ship's name",
  // In an empty field about 4 letters wide: any letter will do.
  "editor.any_letter": "any",
  "editor.remove": "Remove",
  "editor.draw_tip": "Draw its shape",
  // This and the next three are captions over a ship's narrow fields.
  "editor.name": "Name",
  "editor.length": "Length",
  "editor.count": "Count",
  "editor.letter": "Letter",
  "editor.paint_islands": "Paint islands",
  "editor.paint_note": "Tap or drag to paint islands, and again to remove them.",
  "editor.clear_islands": "Clear islands",
  "editor.cleared_islands": "Cleared the islands.",
  // Spoken. {label} is a field's name, such as "Rows".
  "editor.one_less": "{label}: one less",
  "editor.one_more": "{label}: one more",
  // The ships cover {cells} of the sea's {water} cells.
  "editor.fits":
    "The fleet fits: {ships, plural, one {# ship} other {# ships}} on {cells} of {water, plural, one {# cell} other {# cells}}.",
  "editor.checking": "Finding room for the fleet…",
  "editor.sample": "A sample fleet",
  // Questions, each with the short titles of its answers and a line of detail under them.
  "editor.touching": "May ships touch?",
  "editor.touching.true": "Side by side",
  "editor.touching.corners": "At corners",
  "editor.touching.corners.detail": "But never along a side.",
  "editor.touching.false": "Keep apart",
  "editor.touching.false.detail": "Not even at a corner.",
  "editor.placement": "Who places the ships?",
  "editor.placement.chosen": "The players",
  "editor.placement.chosen.detail": "Each hides their own fleet.",
  // Luck places them.
  "editor.placement.random": "Chance",
  "editor.placement.random.detail": "Both fleets are dealt at random.",
  "editor.shots": "How long is a turn?",
  "editor.shots.one": "One shot",
  "editor.shots.one.detail": "Hit or miss, the turn passes.",
  "editor.shots.until_miss": "Until a miss",
  "editor.shots.salvo": "A salvo",
  "editor.shots.salvo.detail": "A shot for each of your ships afloat.",
  "editor.shots.fixed": "A fixed number",
  "editor.shots.fixed.detail": "As many shots in every turn.",
  "editor.announce": "When is a ship named?",
  "editor.announce.sunk": "When it sinks",
  "editor.announce.sunk.detail": "Until then, a hit is only a hit.",
  "editor.announce.hit": "At every hit",
  "editor.announce.hit.detail": "“Hit: Cruiser”, as in the boxed game.",
  "editor.announce.never": "Never",
  "editor.announce.never.detail": "Even a sinking is only a hit.",
  "editor.clues": "What does a miss tell?",
  "editor.clues.false": "Only a splash",
  "editor.clues.false.detail": "No ship lies in that cell.",
  "editor.clues.true": "A clue",
  "editor.clues.true.detail": "How many ships lie in its row or column.",
  "editor.repeats": "And a second shot at one cell?",
  "editor.repeats.refused": "Aim again",
  "editor.repeats.refused.detail": "The shot doesn't count.",
  "editor.repeats.wasted": "Wasted",
  "editor.repeats.wasted.detail": "The shot is spent for nothing.",
  "editor.lettered": "What has letters?",
  "editor.columns": "Columns",
  "editor.rows": "Rows",
  // Whether the grid's numbers begin at 1 or 0.
  "editor.first_row": "The first number",
  "editor.level": "The computer's level in a terminal",
  "editor.uses.bomb": "Bombs",
  "editor.uses.torpedo": "Torpedoes",
  "editor.uses.radar": "Radar sweeps",
  "editor.shots_a_turn": "Shots a turn",
  "editor.shots_note": "They are fired together, and answered together.",
  "editor.mines": "Mines",
  "editor.sea": "The sea",
  "editor.labels": "Letters and numbers",
  "editor.fleet": "The fleet",
  "editor.battle": "The battle",
  "editor.weapons": "Mines and weapons",
  "editor.last_touches": "Last touches",
  "editor.rules_name": "Name these rules",
  "editor.drawn": "The ship has {count, plural, one {# cell} other {# cells}}.",
  // The names of ready-made shapes for a ship.
  "editor.shape.line": "Line",
  "editor.shape.corner": "Corner",
  "editor.shape.tee": "Tee",
  "editor.shape.zigzag": "Zigzag",
  "editor.shape.square": "Square",
  "editor.shape.wings": "Wings",
  "editor.drawing": "The ship's cells",
  "editor.nothing_drawn": "The ship stays as it was until you draw a cell.",
  "editor.draw_title": "Draw a ship",
  "editor.draw_note": "Tap or drag to add cells, and again to remove them.",
  "editor.ready_shapes": "Ready shapes",
  // A button: rub out the drawing.
  "editor.clear": "Clear",

  // A puzzle: one hidden fleet a day, the same for everyone, which does not fire back.
  "daily.title": "Daily fleet",
  "daily.about":
    "One hidden fleet a day, the same for everyone here. You have one try: sink it in as few shots as you can.",
  "daily.pick": "Pick a cell to fire.",
  // Labels under two numbers, with little room. Par is the score to beat, as in golf.
  "daily.shots": "Shots",
  "daily.par": "Par",
  "daily.par_means": "Par is the number of shots that Admiral needs for this fleet, on average.",
  // Headings: so many shots fewer than par, exactly as many, or so many more.
  "daily.under": "{count, plural, other {#}} under par!",
  "daily.level": "Exactly par!",
  "daily.over": "{count, plural, other {#}} over par",
  "daily.sank": "You sank the fleet in {shots, plural, one {# shot} other {# shots}}.",
  // {date} is like "30 December".
  "daily.unfinished": "Finish the fleet of {date}",
  "daily.today": "Go to today's fleet",
  // {time} is like "Thursday 01:00", on the player's own clock.
  "daily.next": "Next fleet: {time}",
  "daily.share": "Share your result",
  "daily.others": "How others did",
  "daily.first": "Nobody else has finished this fleet yet.",
  "daily.beaten":
    "You took fewer shots than {beaten} of {others, plural, one {# other player} other {# other players}}.",
  // Both are numbers of shots.
  "daily.spread": "The best score is {best}, and the median is {median}.",

  // The days in a row on which the player has finished the daily fleet.
  "streak.title": "Daily streak",
  "streak.days": "{count, plural, one {# day} other {# days}}",
  "streak.best": "Longest: {count}",

  "progress.title": "Your progress",
  "progress.empty":
    "Finish a game or the daily fleet, and this page will show how well you shoot, what to work on, and where you hide your ships.",
  "progress.grading": "Grading {count, plural, one {# game} other {# games}}…",
  "progress.skill": "Skill over time",
  // A shot is "lost" when a poor choice makes the game one shot longer, on average.
  "progress.lost": "{lost} lost per 100 shots",
  "progress.recent":
    "{count, plural, =1 {In your last game} other {Over your last # games}}, with the luck taken out.",
  "progress.plot":
    "A lost shot is one that better choices would have saved, so higher on the chart is better. The line is your running average, and each dot opens a game's review.",
  "progress.no_games": "No game under these rules has been long enough to measure yet.",
  "progress.bests": "Personal bests",
  "progress.fewest": "Fewest shots to sink a fleet",
  "progress.least_lost": "Fewest lost per 100 shots",
  "progress.beaten": "Strongest level beaten",
  "progress.habit": "The habit to work on",
  // {lost} may have a fraction, as in 2.5.
  "progress.habit_cost": "Cost in shots per game: {lost}",
  "progress.no_habit": "No habit is costing you much. Keep it up!",
  "progress.hiding": "Where you hide your ships",
  // Spoken, after a cell's name.
  "progress.cell": "a ship in {count} of {fleets, plural, one {# fleet} other {# fleets}}",
  "progress.map":
    "From {fleets, plural, one {# fleet} other {# fleets}}. The brighter a cell, the more often you put a ship there.",
  // {found} and {chance} are percentages.
  "progress.found":
    "Shooting where your earlier fleets lay finds {found} of your next one. It would find {chance} of a random fleet.",

  // Headings: how easily an opponent could guess where the player hides their ships.
  "predictability.too_few": "Too few fleets to tell yet",
  "predictability.unpredictable": "You are hard to predict",
  "predictability.somewhat": "You are somewhat predictable",
  "predictability.predictable": "You are predictable",

  // Admiral is level.admiral. "Your progress" is progress.title.
  "memory.note":
    "Admiral remembers you from day to day. Under “Your progress”, you can make it forget.",
  "memory.games":
    "{count, plural, =0 {Admiral remembers none of your games.} =1 {Admiral remembers your last game against it.} other {Admiral remembers your last # games against it.}}",
  // A button: make Admiral forget.
  "memory.forget": "Forget",
  "memory.question": "Make Admiral forget you?",
  "memory.means":
    "It will know nothing of your habits, and start learning them again. Your progress stays.",

  // A profile is all that the server keeps of one player's games. It has no name or password.
  "profile.title": "Your profile",
  "profile.about":
    "There is no account. This browser holds the key to your profile, and nobody else can see it.",
  "profile.carry": "Use on another device",
  "profile.link": "Link to your profile",
  "profile.secret": "Whoever uses it can see and delete your profile, so keep it to yourself.",
  "profile.join_question": "Use that profile on this device?",
  "profile.join_means":
    "This device's games will be added to it, and both devices will share it. Go on only if you made this link or code yourself.",
  "profile.join": "Use the profile",
  "profile.carried": "Both devices now share your profile.",
  "profile.export": "Export",
  "profile.delete_question": "Delete your profile?",
  "profile.delete_means":
    "Your progress, your daily results and all that Admiral knows of you will be deleted for good, on every device. The games themselves stay.",
  "profile.deleted": "Your profile has been deleted.",

  // A noun: the analysis of a finished game.
  "review.title": "Review",
  "review.back": "Back to the game",
  "review.home": "Home",
  "review.not_loaded": "The review could not be loaded.",
  "review.open": "Open a saved game",
  "review.open_note": "Step through a game's record.",
  // Answers follow the colon in review.deed. This one is what the radar counted.
  "review.answer.radar": "count {count}",
  "review.answer.dud": "nothing to shoot",
  "review.answer.weapon":
    "{hits, plural, one {# hit} other {# hits}} in {shots, plural, one {# shot} other {# shots}}",
  "review.answer.sunk": "sank the {ship}",
  "review.answer.named_hit": "hit the {ship}",
  "review.answer.clue": "miss, clue {clue}",
  "review.answer.miss": "miss",
  "review.answer.hit": "hit",
  // The cell had been shot before.
  "review.answer.wasted": "wasted",
  // The shot struck a mine.
  "review.answer.mine": "mine",
  // {step} is "move" under rules with weapons, and otherwise "shot".
  "review.slider": "{step, select, move {Move} other {Shot}}",
  "review.first": "{step, select, move {First move} other {First shot}}",
  "review.previous": "{step, select, move {Previous move} other {Previous shot}}",
  "review.next": "{step, select, move {Next move} other {Next shot}}",
  "review.last": "{step, select, move {Last move} other {Last shot}}",
  // Both players.
  "review.both": "Both",
  // {at} is a cell, or a torpedo's row. The other {deed} is a plain shot. {grade} is a label,
  // such as review.best_step or review.grade.mistake.
  "review.step_grade":
    "{deed, select, bomb {Bomb at {at}} torpedo {Torpedo along row {at}} radar {Radar at {at}} backfire {Backfire at {at}} other {{at}}}: {grade}",
  "review.position": "{number} of {total}",
  "review.whose":
    "{step, select, move {Whose moves to step through} other {Whose shots to step through}}",
  "review.race.end": "{step, select, move {Move {number}} other {Shot {number}}}",
  // Spoken. {first} and {second} are the players, each with their number of hits.
  "review.race.standing":
    "{step, select, move {After move {number}} other {After shot {number}}}: {first} {firstHits}, {second} {secondHits}.",
  "review.race.goal": "The race to {count, plural, one {# hit} other {# hits}}.",
  "review.race.title": "The race",
  "review.race.made": "hits made",
  "review.race.expected": "hits expected",
  "review.race.start": "Start",
  // The grades of a shot, as in chess, from best to worst.
  "review.grade.best": "Best",
  "review.grade.good": "Good",
  "review.grade.inaccuracy": "Inaccuracy",
  "review.grade.mistake": "Mistake",
  "review.grade.blunder": "Blunder",
  "review.best_step": "{step, select, move {Best move} other {Best shot}}",
  "review.good_step": "{step, select, move {Good move} other {Good shot}}",
  "review.not_graded": "Not graded",
  "review.file_failed": "{file} can't be reviewed",
  "review.game_failed": "This game can't be reviewed",
  // {game} is its code.
  "review.game": "game {game}",
  "review.grading": "Grading the shots",
  "review.checking": "Checking the game and grading its shots…",
  "review.no_shots": "No shot was fired, so there is none to grade.",
  "review.seals_checked": "answers and seals checked",
  "review.record_checked": "record checked",
  "review.download": "Download",
  "review.share_title": "Share this review",
  "review.share_note": "Anyone with the link can step through the game. The chat stays private.",
  "review.link": "Link to this review",
  "review.fleet_of": "Fleet of {name}",
  // A legend. {zero} is "0%", and a colour scale follows it.
  "review.scale":
    "{before, select, bomb {Chance before the bomb} torpedo {Chance before the torpedo} radar {Chance before the radar} salvo {Chance before the salvo} other {Chance of a hit}}: {zero}",
  // Ships. Little room.
  "review.afloat": "{count, plural, one {# afloat} other {# afloat}}",
  "review.cell_chance": "chance {chance}",
  "review.picked": "{at}: {chance}",
  "review.never_placed": "never placed",
  // The cells that the weapon covered.
  "review.key.reach": "its reach",
  "review.key.shot": "this shot",
  "review.key.best_reach": "the best aim's reach",
  "review.in_best_reach": "in the best aim's reach",
  "review.this_step": "{step, select, move {This move} other {This shot}}",
  "review.step_of":
    "{step, select, move {Move {number} of {total}} other {Shot {number} of {total}}}",
  // {name} is a player, {at} a cell or a torpedo's row, and {answer} one of review.answer.*.
  "review.deed":
    "{deed, select, bomb {{name}, bomb at {at}} torpedo {{name}, torpedo along row {at}} radar {{name}, radar at {at}} backfire {{name}, backfire at {at}} other {{name} at {at}}}: {answer}",
  // Spoken: review.step_of, review.deed and a grade.
  "review.spoken": "{place}. {what}. {grade}.",
  "review.chance": "{exact, select, true {Chance {chance}.} other {Chance about {chance}.}}",
  // review.bar.* are short labels beside bars. This names the best cell.
  "review.bar.best_at": "Best, {at}",
  // The highest chance of any cell.
  "review.bar.likeliest": "Likeliest",
  "review.chance_and_best":
    "{exact, select, true {Chance {chance}, best {best}.} other {Chance about {chance}, best about {best}.}}",
  "review.bar.best_aim": "Best aim",
  "review.bar.best_row": "Best, row {row}",
  "review.bar.aim": "This aim",
  "review.aim_worth": "This aim was worth {share} of the best.",
  // Whether the chances are exact or estimated.
  "review.exact": "Exact",
  "review.estimate": "Estimate",
  "review.broken": "The link to the server broke before the review was finished.",
  // {grade} is review.grade.inaccuracy, mistake or blunder.
  "review.worst_deed":
    "{deed, select, bomb {{grade}: bomb at {at}} torpedo {{grade}: torpedo along row {at}} radar {{grade}: radar at {at}} other {{grade} at {at}}}",
  "review.worst_place": "{step, select, move {move {number}} other {shot {number}}}",
  "review.all_sound": "{step, select, move {Every move was sound.} other {Every shot was sound.}}",
  "review.worst": "{step, select, move {Worst moves} other {Worst shots}}",
  // "Sound" is graded best or good.
  "review.sound":
    "{step, select, move {{sound} of {total, plural, one {# move} other {# moves}} sound} other {{sound} of {total, plural, one {# shot} other {# shots}} sound}}",
  "review.luck_note":
    "Expected hits add up the chances of the shots taken. Luck seldom puts the two more than {margin} apart.",
  "review.winner": "Winner",
  "review.skill": "Skill",
  "review.luck": "Luck",
  "review.bar.hits": "Hits made",
  "review.bar.expected": "Hits expected",
  // Said of a player, whose gender is unknown.
  "review.luck.very_unlucky": "Very unlucky",
  "review.luck.unlucky": "Unlucky",
  "review.luck.ordinary": "Ordinary luck",
  "review.luck.lucky": "Lucky",
  "review.luck.very_lucky": "Very lucky",
  "review.ending.sunk": "{winner} won by sinking the whole fleet.",
  "review.ending.resigned": "{winner} won: {loser} resigned.",
  "review.ending.time": "{winner} won: {loser} ran out of time.",
  "review.ending.abandoned": "{winner} won: {loser} left the game.",
  "review.ending.limit": "The game reached the limit on its length, and nobody won.",
  "review.called_off": "The game was called off, and nobody won.",
  // These follow a reason.*, and name the cell or row that would have been better.
  "review.better.certain": "{at} was a certain hit.",
  "review.better.cell": "{at} offered {chance}.",
  "review.better.plain": "{at} was better.",
  // How much longer a choice makes the game, on average. {lost} is a number such as 0.4.
  "review.shot_lost": "Shots lost: {lost}.",
  // In place of the player's name.
  "review.you": "You",
  "review.better.row": "Row {row} was the best aim.",
  "review.better.aim": "{at} was the best aim.",
  // {uses} is a list of uses.*, such as "1 bomb and 2 torpedoes". The player lost the game.
  "review.unused": "Lost with {uses} unused. A weapon kept to the end is worth nothing.",

  // Why a shot got its grade. "It" is the shot or the weapon, and {hit} is a cell.
  "reason.certain": "A certain hit.",
  "reason.only_cell": "No other cell could hold a ship.",
  "reason.best_left": "As good as any cell that the salvo left out.",
  "reason.as_good": "As good as the likeliest cell.",
  "reason.likeliest": "No cell was likelier.",
  "reason.follow_up": "A sound follow-up.",
  "reason.search": "A sound searching shot.",
  "reason.thin_good_clue": "A thin chance, but its clue was worth the shot.",
  "reason.empty_good_clue": "It could not hit, but its clue was worth the shot.",
  "reason.thin_poor_clue": "A thin chance, and its clue promised little.",
  "reason.empty_poor_clue": "It could not hit, and its clue promised little.",
  "reason.thin": "A thin chance.",
  "reason.unlikely": "A ship was unlikely there.",
  "reason.wrong_way": "The ship hit at {hit} was less likely to lie that way.",
  "reason.left_wounded": "A wounded ship was waiting at {hit}.",
  "reason.left_hit": "The ship hit at {hit} may still have been afloat.",
  "reason.left_sweep": "The radar had found a ship elsewhere.",
  "reason.repeat": "That cell had been shot already.",
  "reason.would_touch": "No ship could fit there: it would have touched one that was hit.",
  "reason.ruled_out": "The answers so far had ruled that cell out.",
  "reason.no_room": "No ship could fit there.",
  "reason.swept": "The radar had shown that no other ship was there.",
  // The other {weapon} is the radar.
  "reason.best_use":
    "{weapon, select, bomb {A good time for the bomb, and no aim was better.} torpedo {A good time for the torpedo, and no aim was better.} other {A good time for the radar, and no aim was better.}}",
  "reason.good_use":
    "{weapon, select, bomb {A sound use of the bomb.} torpedo {A sound use of the torpedo.} other {A sound use of the radar.}}",
  "reason.sure_win": "Every cell that could hold a ship was within its reach.",
  "reason.blocked": "An island left it no room to run.",
  "reason.all_tried": "Every cell in its reach had been tried already.",
  "reason.no_ship": "No ship could be within its reach.",
  "reason.mostly_tried":
    "{lost} of its {cells, plural, one {# cell} other {# cells}} had been tried already.",
  "reason.mostly_empty":
    "No ship could be on {lost} of its {cells, plural, one {# cell} other {# cells}}.",
  "reason.short_reach":
    "Aimed there, it could reach only {cells, plural, one {# cell} other {# cells}}.",
  "reason.poor_aim": "The chances there were poor.",
  "reason.follow_up_first": "The hit at {hit} called for a plain shot first.",
  "reason.shot_instead":
    "{weapon, select, bomb {An ordinary turn was worth more than the bomb.} torpedo {An ordinary turn was worth more than the torpedo.} other {An ordinary turn was worth more than the radar.}}",
  "reason.too_soon":
    "{weapon, select, bomb {The bomb was worth more kept for later.} torpedo {The torpedo was worth more kept for later.} other {The radar was worth more kept for later.}}",
  "reason.same_use": "Part of a weapon's use, which has one grade.",
  "reason.backfire": "Nobody chose this shot: a mine fired it back.",
  "reason.best_search": "Not the likeliest cell, but as good for the search as a whole.",
  "reason.poor_clue": "Its clue promised little.",
  "reason.beside_miss":
    "It was next to the miss at {miss}. Every ship left had {length, plural, one {# cell} other {# cells}} or more, so there was room to skip.",
  "reason.inland": "A shot at the edge would have done more for the search.",
  "reason.poor_follow_up": "Another cell would have done more to finish what had been hit.",
  "reason.all_swept": "The radar had shown that all the ships left were elsewhere.",
  // {clue} is the cell of a miss that gave a clue.
  "reason.spent_clue": "The clue at {clue} showed that no ship was left in its row or column.",
  "reason.leaves_gaps": "It left gaps that take more shots to search.",
  // {ship} is any ship's name, and {length} its number of cells.
  "reason.last_ship": "Only the {length}-cell {ship} was left, and it can't fit there.",
  "reason.too_small":
    "The shortest ship left was the {length}-cell {ship}, and it can't fit there.",
  "reason.all_found": "Every ship left had been hit already, and none could reach that cell.",

  // The verdict and the lessons that a review opens on. They speak to one player, who may be a child.
  // A label before buttons with the players' names.
  "coach.for": "Advice for",
  "coach.won": "You won by about {count, plural, one {# shot} other {# shots}}.",
  "coach.lost": "You lost by about {count, plural, one {# shot} other {# shots}}.",
  "coach.against_par": "You took {shots, plural, one {# shot} other {# shots}}. Par was {par}.",
  "coach.cause.skill": "Skill decided it.",
  "coach.cause.luck": "Luck decided it.",
  "coach.cause.both": "Skill and luck both played a part.",
  "coach.skill":
    "Your choices cost you {own, plural, one {# shot} other {# shots}}, and your opponent's cost them {theirs}.",
  "coach.skill_alone": "Your choices cost you {own, plural, one {# shot} other {# shots}}.",
  "coach.good_luck":
    "{count, plural, =0 {Luck was even.} one {Luck gave you # shot.} other {Luck gave you # shots.}}",
  "coach.bad_luck": "Luck cost you {count, plural, one {# shot} other {# shots}}.",
  "coach.no_lessons": "You made no real error. Well played!",
  // {ship} and {other} are the names of two ships.
  "coach.hiding.touching":
    "Your {ship} touched your {other}, so a shot meant for one found the other. Leave water between your ships.",
  // Said of a lesson's bad habit.
  "coach.cost":
    "{count, plural, =0 {This cost you less than a shot.} one {This cost you about # shot.} other {This cost you about # shots.}}",
  // A legend under a board. Little room.
  "coach.key.yours": "your choice",
  // Said of a poorly chosen shot, before its reason.
  "coach.lucky_hit": "It hit, but that was luck.",
  "coach.key.better": "better choice",
  "coach.key.pattern": "the pattern",
  "lesson.pattern.title": "Search on a pattern",
  "lesson.pattern.advice":
    "Pick slanting lines, like one colour of a chessboard: no ship can hide between them. Shoot on those, first where there is most room. Once the shortest ship is sunk, space the lines wider.",
  "lesson.open_water.title": "Search where there is most room",
  "lesson.open_water.advice":
    "Shoot into the biggest stretch of open water, away from your misses. The more ways a ship can lie across a cell, the better the shot.",
  "lesson.edges.title": "Search the edges too",
  "lesson.edges.advice":
    "Ships can lie along the edge, and small ones fit into any gap. Don't leave those cells for last.",
  "lesson.radar.title": "Follow your radar",
  "lesson.radar.advice":
    "When the radar counts ships, shoot inside its square until you have found them. When it counts none, skip that square.",
  "lesson.clues.title": "Make every clue count",
  "lesson.clues.advice":
    "Shoot where the rows and columns with high numbers cross. While the numbers say little, pick a row and a column that you have not tried.",
  "lesson.weapons.title": "Get more from your weapons",
  "lesson.weapons.advice":
    "Aim them at wide water that you have not tried, where ships have room. Use plain shots to finish a ship that you have hit.",
  "lesson.finish.title": "Finish a ship that you have hit",
  "lesson.finish.advice":
    "After a hit, shoot next to it until the ship sinks. Only then go back to searching.",
  "lesson.direction.title": "Follow the ship the likeliest way",
  "lesson.direction.advice":
    "After one hit, try the side with the most room. After two, picture how the ship must lie, and carry on that way.",
  "lesson.room.title": "Check that a ship can fit",
  "lesson.room.advice":
    "Before you shoot, look at which ships are left. If none of them fits through a cell, skip it.",
  "lesson.apart.title": "Skip the water round a ship",
  "lesson.apart.advice":
    "In these rules ships keep apart. So the cells that touch a ship are empty.",
  "lesson.answers.title": "Use what you have been told",
  "lesson.answers.advice":
    "Earlier answers show that some cells are empty. Work out which, and skip them.",
  "lesson.repeat.title": "Shoot each cell only once",
  "lesson.repeat.advice":
    "A second shot at a cell tells you nothing new. Look at your marks before you fire.",
  // A position from the game, to be tried again.
  "exercise.task": "Position {number} of {total}. Where would you shoot now?",
  "exercise.salvo": "The gunsights are the salvo's other shots.",
  "exercise.sea": "The sea as you saw it",
  "exercise.fleet": "The ships to find",
  "exercise.show": "Show me",
  // {cells} is a list of cells, joined with "or".
  "exercise.shown": "The best cells are ringed, such as {cells}.",
  "exercise.next": "Next",

  // {first} is a tunnel service, and {others} is a list of more, joined with "or".
  "sharing.privacy_with_others":
    "The game will be carried by {first} (or, if that fails, {others}), which can read its traffic.",
  "sharing.privacy": "The game will be carried by {first}, which can read its traffic.",
  "sharing.on": "Shared through {provider}, which can read the traffic. Keep Seabattle running.",
  "sharing.advice":
    "Seabattle keeps trying. Check the internet connection, or try another network, such as a phone's hotspot. Or install cloudflared, or name an SSH server of your own with {option}.",
  "sharing.checking": "{provider} gave an address. Checking that it answers…",
  "sharing.connecting": "Connecting to {provider}…",
  "sharing.moved": "The address has changed, so links that you sent before no longer work.",
  "sharing.failed": "Sharing failed. Games on this network go on.",
  "sharing.dropped": "The tunnel has dropped. Bringing it back.",
  "sharing.friend_elsewhere": "My friend is somewhere else",
  "sharing.stop_warning":
    "Friends elsewhere can't play until you share again. Their games are kept.",
  "sharing.stop_question": "Stop sharing?",
  "sharing.stop": "Stop sharing",
  "sharing.start": "Share over the internet",
  "sharing.title": "Sharing",
  // A small badge in the top bar.
  "sharing.badge.on": "Shared",
  "sharing.badge.failed": "Sharing failed",
  "sharing.badge.connecting": "Connecting…",
  "sharing.this_computer": "This computer",
  // {who} is a tunnel service or sharing.this_computer.
  "sharing.failure": "{who}: {cause}",
  "sharing.detail": "The error was “{detail}”.",
  "sharing.said": "It said: “{said}”",
  // "It" is the tunnel service. No full stop follows a {path}, which may be copied.
  "sharing.cause.ended": "It ended without giving an address.",
  "sharing.cause.no_address":
    "No address came in {seconds, plural, one {# second} other {# seconds}}.",
  "sharing.cause.ended_early": "It ended before its address answered.",
  "sharing.cause.bad_address": "The address that it gave does not work.",
  "sharing.cause.no_session": "It gave no session.",
  "sharing.cause.no_connection": "No connection.",
  "sharing.cause.no_forward": "It refused to forward a port.",
  "sharing.cause.port_refused": "It refused to forward port {port}.",
  "sharing.cause.key_changed":
    "Its key has changed, so it may be an impostor. If the change is genuine, delete its line in {path}",
  "sharing.cause.key_refused": "It does not let {user} in with Seabattle's key, which is in {path}",
  "sharing.cause.key_damaged": "Seabattle's key is damaged. For a new one, delete {path}",
  "sharing.cause.keys_damaged": "The list of servers' keys is damaged: {path}",
  "sharing.cause.local_port": "The port for the tunnel can't be opened.",
  "sharing.cause.local_file": "{path} can't be used.",
  "sharing.cause.local_stopped": "Sharing has stopped, and needs starting again.",
  // These follow a sharing.cause.*.
  "sharing.why.timeout": "It did not answer in time.",
  "sharing.why.certificate": "Its certificate is not trusted.",
  "sharing.why.insecure": "No secure connection could be made.",
  "sharing.why.unknown_host": "No computer of that name was found.",
  "sharing.why.refused": "Nothing is listening there.",
  "sharing.why.closed": "The connection was closed.",
  "sharing.why.stranger": "Something else answers there, with status {status}.",
  "sharing.why.garbled": "It gave no proper answer.",

  "refusal.already_placed": "Your fleet is already placed and sealed.",
  "refusal.not_started": "The battle begins when both fleets are placed.",
  "refusal.not_your_turn": "It is not your turn.",
  "refusal.not_your_turn.hint": "A hint is for your turn to fire.",
  "refusal.empty_message": "The message is empty.",
  "refusal.no_opponent": "Nobody has joined the game yet.",
  "refusal.opponent_present": "Your opponent is here.",
  "refusal.not_arrived": "A player has not come to this game yet, so the win can't be claimed.",
  "refusal.arrived": "Your opponent has come to this game, so it can't be called off.",
  "refusal.too_soon":
    "You can claim the win in {seconds, plural, one {# second} other {# seconds}}.",
  "refusal.no_hurry": "There is no hurry in this game, so nobody can claim the win.",
  "refusal.cut_off": "Your opponent can't reach the game, so the win can't be claimed.",
  "refusal.game_over": "The game is over.",
  "refusal.rematch_begun": "The rematch has already begun.",
  "refusal.rematch_begun.new_pass": "A rematch has begun. Make a pass from that game.",
  "refusal.spectator": "Spectators can only watch.",
  "refusal.bad_clock": "A turn can last from {least} to {most} seconds.",
  "refusal.bad_clock.no_hurry": "A game with no hurry can't have a clock.",
  "refusal.game_full": "Both seats in this game are taken.",
  "refusal.no_such_game": "There is no game with the code {game}.",
  "refusal.no_such_game.deleted": "This game has been deleted.",
  "refusal.no_such_game.not_a_code":
    "“{typed}” is not a game's code, which has 8 letters and digits.",
  "refusal.no_such_game.wrong_character":
    "“{typed}” is not a game's code: no code has “{character}” in it. Look for one like it.",
  "refusal.bad_token": "That token belongs to neither seat of this game.",
  // A pass is a link that carries a player's seat to another device.
  "refusal.bad_pass": "That pass is wrong, used or too old. Make a new one.",
  "refusal.bad_pass.spent":
    "A link to this seat has already been used. If that was not you, someone else may have seen your fleet. Ask the host for a new link.",
  "refusal.no_link.direct": "A return link is for a player who came through the tunnel.",
  "refusal.no_link.present": "{name} is connected, and needs no link.",
  "refusal.no_link.not_shared": "A return link needs sharing to be on, with a working address.",
  "refusal.not_host": "Only the host can do that, at the server's own computer.",
  "refusal.busy": "The server is too busy for that just now. Try again shortly.",
  "refusal.busy.tunnel": "The tunnel is not ready yet. Try again shortly.",
  "refusal.not_over.review": "A game can be reviewed once it is over.",
  "refusal.wrong_turn": "That shot was for another turn.",
  "refusal.message_too_long":
    "A message can have at most {most, plural, one {# character} other {# characters}}.",
  "refusal.name_too_long":
    "A name can have at most {most, plural, one {# character} other {# characters}}.",
  "refusal.log_full":
    "This game has reached its limit of {most, plural, one {# message} other {# messages}}.",
  "refusal.log_full.devices":
    "A seat can be carried to at most {most, plural, one {# device} other {# devices}}.",
  "refusal.log_full.profile":
    "A profile can be used on at most {most, plural, one {# device} other {# devices}}.",
  "refusal.no_chat": "Chat is off in this tournament.",
  "refusal.no_such_tournament": "There is no tournament with the code “{typed}”.",
  "refusal.unreadable_tournament":
    "This tournament is damaged, or a newer version of Seabattle stored it.",
  "refusal.bad_token.tournament": "This device no longer has a place in the tournament.",
  "refusal.removed": "The organiser has removed you from this tournament.",
  "refusal.no_entry.locked": "The organiser has closed this tournament to new players.",
  "refusal.no_entry.full": "This tournament has its limit of {most} players.",
  "refusal.no_entry.late": "It is too late to join this tournament, but you can watch.",
  "refusal.tournament.over": "The tournament is over.",
  "refusal.tournament.too_few": "A round needs at least two players.",
  "refusal.tournament.no_player": "There is no such player.",
  "refusal.tournament.moved_on": "The next round has begun, so that result can't be changed.",
  "refusal.tournament.changes": "This tournament has reached its limit of {most} changes.",
  "refusal.no_such_day": "That day is over, and its fleet can no longer be begun.",
  "refusal.not_over": "The game is not over yet.",
  "refusal.bad_fleet": "The fleet is not placed as the rules demand.",
  "refusal.bad_move": "The rules don't allow that move.",
  "refusal.bad_request": "The server did not understand that. Reload the page.",
  // {detail} is a library's English.
  "refusal.bad_message": "That can't be read: {detail}.",
  "refusal.unreadable_game": "The stored game {game} can't be read.",
  "refusal.too_large":
    "That is larger than the limit of {most, plural, one {# byte} other {# bytes}}.",
  "refusal.too_slow": "The request took over {seconds, plural, one {# second} other {# seconds}}.",
  "refusal.too_fast":
    "Your address has reached its limit on this server. Close a game, or wait a moment.",
  "refusal.too_fast.games": "Too many new games: the limit is {most} a minute. Wait a moment.",
  "refusal.too_fast.jobs":
    "Too many fleets, hints and reviews: the limit is {most} a minute. Wait a moment.",
  "refusal.too_fast.messages": "Too many messages: the limit is {most} a minute. Wait a moment.",
  "refusal.too_fast.guesses":
    "Too many wrong codes or tokens: the limit is {most} a minute. Wait a moment.",
  "refusal.busy.spectators":
    "This game has its limit of {most, plural, one {# spectator} other {# spectators}}.",
  "refusal.busy.seat":
    "This seat has its limit of {most, plural, one {# connection} other {# connections}}. Close one.",
  "refusal.store_failed": "The server's database failed. Try again.",
  "refusal.store_failed.damaged":
    "The server's database is damaged. Its host should run “seabattle copy”, and serve the copy.",
  "refusal.unreachable": "The server can't be reached. Try again in a moment.",
  "refusal.not_loaded": "Part of the page could not be loaded. It keeps trying.",
  // A rule file's own words stay as they are: {key}, first_row, count, islands, format, name,
  // length, bomb, true, false, [[ships]], [weapons], and examples in straight quotes.
  "refusal.bad_rules.letter": "The letter of “{ship}” must be one letter.",
  "refusal.bad_rules.dotted_key": "No key of a rule file has dots in it.",
  "refusal.bad_rules.length": "The length of “{ship}” must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.rows": "The number of rows must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.columns": "The number of columns must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.first_row": "first_row must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.ships": "The number of ships must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.mines": "The number of mines must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.shots": "The number of shots must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.silent_salvo":
    "Rules that never announce a sinking can't have a salvo of one shot for each ship afloat, which would give each sinking away. Use a fixed number of shots.",
  "refusal.bad_rules.shape_mark":
    'The shape of “{ship}” has “{mark}” in it. Draw it with X for the ship and . for water, as in [".X.", "X.X"].',
  "refusal.bad_rules.shape_rows":
    "The rows of the shape of “{ship}” differ in length. Fill the short ones with dots.",
  "refusal.bad_rules.shape_pieces":
    "The shape of “{ship}” is in several pieces. Its cells must join, along sides or at corners.",
  "refusal.bad_rules.shape_length":
    "The shape of “{ship}” has {drawn, plural, one {# cell} other {# cells}}, but its length is {value}. Leave the length out.",
  "refusal.bad_rules.namesakes":
    "Two ships called “{ship}” have {length, plural, one {# cell} other {# cells}} but different shapes, so no answer could tell which has sunk. Give them different names.",
  "refusal.bad_rules.not_a_letter":
    "The alphabet has “{letter}”, which can't be typed as one of its letters.",
  "refusal.bad_rules.letter_twice": "The alphabet has “{letter}” twice among its letters.",
  "refusal.bad_rules.island_twice": "The island {at} is listed twice.",
  "refusal.bad_rules.old_format":
    "“{key}” is used as only format 2 allows. Write format = 2, or leave that line out.",
  "refusal.bad_rules.weapon_key":
    "There is no key “{typed}”. It is a weapon: put it under [weapons].",
  "refusal.bad_rules.too_deep": "A value is nested too deeply or has too many digits.",
  // {typed} is a line of the file, and {detail} a library's English.
  "refusal.bad_rules.toml": "“{typed}” is not valid TOML. {detail}.",
  "refusal.bad_rules.no_ships":
    "There are no ships. List each under [[ships]], with a name and a length.",
  "refusal.bad_rules.missing_key": "The key “{key}” is missing.",
  "refusal.bad_rules.unknown_key": "There is no key “{typed}”.",
  "refusal.bad_rules.rule_key":
    "There is no key “{typed}”. It is a key of the rules: move it above the first [[ships]].",
  "refusal.bad_rules.not_a_weapon":
    "There is no weapon “{typed}”. It is a key of the rules: move it above [weapons].",
  "refusal.bad_rules.ship_key":
    "There is no key “{typed}”. It is a key of a ship: put [[ships]] above each ship.",
  "refusal.bad_rules.key_twice": "The key “{key}” is given twice.",
  "refusal.bad_rules.huge": "“{key}” is far out of range.",
  "refusal.bad_rules.newer_format":
    "This is format {format}, and this Seabattle knows none after {known}. Upgrade Seabattle.",
  "refusal.bad_rules.no_format": "There is no format {format}. Write format = {known}.",
  "refusal.bad_rules.count": "“count” must be at least 1, not {count}.",
  "refusal.bad_rules.uses": "The uses of a weapon must be from {least} to {most}, not {value}.",
  "refusal.bad_rules.shapes":
    "A fleet can have at most {most, plural, one {# different shape} other {# different shapes}}.",
  "refusal.bad_rules.shape_size": "The shape of “{ship}” must fit in {most}x{most} cells.",
  "refusal.bad_rules.shape_cells":
    "The shape of “{ship}” must have from 1 to {most, plural, one {# cell} other {# cells}} marked X, not {value}.",
  "refusal.bad_rules.few_letters":
    "Too few letters: the alphabet has {count, plural, one {# letter} other {# letters}}, and the grid has {axis, select, rows {{needed, plural, one {# row} other {# rows}}} other {{needed, plural, one {# column} other {# columns}}}}. Write out every letter, in order.",
  "refusal.bad_rules.many_letters":
    "An alphabet can have at most {most, plural, one {# letter} other {# letters}}, not {count}.",
  "refusal.bad_rules.island": "The island “{typed}” is not a cell of the grid.",
  "refusal.bad_rules.not_an_island": 'Each of “islands” must be a cell such as "{example}".',
  "refusal.bad_rules.island_off_grid":
    "The island [{row}, {column}] is off the {rows}x{columns} grid, whose rows and columns count from 0.",
  "refusal.bad_rules.too_many_ships":
    "A fleet can have at most {most, plural, one {# ship} other {# ships}}, and “{ship}” brings it to {count}.",
  "refusal.bad_rules.not_a_ship": "Ship {number} must have a name and a length.",
  "refusal.bad_rules.choice":
    "{kind, select, number {“{key}” must be a whole number, or one of {choices}.} other {“{key}” must be one of {choices}.}}",
  "refusal.bad_rules.type":
    '{kind, select, number {“{key}” must be a whole number, without quotes.} boolean {“{key}” must be true or false.} text {“{key}” must be text in quotes.} ships {“{key}” must be a list of ships, each under [[ships]].} islands {“{key}” must be a list of cells, such as ["C3", "D3"].} shape {“{key}” must be a list of rows, such as [".X.", "X.X"].} other {“{key}” must be a table, such as [weapons] with bomb = 1 under it.}}',
  "refusal.bad_rules.name_length":
    "A name must have 1 to {most, plural, one {# character} other {# characters}}: “{name}”.",
  "refusal.bad_rules.name_characters":
    "A name has a control character or a space at one end: “{name}”.",
  "refusal.no_fit.too_long":
    "The fleet does not fit on the {rows}x{columns} grid: the {ship} is {length, plural, one {# cell} other {# cells}} long.",
  "refusal.no_fit.cells":
    "The fleet does not fit on the {rows}x{columns} grid: {ships, plural, one {# ship needs} other {# ships need}} {needed, plural, one {# cell} other {# cells}}, and it has {cells}.",
  "refusal.no_fit.too_large":
    "The fleet does not fit on the {rows}x{columns} grid: the {ship} overhangs it however it is turned.",
  "refusal.no_fit.islands":
    "The fleet does not fit on the {rows}x{columns} grid: the islands leave no place for the {ship}.",
  "refusal.no_fit.water":
    "The fleet does not fit on the {rows}x{columns} grid: it needs {needed, plural, one {# cell} other {# cells}}, and the islands leave {cells}.",
  "refusal.no_fit.mines":
    "The fleet does not fit on the {rows}x{columns} grid with {mines, plural, one {# mine} other {# mines}}: it leaves {cells, plural, one {# cell} other {# cells}} of water.",
  "refusal.no_fit.touching":
    "The fleet does not fit on the {rows}x{columns} grid: it has no room to keep the ships from touching.",
  "refusal.no_fit.exhausted":
    "The fleet does not fit on the {rows}x{columns} grid: every arrangement was tried.",
  "refusal.no_fit.gave_up":
    "The fleet does not fit on the {rows}x{columns} grid: a long search found no way to place every ship.",
  "refusal.no_fit.long_ships":
    "The fleet does not fit on the {rows}x{columns} grid: it has no room for so many ships of {length, plural, one {# cell} other {# cells}} or more.",
  "refusal.bad_file.too_large": "The file is larger than the limit of {kilobytes} KB.",
  "refusal.bad_file.not_text": "This is not a text file. Save it as plain text, in UTF-8.",
  // {cause} is another refusal: one or more whole sentences.
  "refusal.context.line": "Line {line}: {cause}",
  "refusal.context.nth_ship": "Ship {number}: {cause}",
  "refusal.context.named_ship": "Ship {number} (“{ship}”): {cause}",
  "refusal.context.likely": "{cause} Did you mean “{nearest}”?",
  "refusal.context.keys": "{cause} The keys are {choices}.",
  "refusal.context.ship_table":
    '{cause} Write each ship on three lines: [[ships]], then name = "{ship}", then length = {length}.',
  "refusal.bad_record": "This is not a saved game.",
  "refusal.bad_record.empty": "The file is empty.",
  "refusal.bad_record.newer":
    "The record has format {format}, and this Seabattle reads none after {known}. Upgrade Seabattle.",
  "refusal.bad_record.cut_at_line": "The record is cut short at line {line}.",
  // {part} is a key in the file. {cause} is a whole sentence.
  "refusal.bad_record.at_part": "The record was altered at “{part}”. {cause}",
  // {seat} is 0 or 1, as in the file.
  "refusal.bad_record.at_name": "The record was altered at seat {seat}'s name. {cause}",
  "refusal.bad_record.at_fleet": "The record was altered at seat {seat}'s fleet. {cause}",
  "refusal.bad_record.at_shot": "The record was altered at shot {first}. {cause}",
  "refusal.bad_record.at_shots": "The record was altered at shots {first} to {last}. {cause}",
  "refusal.bad_record.at_end": "The record was altered at the end of the shots. {cause}",
  "refusal.bad_record.checksum": "This part no longer matches its checksum.",
  "refusal.bad_record.malformed": "The record can't be read at line {line}.",
  "refusal.bad_record.cut_short": "The record is cut short after shot {listed}.",
  "refusal.bad_record.seal": "The fleet does not match its seal.",
  "refusal.bad_record.answer": "Its answer at {at} is not the one that the sealed fleet gives.",
  "refusal.bad_record.impossible": "The game could not have gone that way.",
};
