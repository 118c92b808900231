/* Evaluates a dynamic equation once. It is lines of assignments, such as `@O.x = @P.x * @In0`, over numbers and
 * vectors of four. */
#include "import/effekseer/values.h"

#include <ctype.h>

enum { MAX_EQUATION_BYTES = 2048, MAX_VARIABLES = 64 };

/* A number has itself in all four. */
typedef struct value {
    double at[4];
} value;

typedef struct variable {
    const char *name;
    size_t length;
    value is;
} variable;

typedef struct evaluator {
    const char *next;
    variable variables[MAX_VARIABLES]; /* the first is the output */
    size_t count, first_input, first_time, first_own;
    double random;
    int depth;
    bool is_invalid, reads_input, reads_time;
} evaluator;

static value number_value(double number)
{
    return (value){{number, number, number, number}};
}

static bool accept(evaluator *e, char symbol)
{
    for (e->next += strspn(e->next, " \t\r"); *e->next == '\\'; e->next += strspn(e->next, " \t\r"))
        e->next += 1 + strspn(e->next + 1, "\r\n");
    if (*e->next != symbol) return false;
    e->next += symbol != '\0';
    return true;
}

static void expect(evaluator *e, char symbol)
{
    if (!accept(e, symbol)) e->is_invalid = true;
}

static variable read_name(evaluator *e)
{
    accept(e, '\0');
    variable read = {.name = e->next};
    while (*e->next == '@' || isalnum((unsigned char)*e->next) || (unsigned char)*e->next > 127) e->next++;
    read.length = (size_t)(e->next - read.name);
    return read;
}

static bool is_named(variable read, const char *name, size_t length)
{
    return read.length == length && memcmp(read.name, name, length) == 0;
}

/* `count` if there is none. */
static size_t find_variable(const evaluator *e, variable wanted)
{
    size_t i = 0;
    while (i < e->count && !is_named(wanted, e->variables[i].name, e->variables[i].length)) i++;
    return i;
}

/* The index of `.x`, `.y`, `.z` or `.w`, or -1 if none comes next. */
static int read_component(evaluator *e)
{
    if (!accept(e, '.')) return -1;
    const variable name = read_name(e);
    for (int i = 0; i < 4; i++)
        if (is_named(name, &"xyzw"[i], 1)) return i;
    e->is_invalid = true;
    return -1;
}

static value read_sum(evaluator *e);

/* After the opening parenthesis. */
static value read_call(evaluator *e, variable name)
{
    const bool is_random = is_named(name, "rand", 4), is_step = is_named(name, "step", 4),
               is_sine = is_named(name, "sin", 3);
    if (is_random && accept(e, ')')) return number_value(e->random);
    value result = read_sum(e);
    if (is_step) expect(e, ',');
    const value second = is_step ? read_sum(e) : result;
    expect(e, ')');
    if (!is_random && !is_step && !is_sine && !is_named(name, "cos", 3)) e->is_invalid = true;
    for (int i = 0; i < 4; i++)
        result.at[i] = is_random ? e->random
                       : is_step ? second.at[i] >= result.at[i]
                       : is_sine ? sin(result.at[i])
                                 : cos(result.at[i]);
    return result;
}

static value read_variable_or_call(evaluator *e)
{
    const variable name = read_name(e);
    if (accept(e, '(')) return read_call(e, name);
    const size_t index = find_variable(e, name);
    e->is_invalid |= index == e->count;
    e->reads_input |= index >= e->first_input && index < e->first_time;
    e->reads_time |= index >= e->first_time && index < e->first_own;
    return e->variables[index < e->count ? index : 0].is;
}

static value combine(value a, char symbol, value b)
{
    for (int i = 0; i < 4; i++)
        a.at[i] = symbol == '+'   ? a.at[i] + b.at[i]
                  : symbol == '-' ? a.at[i] - b.at[i]
                  : symbol == '*' ? a.at[i] * b.at[i]
                  : symbol == '/' ? a.at[i] / b.at[i]
                                  : fmod(a.at[i], b.at[i]);
    return a;
}

