usbtables -b allow
sudo usbtables -a mine -v product="my keyboard",busnum=1 -o comm=x,uid=0 -k type=1 -t allow
usbtables --add other --pkt=type=1,direction=1 \
    --act drop # any other
usbtables -a leak -v serial=s1 -l name=block_scsi_write -t drop
usbtables -r mine
