#include "server/exercise/lessons.h"

#include "common/base/memory.h"

const struct lesson LESSONS[] = {
    {"Five in a row", "black=f8,g8,h8,i8 white=e8,g9,h7,i9", GOAL_WIN,
     "Black and White take turns to put a stone on an empty point. Stones never move. The first "
     "to have five in a row wins. You are Black, and have four, from F8 to I8. Put the fifth "
     "on J8: type j8, or aim there with the arrow keys, and press Enter.",
     "That is the whole aim of the game. The rest is how to get there against someone who is "
     "in your way."},
    {"Any direction", "black=f6,g7,i9,j10 white=g6,h7,f8,j9", GOAL_WIN,
     "A row may run across, up or along a diagonal, and its stones may be played in any order. "
     "Find the point that gives you five.",
     "Diagonals and gaps are what people overlook. After each move, look along all four lines "
     "through the new stone."},
    {"Stop a four", "black=f9,h8,i7,g11 white=g9,h9,i9,j9", GOAL_DEFEND,
     "Stones that need just one more to make five are called a four. White has a four, from G9 "
     "to J9. Stop it.",
     "A four leaves no choice: block it at once, unless you can make five yourself."},
    {"The open four", "black=g8,h8,i8 white=g9,h10,i6", GOAL_WIN,
     "Four in a row with both ends empty is an open four. Your opponent can block only one end. "
     "Make one from your three stones, and then win.",
     "An open four cannot be stopped. So the danger starts a move earlier, with three."},
    {"Stop an open three", "black=h7,g9,k7 white=g7,h8,i9", GOAL_DEFEND,
     "Three in a row with room at both ends is an open three. One more stone makes it an open "
     "four. White has one, from G7 to I9. Stop it while you can.",
     "Block an open three right beside it, at either end. If you wait for the four, it is too "
     "late."},
    {"The broken three", "black=g7,i5,j10 white=h6,h7,h9", GOAL_DEFEND,
     "A three with a gap is just as dangerous: filling the gap makes an open four. Find White's "
     "broken three, and stop it.",
     "A broken three can be blocked in its gap, or right beside either end."},
    {"Two threes at once", "black=g8,h8,i9,i10 white=f6,h5,g11,k9", GOAL_WIN,
     "One threat is simply blocked. To win, make two with one stone. Find the point that makes "
     "two open threes, and play on to five.",
     "That is a double three. Look for the points where two of your lines cross, and watch for "
     "your opponent's."},
    {"Four-three", "black=f8,g8,h8,i9,i10 white=e8,f5,g5,h5,k11", GOAL_WIN,
     "White has an open three, from F5 to H5, so your threes alone are too slow. But a four must "
     "be answered first. Make a four and an open three with one stone, and play on to five.",
     "That is a four-three, the commonest way to win. White had to block the four, and never had "
     "time to use the three."},
    {"A run of fours", "black=e8,f8,g8,f9,h9,h10 white=d8,g10,h11,k4,l4,m4,k13,l13,m13", GOAL_WIN,
     "White has two open threes, and you have no four-three yet. But while you make fours, White "
     "can only block. Make a four whose stone prepares a four-three, and keep going.",
     "Players call this a VCF: victory by continuous fours. Before you block a three, see "
     "whether you have one."},
    {"Renju: forbidden points",
     "rule=renju black=g8,h8,i9,i10,j4,j5,k3,l3,m3 white=e10,f6,g11,h5,k9,k12,l6,n3,d4", GOAL_WIN,
     "Renju is the same game with a handicap for Black, who moves first. Black may not make two "
     "open threes with one stone, nor two fours. That is a foul, and loses; I8 is marked as one. "
     "A four-three is allowed. Find it, and win.",
     "In Renju, a four-three is the only double threat that Black may make. White has no fouls."},
    {"Renju: six is too many",
     "rule=renju black=e8,f8,g8,i8,j8,g12,h12,i12 white=d8,k8,f6,h5,i6,e10,k10,m5", GOAL_WIN,
     "Black's third foul is an overline: six or more in a row. H8 would make six, so it loses. "
     "Win with exactly five.",
     "Only Black needs exactly five. For White, and in the ordinary game, six or more win too."},
    {"Renju: catch a foul", "rule=renju black=g8,h8,i9,i10,n3 white=j7,k6,m4,f11 turn=white",
     GOAL_WIN,
     "This time you are White. I8 is forbidden to Black, as it would make two open threes. Make "
     "a four that can be blocked only there, and then win.",
     "Black may not play a foul even to block. When you are White, aim your lines at Black's "
     "forbidden points."},
    {"Why Swap2 exists", "black=g7,h8,j8,k7 white=e11,f3,l12,m3", GOAL_WIN,
     "Moving first is a great advantage: with perfect play, Black always wins. Here White has "
     "merely kept away for four moves, and is already lost. Show how.",
     "Swap2 makes the start fair. One player places three stones, two black and one white. The "
     "other picks a colour, or adds two stones and hands the choice back. Whoever sets up a "
     "lopsided start gets its bad side. Try it with /ai opening=swap2."},
};

const int LESSON_COUNT = COUNT_OF(LESSONS);