static value read_factor(evaluator *e)
{
    double sign = 1, number = 0;
    while (accept(e, '+') || accept(e, '-')) sign *= e->next[-1] == '-' ? -1 : 1;
    value result = {{0}};
    if (accept(e, '(')) {
        result = read_sum(e);
        expect(e, ')');
    } else if (isdigit((unsigned char)*e->next) || *e->next == '.') {
        e->is_invalid |= !mote_parse_number(&e->next, &number);
        result = number_value(number);
    } else {
        result = read_variable_or_call(e);
    }
    const int component = read_component(e);
    return combine(component < 0 ? result : number_value(result.at[component]), '*', number_value(sign));
}

static value read_product(evaluator *e)
{
    value result = read_factor(e);
    while (!e->is_invalid && (accept(e, '*') || accept(e, '/') || accept(e, '%'))) {
        const char symbol = e->next[-1];
        result = combine(result, symbol, read_factor(e));
    }
    return result;
}

static value read_sum(evaluator *e)
{
    e->is_invalid |= e->depth == MAX_NESTING;
    if (e->is_invalid) return number_value(0);
    e->depth++;
    value result = read_product(e);
    while (!e->is_invalid && (accept(e, '+') || accept(e, '-'))) {
        const char symbol = e->next[-1];
        result = combine(result, symbol, read_product(e));
    }
    e->depth--;
    return result;
}

static void read_assignment(evaluator *e)
{
    const variable name = read_name(e);
    const int component = read_component(e);
    expect(e, '=');
    const value result = read_sum(e);
    const size_t index = find_variable(e, name);
    e->is_invalid |= name.length == 0 || index == MAX_VARIABLES;
    if (e->is_invalid) return;
    if (index == e->count) e->variables[e->count++] = name;
    for (int i = 0; i < 4; i++)
        if (component < 0 || component == i) e->variables[index].is.at[i] = result.at[i];
}

static void define(evaluator *e, const char *name, value is)
{
    e->variables[e->count++] = (variable){name, strlen(name), is};
}

static void define_variables(evaluator *e, const efk_node *node, value own)
{
    static const char *const inputs[2][4] = {{"@In0", "@In1", "@In2", "@In3"}, {"@1", "@2", "@3", "@4"}};
    define(e, "@O", own);
    define(e, "@P", own);
    e->first_input = e->count;
    for (int i = 0; i < 8; i++)
        define(e, inputs[i / 4][i % 4],
               number_value(mote_efk_number(node->imp, mote_efk_item(node->project, "Dynamic/Inputs", i % 4),
                                            "Input", 0)));
    e->first_time = e->count;
    define(e, "@GTime", number_value(0));
    define(e, "@PTime", number_value(0));
    e->first_own = e->count;
}

void mote_efk_apply_equation(const efk_node *node, const element *from, const char *key, double random,
                             double values[4])
{
    importer *imp = node->imp;
    const int number = mote_efk_int(imp, from, key, -1);
    const element *equation = number < 0 ? NULL : mote_efk_item(node->project, "Dynamic/Equations", number);
    if (!equation) return;
    evaluator e = {.next = mote_efk_text(equation, "Code", ""), .random = random};
    for (size_t i = 0; e.next[i] && !e.is_invalid; i++) e.is_invalid = i == MAX_EQUATION_BYTES;
    define_variables(&e, node, (value){{values[0], values[1], values[2], values[3]}});
    while (!e.is_invalid && !accept(&e, '\0'))
        if (!accept(&e, '\n')) read_assignment(&e);

    const char *name = mote_efk_text(equation, "Name", "");
    if (e.is_invalid) {
        mote_import_warn(imp, "the equation \"%.60s\" cannot be read, so the plain value is used", name);
        return;
    }
    if (e.reads_input)
        mote_import_warn(imp, "the equation \"%.60s\" keeps the value that the project's inputs give it", name);
    if (e.reads_time) mote_import_warn(imp, "the equation \"%.60s\" keeps its value at time 0", name);
    for (int i = 0; i < 4; i++)
        values[i] = isnan(e.variables[0].is.at[i])
                        ? 0
                        : clamp(e.variables[0].is.at[i], -MOTE_MAX_VALUE, MOTE_MAX_VALUE);
}
