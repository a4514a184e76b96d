/* Installs stacks with one thing wrong, each of which must be refused, and then the sound one. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limen/control.h>
#include <string.h>
#include <sys/ioctl.h>

static const struct stack {
	struct limen_layer_header header;
	struct limen_rule rule;
	struct limen_limit limit;
	struct limen_update update;
} sound = { { "sound", .rules = 1, .limits = 1, .updates = 1 }, { .limits = 1, .updates = 1 } };

static int install(const struct stack *stack, __u64 size)
{
	static int device;

	device = device ?: open("/dev/limen", O_RDWR);
	return ioctl(device, LIMEN_INSTALL, &(struct limen_request){ (unsigned long)stack, size }) ? errno : 0;
}

#define REFUSED(damage) do {					\
	struct stack stack = sound;				\
								\
	damage;							\
	if (install(&stack, sizeof(stack)) != EINVAL)		\
		errx(1, "not refused: %s", #damage);		\
} while (0)

int main(void)
{
	REFUSED(memset(stack.header.name, 'x', LIMEN_NAME_BYTES));
	REFUSED(stack.header.kinds = 1 << 8);
	REFUSED(stack.header.kinds = 1 << 3);
	REFUSED(stack.header.rules = 1 << 28 | 1);
	REFUSED(stack.header.filters = 1);
	REFUSED(stack.header.shortcut = 1);
	REFUSED(stack.header.note_bytes = -1);
	REFUSED(stack.rule.first_limit = -1);
	REFUSED(stack.rule.updates = 2);
	REFUSED(stack.update.index = 16);
	REFUSED(stack.update.change = 3);
	for (__u64 size = 1; size < sizeof(sound); size++) {
		if (install(&sound, size) != EINVAL)
			errx(1, "not refused: %llu bytes", size);
	}
	return install(NULL, 8) != EFAULT || install(&sound, -1) != E2BIG || install(&sound, sizeof(sound));
}
