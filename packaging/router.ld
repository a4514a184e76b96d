/* A router's build aborts on a panic, so only the C library ever unwinds. The rest's tables are a seventh of the file. */
SECTIONS
{
	/DISCARD/ : { *.rcgu.o(.eh_frame) *.rlib:*(.eh_frame) }
}
INSERT AFTER .text;
