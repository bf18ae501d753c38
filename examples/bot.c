/* A Seabattle bot: it fires beside its hits, and otherwise at random.
 * Try it:  cc -O2 -o mine examples/bot.c && seabattle arena ./mine random */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SIDE 26 /* of the largest grid */

typedef struct { int row, column; } Cell;
enum { WATER, ISLAND, SHIP, GAP, MINE, TRIED, HIT };

static char line[4000000]; /* the longest game takes 3 MB */
static int rows, columns, sea[SIDE][SIDE];

/* ---- Just enough JSON. A value is a pointer to its first character in `line`. ---- */

/* The character after the value: a comma, a colon or a closing bracket. */
static const char *end(const char *at) {
    for (int depth = 0; *at && (depth || !strchr(",:]}", *at)); at++) {
        if (*at == '[' || *at == '{') depth++;
        if (*at == ']' || *at == '}') depth--;
        if (*at == '"')
            for (at++; *at != '"'; at++) at += *at == '\\';
    }
    return at;
}

/* To walk through a list. Each gives NULL when there is no such item. */
static const char *first(const char *list) { return list && list[1] != ']' ? list + 1 : NULL; }
static const char *next(const char *item) { return *(item = end(item)) == ',' ? item + 1 : NULL; }

/* Is the value this text? */
static int is(const char *value, const char *text) {
    size_t length = strlen(text);
    return value && *value == '"' && !strncmp(value + 1, text, length) && value[length + 1] == '"';
}

/* An object's field, or NULL. */
static const char *get(const char *object, const char *name) {
    for (const char *key = object + 1; key; key = next(end(key) + 1))
        if (is(key, name)) return end(key) + 1;
    return NULL;
}

static int number(const char *value) { return value ? atoi(value) : 0; }
static Cell cell_in(const char *pair) { return (Cell){number(pair + 1), number(next(pair + 1))}; }

/* ---- The game ---- */

static int at(int row, int column) {
    return row >= 0 && row < rows && column >= 0 && column < columns ? sea[row][column] : ISLAND;
}

static void clear_sea(const char *rules) {
    rows = number(get(rules, "rows"));
    columns = number(get(rules, "columns"));
    memset(sea, 0, sizeof sea);
    for (const char *island = first(get(rules, "islands")); island; island = next(island))
        sea[cell_in(island).row][cell_in(island).column] = ISLAND;
}

/* Puts the ship's cells anywhere, turned and mirrored at random. Are they all on free water? */
static int try_ship(const char *ship, Cell *cells) {
    int count = 0, row = 0;
    for (const char *text = first(get(ship, "shape")); text; text = next(text), row++)
        for (int column = 0; text[column + 1] != '"'; column++)
            if (text[column + 1] == 'X') cells[count++] = (Cell){row, column};
    for (int length = number(get(ship, "length")); count < length; count++)
        cells[count] = (Cell){0, count}; /* it has no shape, so it is straight */

    int turn = rand() % 2, down = rand() % 2 ? 1 : -1, right = rand() % 2 ? 1 : -1;
    int top = rand() % rows, left = rand() % columns;
    for (int i = 0; i < count; i++) {
        Cell cell = turn ? (Cell){cells[i].column, cells[i].row} : cells[i];
        cells[i] = (Cell){top + down * cell.row, left + right * cell.column};
        if (at(cells[i].row, cells[i].column) != WATER) return 0;
    }
    return 1;
}

/* Fills `cells` ship by ship. Fails if the first ships leave no room for a later one. */
static int try_fleet(const char *rules, Cell *cells) {
    const char *touching = get(rules, "touching");
    int gap = *touching == 't' ? 0 : is(touching, "corners") ? 1 : 2; /* in steps from a ship */
    clear_sea(rules);
    for (const char *ship = first(get(rules, "ships")); ship; ship = next(ship)) {
        for (int tries = 0; !try_ship(ship, cells); tries++)
            if (tries == 1000) return 0;
        for (int left = number(get(ship, "length")); left--; cells++) {
            sea[cells->row][cells->column] = SHIP;
            for (int r = -1; r <= 1; r++)
                for (int c = -1; c <= 1; c++)
                    if (abs(r) + abs(c) <= gap && at(cells->row + r, cells->column + c) == WATER)
                        sea[cells->row + r][cells->column + c] = GAP;
        }
    }
    return 1;
}

static void place(const char *rules) {
    Cell fleet[SIDE * SIDE], *cell = fleet;
    while (!try_fleet(rules, fleet)) continue;
    printf("{\"type\":\"place\",\"ships\":[");
    for (const char *ship = first(get(rules, "ships")); ship; ship = next(ship)) {
        printf("{\"cells\":[");
        for (int left = number(get(ship, "length")); left--; cell++)
            printf("[%d,%d]%s", cell->row, cell->column, left ? "," : "");
        printf("]}%s", next(ship) ? "," : "");
    }
    printf("],\"mines\":[");
    for (int left = number(get(rules, "mines")); left;) {
        int row = rand() % rows, column = rand() % columns;
        if (sea[row][column] != WATER && sea[row][column] != GAP) continue;
        sea[row][column] = MINE;
        printf("[%d,%d]%s", row, column, --left ? "," : "");
    }
    printf("]}\n");
}

/* The untried cell with the highest score. Change this to make the bot better. */
static Cell best_cell(void) {
    Cell best = {0, 0};
    int best_score = -1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            int score = rand() % 1000;
            if (at(r - 1, c) == HIT || at(r + 1, c) == HIT) score += 1000;
            if (at(r, c - 1) == HIT || at(r, c + 1) == HIT) score += 1000;
            if (at(r, c) == WATER && score > best_score) best = (Cell){r, c}, best_score = score;
        }
    return best;
}

static void fire(const char *view) {
    const char *turn = get(view, "turn");
    int you = number(get(view, "you"));
    clear_sea(get(view, "rules"));
    for (const char *entry = first(get(view, "log")); entry; entry = next(entry))
        if (is(get(entry, "type"), "shot") && number(get(entry, "seat")) == you) {
            Cell cell = cell_in(get(entry, "cell"));
            sea[cell.row][cell.column] = is(get(entry, "result"), "hit") ? HIT : TRIED;
        }
    printf("{\"type\":\"fire\",\"turn\":%d,\"cells\":[", number(get(turn, "number")));
    for (int left = number(get(turn, "shots")); left--;) {
        Cell cell = best_cell();
        sea[cell.row][cell.column] = TRIED;
        printf("[%d,%d]%s", cell.row, cell.column, left ? "," : "");
    }
    printf("]}\n");
}

int main(void) {
    const char *seed = getenv("SEABATTLE_SEED");
    srand(seed ? atoi(seed) : time(NULL));
    while (fgets(line, sizeof line, stdin)) {
        if (!is(get(line, "type"), "view")) continue;
        if (is(get(line, "phase"), "placing")) place(get(line, "rules"));
        if (is(get(line, "phase"), "battle")) fire(line);
        fflush(stdout);
    }
    return 0;
}
