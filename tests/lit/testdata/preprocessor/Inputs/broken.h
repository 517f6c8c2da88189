#define INNER(a) (a + )
#define OUTER(a) INNER(a)
static int x = OUTER(1);
