@echo off
rem On Windows, double-click this to install and start Last Bone.
setlocal
rem With no Python installed, "python" is a shortcut to the Store, so each name is tried out.
set "launcher=py -3"
%launcher% -c "pass" >nul 2>&1 || set "launcher=python"
%launcher% -c "pass" >nul 2>&1 || goto missing
%launcher% "%~dp0scripts\start.py" %* || goto failed
exit /b 0

:missing
echo Last Bone needs Python. Install Python 3.13 from python.org, and start Last Bone again.
:failed
pause
exit /b 1
